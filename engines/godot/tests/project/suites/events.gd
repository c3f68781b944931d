extends "res://suite.gd"
## Events, waits and skips, and what their handlers may do.

var clock := GameClock.new()
var events := log_events(clock)


func test_events_come_in_order_at_their_own_times():
	var seen := []
	clock.event_due.connect(func(a, b, c, d, e): seen.append([a, b, c, d, e]))
	var late := clock.schedule_in(2 * HOUR, "late", Vector2(1, 2))
	var early := clock.schedule_at(HOUR, &"early", {gold = 9007199254740993})
	var dropped := clock.schedule_at(HOUR, "dropped", null)
	same([clock.cancel(dropped), clock.cancel(dropped), clock.cancel(-1)], [true, false, false])
	same([clock.next_due(late), clock.next_due(dropped)], [2 * HOUR, GameClock.NO_TIME])
	clock.advance_microseconds(DAY)
	same(events, [["early", HOUR], ["late", 2 * HOUR]])
	same(seen[0], ["early", {gold = 9007199254740993}, HOUR, early, 0])
	same(seen[1], ["late", Vector2(1, 2), 2 * HOUR, late, 0])


func test_each_gives_every_occurrence_and_latest_counts_them():
	var missed := []
	clock.event_due.connect(func(_event, _payload, _at, _id, count): missed.append(count))
	var rent := clock.schedule_every({daily = "6:00"}, "rent", null)
	clock.advance_microseconds(2 * DAY)
	clock.cancel(rent)
	clock.schedule_every("each_minute", "income", null, GameClock.CatchUp.LATEST)
	clock.advance_microseconds(365 * DAY)
	same(events, [["rent", 6 * HOUR], ["rent", 30 * HOUR], ["income", 367 * DAY]])
	same(missed, [0, 0, 365 * 1440 - 1])


func test_the_rest_of_a_frame_obeys_a_handler():
	var host := manual_host([clock])
	host.time_scale.delta_multiplier = 1.0
	clock.speed_multiplier = 2.0
	on_event(clock, "boost ends", func(): clock.speed_multiplier = 1.0)
	on_event(clock, "slow", func(): host.time_scale.delta_multiplier = 0.5)
	on_event(clock, "stop", func(): host.pause("menu"))
	clock.schedule_at(1200 * SECOND, "boost ends", null)
	clock.schedule_at(30_000 * SECOND, "slow", null)
	clock.schedule_at(31_000 * SECOND, "stop", null)
	host.drive_engine_delta(8.0 * 3600)
	same(clock.now(), 29_400 * SECOND)
	host.drive_engine_delta(1600.0)
	same(clock.now(), 30_500 * SECOND)
	host.drive_engine_delta(1e6)
	same(clock.now(), 31_000 * SECOND)


func test_two_clocks_keep_one_order():
	var dream := GameClock.new()
	dream.speed_multiplier = 10.0
	var seen := []
	on_event(dream, "falling", func(): seen.append(["falling", clock.now()]))
	on_event(clock, "knock", func(): seen.append(["knock", dream.now()]))
	clock.schedule_at(2 * SECOND, "knock", null)
	dream.schedule_at(10 * SECOND, "falling", null)
	manual_host([clock, dream]).drive_microseconds(HOUR)
	same(seen, [["falling", SECOND], ["knock", 20 * SECOND]])
	dream.event_due.disconnect(dream.event_due.get_connections()[0].callable)
	clock.event_due.disconnect(clock.event_due.get_connections()[1].callable)


func test_day_shares_shorten_the_night():
	var host := manual_host([clock])
	clock.day_shares = {"18:00": 1, "6:00": 3.0}
	host.drive_microseconds(3 * HOUR)
	same(clock.now(), 6 * HOUR)
	host.drive_microseconds(18 * HOUR)
	same(clock.now(), 18 * HOUR)
	clock.day_shares["6:00"] = 1
	host.drive_microseconds(HOUR)
	same(clock.now(), 19 * HOUR)
	clock.day_shares = {"25:00": 1, "6:00": 3}
	host.drive_microseconds(HOUR)
	reported("day_shares")
	same(clock.now(), 20 * HOUR)


func test_an_hourly_await_loop_runs_ten_times_in_a_ten_hour_sleep():
	var hours := []
	var waits := []
	var chime := func():
		for _hour in 11:
			waits.append(clock.wait(HOUR))
			await waits.back()
			hours.append(clock.moment().hour)
	chime.call()
	clock.skip_to(10 * HOUR)
	same(hours, range(1, 11))
	clock.skip_to(12 * HOUR)
	same([waits.size(), count_live(waits)], [11, 0])


func test_a_wait_ends_in_a_frame():
	new_host([clock])
	await clock.wait_until(50 * SECOND)
	same(clock.now(), 50 * SECOND)
	await clock.wait(0)
	same(clock.now(), 50 * SECOND)


func test_a_handler_can_interrupt_a_sleep():
	on_event(clock, "wolves", func(): clock.interrupt())
	for event in [[1, "owl"], [3, "wolves"], [3, "dog"], [5, "rooster"]]:
		clock.schedule_at(event[0] * HOUR, event[1], null)
	clock.skip_to(6 * HOUR)
	same(events, [["owl", HOUR], ["wolves", 3 * HOUR], ["dog", 3 * HOUR]])
	same(clock.now(), 3 * HOUR)
	clock.interrupt()
	clock.skip_to(6 * HOUR)
	same([events.size(), clock.now()], [4, 6 * HOUR])


func test_a_nested_advance_waits_for_its_handler():
	var host := manual_host([clock])
	var nested := func():
		clock.advance_microseconds(HOUR)
		host.drive_microseconds(MINUTE)
		events.append(["handler ends", clock.now()])
	on_event(clock, "first", nested)
	clock.schedule_at(SECOND, "first", null)
	clock.schedule_at(MINUTE, "second", null)
	host.drive_microseconds(2 * SECOND)
	same(events, [["first", SECOND], ["handler ends", SECOND], ["second", MINUTE]])
	same(clock.now(), HOUR + MINUTE + 2 * SECOND)


## Loads a game in which handlers have nearly scheduled their million events for their own moment.
func load_a_runaway(host: TimeHost):
	clock.schedule_in(0, "again")
	var save := host.save_state().replace('"standstill":["0","0"', '"standstill":["0","999990"')
	host.load_state(save)


func test_an_endless_handler_is_stopped_and_nothing_is_lost():
	var again := func():
		if events.size() < 50:
			clock.schedule_in(0, "again")
	on_event(clock, "again", again)
	load_a_runaway(manual_host([clock]))
	same(clock.advance_microseconds(HOUR), ERR_BUSY)
	reported("always schedules for its own moment")
	same([events.size(), clock.now()], [10, 0])
	same(clock.advance_microseconds(0), OK)
	same([events.size(), clock.now()], [50, HOUR])


func test_a_frame_that_falls_behind_says_so_once_and_catches_up():
	on_event(clock, "again", func(): clock.schedule_in(0, "again"))
	load_a_runaway(new_host([clock]))
	await frames(2)
	reported("always schedules for its own moment")
	clock.cancel(clock.find_events()[0])
	await frames()
	same(clock.now(), 3 * FRAME)


func test_a_handler_that_always_advances_to_its_next_turn_is_an_error():
	on_event(clock, "bell", func(): clock.advance_microseconds(HOUR))
	clock.schedule_every("each_hour", "bell")
	same(clock.advance_microseconds(HOUR), ERR_BUSY)
	reported("nested 1000 deep")


func test_a_jump_keeps_dates_or_the_time_left():
	var seen := []
	clock.jumped.connect(func(before, after): seen.append([before, after]))
	clock.day_started.connect(func(_moment): seen.append("day"))
	clock.schedule_every({daily = "5:00"}, "bell", null)
	clock.schedule_at(HOUR, "wedding", null)
	clock.jump_to(1000 * DAY)
	same([seen, events], [[[0, 1000 * DAY]], [["wedding", 1000 * DAY]]])
	var bomb := clock.schedule_in(HOUR, "bomb", null)
	clock.wait(2 * HOUR).connect(func(): seen.append(clock.now()))
	clock.jump_to(0, true)
	same(clock.next_due(bomb), HOUR)
	clock.skip_to(5 * HOUR)
	same([events.slice(1), seen.back()], [[["bomb", HOUR], ["bell", 5 * HOUR]], 2 * HOUR])


func test_a_payload_is_copied_and_must_be_plain():
	var cycle := []
	cycle.append(cycle)
	for bad in [[self, "Object"], [{a = [frames]}, "Callable"], [ready, "Signal"], [RID(), "RID"]]:
		same(clock.schedule_at(0, "bad", bad[0]), 0)
		reported("but found " + bad[1])
	same(clock.schedule_at(0, "bad", cycle), 0)
	reported("holds itself")
	cycle.clear()
	var seen := []
	clock.event_due.connect(func(_event, payload, _at, _id, _missed): seen.append(payload))
	var loot: Array[int] = [1]
	clock.schedule_at(0, "good", loot)
	loot.append(2)
	clock.advance_microseconds(0)
	same([seen, seen[0].is_typed()], [[[1]], true])


func test_bad_calls_name_their_cause():
	for bad in [[{dayly = "6:00"}, "dayly"], [{daily = "25:00"}, "25"], [{season = "Wet"}, "Wet"]]:
		same(clock.schedule_every(bad[0], "bad", null), 0)
		reported(bad[1])
	same(clock.schedule_every("each_day", "bad", null, 7), 0)
	reported("7 is not a GameClock.CatchUp")
	same(clock.schedule_at(GameClock.NO_TIME, "bad", null), 0)
	reported("NO_TIME")
	clock.wait(-1).connect(func(): events.append("ended"))
	reported("must not be negative")
	clock.skip_to(DAY)
	same(clock.skip_to(HOUR), ERR_INVALID_PARAMETER)
	reported("Use jump_to")
	same([events, clock.now()], [[], DAY])


func test_events_are_found_by_name_even_while_their_moment_is_being_emitted():
	var late := clock.schedule_at(DAY, "rent", null)
	var bell := clock.schedule_every("each_hour", "bell", null)
	var early := clock.schedule_at(2 * HOUR, "rent", null)
	same(Array(clock.find_events("rent")), [early, late])
	same(Array(clock.find_events("wolves")), [])
	var found := []
	clock.hour_started.connect(func(_moment): found.append(Array(clock.find_events())))
	clock.skip_to(HOUR)
	same(found, [[bell, early, late]])


func test_time_away_passes_a_pause_by_and_is_bounded():
	var host := manual_host([clock])
	host.pause("menu")
	same([host.drive_time_away(-5.0, 60.0), clock.now()], [OK, 0])
	same([host.drive_time_away(9.0, 3.6), clock.now()], [OK, HOUR])
	same([host.drive_time_away(NAN, 60.0), clock.now()], [ERR_INVALID_PARAMETER, HOUR])
	reported("NaN")
	same(host.is_paused("menu"), true)


func test_an_event_is_described_and_rescheduled():
	var rent := clock.schedule_every({daily = "6:00"}, "rent", 15)
	same(clock.reschedule(rent, HOUR), OK)
	var rule := {"daily": "6:00"}
	var details := {"name": "rent", "payload": 15, "at": HOUR, "rule": rule, "catch_up": 0}
	same(clock.get_event(rent), details)
	var once := clock.schedule_in(2 * HOUR, "once")
	same(clock.get_event(once), {"name": "once", "payload": null, "at": 2 * HOUR})
	clock.skip_to(DAY)
	same(events, [["rent", HOUR], ["once", 2 * HOUR], ["rent", 6 * HOUR]])
	same([clock.get_event(once), clock.reschedule(once, DAY)], [{}, ERR_DOES_NOT_EXIST])
	reported("no pending event")
