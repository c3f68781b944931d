extends SceneTree
## Two frames a second, on the engine's own timing. `REAL` must count what two readings of the
## engine's ticks enclose, in either mode, and `ENGINE` at most 250 ms of each frame.


func new_clock(source: int, mode: int) -> GameClock:
	var host := TimeHost.new()
	host.clocks = [GameClock.new()]
	host.pacing = ClockPacing.new()
	host.pacing.delta_multiplier = 1.0
	host.set("time_source", source)
	host.set("drive_mode", mode)
	root.add_child(host)
	return host.clocks[0]


func _initialize():
	await process_frame
	var earliest := Time.get_ticks_usec()
	var drawn := new_clock(TimeHost.TimeSource.REAL, TimeHost.DriveMode.PROCESS)
	var stepped := new_clock(TimeHost.TimeSource.REAL, TimeHost.DriveMode.PHYSICS_PROCESS)
	var engine := new_clock(TimeHost.TimeSource.ENGINE, TimeHost.DriveMode.PROCESS)
	for _frame in 7:
		OS.delay_msec(500)
		await process_frame
	var most := Time.get_ticks_usec() - earliest
	var checks := [engine.now() > 0 and engine.now() <= 7 * 250_000]
	for clock in [drawn, stepped]:
		checks.append(clock.now() >= 3_500_000 and clock.now() <= most)
	print("ENGINE %d, REAL %d and %d, of %d" % [engine.now(), drawn.now(), stepped.now(), most])
	print("%d passed, %d failed" % [checks.count(true), checks.count(false)])
	quit(checks.count(false))
