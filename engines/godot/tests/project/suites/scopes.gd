extends "res://action_suite.gd"
## A scope's own time, at 50 frames a second.


func test_of_finds_the_nearest_scope_in_the_tree_or_out_of_it():
	var outer := new_scope()
	var inner := new_scope(outer.get_parent())
	var leaf := beside(inner, Node.new())
	same([TimeScope.of(leaf), TimeScope.of(inner.get_parent())], [inner, inner])
	same([TimeScope.of(outer), TimeScope.of(self)], [outer, null])
	var copy := inner.get_parent().duplicate()
	same(TimeScope.of(copy.get_child(1)), copy.get_child(0))
	copy.free()
	inner.free()
	same(TimeScope.of(leaf), outer)
	same(TimeScope.of(null), null)
	reported("null")


func test_values_are_this_frames_for_every_node():
	var seen := []
	var first := Actor.new()
	first.process_priority = -2147483648
	add_child(first)
	var subject := Node.new()
	add_child(subject)
	var inner := new_scope(subject, 0.5)
	var outer := TimeScope.new()
	subject.add_child(outer)
	await frames(2)
	first.on_frame = func(_delta): seen.append(snappedf(inner.delta * 1000.0, 0.001))
	outer.add_effect(0.0, 0.03)
	await frames(3)
	same(seen, [0.0, 5.0, 10.0])
	same(inner.frame_count, 5)
	near(inner.time, 0.035)
	near(inner.unscaled_delta, 0.02)
	near(inner.smooth_delta, 0.01)
	near(inner.physics_delta, 0.01)
	same([inner.pace, outer.delta], [0.5, get_process_delta_time()])


func test_an_endless_effect_stays_until_it_is_released():
	var scope := new_scope()
	var id := scope.add_effect(0.25, INF, 0.0, 0.2)
	await frames(50)
	same([scope.has_effect(id), scope.release(id), scope.release(id)], [true, true, false])
	await frames(10)
	near(scope.time, 0.25 + 0.125)
	same([scope.has_effect(id), scope.release(0), scope.release(-1)], [false, false, false])


func test_many_effects_multiply():
	var scope := new_scope()
	for _blow in 200:
		scope.add_effect(0.99, 1.0)
	await frames()
	near(scope.pace, pow(0.99, 200), 1e-9)
	scope.clear_effects()
	await frames()
	same(scope.pace, 1.0)


func test_a_top_level_scope_opts_out():
	var world := new_scope(self, 0.25)
	var player := new_scope(world.get_parent())
	var sprite := beside(player, new_sprite())
	player.top_level = true
	await frames(2)
	same([player.pace, sprite.speed_scale], [1.0, 1.0])
	player.top_level = false
	await frames()
	near(sprite.speed_scale, 0.25)


func test_the_engines_scale_slows_time_but_not_effects():
	var scope := new_scope()
	var actor := beside(scope, Actor.new())
	var id := scope.add_effect(0.5, 0.2)
	await frames(2)
	# Set here, it does not reach the frame that this step belongs to.
	actor.on_step = func(_delta): Engine.time_scale = 0.01
	for _frame in 3:
		await frames()
		near(scope.unscaled_delta, 0.02)
	near(scope.delta, 0.0001, 1e-9)
	actor.on_step = func(_delta): Engine.time_scale = 0.0
	await frames(4)
	same([scope.delta, scope.has_effect(id)], [0.0, true])
	await frames(2)
	near(scope.unscaled_delta, 0.02)
	same(scope.has_effect(id), false)


func test_a_pause_holds_an_effect_and_does_not_freeze_a_menu():
	var scope := new_scope()
	var menu := beside(scope, new_sprite())
	menu.process_mode = PROCESS_MODE_ALWAYS
	scope.add_effect(0.0, 0.08)
	await frames(2)
	get_tree().paused = true
	await frames(10)
	same([scope.delta, scope.physics_delta, scope.time], [0.0, 0.0, 0.0])
	near(menu.frame_progress, 0.02)
	get_tree().paused = false
	await frames(3)
	near(scope.time, 0.02)


func test_bad_values_change_nothing():
	var scope := new_scope(self, 0.5)
	for bad in [NAN, -1.0, INF, 1e7]:
		scope.time_scale = bad
		reported("TimeScope.time_scale")
		same(scope.add_effect(bad, 1.0), 0)
		reported("TimeScope.add_effect")
	var spans := {"hold": [NAN], "hold is -": [-INF], "ease_in": [1, -1], "ease_out": [1, 0, 61]}
	for cause in spans:
		same(scope.callv("add_effect", [0.0] + spans[cause]), 0)
		reported(cause)
	await frames()
	same([scope.time_scale, scope.pace], [0.5, 0.5])


func count_waits(scope: TimeScope, seconds: float, count: Array):
	while true:
		await scope.wait(seconds)
		count[0] += 1


func test_waits_follow_the_scope_and_lose_no_time():
	var scope := new_scope(self, 0.5)
	var counts := [[0], [0], [0]]
	count_waits(scope, 0.003, counts[0])
	count_waits(scope, 0.0, counts[1])
	count_waits(scope, -1.0, counts[2])
	reported("seconds is -1")
	scope.add_effect(0.0, 0.4)
	await frames(50)
	same(counts, [[100], [50], [0]])


func test_a_waiter_may_free_the_scope():
	var scope := new_scope()
	var count := [0]
	count_waits(scope, 0.035, count)
	await scope.wait(0.03)
	scope.get_parent().free()
	await frames(3)
	same(count, [0])


func test_a_wait_that_ends_in_the_first_tick_may_free_the_scope():
	# With no scope in the tree, the ticks stop.
	await frames(3)
	var scope := new_scope()
	var subject := scope.get_parent()
	await scope.wait(0.001)
	subject.free()
	await frames(2)
	same(get_child_count(), 0)
