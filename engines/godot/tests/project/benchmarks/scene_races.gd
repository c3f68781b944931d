extends "date_race.gd"
## Whole frames with twenty of a ready node, in each of which the clock moves on a second.

const NODES := 20
const FRAMES := 10
const TIMES_OF_DAY := """
months = [{ name = "Only", days = 30 }]
times_of_day = [
    { name = "Day", starts = "0:00", transition = "6:00" },
    { name = "Night", starts = "18:00", transition = "1:00" },
]
"""
const NIGHT := Color(0.3, 0.35, 0.6)


class ScriptTime:
	extends RefCounted
	var seconds := 0
	var speed := 1.0
	var is_paused := false


class ScriptLabel:
	extends Label
	var time: ScriptTime

	func _process(_delta: float):
		text = Time.get_time_string_from_unix_time(time.seconds).left(5)


class ScriptLight:
	extends CanvasModulate
	var time: ScriptTime
	var gradient := Gradient.new()

	func _init():
		gradient.offsets = [0.0, 6 / 24.0, 18 / 24.0, 19 / 24.0]
		gradient.colors = [NIGHT, Color.WHITE, Color.WHITE, NIGHT]

	func _process(_delta: float):
		color = gradient.sample(time.seconds % 86_400 / 86_400.0)


## Only the part that waits for the date to turn, since no frame here draws the month again.
class ScriptMonth:
	extends VBoxContainer
	var time: ScriptTime
	var today := {}

	func _process(_delta: float):
		if is_visible_in_tree():
			var date := Time.get_date_dict_from_unix_time(time.seconds)
			if date != today:
				today = date


class ScriptSpeed:
	extends HBoxContainer
	var time: ScriptTime
	var speeds: PackedFloat64Array = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0]
	var pause := Button.new()
	var slider := HSlider.new()
	var readout := Label.new()

	func _init():
		[pause, slider, readout].map(add_child)

	func _process(_delta: float):
		pause.set_pressed_no_signal(time.is_paused)
		slider.set_value_no_signal(speeds.bsearch(time.speed))
		readout.text = "%s×" % String.num(time.speed, 2).trim_suffix(".0")


var _time := ScriptTime.new()


func _run():
	await _race_nodes("`ClockLabel`", _label, ScriptLabel, func(node): return node.text)
	await _race_nodes("`MonthView`", _following.bind(MonthView), ScriptMonth, _is_shown)
	await _race_nodes("`SpeedControl`", _following.bind(SpeedControl), ScriptSpeed, _readout)
	calendar.source = TIMES_OF_DAY
	var color := func(node): return node.color.to_html()
	await _race_nodes("`DayNightCycleService`", _light, ScriptLight, color)


func _race_nodes(work: String, make: Callable, script: GDScript, answer: Callable):
	var levels := [Node.new(), Node.new()]
	for _index in NODES:
		levels[0].add_child(make.call())
		levels[1].add_child(script.new())
		levels[1].get_child(-1).time = _time
	var sides := levels.map(func(level): return _frames.bind(level, answer))
	await race("A frame with %d of %s" % [NODES, work], "a script", FRAMES, sides[0], sides[1])
	for level in levels:
		level.free()


func _frames(count: int, level: Node, answer: Callable):
	_time.seconds = 3 * 3600
	clock.jump_to(_time.seconds * SECOND)
	root.add_child(level)
	for _frame in 2:
		await process_frame
	start_timing()
	for _frame in count:
		_time.seconds += 1
		clock.advance_microseconds(SECOND)
		await process_frame
	stop_timing()
	var shown = answer.call(level.get_child(0))
	root.remove_child(level)
	return shown


func _following(script: GDScript) -> Node:
	var node: Node = script.new()
	node.clock = clock
	return node


func _label() -> Node:
	var label := _following(ClockLabel)
	label.pattern = "%H:%M"
	return label


func _light() -> Node:
	var light := CanvasModulate.new()
	var service := DayNightCycleService.new()
	service.clock = clock
	service.target = light
	service.colors = {"Night": NIGHT, "Day": Color.WHITE}
	light.add_child(service)
	return light


func _is_shown(month: Control) -> bool:
	return month.is_visible_in_tree()


func _readout(control: Node) -> String:
	return control.get_child(-1, true).text
