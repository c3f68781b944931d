extends "res://suite.gd"
## What the suites of scopes and timers share. They assume no frame rate unless they say so.


## Calls `on_frame` and `on_step` from its own `_process` and `_physics_process`.
class Actor:
	extends Node
	var on_frame := func(_delta): pass
	var on_step := func(_delta): pass

	func _process(delta):
		on_frame.call(delta)

	func _physics_process(delta):
		on_step.call(delta)


func near(actual: float, expected: float, tolerance := 1e-5):
	checks += 1
	if not absf(actual - expected) <= tolerance:
		var line = get_stack()[1].line if get_stack().size() > 1 else 0
		failures.append("line %d: got %.7f, expected %.7f" % [line, actual, expected])


## Returns a scope on a new node under `parent`.
func new_scope(parent: Node = self, time_scale := 1.0) -> TimeScope:
	var scope := TimeScope.new()
	scope.time_scale = time_scale
	var subject := Node.new()
	subject.add_child(scope)
	parent.add_child(subject)
	return scope


func beside(scope: TimeScope, node: Node) -> Node:
	scope.get_parent().add_child(node)
	return node


## Returns a node whose x an animation called "walk" moves by 1 in each second.
func new_walker(mixer: AnimationMixer) -> Node2D:
	var animation := Animation.new()
	animation.length = 16.0
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, ".:position:x")
	animation.track_insert_key(0, 0.0, 0.0)
	animation.track_insert_key(0, 16.0, 16.0)
	var library := AnimationLibrary.new()
	library.add_animation("walk", animation)
	mixer.add_animation_library("", library)
	if mixer is AnimationTree:
		mixer.tree_root = AnimationNodeAnimation.new()
		mixer.tree_root.animation = "walk"
	else:
		mixer.autoplay = "walk"
	var walker := Node2D.new()
	walker.add_child(mixer)
	return walker


## Returns a sprite whose `frame_progress` grows by a tenth in each second.
func new_sprite(type := "AnimatedSprite2D") -> Node:
	var sprite: Node = ClassDB.instantiate(type)
	sprite.sprite_frames = SpriteFrames.new()
	sprite.sprite_frames.set_animation_speed("default", 0.1)
	sprite.sprite_frames.add_frame("default", PlaceholderTexture2D.new())
	sprite.autoplay = "default"
	return sprite


## Lets about `seconds` of the engine's time pass, and returns how much did.
func run_for(seconds: float) -> float:
	var passed := 0.0
	while passed < seconds - 1e-9:
		passed += get_process_delta_time()
		await frames()
	return passed
