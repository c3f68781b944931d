extends SceneTree
## The second process of `checks/coop.gd`. It ends when that one does.

const Player := preload("player.gd")
const ProblemLog := preload("res://problem_log.gd")

var player := Player.new()
var problems := ProblemLog.new()
var control := StreamPeerTCP.new()
var is_real: bool


func _initialize():
	OS.add_logger(problems)
	var arguments := OS.get_cmdline_user_args()
	is_real = arguments[1] == "real"
	Engine.max_fps = 144 if is_real else 0
	control.connect_to_host("127.0.0.1", int(arguments[0]))
	while control.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		control.poll()
	control.set_no_delay(true)
	root.add_child(player)


func _process(_delta):
	if is_real:
		player.now = Time.get_unix_time_from_system()
	control.poll()
	if control.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return true
	if is_real and control.get_available_bytes() == 0:
		return false
	if not is_real:
		control.put_var(player.sync.is_following())
	var order = control.get_var()
	if order is float:
		player.now = order
	elif order is int:
		join(order)
	else:
		control.put_var(player.record.merged({problems = problems.take()}))
		OS.remove_logger(problems)
		return true
	return false


## ENet keeps to its bind address only if it is given a port.
func join(port: int):
	var probe := PacketPeerUDP.new()
	probe.bind(0, "127.0.0.1")
	var own_port := probe.get_local_port()
	probe.close()
	player.peer.create_client("127.0.0.1", port, 0, 0, 0, own_port)
	get_multiplayer().multiplayer_peer = player.peer
