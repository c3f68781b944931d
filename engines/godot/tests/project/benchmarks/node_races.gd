extends "game_race.gd"
## Growths, routines and timers.

signal hour_started(hour: int)

const SIZES := [10, 20_000]
const STAGES := [{"name": "seed", "lasts": "1d"}, {"name": "ripe"}]
const STEPS := [["6:00", "work"], ["18:00", "home"]]


## A crop that works its stage out from the time, and so needs no ticking.
class ScriptCrop:
	var planted := 0

	func get_stage(now: int) -> String:
		return "seed" if now - planted < DAY else "ripe"

	func get_stage_progress(now: int) -> float:
		return minf(float(now - planted) / DAY, 1.0)


## A villager that looks its step up at each hour's signal.
class ScriptVillager:
	extends Node
	signal step_changed(step: String)
	var steps := {6: "work", 18: "home"}

	func on_hour(hour: int):
		if hour in steps:
			step_changed.emit(steps[hour])


var host: TimeHost
var clock: GameClock
var level := Node.new()
var routine := Routine.new()
var ids: Array[String] = []


func _run():
	host = add_host()
	clock = host.clocks[0]
	routine.plans = [{"steps": STEPS}]
	root.add_child(level)
	ids.assign(range(10 if is_untimed else 100_000).map(func(index): return "plot %d" % index))
	var timer := "a `Timer` node"
	var work := "Making, adding and freeing "
	await race_sizes(work + "an `AgeingComponent`", timer, SIZES, _made.bind(_crop), _made_timers)
	await race_sizes(work + "a growth with no node", timer, SIZES, _grow, _made_timers)
	await race_sizes(work + "a `RoutineComponent`", timer, SIZES, _made.bind(_baker), _made_timers)
	await race_sizes(work + "a `ClockTimer`", timer, SIZES, _made.bind(_fuse), _made_timers)
	await race_sizes("A stage and its progress", "a GDScript class", [10, 100_000], _read, _by_hand)
	await race_sizes("A growth's change of stage", timer, SIZES, _ripen, _timeouts)
	await race_sizes("A component's change of stage", timer, SIZES, _day.bind(_crop), _timeouts)
	await race_sizes("A `ClockTimer`'s timeout", timer, SIZES, _day.bind(_fuse), _timeouts)
	await race_sizes(
		"Starting a `ClockTimer`", timer, SIZES, _start.bind(_fuse), _start.bind(_timer)
	)
	await race_sizes("A routine's day", "hourly signals", [10, 5000], _day.bind(_baker), _hours)
	level.free()
	host.free()
	clock = null
	routine = null


func _crop(is_heard: bool) -> Node:
	var crop := AgeingComponent.new()
	crop.clock = clock
	crop.stages = STAGES
	if is_heard:
		crop.stage_changed.connect(hear_one)
	return crop


func _baker(is_heard: bool) -> Node:
	var baker := RoutineComponent.new()
	baker.clock = clock
	baker.routine = routine
	if is_heard:
		baker.step_changed.connect(hear_one)
	return baker


func _fuse(is_heard: bool) -> Node:
	var fuse := ClockTimer.new()
	fuse.clock = clock
	fuse.wait_time = 86_400.0
	fuse.autostart = true
	if is_heard:
		fuse.timeout.connect(hear)
	return fuse


func _timer(is_heard: bool) -> Node:
	var timer := Timer.new()
	timer.wait_time = 0.001
	timer.autostart = true
	if is_heard:
		timer.timeout.connect(hear)
	return timer


func _add(count: int, make: Callable, is_heard: bool) -> Array[Node]:
	var nodes: Array[Node] = []
	for _index in count:
		var node: Node = make.call(is_heard)
		level.add_child(node)
		nodes.append(node)
	return nodes


## The last goes first, which is the order that Godot's own lists bear best.
func _free(nodes: Array[Node]):
	nodes.reverse()
	for node in nodes:
		node.free()


func _made(count: int, make: Callable):
	_free(_add(count, make, false))


func _made_timers(count: int):
	_made(count, _timer)


func _forget(count: int):
	for index in count:
		clock.forget_growth(ids[index])


func _grow(count: int):
	for index in count:
		clock.grow(ids[index], STAGES)
	_forget(count)


func _read(count: int):
	var crops: Array[Growth] = []
	for index in count:
		crops.append(clock.grow(ids[index], STAGES))
	host.drive_microseconds(12 * HOUR)
	start_timing()
	for crop in crops:
		heard += int(crop.get_stage() == "seed" and crop.get_stage_progress() == 0.5)
	stop_timing()
	_forget(count)


func _by_hand(count: int):
	var crops: Array[ScriptCrop] = []
	for _index in count:
		crops.append(ScriptCrop.new())
	var now := 12 * HOUR
	start_timing()
	for crop in crops:
		heard += int(crop.get_stage(now) == "seed" and crop.get_stage_progress(now) == 0.5)
	stop_timing()


func _ripen(count: int):
	clock.stage_changed.connect(hear_two)
	for index in count:
		clock.grow(ids[index], STAGES)
	start_timing()
	host.drive_microseconds(DAY)
	stop_timing()
	_forget(count)
	clock.stage_changed.disconnect(hear_two)


func _day(count: int, make: Callable):
	var nodes := _add(count, make, true)
	start_timing()
	host.drive_microseconds(DAY)
	stop_timing()
	_free(nodes)


func _timeouts(count: int):
	var nodes := _add(count, _timer, true)
	var goal := heard + count
	start_timing()
	while heard < goal:
		await process_frame
	stop_timing()
	_free(nodes)


func _start(count: int, make: Callable):
	var nodes := _add(count, make, false)
	start_timing()
	for node in nodes:
		node.start(5.0)
	stop_timing()
	_free(nodes)


func _villager(_is_heard: bool) -> Node:
	var villager := ScriptVillager.new()
	hour_started.connect(villager.on_hour)
	villager.step_changed.connect(hear_one)
	return villager


func _hours(count: int):
	var nodes := _add(count, _villager, true)
	start_timing()
	for hour in 24:
		hour_started.emit(hour)
	stop_timing()
	_free(nodes)
