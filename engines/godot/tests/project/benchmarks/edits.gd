@tool
extends SceneTree
## Times edits in the Inspector of a calendar with 2,000 festivals. Each figure is the median of the
## milliseconds from the edit until the next frame has shown it, less those of idle frames.
## Run it with `--editor`.

const ROUNDS := 5

var _calendar := GameCalendar.new()
var _inspector: EditorInspector


func _initialize():
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	for _frame in 30:
		await process_frame
	OS.low_processor_usage_mode_sleep_usec = 0
	_inspector = EditorInterface.get_inspector()
	_calendar.set("festival_count", 2000 - ROUNDS)
	var lines := _calendar.source.split("\n")
	for index in lines.size():
		var start := (
			'month = "%s", day = %d'
			% [_calendar.get("month_%d/name" % (index % 12)), 1 + index % 28]
		)
		lines[index] = lines[index].replace('month = "January", day = 1', start)
	_calendar.source = "\n".join(lines)
	EditorInterface.edit_resource(_calendar)
	var idle := await _time(func(_round): pass)
	var edits := {
		"Add a festival": func(_round): _button("Add Festival").pressed.emit(),
		"Type in a festival's name": func(at): _enter("festival_1999/name", "Fair %d" % at),
		"Type a day that is faulty": func(at): _enter("festival_1999/day", 40 + at),
		"Type a day that is sound": func(at): _enter("festival_1999/day", 2 + at),
		"Rename a month that festivals name": _rename_first_month,
		"Remove the first festival": _remove_first_festival,
	}
	print("| Edit | Milliseconds |")
	for edit in edits:
		print("| %s | %.1f |" % [edit, await _time(edits[edit]) - idle])
	_calendar.set("festival_count", 12)
	print("| Add a festival to twelve | %.1f |" % (await _time(edits["Add a festival"]) - idle))
	EditorInterface.inspect_object(null)
	quit(int(not _calendar.get_error().is_empty()))


func _time(edit: Callable) -> float:
	var times := []
	for at in ROUNDS:
		await process_frame
		var start := _milliseconds()
		edit.call(at)
		await process_frame
		await process_frame
		times.append(_milliseconds() - start)
	times.sort()
	return times[ROUNDS >> 1]


## On Linux this is the main thread's processor time, which other programs do not disturb.
func _milliseconds() -> float:
	var scheduling := FileAccess.open("/proc/self/schedstat", FileAccess.READ)
	if scheduling == null:
		return Time.get_ticks_usec() / 1e3
	return scheduling.get_line().get_slice(" ", 0).to_int() / 1e6


func _button(text: String) -> Button:
	var all := _inspector.find_children("*", "Button", true, false)
	return all.filter(func(it): return it.text == text)[0]


## The item need not be on the page that is shown.
func _enter(property: String, value: Variant):
	var all := _inspector.find_children("*", "EditorProperty", true, false)
	all[0].emit_changed(property, value)


func _rename_first_month(at: int):
	_enter("month_0/name", "Frost %d" % at)


## Does what the Inspector's button does.
func _remove_first_festival(_round: int):
	var count: int = _calendar.get("festival_count")
	_calendar.get_property_list()
	for index in count - 1:
		_calendar.call("_swap_festivals", index, index + 1)
	_calendar.set("festival_count", count - 1)
