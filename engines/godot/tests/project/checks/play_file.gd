extends SceneTree
## Runs a game on the calendar file that is named after `--`, and prints its first festival.

const DAY := 86_400_000_000


func _initialize():
	var clock := GameClock.new()
	clock.calendar = load(OS.get_cmdline_user_args()[0])
	var host := TimeHost.new()
	host.clocks = [clock]
	host.day_length = "0.01s"
	root.add_child(host)
	create_timer(20.0).timeout.connect(quit)
	var festival: String = await clock.festival_started
	print("%s on %s, after %d days" % [festival, clock.format("%-d %B"), clock.now() / DAY])
	quit()
