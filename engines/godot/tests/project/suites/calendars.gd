extends "res://suite.gd"
## Calendars, their files, moments and timetables.

const VALLEY := "res://fixtures/valley.calendar"


func load_bytes(bytes: PackedByteArray) -> Resource:
	var file := FileAccess.open("user://variant.Calendar", FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	return ResourceLoader.load("user://variant.Calendar", "", ResourceLoader.CACHE_MODE_IGNORE)


func test_the_gregorian_calendar_agrees_with_the_engines():
	var calendar := GameCalendar.new()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _round in 300:
		var seconds := random.randi_range(-2_000_000_000, 2_000_000_000) * 3
		var theirs := Time.get_datetime_dict_from_unix_time(seconds)
		var ours := calendar.moment(seconds * SECOND)
		for key in ["year", "month", "day", "hour", "minute", "second"]:
			same(ours.get(key), theirs[key])
		same(ours.weekday % 7, theirs.weekday)
		var again := calendar.timestamp(
			theirs.year, theirs.month, theirs.day, theirs.hour, theirs.minute, theirs.second
		)
		same(again, seconds * SECOND)


func test_a_moment_knows_its_calendar():
	var calendar: GameCalendar = load(VALLEY)
	var moment := calendar.moment(calendar.timestamp(1, "mid-reaping", 1, 7))
	same(moment.timestamp, 4 * DAY + 7 * HOUR)
	same([moment.month_name, moment.weekday_name], ["Mid-Reaping", "Twoday"])
	same([moment.season, moment.season_day, moment.season_days], ["Gold", 1, 5])
	same([moment.time_of_day, moment.previous_time_of_day], ["Day", "Night"])
	same([moment.transition_progress, moment.day_of_year], [0.5, 5])
	same(moment.festivals, PackedStringArray(["Fête", "Market"]))
	same([moment.moons[0].name, moment.moons[0].fraction], ["Pale", (4 + 7.0 / 24) / 8])
	same(moment.next_time(moment.sunset), 4 * DAY + 18 * HOUR)
	same(calendar.next_occurrence("sunrise", moment.timestamp), 5 * DAY + 6 * HOUR)
	same(moment.add_days(4).add_months(1).format("%F"), "0002-01-04")
	same([moment.years_until(22 * DAY), moment.months_until(22 * DAY)], [1, 3])
	same(moment.add_years(2).timestamp, 22 * DAY + 7 * HOUR)
	same(calendar.parse("%-d %B %Y", "2 Sowing 2"), 10 * DAY)
	same(calendar.span(1, -2, 90), 23 * HOUR + 30 * MINUTE)
	moment.set("year", 5)
	same(moment.year, 1)


func test_a_month_grid_has_rows_of_weekdays():
	var day_or_blank := func(cell): return cell.day if cell else 0
	var rows: Array = load(VALLEY).month_grid(1, 2)
	same(
		[rows.size(), rows[0].map(day_or_blank), rows[1].map(day_or_blank)],
		[2, [0, 1, 2], [3, 4, 5]]
	)


func test_a_month_grid_takes_the_namesake_that_the_year_has():
	var calendar := GameCalendar.new()
	calendar.source = """
months = [{ name = "Adar", days = 29 }, { name = "Adar", days = 0 }]
leap_rules = [
	{ month = 1, days = -29, years = [{ every = 3 }] },
	{ month = 2, days = 30, years = [{ every = 3 }] },
]
"""
	for year_and_days in [[2, 29], [3, 30]]:
		var cells := []
		for row in calendar.month_grid(year_and_days[0], "Adar"):
			cells.append_array(row)
		same(cells.size() - cells.count(null), year_and_days[1])


func test_a_start_is_a_date_or_a_timestamp():
	var starts := {
		"2-1-1": 9 * DAY,
		" 1-mid-reaping-2 6:30:15.25 ": 5 * DAY + 6 * HOUR + 30 * MINUTE + 15_250_000,
		"-1-Sowing-1": -18 * DAY,
		77: 77,
	}
	for start in starts:
		var clock := GameClock.new()
		clock.start = start
		clock.calendar = load(VALLEY)
		same(clock.now(), starts[start])
		clock.advance_microseconds(1)
		clock.start = 0
		same(clock.now(), starts[start] + 1)
	for bad in [["tomorrow", "not a year"], ["1-1-5", "day"], [1.5, "found float"]]:
		var clock := valley_clock()
		clock.start = bad[0]
		same([clock.now(), clock.now()], [0, 0])
		reported(bad[1])


func test_units_may_pass_through_invalid_states():
	var clock := new_clock("Four Seasons")
	var scale := clock.calendar.time_scale
	scale.seconds_per_minute = 7
	scale.seconds_per_hour = 70
	scale.seconds_per_day = 700
	clock.advance_microseconds(777 * SECOND)
	same(clock.format("%B %-d %-H:%-M"), "Spring 2 1:1")
	clock.calendar.units = CalendarUnits.new()
	same(clock.format("%B %-d %-H:%-M"), "Spring 1 0:12")


func test_reading_a_time_scale_keeps_the_sources_units():
	var calendar := GameCalendar.new()
	same(calendar.time_scale.seconds_per_day, 86_400)
	calendar.source = "units.hours_per_day = 10\nmonths = [{ name = 'Only', days = 9 }]"
	same([calendar.span(1), calendar.time_scale.seconds_per_day], [10 * HOUR, 36_000])
	same(calendar.span(1), 10 * HOUR)


func test_events_follow_a_calendar_that_changes():
	var clock := GameClock.new()
	var noon := clock.schedule_every({daily = "12:00"}, "noon", null)
	clock.calendar.time_scale.seconds_per_hour = 5400
	same(clock.next_due(noon), 18 * HOUR)
	clock.schedule_every({yearly = {month = "May", day = 1, time = "0:00"}}, "fair", null)
	clock.calendar = load(VALLEY)
	same(clock.moment().month_name, "January")
	reported("May")


func test_a_faulty_calendar_is_reported_once_and_the_last_good_one_stays():
	var clock := new_clock("four_seasons")
	new_host([clock])
	clock.calendar.source = "name = 'x'\nmonths = 3"
	await frames(2)
	clock.clock_id = "edited"
	same(clock.moment().month_name, "Spring")
	reported("line 2")
	same("line 2" in clock.calendar.get_error(), true)
	same(clock.calendar.span(1), GameClock.NO_TIME)
	reported("line 2")
	same("neither" in new_clock("julian").calendar.get_error(), true)


func test_bad_questions_name_their_cause():
	var calendar: GameCalendar = load(VALLEY)
	same(calendar.timestamp(1, "May", 1), GameClock.NO_TIME)
	reported("May")
	same(calendar.timestamp(1, 1, -1), GameClock.NO_TIME)
	reported("day is -1")
	same(calendar.month_grid(1, 3).size(), 0)
	reported("month")
	same(calendar.span(1 << 62), GameClock.NO_TIME)
	reported("span")
	same(calendar.moment(0).format("%Q"), "")
	reported("%Q")
	same(calendar.moment(GameClock.NO_TIME), null)
	reported("NO_TIME")


func test_files_read_as_people_save_them():
	var text := FileAccess.get_file_as_string(VALLEY)
	var saved := text.replace("\n", "\r\n").replace("days = 4", "days = 4.0").to_utf8_buffer()
	var calendar := load_bytes(PackedByteArray([0xEF, 0xBB, 0xBF]) + saved)
	same(calendar.moment(4 * DAY).festivals[0], "Fête")
	same("toml" in ResourceLoader.get_recognized_extensions_for_type(""), false)


func test_unreadable_files_are_refused():
	var latin := PackedByteArray([0x23, 0xEA, 0x0A])
	var huge := "#".repeat(20_000_000).to_utf8_buffer()
	for bad in [[latin, "UTF-8"], [huge, "at most"], ["\n".to_utf8_buffer(), "empty"]]:
		same(load_bytes(bad[0]), null)
		same(bad[1] in problems.take()[0], true)


func test_a_timetable_answers_and_stands_in_rules():
	var clock := valley_clock()
	var shop := Timetable.new()
	shop.hours = ["9:00-12:00", ["13:00", "17:00"]]
	shop.days = {except = {weekday = "Twoday"}}
	var at := func(time): return clock.calendar.moment(time)
	var times := [9 * HOUR, 12 * HOUR, DAY + 9 * HOUR]
	same(times.map(at).map(shop.is_open), [true, false, false])
	same(shop.next_opening(at.call(13 * HOUR)), 2 * DAY + 9 * HOUR)
	same(shop.next_closing(at.call(0)), 12 * HOUR)
	same(shop.open_time(at.call(0), 3 * DAY), 14 * HOUR)
	same(clock.next_due(clock.schedule_every({opens = shop}, "opens", null)), 9 * HOUR)
	shop.days.except.weekday = "Oneday"
	same(shop.is_open(at.call(9 * HOUR)), false)
	shop.days = {weekday = "Friday"}
	same(shop.is_open(at.call(9 * HOUR)), false)
	reported("Friday")
	shop.days = {except = shop}
	same(shop.is_open(at.call(0)), false)
	reported("holds itself")
	shop.days = {}
	same(shop.is_open(null), false)
	reported("null")


func test_a_date_counts_through_a_months_parts_and_starts_when_its_day_does():
	var parts := "{ name = 'Harvest', days = 15 }, { name = 'Harvest', days = 15, continues = true }"
	var clock := new_clock("day_starts = '6:00'\nmonths = [%s]" % parts)
	clock.start = "1-Harvest-20"
	same([clock.now(), clock.calendar.timestamp(1, "Harvest", 20)], [19 * DAY, 19 * DAY])
	same(clock.calendar.timestamp(1, "Harvest", 20, 0), 19 * DAY + 18 * HOUR)


func test_a_faulty_calendar_names_its_file():
	var calendar := GameCalendar.new()
	calendar.source = "months = 3"
	calendar.resource_path = "res://broken.calendar"
	same(calendar.timestamp(1, 1, 1), GameClock.NO_TIME)
	reported("res://broken.calendar: line 1")


func test_spans_are_told_in_words_and_counted_in_open_hours():
	var calendar := GameCalendar.new()
	same([-3 * DAY - HOUR, 2 * HOUR].map(calendar.format_relative), ["3 days ago", "in 2 hours"])
	var smith := Timetable.new()
	smith.hours = ["9:00-17:00"]
	same(smith.add_open_time(calendar.moment(0), 10 * HOUR), DAY + 11 * HOUR)
