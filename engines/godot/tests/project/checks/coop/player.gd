extends Node
## One process's game, and its record of each frame.

const PACING := 20_000.0

var host := TimeHost.new()
var clock := GameClock.new()
var sync := ClockSynchronizer.new()
var peer := ENetMultiplayerPeer.new()
## The seconds at which the present frame began, by a measure that both processes share.
var now := 0.0
var record := {times = [], readings = [], days = [], jumps = [], joined_at = INF}


func _init():
	name = "Player"
	clock.clock_id = "world"
	host.clocks = [clock]
	host.pacing = ClockPacing.new()
	host.pacing.delta_multiplier = PACING
	sync.name = "Sync"
	sync.host = host
	add_child(host)
	add_child(sync)
	clock.day_started.connect(func(_moment): record.days.append(clock.now()))
	clock.jumped.connect(_note_jump)
	peer.set_bind_ip("127.0.0.1")
	peer.peer_connected.connect(_bear_stalls)


func _process(_delta):
	record.times.append(now)
	record.readings.append(clock.now())


func _note_jump(_before, after):
	record.jumps.append(after)
	if record.jumps.size() == 1:
		record.joined_at = now
		record.days.clear()


## ENet goes by the real time, and would take a busy machine for a bad network.
func _bear_stalls(id: int):
	peer.get_peer(id).throttle_configure(5000, 32, 0)
	peer.get_peer(id).set_timeout(32, 120_000, 120_000)
