extends "suite.gd"
## A 2.x project with a subclass, an autoload, inherited scenes and overrides.


func test_a_subclass_keeps_its_values_and_its_hold_on_the_speed() -> void:
	open("res://base.tscn")
	var host := host_at(^"Host")
	expect(host.get("port"), "Saltmarsh")
	expect(host.get("spare_clocks"), host.clocks)
	expect(host.process_mode, Node.PROCESS_MODE_ALWAYS)
	expect(host.time_scale.delta_multiplier, 120.0)
	host.time_scale = host.time_scale.duplicate()
	host.call("slow_down")
	await play()
	expect_run(host, TimeHost.DriveMode.PHYSICS_PROCESS, 6 * 2)


func test_an_inherited_scene_overrides_its_base() -> void:
	open("res://inherited.tscn")
	await play()
	expect_run(host_at(^"Host"), TimeHost.DriveMode.MANUAL, 120 * 2)
	expect_run(host_at(^"Plain"), TimeHost.DriveMode.PHYSICS_PROCESS, 1000)


func test_an_instance_overrides_both() -> void:
	open("res://instanced.tscn")
	await play()
	expect_run(host_at(^"Level/Host"), TimeHost.DriveMode.PROCESS, 3 * 2)


func test_the_calendar_keeps_its_names_and_units() -> void:
	var clock: GameClock = load("res://tide.tres")
	var moment := clock.calendar.moment(23 * 3600 * 1_000_000)
	expect([moment.month_name, moment.day, moment.hour], ['Ebb "low" \\ é', 3, 3])


func test_the_autoload_is_a_host() -> void:
	expect(root.get_node(^"WorldHost").get_class(), "TimeHost")
	expect(root.has_node(^"Debug"), false)
