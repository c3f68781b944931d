extends "res://suite.gd"
## The frozen saves of each version, which were made in handlers.
##
## Those "in a skip" were made at the start of day 5, in the handler of the first festival, with two
## hours still to go. "held" had grown from the start, and "parked" at half the rate, with no node.
## Those "with frames" were made at the start of day 2, with 16 hours of a step, an hour's turn and
## two hours away still owed. Those "after a jump" were made in the first of two passed events.

var clock := valley_clock()
var seen := []


func _init():
	clock.clock_id = "world"


func note(what):
	seen.append([what.timestamp if what is GameMoment else what, clock.now()])


func test_a_save_in_a_skip_goes_on_with_the_signals_that_were_waiting():
	var host := manual_host([clock])
	for each in [clock.day_started, clock.festival_started, clock.hour_started]:
		each.connect(note)
	clock.event_due.connect(func(event, payload, _at, _id, _missed): note([event, payload]))
	for version in ["v1", "v2"]:
		var held := new_crop(clock, "held")
		held.stage_changed.connect(note)
		add_child(held)
		seen = []
		same(host.load_state(fixture("time_host_%s_in_a_skip" % version)), OK)
		same([host.is_paused(), clock.get_growth("parked").get_stage() != ""], [false, true])
		host.drive_microseconds(0)
		var day := 4 * DAY
		var expected := [
			["Market", day],
			[day, day],
			[["fair", 7], day],
			[["rent", null], day],
			["ripe", day],
			[day + HOUR, day + HOUR],
			[["later", null], day + HOUR],
			[day + 2 * HOUR, day + 2 * HOUR],
		]
		same(seen, expected)
		var parked := new_crop(clock, "parked")
		parked.stage_changed.connect(note)
		add_child(parked)
		clock.advance_microseconds(0)
		same([parked.get_age(), parked.rate], [2 * DAY + HOUR, 0.5])
		same(seen.slice(8), [["sprout", day + 2 * HOUR]])
		held.free()
		parked.free()


func test_a_save_with_frames_owed_spends_them_all():
	var dream := GameClock.new()
	dream.speed_multiplier = 2.0
	var host := manual_host([clock, dream])
	var logs := [log_events(clock), log_events(dream)]
	for version in ["v1", "v2"]:
		same(host.load_state(fixture("time_host_%s_with_frames" % version)), OK)
		host.drive_microseconds(0)
		same([clock.now(), dream.now()], [43 * HOUR, 86 * HOUR])
		same([host.time_scale.delta_multiplier, host.max_delta], [3600.0, 0.5])
		same(logs, [[["rent", DAY]], [["falling", 3 * DAY]]])
		for each in logs:
			each.clear()


func test_a_save_after_a_jump_has_the_events_that_it_passed():
	clock.event_due.connect(func(event, _payload, at, _id, _missed): note([event, at]))
	for version in ["v1", "v2"]:
		seen = []
		same(clock.load_state(fixture("game_clock_%s_after_a_jump" % version)), OK)
		clock.advance_microseconds(0)
		same([seen, clock.is_paused("spell")], [[[["second", 2 * HOUR], DAY]], true])


func test_a_first_version_keeps_its_pacing_and_takes_todays_calendar():
	clock.calendar = GameCalendar.new()
	clock.calendar.source = "months = [{ name = 'New', days = 9 }, { name = 'Sowing', days = 4 }]"
	clock.day_shares = {"6:00": 1, "18:00": 1}
	var host := paced_host([clock, GameClock.new()], 60.0)
	same(host.load_state(fixture("time_host_v1_with_frames")), OK)
	same([clock.format("%-d %B"), host.pacing.delta_multiplier], ["2 Sowing", 3600.0])
	same(clock.day_shares.size(), 2)
