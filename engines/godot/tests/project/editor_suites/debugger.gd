@tool
extends "res://editor_suites/games/tools.gd"
## The debugger's tab, with real games that it reaches over the loopback.

const Game := preload("games/debugged.gd")
const SCENE := "res://editor_suites/games/debugged.tscn"
const FIRST_ROWS := [
	["Time", "", "0×", ""],
	["world", "1 Spring 1, 00:00:00", "1×", ""],
	["dream", "1 Spring 1, 00:00:00", "2×", ""],
	["Empty", "", "1000×", "menu"],
	["lone", "1 Spring 1, 00:00:00", "1×", "spell"],
]

var tab: Control


func show_tab(session := 0):
	var base := EditorInterface.get_base_control()
	var debugger: Control = base.find_children("*", "ScriptEditorDebugger", true, false)[session]
	tab = debugger.find_child("Clocks", true, false)
	var node: Node = tab
	while node != base:
		if node is Control and not node.visible:
			node.show()
		node = node.get_parent()


func start(argument := "") -> int:
	await editor_is_ready()
	var port := await play(SCENE, argument)
	await until("the game is shown", _is_shown)
	return port


func _is_shown(session := 0) -> bool:
	show_tab(session)
	return not items("EventTable").is_empty()


func part(part_name: String) -> Control:
	return tab.find_child(part_name, true, false)


func items(table: String) -> Array:
	var found := []
	var item: TreeItem = part(table).get_root()
	while item != null and item.get_next_in_tree() != null:
		item = item.get_next_in_tree()
		found.append(item)
	return found


func rows(table := "ClockTable") -> Array:
	return items(table).map(func(item): return range(part(table).columns).map(item.get_text))


func cell_becomes(row: int, column: int, text: String):
	await until(
		"cell %d,%d reads '%s'" % [row, column, text], func(): return rows()[row][column] == text
	)


func skip(count: int, unit: int):
	part("Count").value = count
	await frames(2)
	part("Unit").select(unit)
	part("Skip").pressed.emit()


func test_it_shows_pauses_speeds_and_skips_a_game_and_stays_out_of_its_saves():
	await start("crowded")
	if not failures.is_empty():
		return
	same(rows(), FIRST_ROWS)
	var events := rows("EventTable")
	same(events[0], ["save", "in 2 hours", "1 Spring 1, 02:00:00", "", '{ &"gold": 7 }'])
	same([events.size(), events[3][0], "6:00" in events[3][3]], [4, "[b]rent", true])

	part("Pause").button_pressed = true
	part("Speed").value = 2.5
	await cell_becomes(0, 2, "2500×")
	same(rows()[0][3], "Godot's debugger")
	await skip(90, 0)
	await cell_becomes(1, 1, "1 Spring 1, 01:30:00")
	same([rows()[2][1], rows()[4][1]], ["1 Spring 1, 03:00:00", "1 Spring 1, 00:00:00"])

	DirAccess.remove_absolute(Game.SAVE)
	part("Skip to Event").pressed.emit()
	await cell_becomes(1, 1, "1 Spring 1, 02:00:00")
	var save := FileAccess.get_file_as_string(Game.SAVE)
	same(["debugger" in save, '"fast_forward":"0"' in save], [false, true])

	await _trade_malformed_messages()
	await _stop_at_a_breakpoint()

	items("ClockTable")[4].select(0)
	await skip(2, 2)
	await cell_becomes(4, 1, "3 Spring 1, 00:00:00")
	events = rows("EventTable")
	same([events.size(), events[0][2]], [30, "3 Spring 1, 01:00:00"])
	same([events[29][2], part("Pause").disabled], ["4 Spring 1, 06:00:00", true])

	items("ClockTable")[0].select(0)
	await frames(2)
	part("Pause").button_pressed = false
	await until("time runs", func(): return rows()[1][1] != "1 Spring 1, 04:00:00")
	await _fall_silent_when_hidden()


func _trade_malformed_messages():
	var ids := items("ClockTable").map(func(item): return item.get_metadata(0).id)
	var session: EditorDebuggerSession = tab.get("_session")
	var lists := [[], [ids[0]], ["1", true], [ids[0], "no"], [ids[1], -1], [ids[1], 1, 1], [7, 1]]
	for message in ["report", "pause", "speed", "skip_hours", "skip_to_event", "other", ""]:
		for data in lists + [[ids[0], NAN], [ids[0], null]]:
			session.send_message("clock:" + message, data)
	session.send_message("clock:skip_days", [ids[1], 1 << 62])
	await until("a refusal is shown", func(): return "Refused" in part("Notice").text)
	await skip(1, 1)
	await cell_becomes(1, 1, "1 Spring 1, 03:00:00")
	same(rows()[0], ["Time", "", "2500×", "Godot's debugger"])


func _stop_at_a_breakpoint():
	await skip(1, 1)
	await until("it has stopped", func(): return "Continue" in part("Notice").text)
	show_tab()
	await cell_becomes(1, 1, "1 Spring 1, 04:00:00")
	same(part("Skip").disabled, true)
	tab.get("_session").send_message("continue", [])
	await until("it goes on", func(): return not part("Skip").disabled)


func _fall_silent_when_hidden():
	var reports := []
	var note := func(message, _data): reports.append(message == "clock:report")
	var debugger := tab.get_parent().get_parent()
	tab.get_parent().current_tab = 0
	debugger.connect("debug_data", note)
	# Godot's own monitors report once a second.
	await until("the game has run on", func(): return reports.count(false) >= 2)
	debugger.disconnect("debug_data", note)
	same(reports.count(true) <= 1, true)


func test_each_session_has_its_own_tab_which_outlasts_the_game():
	var port := await start()
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://"), SCENE]
	arguments += ["--remote-debug", "tcp://127.0.0.1:%d" % port, "--", "second"]
	var second := OS.create_process(OS.get_executable_path(), arguments)
	var base := EditorInterface.get_base_control()
	await until(
		"there are two sessions",
		func(): return base.find_children("*", "ScriptEditorDebugger", true, false).size() > 1
	)
	if await until("the second game is shown", _is_shown.bind(1)):
		part("Pause").button_pressed = true
		await cell_becomes(0, 3, "Godot's debugger")
		same(rows()[0][0], "Time2")
		show_tab(0)
		await skip(1, 0)
		await cell_becomes(1, 1, "1 Spring 1, 00:01:00")
		same(rows()[0], FIRST_ROWS[0])
	OS.kill(second)
	EditorInterface.stop_playing_scene()
	await until("the tab is empty", func(): return rows().is_empty())
	same([part("Notice").text, part("Skip").disabled], ["Run the game to see its clocks.", true])
	await play(SCENE)
	await until("the next game is shown", _is_shown)
	same(rows(), FIRST_ROWS)
