extends "res://suite.gd"
## Each line of Calendar Time's contract.


func test_a_host_runs_at_a_thousand_times_by_default():
	var clock := GameClock.new()
	var host := new_host([clock])
	await frames(3)
	same(clock.now(), 3 * FRAME)
	same(host.time_scale.delta_multiplier, 1000.0)
	host.time_scale = TimeScale.new()
	await frames()
	same(clock.now(), 4 * FRAME)


func test_one_time_scale_serves_all_clocks_and_acts_at_once():
	var world := GameClock.new()
	var festival := GameClock.new()
	var host := new_host([])
	host.time_scale = TimeScale.new()
	host.time_scale.delta_multiplier = 0.5
	world.speed_multiplier = 30.0
	host.clocks = [world, festival]
	await frames()
	same([world.now(), festival.now()], [300_000, 10_000])
	host.time_scale.delta_multiplier = 0.0
	await frames(2)
	same([world.now(), festival.now()], [300_000, 10_000])
	same([Engine.time_scale, get_tree().paused, host.is_paused()], [1.0, false, false])


func test_the_drive_mode_may_change_at_any_time():
	var clock := GameClock.new()
	var host := TimeHost.new()
	same(host.drive_mode, TimeHost.DriveMode.PROCESS)
	host.clocks = [clock]
	add_child(host)
	host.drive_mode = TimeHost.DriveMode.MANUAL
	await frames(2)
	same(clock.now(), 0)
	host.drive_mode = TimeHost.DriveMode.PHYSICS_PROCESS
	await get_tree().physics_frame
	same(clock.now(), FRAME)
	await frames()
	same(clock.now(), FRAME)
	host.drive_mode = TimeHost.DriveMode.PROCESS
	await get_tree().physics_frame
	same(clock.now(), FRAME)
	await frames()
	same(clock.now(), 2 * FRAME)


func test_drive_microseconds_takes_the_clocks_speeds_and_not_the_hosts_rate():
	for mode in [0, 1, 2]:
		var clock := GameClock.new()
		clock.speed_multiplier = 30.0
		var host := new_host([clock], mode)
		host.time_scale.delta_multiplier = 0.0
		same(host.drive_microseconds(16_667), OK)
		same(clock.now(), 500_010)


func test_a_clock_advances_by_itself():
	var clock := GameClock.new()
	clock.speed_multiplier = 30.0
	same(clock.advance_microseconds(1_000_000), OK)
	same(clock.now(), 1_000_000)


func test_auto_increment_time_is_a_view_of_the_drive_mode():
	for host in [autofree(TimeHost.new()), new_host([])]:
		host.drive_mode = TimeHost.DriveMode.PHYSICS_PROCESS
		same(host.auto_increment_time, true)
		host.auto_increment_time = false
		same([host.drive_mode, host.auto_increment_time], [TimeHost.DriveMode.MANUAL, false])
		host.auto_increment_time = true
		same([host.drive_mode, host.auto_increment_time], [TimeHost.DriveMode.PROCESS, true])


func test_a_calendar_takes_only_the_units_of_its_time_scale():
	var calendar := GameCalendar.new()
	calendar.time_scale.seconds_per_hour = 5400
	calendar.time_scale.delta_multiplier = 7.0
	var clock := GameClock.new()
	clock.calendar = calendar
	new_host([clock]).time_scale.seconds_per_day = 1
	await frames()
	same(clock.now(), FRAME)
	clock.skip_to(5400 * SECOND + 89 * MINUTE)
	same([clock.moment().hour, clock.moment().minute], [1, 89])
	same(calendar.span(1), calendar.span(0, 16))


func test_a_time_scale_converts_to_the_new_resources():
	var time_scale := TimeScale.new()
	time_scale.delta_multiplier = 0.1
	time_scale.seconds_per_hour = 5400
	same(time_scale.to_clock_pacing().delta_multiplier, 0.1)
	var units := time_scale.to_calendar_units()
	same([units.seconds_per_minute, units.minutes_per_hour, units.hours_per_day], [60, 90, 16])
	time_scale.seconds_per_hour = 5000
	same(time_scale.to_calendar_units(), null)
	reported("5000")


func test_untyped_scripts_work_too():
	var host = new_host([])
	var clocks = [GameClock.new()]
	clocks[0].speed_multiplier = 2
	host.clocks = clocks
	host.time_scale.delta_multiplier = 50
	await frames()
	same(clocks[0].now(), 2 * SECOND)


func autofree(node: Node) -> Node:
	tree_exited.connect(node.free)
	return node
