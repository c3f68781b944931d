extends "res://suite.gd"
## Sleeps, time away, the sources of time, and what scripts await.


class Waiter:
	extends Node

	func wait_on(clock: GameClock, span: int, resumed: Array, waits: Array):
		waits.append(clock.wait(span))
		await waits.back()
		resumed.append(span)

	func wait_holding(clock: GameClock, held: RefCounted, waits: Array):
		waits.append(clock.wait(DAY))
		await waits.back()
		held.notify_property_list_changed()


var clock := farm_clock()
var dream := GameClock.new()
var events := log_events(clock)
var seen := []
var waits := []


func sleep(host: TimeHost, until: int):
	var whole: bool = await host.sleep_until(clock, until)
	seen.append([whole, clock.now()])


func device_time() -> int:
	var bias: int = Time.get_time_zone_from_system().bias
	return int(Time.get_unix_time_from_system() * SECOND) + bias * MINUTE


func test_a_sleep_moves_every_clock_whatever_the_speed_buttons_and_the_sleepers_pauses():
	var host := paced_host([clock, dream], 3600.0, {fast_forward = 6.0})
	clock.pause("dialogue")
	host.pause("menu")
	sleep(host, 6 * HOUR)
	same([seen, dream.now()], [[[true, 6 * HOUR]], 6 * HOUR])
	host.drive_time_away(1000.0, 24.0)
	same(dream.now(), 30 * HOUR)
	host.resume("menu")
	host.drive_engine_delta(1.0)
	same(dream.now(), 36 * HOUR)


func test_a_sleep_says_whether_it_was_whole_also_in_a_handler():
	var host := manual_host([clock])
	on_event(clock, "bed", func(): sleep(host, clock.now() + 8 * HOUR))
	on_event(clock, "wolves", func(): clock.interrupt())
	on_event(clock, "portal", func(): clock.jump_to(clock.now() - 100 * DAY))
	for event in [[1, "bed"], [10, "bed"], [12, "wolves"], [14, "wolves"], [15, "portal"]]:
		clock.schedule_at(event[0] * HOUR, event[1])
	host.drive_microseconds(3 * HOUR)
	same([seen, clock.now()], [[[true, 9 * HOUR], [false, 12 * HOUR]], 13 * HOUR])
	sleep(host, DAY)
	sleep(host, DAY)
	same(seen.slice(2), [[false, 14 * HOUR], [false, 15 * HOUR - 100 * DAY]])


func test_a_sleep_that_cannot_begin_is_an_error():
	var host := manual_host([clock])
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for bad in [[null, DAY, "null"], [dream, DAY, "not one that"], [clock, -1, "before"]]:
		same(await host.sleep_until(bad[0], bad[1]), false)
		reported(bad[2])
	clock.speed_multiplier = 0.0
	same(await host.sleep_until(clock, DAY), false)
	reported("speed is 0")
	same(Performance.get_monitor(Performance.OBJECT_COUNT), objects)


func test_an_autosave_waits_for_the_other_handlers():
	var host := manual_host([clock])
	var autosave := func(_moment):
		await host.settled()
		seen.append(["saved", clock.now(), host.save_state().is_empty()])
	clock.day_started.connect(autosave)
	clock.day_started.connect(func(_moment): seen.append("wages"))
	on_event(clock, "rent", func(): seen.append("rent"))
	clock.schedule_at(DAY, "rent")
	host.drive_microseconds(DAY + HOUR)
	await host.settled()
	same([seen, clock.now()], [["wages", "rent", ["saved", DAY, false]], DAY + HOUR])


func test_a_save_among_handlers_warns():
	var host := manual_host([clock])
	clock.day_started.connect(func(_moment): host.save_state())
	clock.day_started.connect(func(_moment): pass)
	host.drive_microseconds(DAY)
	reported("await host.settled()")


func test_a_save_among_the_waiters_of_one_wait_warns():
	var host := manual_host([clock])
	var ended := clock.wait(HOUR)
	ended.connect(func(): host.save_state(), CONNECT_ONE_SHOT)
	ended.connect(func(): pass, CONNECT_ONE_SHOT)
	await frames(2)
	host.drive_microseconds(HOUR)
	reported("await host.settled()")


func test_a_wait_never_resumes_in_another_game():
	var host := manual_host([clock])
	var save := host.save_state()
	var waiter := Waiter.new()
	add_child(waiter)
	for replace in [host.load_state.bind(save), host.restart]:
		waiter.wait_on(clock, HOUR, seen, waits)
		replace.call()
		host.drive_microseconds(DAY)
	same([seen, count_live(waits)], [[], 0])


func test_a_freed_waiter_leaves_nothing_behind():
	var host := manual_host([clock])
	var waiters := range(50).map(func(_index): return Waiter.new())
	for index in 50:
		waiters[index].wait_on(clock, DAY + index, seen, waits)
	await frames()
	for waiter in waiters.slice(1):
		waiter.free()
	await frames(3)
	same(count_live(waits), 1)
	host.drive_microseconds(2 * DAY)
	same(seen, [DAY])
	waiters[0].free()


func test_a_waiter_that_is_freed_at_once_leaves_nothing_behind():
	manual_host([clock])
	for way in ["free", "queue_free"]:
		var waiter := Waiter.new()
		add_child(waiter)
		var held := RefCounted.new()
		var weak: WeakRef = weakref(held)
		waiter.wait_holding(clock, held, waits)
		held = null
		waiter.call(way)
		await frames(3)
		same([way, weak.get_ref()], [way, null])
		same(count_live(waits), 0)


func test_a_wait_may_be_awaited_in_a_later_frame():
	var host := manual_host([clock])
	var deadline := clock.wait(HOUR)
	waits = [deadline, clock.wait(HOUR)]
	await frames(5)
	host.drive_microseconds(MINUTE)
	var follow := func():
		await deadline
		seen.append(clock.now())
	follow.call()
	host.drive_microseconds(DAY)
	same([seen, count_live(waits)], [[HOUR], 0])


func test_an_event_waits_for_its_first_listener():
	dream.schedule_at(HOUR, "letter")
	var host := manual_host([dream])
	host.drive_microseconds(DAY)
	dream.event_due.connect(func(event, _payload, at, _id, _missed): seen.append([event, at]))
	host.drive_microseconds(0)
	same(seen, [["letter", HOUR]])


func test_three_days_away_bring_every_second():
	var count := [0]
	dream.event_due.connect(func(_event, _payload, _at, _id, _missed): count[0] += 1)
	dream.schedule_every({every = str(SECOND)}, "tick")
	same(paced_host([dream], 1.0).drive_time_away(259_200.0, 1e6), OK)
	same(count, [259_200])


func test_turning_the_devices_clock_back_and_forth_pays_once():
	var host := paced_host([clock], 1.0)
	host.run_time_away(5000.0, 1e6)
	host.see_wall_clock(10_000.0)
	for unix_time in [13_600.0, 10_000.0, 13_600.0]:
		host.load_state(host.save_state())
		same([host.run_time_away(unix_time, 1e6), clock.now()], [OK, HOUR])
	same(host.see_wall_clock(NAN), ERR_INVALID_PARAMETER)
	reported("unix_time")


func test_the_cap_is_on_real_time():
	var host := paced_host([clock], 1.0, {max_delta = 0.25, drive_mode = 0})
	Engine.time_scale = 60.0
	await frames()
	same(clock.now(), 1_200_000)
	host.max_delta = 0.01
	await frames()
	same([clock.now(), host.max_delta], [1_800_000, 0.01])


func test_real_time_counts_what_the_engine_does_not():
	var before := Time.get_ticks_usec()
	paced_host([clock], 1.0, {time_source = TimeHost.TimeSource.REAL, drive_mode = 0})
	Engine.time_scale = 0.0
	OS.delay_msec(300)
	await frames()
	same([clock.now() >= 300_000, clock.now() <= Time.get_ticks_usec() - before], [true, true])


func test_the_system_clock_is_followed_forwards_and_waited_for():
	var before := device_time()
	paced_host([clock], 60.0, {time_source = TimeHost.TimeSource.SYSTEM_CLOCK, drive_mode = 0})
	same([clock.now() >= before - 1, clock.now() <= device_time() + 1], [true, true])
	clock.jump_to(before - 3 * HOUR - MINUTE)
	clock.schedule_every({every = str(HOUR)}, "bell")
	await frames()
	same([events.size(), clock.now() >= before - 1], [3, true])
	clock.jump_to(before + DAY)
	await frames(2)
	same([events.size(), clock.now()], [3, before + DAY])


func test_the_length_of_a_day_can_be_set():
	clock.speed_multiplier = 2.0
	var host := manual_host([clock])
	for case in [["20m", 36.0, "20 min"], ["1 min 26.4 s", 500.0, "1 min 26.4 s"]]:
		host.day_length = case[0]
		same([host.pacing.delta_multiplier, host.day_length], case.slice(1))
	for bad in ["soon", "20", "0s", "-5m"]:
		host.day_length = bad
		reported("not a length of real time")
	same(host.real_time_until(clock, 2000 * SECOND), 2.0)
	host.pause("menu")
	same(host.real_time_until(clock, 2000 * SECOND), INF)


func test_time_away_after_a_load_follows_the_sleep_that_the_game_was_saved_in():
	var host := paced_host([clock], 3600.0)
	clock.hour_started.connect(func(_moment): seen.append(host.save_state()))
	await host.sleep_until(clock, 6 * HOUR)
	host.load_state(seen[0])
	same(host.save_state(), seen[0])
	host.drive_time_away(2.0, 60.0)
	same(clock.now(), 8 * HOUR)
