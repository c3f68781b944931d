extends "res://suite.gd"
## A host among the engine's nodes.

const BusyHost := preload("res://fixtures/busy_host.gd")


func test_a_scene_loads_on_a_thread():
	var path := "res://fixtures/world.tscn"
	ResourceLoader.load_threaded_request(path, "", true)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(1)
	# Godot can leak an object of its own if any scene is taken just as its thread finishes.
	OS.delay_msec(200)
	var host: TimeHost = ResourceLoader.load_threaded_get(path).instantiate()
	add_child(host)
	await frames()
	same(host.get_clock("world").format("%F %T"), "0002-01-03 06:30:02")
	same(host.get_node("Crop").get_age(), 2 * SECOND)


func test_a_subclass_may_define_any_callback():
	var host := BusyHost.new()
	host.clocks = [GameClock.new()]
	add_child(host)
	host.set_process(false)
	await frames()
	host.set_process(true)
	await frames(2)
	same(host.clocks[0].now(), 3 * FRAME)
	same(host.calls, {process = 2, enter = 1, notification = 1})


func test_the_engines_time_scale_pause_and_process_mode_apply():
	var clock := GameClock.new()
	var host := new_host([clock])
	get_tree().paused = true
	await frames(2)
	same(clock.now(), 0)
	host.process_mode = PROCESS_MODE_ALWAYS
	Engine.time_scale = 0.5
	await frames()
	same(clock.now(), 10 * SECOND)
	remove_child(host)
	await frames()
	same(clock.now(), 10 * SECOND)
	add_child(host)
	await frames()
	same(clock.now(), 20 * SECOND)


func test_pauses_go_by_name():
	var clocks := [GameClock.new(), GameClock.new()]
	var host := new_host(clocks)
	host.pause("menu")
	host.pause("map")
	host.resume("menu")
	await frames()
	same([host.is_paused(), host.is_paused("map"), host.is_paused("menu")], [true, true, false])
	host.resume("map")
	clocks[0].pause("dream")
	await frames()
	same([clocks[0].now(), clocks[1].now(), clocks[0].is_paused()], [0, FRAME, true])


func test_pacing_wins_and_max_delta_caps_only_frames():
	var clock := GameClock.new()
	var host := new_host([clock])
	host.time_scale.delta_multiplier = 5.0
	host.pacing = ClockPacing.new()
	host.pacing.delta_multiplier = 100.0
	host.max_delta = 0.01
	await frames()
	same(clock.now(), SECOND)
	host.drive_engine_delta(3.0)
	same(clock.now(), 301 * SECOND)


func test_a_day_has_its_real_length_shown():
	var host := manual_host([])
	same(host.day_length, "no clock")
	host.clocks.append(GameClock.new())
	same(host.day_length, "1 min 26.4 s")
	host.clocks[0].speed_multiplier = 0.02
	same(host.day_length, "1 h 12 min")
	host.time_scale.delta_multiplier = 0.0
	same(host.day_length, "stopped")


func test_empty_and_repeated_slots_are_skipped():
	var clock := GameClock.new()
	var host := new_host([null, clock, clock])
	await frames()
	same(clock.now(), FRAME)
	var held := host.clocks
	var late := GameClock.new()
	await frames()
	held.assign([late])
	await frames()
	same([clock.now(), late.now()], [2 * FRAME, FRAME])


func test_the_first_of_two_hosts_drives_a_clock_until_it_goes():
	var clock := GameClock.new()
	var first := new_host([clock])
	var second := new_host([clock])
	second.time_scale.delta_multiplier = 50.0
	await frames(2)
	same(clock.now(), 2 * FRAME)
	reported("two hosts")
	first.free()
	await frames()
	same(clock.now(), 2 * FRAME + SECOND)


func test_a_clock_moves_from_host_to_host_without_a_warning():
	var clock := GameClock.new()
	var second := new_host([])
	var first := new_host([clock])
	await frames()
	first.clocks.erase(clock)
	second.clocks.append(clock)
	await frames()
	same(clock.now(), 2 * FRAME)


func test_in_a_scene_the_drive_mode_wins_in_either_order():
	var scene: TimeHost = load("res://fixtures/modes.tscn").instantiate()
	var hosts := [scene] + scene.get_children()
	same(hosts.map(func(host): return host.drive_mode), [1, 1, 1, 2])
	add_child(scene)
	same(hosts.map(func(host): return host.drive_mode), [1, 1, 1, 2])


func test_a_packed_host_keeps_its_mode_and_makes_no_default_resources():
	var host := manual_host([GameClock.new()])
	host.drive_mode = TimeHost.DriveMode.PROCESS
	host.auto_increment_time = false
	var packed := PackedScene.new()
	packed.pack(host)
	ResourceSaver.save(packed, "user://packed.tscn")
	var text := FileAccess.get_file_as_string("user://packed.tscn")
	same("drive_mode = 2" in text, true)
	for word in ["auto_increment_time", "TimeScale", "GameCalendar", "day_length"]:
		same([word, word in text], [word, false])


func test_a_handler_may_free_the_host():
	var clock := GameClock.new()
	var host := new_host([clock])
	var events := log_events(clock)
	on_event(clock, "end", func(): host.free())
	clock.schedule_at(SECOND, "end", null)
	clock.schedule_at(2 * SECOND, "later", null)
	await frames(2)
	same([events, clock.now()], [[["end", SECOND]], SECOND])


func test_bad_values_change_nothing():
	var clock := GameClock.new()
	var host := manual_host([clock])
	for bad in [-1.0, NAN, INF]:
		host.time_scale.delta_multiplier = bad
		reported("delta_multiplier")
		clock.speed_multiplier = bad
		reported("speed_multiplier")
		host.max_delta = bad
		reported("max_delta")
		same(host.drive_engine_delta(bad), ERR_INVALID_PARAMETER)
		reported("drive_engine_delta")
	host.set("drive_mode", 3)
	reported("3 is not a TimeHost.DriveMode")
	host.set("clocks", [clock, "world"])
	reported("expected a GameClock, but found String")
	same(host.drive_microseconds(-1), ERR_INVALID_PARAMETER)
	reported("must not be negative")
	same(host.get_clock("mars"), null)
	reported('no clock "mars"')
	host.drive_engine_delta(1.0)
	same([clock.now(), host.drive_mode, host.max_delta], [1000 * SECOND, 2, 0.0])


func test_an_overflow_is_an_error():
	var clock := GameClock.new()
	clock.start = 9223372036854775000
	var host := manual_host([clock])
	same(host.drive_microseconds(1000), ERR_INVALID_PARAMETER)
	reported("drive_microseconds")
	same(clock.advance_microseconds(1000), ERR_INVALID_PARAMETER)
	reported("past the last time")
	same(clock.now(), 9223372036854775000)
	same(clock.advance_microseconds(807), OK)
	same(clock.moment().timestamp, 9223372036854775807)
