extends SceneTree
## Plays the game of `engines/scenario.txt` at the frame rate that is named after `--`.

const MONTHS := """months = [
	{ name = "Thaw", days = %d }, { name = "Sun", days = 28 },
	{ name = "Leaf", days = 28 }, { name = "Snow", days = 28 },
]"""
const CROP := [{name = "seed", lasts = "6h"}, {name = "sprout", lasts = "1d"}, {name = "ripe"}]
const BAKER := [
	{days = {day = 29}, steps = [["9:00", "fair"]]},
	{steps = [["2:00", "oven"], ["8:00", "shop"], ["18:00", "home"]]},
]

var host: TimeHost
var world: GameClock
var dream: GameClock
var save := ""


func _initialize():
	await process_frame
	_set_up(28, 3600.0)
	var calendar := world.calendar
	world.schedule_every({daily = "8:00"}, "rent")
	world.schedule_at(calendar.timestamp(1, "Thaw", 27, 22), "bed")
	world.schedule_at(calendar.timestamp(1, "Thaw", 28, 0), "autosave")
	world.schedule_at(calendar.timestamp(1, "Sun", 3, 12), "wedding")
	world.grow("crop", CROP)
	dream.schedule_in(calendar.span(0, 10), "falling")
	await _play(16)

	host.free()
	_set_up(30, 7200.0)
	host.load_state(save)
	_log("loaded")
	await _play(2)
	host.drive_time_away(30.0, 12.0)
	_log("back")
	world.jump_to(world.calendar.timestamp(1, "Sun", 3, 7))
	host.fast_forward = 3.0
	await _play(1)
	host.free()
	quit()


func _set_up(days_of_thaw: int, pacing: float):
	world = GameClock.new()
	world.clock_id = "world"
	world.calendar.source = MONTHS % days_of_thaw
	world.start = "1-Thaw-27 20:00"
	dream = GameClock.new()
	dream.clock_id = "dream"
	dream.calendar = world.calendar
	dream.speed_multiplier = 2.0
	world.event_due.connect(_on_event_due)
	dream.event_due.connect(_on_event_due)
	world.stage_changed.connect(func(_id, stage): _log(stage))
	world.jumped.connect(func(_before, _after): _log("jumped"))
	host = TimeHost.new()
	host.pacing = ClockPacing.new()
	host.pacing.delta_multiplier = pacing
	host.clocks = [world, dream]
	root.add_child(host)
	var baker := RoutineComponent.new()
	baker.clock = world
	baker.routine = Routine.new()
	baker.routine.plans = BAKER
	baker.step_changed.connect(_log)
	host.add_child(baker)


func _play(seconds: int):
	for _frame in seconds * int(OS.get_cmdline_user_args()[0]):
		await process_frame
	_log("played")


func _on_event_due(event, _payload, _at, _id, _missed):
	_log(event)
	if event == "bed":
		await host.sleep_until(world, world.moment().next_time("6:00"))
	elif event == "autosave":
		await host.settled()
		save = host.save_state()


func _log(what: String):
	print("%s | %s | %s" % [what, world.format("%-d %B %H:%M"), dream.format("%-d %B %H:%M")])
