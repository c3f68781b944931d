extends "res://fixtures/coop_suite.gd"
## What a connection must not spoil, and what a synchronizer must not believe.


## Checks that a client runs by its own speeds again after `leave`, as a save from before does.
func leave_a_paused_server(leave: Callable):
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	client.clock.speed_multiplier = 2.0
	server.host.fast_forward = 6.0
	server.clock.day_shares = {"0:00": 1, "12:00": 3}
	server.host.pause("vote")
	server.clock.pause("curse")
	await frames(10)
	client.host.fast_forward = 3.0
	await runs_by(client, 0)
	var save: String = client.host.save_state()
	leave.call(server, client)
	await frames(6)
	await runs_by(client, 6 * FRAME)
	same([client.clock.day_shares, client.clock.speed_multiplier], [{}, 2.0])
	same(client.host.load_state(save), OK)
	await runs_by(client, 6 * FRAME)


func test_a_client_has_its_own_speeds_when_the_connection_ends():
	await leave_a_paused_server(func(server, _client): server.peer.close())
	await leave_a_paused_server(func(_server, client): client.peer.close())
	await leave_a_paused_server(func(_server, client): client.api.multiplayer_peer = null)
	await leave_a_paused_server(func(_server, client): client.sync.set_multiplayer_authority(9))


func test_a_client_has_its_own_speeds_when_either_node_leaves():
	await leave_a_paused_server(func(server, _client): server.sync.host = null)
	await leave_a_paused_server(func(server, _client): server.sync.free())
	await leave_a_paused_server(func(_server, client): client.sync.free())
	# Godot itself reports the packets that were on their way.
	for problem in problems.take():
		same([problem, "node" in problem.to_lower()], [problem, true])


func test_another_calendar_is_one_clear_error():
	var server := new_player(1)
	var client := new_player(2, farm_clock("", [28, 28, 28, 27]))
	server.clock.skip_to(DAY)
	client.peer.meet(server.peer)
	await frames(100)
	reported('clock "world" has another calendar than the server\'s')
	same([client.sync.is_following(), client.clock.now()], [false, 100 * FRAME])


func test_only_the_authority_moves_a_clock():
	var players := await party(3)
	var client: Dictionary = players[1]
	# The third passes on what the authority says to the second, which itself hears nothing.
	var overheard := []
	var overhear := func(packet):
		overheard.append(packet)
		return []
	players[0].peer.tamper = overhear
	players[0].host.sleep_until(players[0].clock, DAY + HOUR)
	await frames(20)
	for packet in overheard:
		# The message follows the command, the node and the method.
		players[2].sync.rpc_id(2, "_receive", packet.slice(4))
		players[2].sync.rpc_id(1, "_receive", packet.slice(4))
	await frames(10)
	same([client.days, client.clock.now()], [[], 80 * FRAME])
	players[0].peer.tamper = func(packet): return [packet] if packet in overheard else []
	for packet in overheard:
		players[0].sync.rpc_id(2, "_receive", packet.slice(4))
	await frames(10)
	same(client.days, [2])


func test_a_malformed_message_is_ignored_in_silence():
	var players := await party()
	var server: Dictionary = players[0]
	var client: Dictionary = players[1]
	var huge := PackedByteArray()
	huge.resize(1 << 22)
	for junk in [null, NAN, INF, 1 << 62, "", [], {now = NAN}, [1.5], huge, PackedByteArray()]:
		for method in ["_receive", "_receive_reliably"]:
			server.sync.rpc_id(2, method, junk)
			client.sync.rpc_id(1, method, junk)
			client.sync.call(method, junk)
	await frames(10)
	server.peer.tamper = func(packet):
		var damaged := [packet + PackedByteArray([0])]
		for index in range(4, packet.size()):
			var flipped: PackedByteArray = packet.duplicate()
			flipped[index] ^= 1 << index % 8
			damaged += [flipped, packet.slice(0, index)]
		return damaged
	server.clock.jump_to(5 * DAY)
	await frames(40)
	same([client.jumps, client.clock.now()], [[], 100 * FRAME])
	server.peer.tamper = func(packet): return [packet]
	await frames(25)
	await keep_close(server, client)


func test_a_flood_of_requests_gets_one_answer_a_frame():
	var players := await party()
	players[1].peer.tamper = func(packet): return range(500).map(func(_index): return packet)
	players[0].peer.sent = 0
	await frames(50)
	same(players[0].peer.sent in range(4, 25), true)
