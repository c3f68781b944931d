extends SceneTree
## Runs each test_ method of a script that extends this one, within a converted project.

const Stopwatch := preload("stopwatch.gd")

var _failures := 0
var _scene: Node
var _stopwatch: Stopwatch
var _starts: Dictionary = {}


func _initialize() -> void:
	Engine.physics_ticks_per_second = 25
	var passed := 0
	for method: Dictionary in get_method_list():
		var test: String = method["name"]
		if not test.begins_with("test_"):
			continue
		var failures_before := _failures
		await call(test)
		if _failures == failures_before:
			passed += 1
		if _scene != null:
			_scene.queue_free()
			_scene = null
		await process_frame
	print("%d tests passed" % passed)
	quit(mini(_failures, 1))


func expect(actual: Variant, expected: Variant) -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		_failures += 1
		push_error("expected %s, but got %s" % [var_to_str(expected), var_to_str(actual)])


## Returns the scene's root, which is not yet in the tree.
func open(path: String) -> Node:
	var packed: PackedScene = load(path)
	_scene = packed.instantiate()
	return _scene


func host_at(path: NodePath) -> TimeHost:
	return _scene.get_node(path)


## Lets the engine run the open scene. A host with no clocks gets one, so that its speed shows.
func play() -> void:
	for node: Node in _scene.find_children("*", "", true, false) + [_scene]:
		var host := node as TimeHost
		if host == null:
			continue
		if host.clocks.is_empty():
			host.clocks = [GameClock.new()]
		for clock: GameClock in host.clocks:
			_starts[clock] = clock.now()
	_stopwatch = Stopwatch.new()
	_scene.add_child(_stopwatch)
	# A timer fires at the end of a frame, so the hosts and the stopwatch start on the same one.
	await create_timer(0.0).timeout
	root.add_child(_scene)
	await _stopwatch.finished


## Checks that the first clock of a played host went at `times` / `over`, in the given mode.
func expect_run(host: TimeHost, mode: int, times: int, over := 1) -> void:
	expect(host.drive_mode, mode)
	var clock: GameClock = host.clocks[0]
	var start: int = _starts[clock]
	var real := _stopwatch.frame_micros
	if mode == TimeHost.DriveMode.PHYSICS_PROCESS:
		real = _stopwatch.step_micros
	elif mode == TimeHost.DriveMode.MANUAL:
		expect(clock.now(), start)
		host.drive_engine_delta(0.125)
		real = 125_000
	@warning_ignore("integer_division")
	expect(clock.now() - start, real * times / over)
