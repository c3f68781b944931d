extends SceneTree
## Times whole frames, each with one physics step, of a headless engine with a scope over many
## sprites. A busy machine only adds time, so each figure is the best of its rounds.

const ROUNDS := 20
const FRAMES := 4


## What a game would write instead: it finds the sprites by group, and sets each one's speed.
class ScriptScope:
	extends Node
	var time_scale := 1.0

	func _process(_delta: float):
		for sprite in get_tree().get_nodes_in_group("slowed"):
			sprite.speed_scale = sprite.get_meta("own_speed", 1.0) * time_scale


func _initialize():
	print("| Sprites | No scope | Idle scope | Slowed | In an ease | In GDScript |")
	print("| --: | --: | --: | --: | --: | --: |")
	await process_frame
	for count in [10, 1000, 10_000]:
		var level := Node.new()
		for _index in count:
			var sprite := AnimatedSprite2D.new()
			sprite.add_to_group("slowed")
			level.add_child(sprite)
		root.add_child(level)
		var slowed := TimeScope.new()
		slowed.time_scale = 0.5
		var easing := TimeScope.new()
		easing.add_effect(0.5, 1.0, 60.0)
		var row := [count]
		for scope in [Node.new(), TimeScope.new(), slowed, easing, ScriptScope.new()]:
			level.add_child(scope)
			row.append(await _time_frames())
			scope.free()
		print("| %d | %.0f µs | %.0f µs | %.0f µs | %.0f µs | %.0f µs |" % row)
		level.free()
	quit()


func _time_frames() -> float:
	OS.low_processor_usage_mode_sleep_usec = 0
	var best := INF
	for _round in ROUNDS:
		var start := Time.get_ticks_usec()
		for _frame in FRAMES:
			await process_frame
		best = minf(best, float(Time.get_ticks_usec() - start) / FRAMES)
	return best
