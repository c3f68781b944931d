@tool
extends "res://suite.gd"
## The lists in the real Inspector, worked through its own controls and its own undo.

const FILE := "res://made.calendar"
const VALLEY := """months = [
    { name = "Thaw", days = 30, starts_on = 2 }, # wet
    # The long one
    { name = "Sun", days = 40.0, day_offset = 2 },
    { name = "Snow", days = 20 }
]
weekdays = ["Work", "Rest"]
festivals = [{ name = "Fair", starts = { month = 3, day = 3 } }]

[[leap_rules]]
month = "Thaw"
days = 1
years = [
    { every = 100, leap = false }, # centuries
    { every = 4 },
]
"""

var edited: Resource


func _exit_tree():
	EditorInterface.inspect_object(null)
	DirAccess.remove_absolute(FILE)
	DirAccess.remove_absolute(FILE + ".uid")
	EditorInterface.get_resource_filesystem().update_file(FILE)


func inspect(resource: Resource):
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	edited = resource
	EditorInterface.edit_resource(resource)
	await frames(3)


func calendar_of(source: String) -> GameCalendar:
	var calendar := GameCalendar.new()
	calendar.source = source
	return calendar


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(edited))


func within(node: Node, type: String) -> Array:
	return node.find_children("*", type, true, false)


func field(property: String) -> EditorProperty:
	var all := within(EditorInterface.get_inspector(), "EditorProperty")
	return all.filter(func(it): return it.get_edited_property() == property)[0]


func enter(property: String, value: Variant):
	field(property).emit_changed(property, value)
	await frames(2)


func add(label: String):
	var all := within(EditorInterface.get_inspector(), "Button")
	all.filter(func(it): return it.text == "Add " + label)[0].pressed.emit()
	await frames(2)


## Presses the button with this icon, beside the item that has `property`.
func press(icon: String, property: String):
	var item: Node = field(property).get_parent()
	while not item is HBoxContainer:
		item = item.get_parent()
	var texture := EditorInterface.get_editor_theme().get_icon(icon, "EditorIcons")
	var buttons := item.get_child(0).get_children() + item.get_children()
	buttons.filter(func(it): return it is Button and it.icon == texture)[0].pressed.emit()
	await frames(2)


func note_at(property: String) -> String:
	var control := field(property)
	var below := control.get_parent().get_children().slice(control.get_index() + 1)
	return below[0].text if below and below[0] is Label and below[0].visible else ""


func choose(property: String, index: int) -> Array:
	var button: OptionButton = within(field(property), "OptionButton")[0]
	button.get_popup().about_to_popup.emit()
	var choices := range(button.item_count).map(button.get_item_text)
	button.item_selected.emit(index)
	await frames(2)
	return choices


## Does each step, and then undoes and redoes them all, checking `stored` at every one.
func check_undo(steps: Array, stored: String):
	var states := [var_to_str(edited.get(stored))]
	for step in steps:
		await step.call()
		states.append(var_to_str(edited.get(stored)))
		same(states[-1] == states[-2], false)
	for _round in 2:
		for index in range(steps.size(), 0, -1):
			history().undo()
			same(var_to_str(edited.get(stored)), states[index - 1])
		for index in steps.size():
			history().redo()
			same(var_to_str(edited.get(stored)), states[index + 1])
	await frames(2)


func write(bytes: PackedByteArray):
	var file := FileAccess.open(FILE, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()


func test_a_calendar_is_made_from_nothing_undone_saved_reopened_and_played():
	await inspect(GameCalendar.new())
	var steps := [
		enter.bind("preset", "blank"),
		enter.bind("month_0/days", 10),
		add.bind("Month"),
		add.bind("Weekday"),
		add.bind("Season"),
		add.bind("Time of Day"),
		add.bind("Leap Rule"),
		add.bind("Moon"),
		add.bind("Festival"),
		choose.bind("festival_0/month", 1),
		enter.bind("festival_0/day", 3),
		enter.bind("festival_0/name", "Fair"),
		enter.bind("month_1/name", "Frost"),
	]
	await check_undo(steps, "source")
	same(ResourceSaver.save(edited, FILE), OK)
	same(FileAccess.get_file_as_string(FILE), edited.source)
	var output := []
	var game := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	OS.execute(OS.get_executable_path(), game + ["-s", "checks/play_file.gd", "--", FILE], output)
	same("Fair on 3 Frost, after 12 days" in output[0], true)


func test_the_lists_buttons_keep_comments_and_undo_exactly():
	await inspect(calendar_of(VALLEY))
	var steps := [
		press.bind("MoveDown", "month_0/name"),
		press.bind("Remove", "month_0/name"),
		add.bind("Month"),
		press.bind("Remove", "month_2/name"),
		press.bind("MoveDown", "leap_rule_0/year_0/every"),
		press.bind("Remove", "leap_rule_0/year_0/every"),
		add.bind("Years"),
		press.bind("Remove", "festival_0/name"),
		add.bind("Festival"),
	]
	await check_undo(steps, "source")
	same('starts_on = 2 }, # wet\n    { name = "Snow"' in edited.source, true)
	same(
		"[\n    { every = 100, leap = false }, # centuries\n    { every = 4 }" in edited.source,
		true
	)
	same([edited.get("festival_0/name"), "long one" in edited.source], ["Festival 1", false])


func test_a_preset_comes_back_from_an_edit_of_an_inner_list():
	await inspect(GameCalendar.new())
	await check_undo([press.bind("Remove", "leap_rule_0/year_0/every")], "source")


func test_faults_and_warnings_show_at_their_fields():
	await inspect(calendar_of(VALLEY))
	same(edited.property_get_revert("month_0/name"), "Thaw")
	await enter("festival_0/day", 21)
	same(note_at("festival_0/day"), "Day is 21, but Snow has days 1 to 20.")
	await enter("month_2/name", "Ice, thin")
	same(await choose("festival_0/month", 0), ["Thaw", "Sun", "Ice, thin"])
	same(note_at("festival_0/day"), "")
	await enter("leap_rule_0/days", 0)
	same("changes nothing" in note_at("leap_rule_0/days"), true)
	await enter("day_starts", "6:")
	same(['"6:"' in note_at("day_starts"), edited.get("month_count")], [true, 3])


func test_the_source_shows_when_unfolded_and_typing_there_reaches_the_lists():
	await inspect(calendar_of(VALLEY.replace("\n", "\r\n")))
	for section in within(EditorInterface.get_inspector(), "EditorInspectorSection"):
		section.unfold()
	await frames(3)
	var box: TextEdit = within(field("source"), "TextEdit")[0]
	same([box.text, "\r" in edited.source], [VALLEY, true])
	box.grab_focus()
	box.insert_text_at_caret("moons = [{ name = 'Pale', period_days = 9 }")
	await frames(3)
	same("Line " in note_at("source"), true)
	box.insert_text_at_caret("]\n")
	await frames(3)
	box.release_focus()
	await frames(3)
	same(within(field("moon_0/name"), "LineEdit")[0].text, "Pale")


func test_timetables_routines_and_day_shares_are_lists_too():
	await inspect(Timetable.new())
	var hours := [add.bind("Hours"), enter.bind("window_0/closes", "1x"), add.bind("Hours")]
	await check_undo(hours + [press.bind("MoveDown", "window_0/opens")], "hours")
	same('"1x"' in note_at("window_1/closes"), true)
	await enter("window_1/closes", "12:00")
	await enter("except_on/month", "Smarch")
	same(note_at("except_on/month").begins_with('Month is "Smarch"'), true)

	await inspect(Routine.new())
	var plans := [add.bind("Plan"), add.bind("Step"), enter.bind("plan_0/step_1/at", "x")]
	await check_undo(plans + [press.bind("Remove", "plan_0/step_0/do")], "plans")
	same(edited.plans, [{"steps": [["x", "step 2"]]}])
	same('"x"' in note_at("plan_0/step_0/at"), true)

	await inspect(GameClock.new())
	same(note_at("start"), "")
	await enter("start", "1-Smarch-1")
	same("Smarch" in note_at("start"), true)
	var shares := [add.bind("Share"), add.bind("Share"), enter.bind("day_share_1/from", "x")]
	await check_undo(shares + [press.bind("Remove", "day_share_0/from")], "day_shares")
	same([edited.day_shares, '"x"' in note_at("day_share_0/from")], [{"x": 1}, true])


func test_a_faulty_file_opens_and_is_saved_as_it_was():
	for bytes in ["months = [".to_utf8_buffer(), PackedByteArray([0x23, 0xEA]), PackedByteArray()]:
		write(bytes)
		await inspect(ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_REPLACE))
		same(edited.get_error().is_empty(), false)
		ResourceSaver.save(edited)
		same(FileAccess.get_file_as_bytes(FILE), bytes)
	await enter("preset", "four_seasons")
	ResourceSaver.save(edited)
	same([edited.get_error(), '"Fall"' in FileAccess.get_file_as_string(FILE)], ["", true])


func test_a_file_that_is_changed_outside_is_reloaded():
	write(VALLEY.to_utf8_buffer())
	var files := EditorInterface.get_resource_filesystem()
	files.update_file(FILE)
	await inspect(ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_REPLACE))
	# Godot compares times of change in whole seconds.
	OS.delay_msec(1100)
	write(VALLEY.replace("Snow", "Hail").to_utf8_buffer())
	files.scan_sources()
	for _frame in 2000:
		if not "Hail" in edited.source:
			await frames()
	await frames(3)
	same(within(field("month_2/name"), "LineEdit")[0].text, "Hail")
