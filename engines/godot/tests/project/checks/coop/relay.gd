extends RefCounted
## Passes UDP between one client and a server on loopback. A packet takes 80 ± 40 ms, so some
## overtake others, and a tenth are lost.

const LOOPBACK := "127.0.0.1"

var passed := 0
var lost := 0

var _to_client := PacketPeerUDP.new()
var _to_server := PacketPeerUDP.new()
var _flying := []
var _dice := RandomNumberGenerator.new()


func _init(server_port: int):
	_dice.seed = 27
	_to_client.bind(0, LOOPBACK)
	_to_server.bind(0, LOOPBACK)
	_to_server.set_dest_address(LOOPBACK, server_port)


func port() -> int:
	return _to_client.get_local_port()


func pump(now: float):
	while _to_client.get_available_packet_count() > 0:
		_launch(_to_client.get_packet(), _to_server, now)
		_to_client.set_dest_address(LOOPBACK, _to_client.get_packet_port())
	while _to_server.get_available_packet_count() > 0:
		_launch(_to_server.get_packet(), _to_client, now)
	for due in _flying.filter(func(it): return it.at <= now):
		due.socket.put_packet(due.packet)
	_flying = _flying.filter(func(it): return it.at > now)


func _launch(packet: PackedByteArray, socket: PacketPeerUDP, now: float):
	if _dice.randf() < 0.1:
		lost += 1
	else:
		passed += 1
		_flying.append({packet = packet, socket = socket, at = now + _dice.randf_range(0.04, 0.12)})
