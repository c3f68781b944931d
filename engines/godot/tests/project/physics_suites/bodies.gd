extends "res://action_suite.gd"
## Rigid bodies under a scope, against twins under none. They need a template with physics.

## A metre, in pixels.
const METRE := 100.0
## The script of a body that pushes its targets ten times, from the server's callback.
const PUSHER := """extends %s
var impulse
var targets := []
var pushes := 0
func _integrate_forces(_state):
	if targets and pushes < 10:
		pushes += 1
		for target in targets:
			target.apply_central_impulse(impulse)
"""

var _lanes := 0


## Returns a ball, a metre across and with its own world, that is thrown from the origin.
func new_ball(is_3d: bool, parent: Node) -> Node:
	var ball: Node = RigidBody3D.new() if is_3d else RigidBody2D.new()
	var shape: Node = CollisionShape3D.new() if is_3d else CollisionShape2D.new()
	shape.shape = SphereShape3D.new() if is_3d else CircleShape2D.new()
	shape.shape.radius = 0.5 if is_3d else 0.5 * METRE
	ball.add_child(shape)
	ball.collision_layer = 1 << _lanes
	ball.collision_mask = 1 << _lanes
	_lanes += 1
	ball.mass = 2.0
	ball.linear_velocity = metres(is_3d, 3.0, 5.0)
	ball.angular_velocity = Vector3(0, 0, 1) if is_3d else 1.0
	parent.add_child(ball)
	return ball


func metres(is_3d: bool, right: float, up: float):
	return Vector3(right, up, 0) if is_3d else Vector2(right, -up) * METRE


func steps(count: int):
	for _step in count:
		await get_tree().physics_frame


func motion(ball: Node) -> Array:
	var spin = ball.angular_velocity
	return [ball.position, ball.linear_velocity, spin.z if spin is Vector3 else spin]


func check_motion(found: Array, expected: Array, metres_off: float):
	var unit := 1.0 if found[0] is Vector3 else METRE
	near(found[0].distance_to(expected[0]) / unit, 0.0, metres_off)
	near(found[1].distance_to(expected[1]) / unit, 0.0, 0.03)
	near(found[2], expected[2], 0.01)


## Runs `set_up` on a ball in each dimension, for a second at full speed and four at a quarter.
func compare(set_up: Callable, metres_off: float):
	for is_3d in [false, true]:
		var scope := new_scope(self, 0.25)
		await steps(1)
		var balls := [new_ball(is_3d, self), new_ball(is_3d, scope.get_parent())]
		for ball in balls:
			set_up.call(ball, is_3d)
		await steps(50)
		var expected := motion(balls[0])
		await steps(150)
		check_motion(motion(balls[1]), expected, metres_off)


## The engine's own steps of 20 ms fall 9.8 cm too far in a second, and these 2.5 cm.
func test_a_slowed_body_flies_the_same_arc():
	await compare(func(_ball, _is_3d): pass, 0.08)


func test_damping_and_forces_are_slowed_too():
	var set_up := func(ball, is_3d):
		ball.linear_damp = 0.5
		ball.angular_damp = 0.5
		ball.constant_force = metres(is_3d, 2.0, 0.0)
		var pusher := Actor.new()
		pusher.on_step = func(_delta): ball.apply_central_force(metres(is_3d, 0.0, 9.8))
		ball.add_child(pusher)
	await compare(set_up, 0.08)


func test_a_full_stop_holds_a_body_and_gives_it_back_exactly():
	for is_3d in [false, true]:
		var scope := new_scope()
		await steps(1)
		var balls := [new_ball(is_3d, self), new_ball(is_3d, scope.get_parent())]
		await steps(10)
		var held := motion(balls[1])
		scope.add_effect(0.0, 1.0)
		await steps(40)
		var expected := motion(balls[0])
		check_motion(motion(balls[1]), held, 1e-5)
		await steps(50)
		check_motion(motion(balls[1]), expected, 1e-4)
		same([balls[1].mass, balls[1].gravity_scale, balls[1].sleeping], [2.0, 1.0, false])


func test_an_80_ms_hit_stop_costs_a_body_80_ms():
	for is_3d in [false, true]:
		var scope := new_scope()
		await steps(1)
		var balls := [new_ball(is_3d, self), new_ball(is_3d, scope.get_parent())]
		for ball in balls:
			ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		scope.add_effect(0.0, 0.083)
		await steps(10)
		near((balls[0].position.x - balls[1].position.x) / balls[0].linear_velocity.x, 0.083)


func test_scripts_see_and_set_its_true_velocity():
	for is_3d in [false, true]:
		for pace in [0.25, 0.0]:
			var scope := new_scope()
			var balls := [new_ball(is_3d, self), new_ball(is_3d, scope.get_parent())]
			for ball in balls:
				ball.gravity_scale = 0.0
				ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
				ball.angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
			await steps(2)
			scope.time_scale = pace
			await steps(2)
			for ball in balls:
				ball.linear_velocity = metres(is_3d, 1.0, 0.0)
			await frames()
			for ball in balls:
				ball.apply_impulse(metres(is_3d, 0.0, 2.0), metres(is_3d, 0.25, 0.0))
			await steps(3)
			check_motion(motion(balls[1]), motion(balls[0]), INF)
			scope.free()
			await steps(3)
			check_motion(motion(balls[1]), motion(balls[0]), INF)


## Below 50 frames a second, some of these callbacks come straight after another step.
func test_an_impulse_from_a_callback_has_its_full_strength():
	for is_3d in [false, true]:
		var scope := new_scope(self, 0.25)
		# Only the middle two are slowed. A server calls the oldest first, or else the newest.
		var parents := [self, scope.get_parent(), scope.get_parent(), self]
		var balls := parents.map(func(parent): return new_ball(is_3d, parent))
		for ball in balls:
			var script := GDScript.new()
			script.source_code = PUSHER % ball.get_class()
			script.reload()
			ball.set_script(script)
			ball.gravity_scale = 0.0
			ball.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		await steps(2)
		for ball in balls:
			ball.impulse = metres(is_3d, 1.0, 0.0)
			ball.targets = balls
		await steps(15)
		for ball in balls:
			near(ball.linear_velocity.x / metres(is_3d, 1.0, 0.0).x, 3.0 + 4 * 10 / 2.0, 0.01)


func test_a_body_that_brings_its_own_scope_is_slowed_from_its_first_step():
	for is_3d in [false, true]:
		var level := new_scope(self, 0.5)
		var gun := beside(level, Actor.new())
		var shots := []
		await steps(1)
		gun.on_step = func(_delta):
			if shots.is_empty():
				shots.append(new_ball(is_3d, new_scope(gun, 0.5).get_parent()))
		await steps(2)
		near(shots[0].position.x / metres(is_3d, 1.0, 0.0).x, 2 * 0.02 * 0.25 * 3.0, 1e-3)


func test_it_wakes_a_sleeping_body_as_at_full_speed():
	for is_3d in [false, true]:
		var speeds := []
		for pace in [1.0, 0.25]:
			var scope := new_scope(self, pace)
			var balls := [new_ball(is_3d, scope.get_parent()), new_ball(is_3d, scope.get_parent())]
			for ball in balls:
				ball.gravity_scale = 0.0
				ball.angular_velocity *= 0.0
				ball.collision_layer = balls[0].collision_layer
				ball.collision_mask = balls[0].collision_mask
			balls[0].linear_velocity = metres(is_3d, 4.0, 0.0)
			balls[1].linear_velocity *= 0.0
			balls[1].position = metres(is_3d, 2.0, 0.0)
			balls[1].sleeping = true
			await steps(roundi(25 / pace))
			speeds.append(balls[1].linear_velocity.x)
		near(speeds[1] / speeds[0], 1.0, 0.02)


func test_it_comes_to_rest_on_the_ground():
	var land := func(ball, is_3d):
		var ground: Node = StaticBody3D.new() if is_3d else StaticBody2D.new()
		var shape: Node = CollisionShape3D.new() if is_3d else CollisionShape2D.new()
		shape.shape = WorldBoundaryShape3D.new() if is_3d else WorldBoundaryShape2D.new()
		ground.add_child(shape)
		ground.collision_layer = ball.collision_layer
		ground.collision_mask = 0
		ground.position = metres(is_3d, 0.0, -1.0)
		add_child(ground)
		ball.linear_velocity *= 0.0
		ball.angular_velocity *= 0.0
	await compare(land, 0.03)
