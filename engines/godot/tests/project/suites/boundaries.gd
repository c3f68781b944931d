extends "res://suite.gd"
## The calendar's signals.

const NAMED := ["season_changed", "festival_started", "time_of_day_changed"]
const DATED := ["year_started", "month_started", "day_started", "hour_started", "minute_changed"]

var clock := valley_clock()
var seen := []


func listen(signals: Array):
	for name_of_signal in signals:
		clock.connect(name_of_signal, note.bind(name_of_signal))


func note(argument, name_of_signal):
	seen.append([name_of_signal, argument.timestamp if argument is GameMoment else argument])


func test_the_signals_of_one_moment_come_from_the_largest_and_before_events():
	clock.skip_to(4 * DAY - 1)
	listen(NAMED + DATED)
	on_event(clock, "event", func(): seen.append("event"))
	clock.schedule_at(4 * DAY, "event", null)
	clock.advance_microseconds(1)
	var expected := [
		["month_started", 4 * DAY],
		["season_changed", "Gold"],
		["day_started", 4 * DAY],
		["festival_started", "Fête"],
		["festival_started", "Market"],
		["hour_started", 4 * DAY],
		["minute_changed", 4 * DAY],
		"event",
	]
	same(seen, expected)


func test_every_boundary_of_two_years_comes_once_however_time_is_cut():
	var host := manual_host([clock])
	listen(NAMED + DATED.slice(0, 4))
	var logs := []
	for step in [18 * DAY, 9 * HOUR, 3 * MINUTE]:
		clock.jump_to(0)
		seen = []
		while clock.now() < 18 * DAY:
			host.drive_microseconds(step)
		logs.append(seen)
	clock.jump_to(0)
	seen = []
	clock.skip_to(18 * DAY)
	same(logs, [seen, seen, seen])
	var count := func(wanted): return seen.filter(func(entry): return entry[0] == wanted).size()
	same((NAMED + DATED).map(count), [4, 4, 36, 2, 4, 18, 18 * 24, 0])


func test_minutes_fold_up_to_each_other_signal():
	listen(["minute_changed"])
	on_event(clock, "event", func(): seen.append("event"))
	clock.schedule_at(5 * MINUTE + SECOND, "event", null)
	clock.skip_to(DAY + 30 * SECOND)
	same(seen, [["minute_changed", 5 * MINUTE], "event", ["minute_changed", DAY]])


func test_unheard_boundaries_do_not_stop_a_clock():
	# With a stop at each minute this would not end in time.
	listen(["year_started"])
	same(manual_host([clock]).drive_microseconds(9000 * DAY), OK)
	same(seen.size(), 1000)


func test_a_handler_may_connect_and_cancel():
	var doomed := clock.schedule_at(DAY, "doomed", null)
	var events := log_events(clock)
	var at_midnight := func(_moment):
		same(clock.cancel(doomed), true)
		listen(["hour_started"])
	clock.day_started.connect(at_midnight)
	manual_host([clock]).drive_microseconds(DAY + HOUR)
	same([seen, events], [[["hour_started", DAY], ["hour_started", DAY + HOUR]], []])


func test_a_speed_that_is_set_at_dusk_acts_at_dusk():
	var set_speed := func(part): clock.speed_multiplier = 4.0 if part == "Night" else 1.0
	clock.time_of_day_changed.connect(set_speed)
	manual_host([clock]).drive_microseconds(18 * HOUR + 3 * HOUR + HOUR)
	same(clock.now(), DAY + 7 * HOUR)


func test_a_jump_in_a_handler_drops_the_signals_of_the_moment_that_it_left():
	listen(["hour_started"])
	clock.day_started.connect(func(_moment): clock.jump_to(DAY + 14 * HOUR + MINUTE))
	clock.jump_to(DAY - MINUTE)
	clock.skip_to(DAY)
	same([seen, clock.now()], [[], DAY + 14 * HOUR + MINUTE])
