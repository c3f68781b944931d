extends Node
## A game for the debugger's tab to watch. Its time stands still until the tab changes the speed.

const SAVE := "user://debugged_save.txt"
const HOUR := 3_600_000_000

var host := TimeHost.new()
var world := new_clock("world")
var dream := new_clock("dream")
var lone := new_clock("lone")


func _ready():
	Engine.max_fps = 30
	host.name = "Time2" if "second" in OS.get_cmdline_user_args() else "Time"
	host.clocks = [world, dream]
	host.fast_forward = 0.0
	dream.speed_multiplier = 2.0
	add_child(host)
	var empty := TimeHost.new()
	empty.name = "Empty"
	add_child(empty)
	empty.pause("menu")
	lone.pause("spell")
	lone.advance_microseconds(0)

	world.event_due.connect(_on_event)
	world.schedule_in(2 * HOUR, "save", {gold = 7})
	world.schedule_in(3 * HOUR, "babble")
	world.schedule_in(4 * HOUR, "break")
	world.schedule_every({daily = "6:00"}, "[b]rent")
	for index in 100_000 if "crowded" in OS.get_cmdline_user_args() else 0:
		lone.schedule_in((100_000 - index) * HOUR, "crowd")
	lone.event_due.connect(_on_event)


static func new_clock(id: String) -> GameClock:
	var clock := GameClock.new()
	clock.clock_id = id
	clock.calendar.source = "four_seasons"
	return clock


func _on_event(event: String, _payload, _at, _id, _missed):
	if event == "save":
		FileAccess.open(SAVE, FileAccess.WRITE).store_string(host.save_state())
	elif event == "babble":
		for data in [[], [1], [{}], [{rows = [7], left_out = 0, clock = 0, events = []}], [1, 2]]:
			for message in ["clock:report", "clock:refusal", "clock:other"]:
				EngineDebugger.send_message(message, data)
	elif event == "break":
		EngineDebugger.debug()
