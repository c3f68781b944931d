extends SceneTree
## Times whole idle frames of a headless engine with each kind of clock in it, and prints what each
## adds to an empty frame. A busy machine only adds time, so each figure is the best of its rounds.

const CROPS := 10_000
const ROUNDS := 40
const STAGES := [{"name": "seed", "lasts": "10000d"}, {"name": "ripe"}]


## The usual hand-written clock: a float, and a list of things to tick.
class ScriptClock:
	extends Node
	var seconds := 0.0
	var crops: Array[ScriptCrop] = []

	func _process(delta: float):
		var passed := delta * 1000.0
		seconds += passed
		for crop in crops:
			crop.tick(passed)


class ScriptCrop:
	extends Node
	signal ripened
	var age := 0.0

	func tick(passed: float):
		age += passed
		if age >= 864_000_000.0:
			ripened.emit()


func _initialize():
	var cases := {
		"Nothing": [Node.new(), 1000],
		"A `TimeHost` with one clock": [_host(0), 1000],
		"The same, with one `AgeingComponent`": [_host(1), 1000],
		"The same, with 10,000": [_host(CROPS), 1000],
		"A `TimeHost` with 1,000 `RoutineComponent`s": [_town(1000), 1000],
		"A float clock in GDScript": [_script_clock(0), 1000],
		"The same, ticking 10,000 crops": [_script_clock(CROPS), 5],
	}
	var best := {}
	await process_frame
	for _round in ROUNDS:
		for case in cases:
			best[case] = minf(
				best.get(case, INF), await _time_frames(cases[case][0], cases[case][1])
			)
	print("| In the tree | A frame | Added |\n| --- | --: | --: |")
	for case in cases:
		print("| %s | %.2f µs | %.2f µs |" % [case, best[case], best[case] - best["Nothing"]])
		cases[case][0].free()
	quit()


func _time_frames(node: Node, count: int) -> float:
	root.add_child(node)
	for _frame in 3:
		await process_frame
	var start := Time.get_ticks_usec()
	for _frame in count:
		await process_frame
	var each := float(Time.get_ticks_usec() - start) / count
	root.remove_child(node)
	return each


func _host(crops: int) -> TimeHost:
	var host := TimeHost.new()
	host.clocks = [GameClock.new()]
	for _crop in crops:
		var crop := AgeingComponent.new()
		crop.clock = host.clocks[0]
		crop.stages = STAGES
		host.add_child(crop)
	return host


func _town(villagers: int) -> TimeHost:
	var host := _host(0)
	var routine := Routine.new()
	routine.plans = [{"days": {"month": 12}, "steps": [["5:00", "bakery"], ["15:00", "home"]]}]
	for _villager in villagers:
		var villager := RoutineComponent.new()
		villager.clock = host.clocks[0]
		villager.routine = routine
		host.add_child(villager)
	return host


func _script_clock(crops: int) -> ScriptClock:
	var clock := ScriptClock.new()
	for _crop in crops:
		clock.crops.append(ScriptCrop.new())
		clock.add_child(clock.crops.back())
	return clock
