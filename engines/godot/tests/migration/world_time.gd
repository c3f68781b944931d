extends "suite.gd"
## A 1.x project whose scenes share a time state, override a calendar, or have no state.


func test_scenes_that_shared_a_state_share_a_clock() -> void:
	var host: TimeHost = open("res://valley.tscn")
	var packed: PackedScene = load("res://sky.tscn")
	var sky: DayNightCycleService = packed.instantiate()
	host.add_child(sky)
	await play()
	expect_run(host, TimeHost.DriveMode.PROCESS, 60)
	expect(sky.clock, host.get_clock("valley"))
	expect([sky.time_of_day, sky.color], ["Gloom", Color(0.25, 0.5, 0.75)])
	# 1,201.2 s, in minutes of 30 s.
	expect([sky.clock.moment().month_name, sky.clock.moment().minute], ["Green", 40])


func test_an_override_has_its_own_calendar_and_speed() -> void:
	var host: TimeHost = open("res://dream.tscn")
	await play()
	expect_run(host, TimeHost.DriveMode.MANUAL, 5)
	expect(host.get_clock("valley").moment().month_name, "Dream")


func test_a_calendar_may_follow_its_state_in_the_old_file() -> void:
	var host: TimeHost = open("res://cave.tscn")
	await play()
	expect_run(host, TimeHost.DriveMode.PROCESS, 12)
	expect(host.get_clock("cave").moment().month_name, "Dark")


func test_each_instance_with_no_state_keeps_its_own_time() -> void:
	var inner: TimeHost = open("res://stateless.tscn")
	var outer: TimeHost = open("res://stateless.tscn")
	outer.add_child(inner)
	await play()
	expect(inner.clocks[0] == outer.clocks[0], false)
	expect_run(inner, TimeHost.DriveMode.PROCESS, 60)
	expect_run(outer, TimeHost.DriveMode.PROCESS, 60)
