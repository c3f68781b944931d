extends "res://action_suite.gd"
## `ClockTimer`, at 50 frames a second.


func new_timer(seconds: float, clock: GameClock = null, parent: Node = self) -> ClockTimer:
	var timer := ClockTimer.new()
	timer.clock = clock
	timer.wait_time = seconds
	timer.autostart = true
	parent.add_child(timer)
	return timer


## Returns a list that gets the clock's seconds at each timeout, or null if there is no clock.
func log_timeouts(timer: ClockTimer) -> Array:
	var times := []
	timer.timeout.connect(func(): times.append(timer.clock.now() / SECOND if timer.clock else null))
	return times


func test_it_gives_every_timeout_and_loses_no_overshoot():
	var logs := [0.003, 0.03].map(func(seconds): return log_timeouts(new_timer(seconds)))
	await frames(60)
	same(logs.map(func(times): return times.size()), [400, 40])


func test_a_one_shot_that_is_started_by_a_timeout_loses_nothing_either():
	var first := new_timer(0.013)
	var second := new_timer(0.017)
	first.one_shot = true
	second.one_shot = true
	second.stop()
	first.timeout.connect(func(): same(first.is_stopped(), true))
	first.timeout.connect(second.start)
	second.timeout.connect(first.start)
	var times := log_timeouts(second)
	await frames(61)
	same([times.size(), first.is_stopped()], [40, true])
	near(second.time_left, 0.01)


func test_it_starts_stops_and_pauses_as_a_timer_does():
	var timer := ClockTimer.new()
	same([timer.wait_time, timer.one_shot, timer.is_stopped()], [1.0, false, true])
	timer.start(0.5)
	await frames(5)
	add_child(timer)
	await frames(5)
	timer.paused = true
	timer.wait_time = 2.0
	await frames(5)
	same([timer.time_left, timer.is_stopped()], [0.4, false])
	timer.paused = false
	get_tree().paused = true
	await frames(5)
	get_tree().paused = false
	await frames(20)
	same(timer.time_left, 2.0)
	timer.stop()
	same([timer.time_left, timer.is_stopped()], [0.0, true])


func test_it_follows_its_scope_or_else_the_engine():
	var subject := Node.new()
	add_child(subject)
	var timer := new_timer(10.0, null, subject)
	await frames(5)
	var scope := TimeScope.new()
	scope.time_scale = 0.5
	subject.add_child(scope)
	await frames(10)
	same(timer.time_left, 9.8)
	scope.free()
	await frames(5)
	same(timer.time_left, 9.7)
	Engine.time_scale = 2.0
	await frames(6)
	near(timer.time_left, 9.48)


func test_on_a_clock_each_timeout_has_its_own_moment():
	var clock := new_clock()
	var host := new_host([clock])
	var times := log_timeouts(new_timer(7.0, clock, new_scope(self, 0.0).get_parent()))
	await frames()
	same(times, [7, 14])
	clock.skip_to(30 * SECOND)
	get_tree().paused = true
	await host.sleep_until(clock, 50 * SECOND)
	same(times, [7, 14, 21, 28, 35, 42, 49])


func test_a_jump_and_a_load_keep_the_time_left_and_a_restart_starts_over():
	var clock := farm_clock()
	var host := manual_host([clock])
	var timer := new_timer(100.0, clock)
	var times := log_timeouts(timer)
	var saved := host.save_state()
	var clock_saved := clock.save_state()
	clock.skip_to(30 * SECOND)
	clock.jump_to(DAY)
	same(timer.time_left, 70.0)
	same(host.load_state(saved), OK)
	clock.skip_to(80 * SECOND)
	same([times, timer.time_left], [[70], 90.0])
	same(clock.load_state(clock_saved), OK)
	clock.skip_to(95 * SECOND)
	same(host.restart(), OK)
	same([times, timer.time_left], [[70, 90], 100.0])
	timer.free()
	same(host.save_state(), saved)


func test_it_keeps_its_time_left_on_another_clock_or_host():
	var clock := new_clock()
	var timer := new_timer(100.0, clock)
	clock.skip_to(30 * SECOND)
	var host := manual_host([clock])
	clock.skip_to(40 * SECOND)
	host.free()
	same(timer.time_left, 60.0)
	timer.clock = null
	await frames(50)
	timer.clock = clock
	var times := log_timeouts(timer)
	clock.skip_to(100 * SECOND)
	same(times, [99])


func test_a_handler_may_stop_it_or_free_another():
	var clock := new_clock()
	var count := [0]
	for source in [clock, null]:
		var timers := [new_timer(0.001, source), new_timer(0.001, source)]
		var end := func():
			count[0] += 1
			timers[0].stop()
			timers[0].queue_free()
			timers[1].free()
		timers[0].timeout.connect(end)
		timers[1].timeout.connect(end)
	clock.skip_to(SECOND)
	await frames(2)
	same(count, [2])


func test_bad_values_change_nothing():
	var timer := new_timer(5.0)
	for bad in [NAN, INF, -2.0, 1e-9]:
		timer.wait_time = bad
		reported("wait_time is")
		timer.start(bad)
		reported("time_sec is")
	same([timer.wait_time, timer.time_left], [5.0, 5.0])
