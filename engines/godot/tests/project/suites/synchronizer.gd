extends "res://suite.gd"
## A synchronizer with nobody to talk to. The rest needs `SceneMultiplayer`: see `coop_suites`.


func test_with_no_peer_it_does_nothing_and_survives_packing_and_its_hosts_end():
	var host := new_host([GameClock.new()])
	var sync := ClockSynchronizer.new()
	host.add_child(sync)
	await frames()
	sync.owner = host
	sync.host = host
	await frames(2)
	same([host.clocks[0].now(), sync.is_following(), sync.round_trip], [3 * FRAME, false, 0.0])

	var scene := PackedScene.new()
	scene.pack(host)
	for copy in [scene.instantiate(), host.duplicate()]:
		same(copy.get_child(0).host, copy)
		copy.free()
	sync.owner = null
	sync.reparent(self)
	host.free()
	await frames(2)
	same(sync.host, null)
