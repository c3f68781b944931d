extends SceneTree
## Plays twenty seconds at the engine's frame rate, and prints each delta, event and reading.
## `.ci/programs/godot_frames.rs` plays the same game in plain Rust.

var world := GameClock.new()
var dream := GameClock.new()
var host := TimeHost.new()


func _initialize():
	world.calendar.source = "four_seasons"
	world.day_shares = {"6:00": 5, "21:00": 2}
	dream.speed_multiplier = 0.7
	host.time_scale.delta_multiplier = 8642.5
	host.clocks = [world, dream]
	world.schedule_every({daily = "9:00"}, "boost", null)
	world.schedule_every({daily = "13:20"}, "calm", null)
	dream.schedule_every({hourly = 7}, "chime", null)
	world.event_due.connect(_on_event)
	dream.event_due.connect(_on_event)
	# These stops are not in the Rust game, and must change nothing.
	world.hour_started.connect(func(_moment): pass)
	world.minute_changed.connect(func(_moment): pass)

	await process_frame
	root.add_child(host)
	for _frame in 20 * int(OS.get_cmdline_user_args()[0]):
		await process_frame
		var bits := PackedFloat64Array([root.get_process_delta_time()]).to_byte_array()
		print("frame %d %d %d" % [bits.decode_s64(0), world.now(), dream.now()])
	host.free()
	quit()


func _on_event(event, _payload, at, _id, _missed):
	print("event %s %d" % [event, at])
	if event == "boost":
		world.speed_multiplier = 2.3
	elif event == "calm":
		world.speed_multiplier = 1.0
		dream.speed_multiplier = 1.1
