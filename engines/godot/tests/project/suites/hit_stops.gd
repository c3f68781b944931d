extends "res://action_suite.gd"
## What an effect costs. These also run at 30, 60 and 144 frames a second.


## Starts one of each thing that has a pace, and returns a function for each that reads its time.
func gauges(scope: TimeScope) -> Dictionary:
	var played := beside(scope, new_walker(AnimationPlayer.new()))
	var blended := beside(scope, new_walker(AnimationTree.new()))
	var sprite := beside(scope, new_sprite())
	var tweened := beside(scope, Node2D.new())
	scope.create_tween().tween_property(tweened, "position:x", 16.0, 16.0)
	var timer := beside(scope, ClockTimer.new())
	timer.start(16.0)
	var sum := [0.0]
	beside(scope, Actor.new()).on_frame = func(_delta): sum[0] += scope.delta
	# This one sets its animation's speed in every frame, just before that plays.
	var runner := beside(scope, Actor.new())
	var ran := new_walker(AnimationPlayer.new())
	runner.add_child(ran)
	runner.on_frame = func(_delta): ran.get_child(0).speed_scale = 2.0
	return {
		time = func(): return scope.time,
		delta = func(): return sum[0],
		player = func(): return played.position.x,
		tree = func(): return blended.position.x,
		sprite = func(): return sprite.frame_progress * 10.0,
		tween = func(): return tweened.position.x,
		timer = func(): return -timer.time_left,
		runner = func(): return ran.position.x / 2.0,
	}


## Checks that in a second from `action` on, everything in `scope` loses `cost` of its time.
func check_cost(scope: TimeScope, action: Callable, cost: float, scale := 1.0):
	var all := gauges(scope)
	await frames(3)
	var before := all.values().map(func(read): return read.call())
	action.call()
	var passed := await run_for(1.0)
	for index in all.size():
		var error: float = all.values()[index].call() - before[index] - (passed - cost) * scale
		same([all.keys()[index], error if absf(error) > 1e-5 else 0.0], [all.keys()[index], 0.0])


func test_a_hit_stop_costs_80_ms():
	var scope := new_scope()
	await check_cost(scope, scope.add_effect.bind(0.0, 0.08), 0.08)


func test_it_costs_80_ms_in_a_nested_scope():
	var outer := new_scope()
	var inner := new_scope(new_scope(outer.get_parent()).get_parent())
	await check_cost(inner, outer.add_effect.bind(0.0, 0.08), 0.08)


func test_it_lasts_80_real_ms_under_slow_scopes():
	var outer := new_scope(self, 0.5)
	var inner := new_scope(outer.get_parent(), 0.25)
	await check_cost(inner, inner.add_effect.bind(0.0, 0.08), 0.08, 0.125)


func test_two_at_once_in_parent_and_child_cost_the_longer():
	for holds in [[0.08, 0.08], [0.083, 0.081], [0.003, 0.08]]:
		var outer := new_scope()
		var inner := new_scope(outer.get_parent())
		var hit := func():
			outer.add_effect(0.0, holds[0])
			inner.add_effect(0.0, holds[1])
		await check_cost(inner, hit, holds.max())


func test_one_that_a_script_adds_as_it_processes_costs_80_ms():
	var scope := new_scope()
	var actor := beside(scope, Actor.new())
	var hit := func(_delta):
		scope.add_effect(0.0, 0.08)
		actor.process_mode = PROCESS_MODE_DISABLED
	await check_cost(scope, func(): actor.on_frame = hit, 0.08)
	scope = new_scope()
	var stepper := beside(scope, Actor.new())
	var hit_in_step := func(_delta):
		scope.add_effect(0.0, 0.08)
		stepper.process_mode = PROCESS_MODE_DISABLED
	await check_cost(scope, func(): stepper.on_step = hit_in_step, 0.08)


func test_eases_cost_their_area():
	var scope := new_scope()
	await check_cost(
		scope, scope.add_effect.bind(0.2, 0.1, 0.25, 0.35), 0.8 * (0.125 + 0.1 + 0.175)
	)


func test_it_lasts_80_real_ms_under_the_engines_scale():
	Engine.time_scale = 0.5
	var scope := new_scope()
	await check_cost(scope, scope.add_effect.bind(0.0, 0.08), 0.04)


func test_physics_steps_lose_80_ms_too():
	var outer := new_scope()
	var scope := new_scope(outer.get_parent())
	var sums := [0.0, 0.0]
	beside(scope, Actor.new()).on_step = func(delta):
		sums[0] += delta
		sums[1] += scope.physics_delta
	var walkers := [AnimationPlayer.new(), AnimationTree.new()].map(
		func(mixer):
			mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
			return beside(scope, new_walker(mixer))
	)
	walkers.append(beside(scope, Node2D.new()))
	var tween := scope.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(walkers[2], "position:x", 16.0, 16.0)
	await run_for(0.1)
	var leads := walkers.map(func(walker): return sums[0] - walker.position.x)
	outer.add_effect(0.0, 0.083)
	scope.add_effect(0.0, 0.081)
	await run_for(0.3)
	near(sums[0] - sums[1], 0.083)
	for index in 3:
		near(sums[0] - walkers[index].position.x - leads[index], 0.083)
