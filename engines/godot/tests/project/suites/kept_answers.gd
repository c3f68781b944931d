extends "res://suite.gd"
## What is kept between calls follows every edit. The first day of this calendar is a Monday.

var clock := new_clock("four_seasons")
var calendar := clock.calendar


func test_a_rule_that_is_edited_in_place():
	var rule := {weekly = {weekday = "Friday", time = "8:00"}}
	for _call in 2:
		same(calendar.next_occurrence(rule, 0), 4 * DAY + 8 * HOUR)
	rule.weekly.weekday = "Tuesday"
	same(calendar.next_occurrence(rule, 0), DAY + 8 * HOUR)
	for hour in range(1, 20) + range(19, 0, -1):
		rule.weekly.time = "%d:00" % hour
		same(calendar.next_occurrence(rule, 0), DAY + hour * HOUR)
	rule.weekly.weekday = "Funday"
	same(calendar.next_occurrence(rule, 0), GameClock.NO_TIME)
	reported("Funday")


func test_a_timetable_that_is_edited_in_place_and_stands_in_a_rule():
	var shop: Timetable = with(Timetable.new(), {hours = [["9:00", "17:00"]]})
	var rule := {opens = shop}
	var both := func():
		return [shop.next_opening(clock.moment()), calendar.next_occurrence(rule, 0)]
	same(both.call(), [9 * HOUR, 9 * HOUR])
	shop.hours[0][0] = "10:00"
	same(both.call(), [10 * HOUR, 10 * HOUR])
	shop.days["weekday"] = ["Tuesday"]
	same(both.call(), [DAY + 10 * HOUR, DAY + 10 * HOUR])
	shop.days["weekday"][0] = "Wednesday"
	same(both.call(), [2 * DAY + 10 * HOUR, 2 * DAY + 10 * HOUR])


func test_a_moment_keeps_its_fields_when_its_calendar_changes():
	var moment := clock.moment()
	calendar.source = "gregorian"
	same([moment.month_name, moment.season, moment.season_days], ["Spring", "Spring", 28])
	same(clock.moment().month_name, "January")


func test_more_patterns_than_are_kept():
	var texts := range(2500).map(func(index): return clock.format("%%B %d" % index))
	same(texts, range(2500).map(func(index): return "Spring %d" % index))
