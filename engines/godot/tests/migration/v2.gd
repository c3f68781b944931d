extends "suite.gd"
## The expected values are those that the old scenes state, or the old add-on's defaults.


func test_host_default() -> void:
	open("res://host_default.tscn")
	await play()
	expect_run(host_at(^"."), TimeHost.DriveMode.PROCESS, 1000)


func test_host_drive_modes() -> void:
	open("res://host_drive_modes.tscn")
	await play()
	expect_run(host_at(^"Process"), TimeHost.DriveMode.PROCESS, 1000)
	expect_run(host_at(^"Physics"), TimeHost.DriveMode.PHYSICS_PROCESS, 1000)
	expect_run(host_at(^"Manual"), TimeHost.DriveMode.MANUAL, 1000)
	expect(host_at(^"Manual").get_script(), load("res://time_host_drive_mode.gd"))


func test_host_overridden() -> void:
	var host: TimeHost = open("res://host_overridden.tscn")
	await play()
	expect_run(host, TimeHost.DriveMode.MANUAL, 250 * 30)
	expect(host.get_clock("world"), host.clocks[0])
	expect(host.get_clock("festival").now(), 0)
	expect(host.get_clock("clock_3").now(), 125_000 * 250)
	# The host's 90-minute hours did nothing, and still do nothing.
	var clock := host.get_clock("festival")
	clock.advance_microseconds(3600 * 1_000_000)
	expect(clock.moment().hour, 1)


func test_world_mixed() -> void:
	open("res://world_mixed.tscn")
	await play()
	var divisors := {
		^"External": 2, ^"SharedA": 3, ^"SharedB": 3, ^"Tiny": 10_000_000, ^"Tenth": 10
	}
	for path: NodePath in divisors:
		var divisor: int = divisors[path]
		expect_run(host_at(path), TimeHost.DriveMode.PROCESS, 1, divisor)
	expect_run(host_at(^"NoScale"), TimeHost.DriveMode.PROCESS, 1000)
	expect(host_at(^"SharedA").time_scale, host_at(^"SharedB").time_scale)


func test_time_scale_files() -> void:
	var plain: TimeScale = load("res://time_scale_default.tres")
	expect([plain.delta_multiplier, plain.seconds_per_hour], [1000.0, 3600])
	var fantasy: TimeScale = load("res://time_scale_fantasy.tres")
	expect([fantasy.delta_multiplier, fantasy.seconds_per_day], [0.5, 108_000])
