extends "res://fixtures/routine_suite.gd"
## Components through jumps, loads, new calendars and changes of scene.


func test_a_jump_a_load_and_a_restart_bring_only_the_step_in_force():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var baker := villager(clock)
	var steps := log_steps(baker)
	clock.jump_to(8 * DAY + 9 * HOUR)
	var saved := host.save_state()
	var alone := clock.save_state()
	clock.jump_to(DAY + 10 * HOUR)
	same(steps, [["market", 201]])
	host.restart()
	host.load_state(saved)
	host.load_state(saved)
	same(steps, [["market", 201], ["home", 0], ["market", 201]])
	steps.clear()
	clock.skip_to(9 * DAY)
	clock.load_state(alone)
	clock.skip_to(9 * DAY)
	same(steps, [["tavern", 211], ["market", 201], ["tavern", 211]])


func test_a_save_holds_no_trace_of_components():
	var saves := []
	for count in [0, 3]:
		var clock := GameClock.new()
		var host := manual_host([clock])
		for _index in count:
			villager(clock)
		host.drive_microseconds(DAY)
		host.load_state(host.save_state())
		saves.append([clock.schedule_in(HOUR, "bell"), host.save_state(), clock.save_state()])
	same(saves[1], saves[0])


func test_a_save_in_a_steps_handler_doubles_nothing():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var baker := villager(clock)
	var saves := []
	baker.step_changed.connect(func(_step): saves.append(host.save_state()), CONNECT_ONE_SHOT)
	clock.skip_to(16 * HOUR)
	baker.free()
	host.load_state(saves[0])
	baker = villager(clock)
	var steps := log_steps(baker)
	same(baker.get_step(), "bakery")
	clock.advance_microseconds(0)
	same(steps, [["home", 15]])


func test_a_patched_calendar_reaches_it_through_a_load():
	var week := "weekdays = ['Friday', 'Other']"
	var old := farm_clock("1-Thaw-3 9:00", [28, 28, 28, 28], week)
	var saved := manual_host([old]).save_state()
	same(villager(old).get_step(), "market")
	var clock := farm_clock("", [28, 28, 28, 28], "weekdays = ['Other', 'Friday']")
	var host := manual_host([clock])
	var steps := log_steps(villager(clock))
	host.load_state(saved)
	clock.advance_microseconds(DAY)
	same(steps, [["bakery", 57], ["home", 63], ["market", 80]])


func test_it_follows_a_change_of_calendar():
	var clock := new_clock(MARKET_WEEK)
	clock.advance_microseconds(0)
	var trader := villager(clock, routine_of(TRADER))
	var steps := log_steps(trader)
	clock.calendar.source = MARKET_WEEK.replace("'Work', 'Market'", "'Market', 'Work'")
	same(trader.get_step(), "stall")
	clock.skip_to(DAY)
	same(steps, [["stall", 0], ["road", 24]])
	clock.calendar.source = "gregorian"
	same([trader.get_step(), clock.moment().year], ["", 1970])
	reported("Market")
	clock.calendar.source = MARKET_WEEK
	clock.skip_to(2 * DAY)
	same(steps.slice(2), [["stall", 24], ["road", 48]])
	clock.calendar.source = "gregorian"
	trader.routine = routine_of(BAKER)
	same(steps.slice(4), [["tavern", 48]])


func test_after_a_time_outside_the_tree_it_hears_once():
	var clock := GameClock.new()
	var baker := villager(clock)
	var steps := log_steps(baker)
	remove_child(baker)
	clock.skip_to(DAY + 9 * HOUR)
	same([baker.get_step(), steps], ["market", []])
	add_child(baker)
	await frames(2)
	same(steps, [["market", 33]])
	remove_child(baker)
	add_child(baker)
	clock.skip_to(DAY + 20 * HOUR)
	remove_child(baker)
	clock.skip_to(2 * DAY + 6 * HOUR)
	add_child(baker)
	clock.skip_to(2 * DAY + 15 * HOUR)
	await frames(2)
	same(steps, [["market", 33], ["tavern", 43], ["bakery", 54], ["home", 63]])


func test_it_goes_along_when_its_clock_changes_hosts():
	var clock := GameClock.new()
	var steps := log_steps(villager(clock))
	var first := manual_host([clock])
	first.drive_microseconds(6 * HOUR)
	first.free()
	var second := manual_host([GameClock.new(), clock])
	var others := log_steps(villager(clock))
	second.drive_microseconds(DAY + 3 * HOUR)
	same(steps, [["bakery", 5], ["home", 15], ["market", 32]])
	same(others, steps.slice(1))


func test_it_goes_on_by_the_last_routine_that_fitted():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var baker := villager(clock)
	var steps := log_steps(baker)
	baker.routine = routine_of(TRADER)
	reported("Market")
	host.load_state(host.save_state())
	clock.skip_to(6 * HOUR)
	clock.calendar.source = MARKET_WEEK
	clock.advance_microseconds(0)
	same(steps, [["bakery", 5], ["road", 6]])


func test_duplicates_and_packed_scenes_follow_by_themselves():
	var clock := GameClock.new()
	var baker := villager(clock)
	var scene := PackedScene.new()
	scene.pack(baker)
	var logs := []
	for copy in [baker.duplicate(), scene.instantiate()]:
		add_child(copy)
		logs.append(log_steps(copy))
	var own: Routine = baker.routine.duplicate(true)
	own.plans = RAIN
	baker.free()
	clock.skip_to(6 * HOUR)
	same(logs, [[["bakery", 5]], [["bakery", 5]]])
	same(ResourceSaver.save(own, "user://rain.tres"), OK)
	same(ResourceLoader.load("user://rain.tres", "", ResourceLoader.CACHE_MODE_IGNORE).plans, RAIN)


func test_a_scene_with_villagers_loads_on_a_thread():
	var path := "res://fixtures/town.tscn"
	ResourceLoader.load_threaded_request(path, "", true)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		OS.delay_msec(1)
	# Godot can leak an object of its own if any scene is taken just as its thread finishes.
	OS.delay_msec(200)
	var town: TimeHost = ResourceLoader.load_threaded_get(path).instantiate()
	add_child(town)
	var steps := log_steps(town.get_node("Baker"))
	same([town.get_node("Baker").get_step(), town.get_node("Idler").get_step()], ["market", ""])
	town.drive_microseconds(DAY)
	same(steps, [["bakery", 53]])
