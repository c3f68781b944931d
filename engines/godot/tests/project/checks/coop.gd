extends SceneTree
## Two processes play over ENet on loopback, through a relay that delays and loses packets.
##
## Run it with `--fixed-fps 60`. The two then take their frames in turn, and the relay counts
## frames, so a busy machine changes nothing. With `-- real` in its place, all goes by real time.

const Player := preload("coop/player.gd")
const Relay := preload("coop/relay.gd")
const ProblemLog := preload("res://problem_log.gd")

const HOUR := 3_600_000_000
const DAY := 24 * HOUR
## The seconds in which a client must have taken in a change, though several packets are lost.
const SETTLING := 1.5

var is_real := "real" in OS.get_cmdline_user_args()
var player := Player.new()
var problems := ProblemLog.new()
var control: StreamPeerTCP
var relay: Relay
var is_playing := false
## What the client said at the end of its last turn.
var has_joined = false
## What the next turn tells the client, in place of the time.
var order = null
## The name, the start, the end and the speed of each part of the game.
var parts := []
var checks := []


func _initialize():
	OS.add_logger(problems)
	Engine.max_fps = 60 if is_real else 0
	player.peer.create_server(0)
	get_multiplayer().multiplayer_peer = player.peer
	relay = Relay.new(player.peer.host.get_local_port())
	if not start_client():
		finish()
		return
	root.add_child(player)
	is_playing = true
	var thread := Thread.new()
	if is_real:
		thread.start(pump_in_real_time)
	var saved_at: int = await play()
	is_playing = false
	if is_real:
		thread.wait_to_finish()
	else:
		control.get_var()
	control.put_var("end")
	judge(control.get_var(), saved_at)
	finish()


func _process(delta):
	if not is_playing:
		return false
	player.now = Time.get_unix_time_from_system() if is_real else player.now + delta
	if not is_real:
		# The client's frame is over, and it waits. Loopback has delivered all that it sent.
		has_joined = control.get_var()
		if has_joined == null:
			finish()
			return true
		relay.pump(player.now)
		control.put_var(player.now if order == null else order)
		order = null
	return false


func start_client() -> bool:
	var door := TCPServer.new()
	door.listen(0, "127.0.0.1")
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += [] if is_real else ["--fixed-fps", "60"]
	arguments += ["-s", "checks/coop/client.gd", "--", str(door.get_local_port())]
	OS.create_process(OS.get_executable_path(), arguments + ["real" if is_real else "turns"])
	for _wait in 12_000:
		if door.is_connection_available():
			control = door.take_connection()
			control.set_no_delay(true)
			return true
		OS.delay_msec(10)
	return false


func pump_in_real_time():
	while is_playing:
		relay.pump(Time.get_unix_time_from_system())
		OS.delay_usec(500)


func pass_time(seconds: float):
	var end := player.now + seconds
	while player.now < end:
		await create_timer(0.0).timeout


func play_part(name: String, seconds: float):
	var start := player.now
	await pass_time(seconds)
	var speed := Player.PACING * player.host.fast_forward
	parts.append({name = name, start = start, end = player.now, speed = speed})


func sleep_to_one_o_clock(days: int):
	var now := player.clock.now()
	player.host.sleep_until(player.clock, now - now % DAY + days * DAY + HOUR)


## Returns the time of the save that it loads. The load and the end both come far from midnight.
func play() -> int:
	await create_timer(0.5).timeout
	sleep_to_one_o_clock(3)
	if is_real:
		control.put_var(relay.port())
	else:
		order = relay.port()
	var limit := Time.get_ticks_msec() + 60_000
	while not has_joined and Time.get_ticks_msec() < limit:
		has_joined = is_real and not get_multiplayer().get_peers().is_empty()
		# ENet repeats a lost handshake by the real time.
		OS.delay_msec(0 if is_real else 5)
		await pass_time(0.001)
	await play_part("a late join", 3.0)
	player.host.pause("vote")
	await play_part("a pause", 2.0)
	player.host.resume("vote")
	await play_part("its end", 2.5)
	player.host.fast_forward = 3.0
	await play_part("three times the speed", 2.5)
	player.host.fast_forward = 1.0
	await play_part("the old speed", 2.5)
	sleep_to_one_o_clock(3)
	var save := player.host.save_state()
	var saved_at := player.clock.now()
	await play_part("a sleep", 2.5)
	sleep_to_one_o_clock(2)
	await play_part("another sleep", 2.5)
	player.host.load_state(save)
	await play_part("a load", 6.0)
	return saved_at


## The real milliseconds by which the client was ahead in each frame of a part, after `wait`.
func leads(client: Dictionary, part: Dictionary, wait: float) -> Array:
	var server := player.record
	var found := []
	for frame in client.times.size():
		var at: float = client.times[frame]
		if at > part.start + wait and at < part.end:
			var next: int = server.times.bsearch(at)
			var share := inverse_lerp(server.times[next - 1], server.times[next], at)
			var reading := lerpf(server.readings[next - 1], server.readings[next], share)
			found.append((client.readings[frame] - reading) / part.speed / 1000.0)
	return found


func judge(client: Dictionary, saved_at: int):
	print("The relay passed %d packets, and lost %d." % [relay.passed, relay.lost])
	check("packets were lost", relay.lost > 10)
	for part in parts:
		var gaps := leads(client, part, SETTLING)
		var worst: float = gaps.map(absf).max()
		var late := leads(client, part, 0.0).map(func(it): return absf(it) >= 30.0)
		var seconds: float = (part.end - part.start) * (late.rfind(true) + 1) / late.size()
		print("%s: within 30 ms after %.2f s, then %.1f ms at worst" % [part.name, seconds, worst])
		if part.name == "a pause":
			# It ran on until it heard of the pause, and may not run back.
			check(part.name, gaps.min() == gaps.max() and gaps[0] > 0.0 and worst < SETTLING * 1000)
		else:
			check(part.name, worst < 30.0)

	var backwards := []
	for frame in range(1, client.times.size()):
		if client.readings[frame] < client.readings[frame - 1]:
			backwards.append(client.times[frame] > parts[-1].start)
	check("it goes back once, at the load", backwards == [true])
	check("it jumps at the join and the load", client.jumps.slice(1) == [saved_at])
	var days: Array = player.record.days.filter(func(at): return at > client.jumps[0])
	print("The client heard %d days, and the server %d." % [client.days.size(), days.size()])
	check("it hears each day once", client.days == days and days.size() >= 9)
	check(
		"nothing is logged: %s" % [client.problems], (client.problems + problems.take()).is_empty()
	)


func check(subject: String, holds: bool):
	checks.append(holds)
	if not holds:
		print("FAILED ", subject)


func finish():
	if checks.is_empty():
		check("the client did not play to the end", false)
	is_playing = false
	OS.remove_logger(problems)
	print("%d passed, %d failed" % [checks.count(true), checks.count(false)])
	quit(checks.count(false))
