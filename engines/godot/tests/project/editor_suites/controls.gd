@tool
extends "res://suite.gd"
## The Inspector's controls beside the lists: a host's Day Length, and the year's grid.


func within(node: Node, type: String) -> Array:
	return node.find_children("*", type, true, false)


func test_a_day_length_is_typed_letter_by_letter():
	var host := new_host([GameClock.new()])
	EditorInterface.inspect_object(host)
	await frames(3)
	var fields := within(EditorInterface.get_inspector(), "EditorProperty")
	var field: Node = fields.filter(func(it): return it.get_edited_property() == "day_length")[0]
	var box: LineEdit = within(field, "LineEdit")[0]
	box.text = ""
	for letter in "20m":
		box.text += letter
		box.text_changed.emit(box.text)
		field.update_property()
	same([box.text, host.pacing.delta_multiplier], ["20m", 72.0])
	box.text_submitted.emit(box.text)
	same([box.text, host.property_get_revert("day_length")], ["20 min", "20 min"])

	var manager := EditorInterface.get_editor_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(host))
	history.undo()
	same(host.pacing, null)
	history.redo()
	same(host.day_length, "20 min")
	manager.clear_history()
	EditorInterface.inspect_object(null)


func test_the_grid_marks_each_day_of_a_festival():
	var calendar := GameCalendar.new()
	calendar.source = """day_starts = '6:00'
	months = [{ name = 'A', days = 5 }, { name = 'B', days = 5 }]
	festivals = [
		{ name = 'Yule', starts = { month = 'B', day = 5 }, days = 2 },
		{ name = 'Fair', starts = { month = 'A', day = 4 }, days = 3 },
	]"""
	var months: Array = within(get_tree().root, "ClockListsPlugin")[0].year(calendar, 1).months
	same(Array(months[0].festivals + months[1].festivals), [1, 0, 0, 1, 1, 1, 0, 0, 0, 1])
