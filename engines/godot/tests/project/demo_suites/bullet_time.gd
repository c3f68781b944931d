extends "res://suite.gd"
## Plays the bullet time demo.


func press_space(is_down: bool):
	var key := InputEventKey.new()
	key.keycode = KEY_SPACE
	key.pressed = is_down
	get_viewport().push_input(key)


func test_the_world_slows_and_stops_and_the_sickle_does_not():
	var game: Node = load("res://bullet_time/bullet_time.tscn").instantiate()
	add_child(game)
	var world: TimeScope = game.get_node("World/TimeScope")
	var sickle: Node2D = game.get_node("World/Sickle")
	await frames(16)
	press_space(true)
	await frames(12)
	var sails: AnimationPlayer = game.get_node("World/Backdrop/Sails/AnimationPlayer")
	same([world.pace, TimeScope.of(sickle).pace], [0.15, 1.0])
	same(is_equal_approx(sails.speed_scale, 0.3 * 0.15), true)

	var turnip: Node2D = game.get_node("World/Turnips").get_child(0)
	turnip.position = sickle.position
	await frames(2)
	same([turnip.is_whole, world.pace], [false, 0.0])
	sickle.target = Vector2(-500, -500)
	press_space(false)
	await frames(70)
	same([is_instance_valid(turnip), world.pace], [false, 1.0])
