extends "res://fixtures/coop_suite.gd"
## A client keeps to the authority's clocks. A packet takes 80 ms unless a test says otherwise.


func test_a_late_joiner_jumps_and_then_hears_each_day_of_a_sleep():
	var server := new_player(1)
	var client := new_player(2)
	server.clock.skip_to(3 * DAY + HOUR)
	await frames(5)
	same([client.sync.is_following(), client.sync.round_trip], [false, 0.0])
	client.peer.meet(server.peer)
	await frames(12)
	same([client.sync.is_following(), server.sync.is_following()], [true, false])
	same([client.sync.round_trip, client.clock.now()], [0.16, server.clock.now()])
	server.host.sleep_until(server.clock, 6 * DAY + HOUR)
	await frames(6)
	same([client.days, client.jumps.size()], [[5, 6, 7], 1])
	same(client.clock.now(), server.clock.now())


func test_each_kind_of_pause_is_passed_on_at_once_and_nothing_runs_backwards():
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	for pauser in [server.host, server.clock]:
		pauser.pause("vote")
		await frames(5)
		await runs_by(client, 0)
		same(client.clock.now() - server.clock.now() in range(0, 6 * FRAME, FRAME), true)
		same(client.host.is_paused(), server.host.is_paused())
		same(client.clock.is_paused(), server.clock.is_paused())
		pauser.resume("vote")
		await frames(6)
		await keep_close(server, client)
	client.host.process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	await frames(5)
	await runs_by(client, 0)
	get_tree().paused = false
	await frames(6)
	await keep_close(server, client)
	same(client.jumps, [])


func test_a_client_stops_exactly_with_a_server_that_is_a_frame_away():
	var players := await party()
	for player in players:
		player.peer.delay = Vector2i(1, 1)
	await frames(10)
	await get_tree().create_timer(0.0).timeout
	players[0].host.pause("vote")
	await frames(5)
	same(players[1].clock.now(), players[0].clock.now())


func test_a_clients_day_length_is_its_own():
	var players := await party()
	var client: Dictionary = players[1]
	players[0].clock.speed_multiplier = 4.0
	await frames(10)
	client.host.day_length = "43.2s"
	client.peer.close()
	await frames(2)
	await runs_by(client, 2 * FRAME)


func test_each_kind_of_speed_is_passed_on_through_jitter_and_loss():
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	for player in players:
		player.peer.delay = Vector2i(2, 6)
		player.peer.loss = 0.2
	server.host.fast_forward = 6.0
	await frames(25)
	await keep_close(server, client, 6000.0)
	same(client.host.fast_forward, 6.0)
	server.clock.speed_multiplier = 0.5
	server.host.day_length = "43.2s"
	await frames(25)
	await keep_close(server, client, 12000.0)
	server.clock.day_shares = {"0:00": 1, "12:00": 3}
	Engine.time_scale = 0.5
	await frames(25)
	await keep_close(server, client, 12000.0)
	same(client.jumps, [])


func test_a_load_a_jump_and_a_restart_are_jumps_for_the_client():
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	var save: String = server.host.save_state()
	var saved_at: int = server.clock.now()
	server.host.sleep_until(server.clock, DAY + HOUR)
	server.host.load_state(save)
	await frames(10)
	server.clock.jump_to(10 * DAY - 1)
	await frames(10)
	server.host.restart()
	await frames(10)
	same([client.jumps, client.days], [[saved_at, 10 * DAY - 1, 0], [2, 11]])
	await keep_close(server, client)


func test_physics_steps_and_turns_are_followed():
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	server.host.drive_mode = TimeHost.DriveMode.PHYSICS_PROCESS
	await frames(10)
	await keep_close(server, client)
	for player in players:
		player.host.drive_mode = TimeHost.DriveMode.MANUAL
	server.host.drive_microseconds(DAY)
	await frames(20)
	same([client.clock.now(), client.days], [server.clock.now(), [2]])


func test_the_authority_may_be_any_peer_and_may_change():
	var players := await party(3)
	players[0].host.pause("vote")
	await frames(10)
	players[0].host.resume("vote")
	await frames(10)
	for player in players:
		player.sync.set_multiplayer_authority(3)
	await frames(25)
	players[2].host.sleep_until(players[2].clock, DAY + HOUR)
	await frames(10)
	for player in players.slice(0, 2):
		same([player.sync.is_following(), player.days, player.jumps], [true, [2], []])
		await keep_close(players[2], player)


func test_a_client_may_change_its_peer_and_its_host():
	var players := await party()
	var client: Dictionary = players[1]
	var other := new_player(1)
	other.clock.skip_to(5 * DAY + HOUR)
	plug_in(client, 7)
	client.peer.meet(other.peer)
	await frames(20)
	same([client.days, client.jumps.size()], [[], 1])
	await keep_close(other, client)

	other.host.pause("vote")
	await frames(10)
	var second := farm_clock()
	client.sync.host = new_host([second])
	await frames(20)
	same(second.now(), other.clock.now())
	await runs_by(client, FRAME)


func test_a_handler_may_free_the_synchronizer_and_its_host():
	var players := await party()
	var client: Dictionary = players[1]
	# Godot would log each packet for a node that has gone.
	var leave := func(_moment):
		client.peer.close()
		client.sync.free()
		client.host.free()
	client.clock.day_started.connect(leave, CONNECT_ONE_SHOT)
	players[0].host.sleep_until(players[0].clock, 2 * DAY + HOUR)
	await frames(20)
	same([client.days[0], is_instance_valid(client.sync)], [2, false])
