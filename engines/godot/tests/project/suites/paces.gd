extends "res://action_suite.gd"
## What a scope does to the nodes under it, at 50 frames a second.

const SPEEDS := {
	"AnimationPlayer": "speed_scale",
	"AnimatedSprite2D": "speed_scale",
	"AnimatedSprite3D": "speed_scale",
	"CPUParticles2D": "speed_scale",
	"CPUParticles3D": "speed_scale",
	"GPUParticles2D": "speed_scale",
	"GPUParticles3D": "speed_scale",
	"AudioStreamPlayer": "pitch_scale",
	"AudioStreamPlayer2D": "pitch_scale",
	"AudioStreamPlayer3D": "pitch_scale",
}


## Counts how often anything reads or sets one of its properties.
class Spy:
	extends AnimationPlayer
	var touches := 0

	func _get(_property):
		touches += 1

	func _set(_property, _value):
		touches += 1
		return false


func one_of_each(scope: TimeScope) -> Array:
	var nodes := SPEEDS.keys().filter(ClassDB.class_exists).map(ClassDB.instantiate)
	set_speeds(nodes, 2.0)
	return nodes.map(func(node): return beside(scope, node))


func set_speeds(nodes: Array, speed: float):
	for node in nodes:
		node.set(SPEEDS[node.get_class()], speed)


func check_speeds(nodes: Array, speed: float):
	for node in nodes:
		near(node.get(SPEEDS[node.get_class()]), speed, 1e-3)


func check_given_back(nodes: Array, speed: float):
	for node in nodes:
		var found := [node.get(SPEEDS[node.get_class()]), node.process_priority]
		same(found + [node.get_meta_list().size()], [speed, 0, 0])


func test_each_keeps_its_own_speed_through_an_effect():
	var scope := new_scope()
	var nodes := one_of_each(scope)
	var id := scope.add_effect(0.25, INF)
	await frames(2)
	nodes += one_of_each(scope)
	await frames()
	check_speeds(nodes, 0.5)
	set_speeds(nodes, 3.0)
	await frames()
	check_speeds(nodes, 0.75)
	scope.add_effect(0.0, 0.04)
	await frames()
	check_speeds(nodes, 0.0)
	scope.release(id)
	await frames(2)
	check_given_back(nodes, 3.0)


func test_a_pace_that_no_float_holds_does_not_wear_a_speed_down():
	var scope := new_scope()
	var nodes := one_of_each(scope)
	scope.add_effect(0.15, 0.2, 0.1, 0.1)
	await frames(12)
	check_speeds(nodes, 0.3)
	await frames(10)
	check_given_back(nodes, 2.0)


func test_speeds_come_back_when_the_node_or_the_scope_leaves():
	var outer := new_scope(self, 0.5)
	var inner := new_scope(outer.get_parent(), 0.25)
	var nodes := one_of_each(inner)
	var leavers := one_of_each(inner)
	await frames()
	check_speeds(nodes + leavers, 0.25)
	for node in leavers:
		node.reparent(self)
	check_given_back(leavers, 2.0)
	inner.free()
	await frames()
	check_speeds(nodes, 1.0)
	outer.reparent(leavers[0])
	check_given_back(nodes, 2.0)
	await frames()
	check_speeds([leavers[0]], 1.0)
	check_given_back(nodes, 2.0)


func test_a_scope_that_comes_later_takes_over():
	var outer := new_scope(self, 0.5)
	var subject := beside(outer, Node.new())
	var sprite := new_sprite()
	subject.add_child(sprite)
	await frames()
	var inner := TimeScope.new()
	inner.top_level = true
	subject.add_child(inner)
	await frames()
	check_given_back([sprite], 1.0)


func test_a_speed_that_equals_the_slowed_one_is_kept():
	var scope := new_scope()
	var nodes := one_of_each(scope)
	for rate in [0.5, 0.0]:
		set_speeds(nodes, 2.0)
		scope.add_effect(rate, 0.04)
		await frames()
		# A pitch cannot be 0.
		var changed := nodes.filter(func(node): return rate > 0.0 or "speed_scale" in node)
		set_speeds(changed, 2.0 * rate)
		await frames(2)
		check_given_back(changed, 2.0 * rate)


func test_a_scope_that_comes_in_mid_frame_paces_that_frame():
	var level := new_scope(self, 0.5)
	var spawner := beside(level, Actor.new())
	var made := []
	await frames()
	spawner.on_frame = func(_delta):
		if made.is_empty():
			var scope := new_scope(spawner, 0.5)
			made.assign([scope.create_tween(), beside(scope, AudioStreamPlayer.new())])
			made[0].tween_interval(1.0)
	await frames()
	near(made[0].get_total_elapsed_time(), 0.005)
	near(made[1].pitch_scale, 0.25)


func test_a_copy_of_a_slowed_node_has_its_own_speed():
	var scope := new_scope(self, 0.25)
	var nodes := one_of_each(scope)
	await frames()
	var copies := []
	for node in nodes:
		var scene := PackedScene.new()
		scene.pack(node)
		copies += [node.duplicate(), scene.instantiate()]
	copies.map(add_child)
	check_given_back(copies, 2.0)


func test_a_tween_keeps_its_own_speed():
	var scope := new_scope(self, 0.25)
	var node := beside(scope, Node2D.new())
	var tween := scope.create_tween().set_speed_scale(2.0)
	tween.tween_property(node, "position:x", 16.0, 16.0)
	await frames(10)
	near(node.position.x, 0.1)
	tween.set_speed_scale(4.0)
	await frames(10)
	near(node.position.x, 0.3)
	tween.set_speed_scale(1.0)  # Just what the scope has made of 4.
	await frames(10)
	near(node.position.x, 0.35)
	tween.pause()
	scope.time_scale = 1.0
	await frames(10)
	tween.play()
	await frames(10)
	near(node.position.x, 0.55)


func test_a_tween_that_is_bound_elsewhere_outlives_the_scope():
	var scope := new_scope(self, 0.5)
	var node := beside(scope, Node2D.new())
	var subject := node.get_parent()
	scope.create_tween().bind_node(node).tween_property(node, "position:x", 16.0, 16.0)
	await frames(5)
	subject.remove_child(node)
	await frames(5)
	subject.add_child(node)
	await frames(5)
	near(node.position.x, 0.1)
	scope.free()
	await frames(5)
	near(node.position.x, 0.2)


func test_a_tree_goes_on_by_itself_when_the_scope_has_gone():
	var scope := new_scope()
	var walker := beside(scope, new_walker(AnimationTree.new()))
	await frames(2)
	var start: float = walker.position.x
	scope.time_scale = 0.5
	await frames(10)
	scope.free()
	await frames(10)
	near(walker.position.x - start, 0.3)


func test_a_tree_may_free_its_scope_as_it_steps():
	var scope := new_scope(self, 0.5)
	var walker := beside(scope, new_walker(AnimationTree.new()))
	var sprite := beside(scope, new_sprite())
	await frames(2)
	walker.get_child(0).mixer_applied.connect(func(): scope.free(), CONNECT_ONE_SHOT)
	await frames(2)
	check_given_back([sprite], 1.0)
	same(walker.get_child(0).is_processing_internal(), true)


func test_one_shot_gpu_particles_finish_in_the_scopes_time():
	for pace in [0.25, 2.5]:
		var scope := new_scope(self, pace)
		var burst := GPUParticles2D.new()
		burst.one_shot = true
		burst.lifetime = 0.2
		burst.explosiveness = 1.0
		burst.emitting = false
		beside(scope, burst)
		burst.restart()
		await burst.finished
		near(scope.time, 0.2, 0.025 * maxf(pace, 1.0))
		await frames()


func test_a_stopped_sound_is_still_playing():
	var scope := new_scope(self, 0.0)
	var sound := beside(scope, AudioStreamPlayer.new())
	# Not a generator, which Godot's audio thread goes on reading after it is freed.
	sound.stream = with(AudioStreamWAV.new(), {data = " ".repeat(44_100).to_ascii_buffer()})
	# By default the web leaves playing to the browser.
	sound.playback_type = AudioServer.PLAYBACK_TYPE_STREAM
	sound.play()
	await frames(2)
	same([sound.playing, sound.stream_paused], [true, false])
	near(sound.pitch_scale, 0.0001, 1e-9)
	sound.stop()


func test_an_idle_scope_touches_nothing_under_it():
	var scope := new_scope()
	var spies := range(100).map(func(_index): return beside(scope, Spy.new()))
	var touches := func(): return spies.reduce(func(sum, spy): return sum + spy.touches, 0)
	await frames(10)
	same(touches.call(), 0)
	scope.add_effect(0.0, 0.08)
	await frames(6)
	var after_effect: int = touches.call()
	same(after_effect > 0, true)
	await frames(20)
	same(touches.call(), after_effect)
