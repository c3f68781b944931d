extends "res://suite.gd"
## Runs the scripts of the Godot pages, which `.ci/godot` has put into `res://manual`. Each gets a
## new game on the demo's clock, and checks itself with `assert`.

const MOST_FRAMES := 1000
const AWAITING := """extends "%s"
var has_ended := false
func _ready():
	await super()
	has_ended = true
"""


func test_each_script_of_the_manual_runs_to_its_end():
	var host: TimeHost = get_node("/root/GameTime")
	var files := Array(DirAccess.get_files_at("res://manual"))
	for file in files.filter(func(file): return file.get_extension() == "gd"):
		var needs_sockets := "ENet" in FileAccess.get_file_as_string("res://manual/" + file)
		if needs_sockets and not ClassDB.class_exists("ENetMultiplayerPeer"):
			continue
		same(host.restart(), OK)
		var script := GDScript.new()
		script.source_code = AWAITING % ("res://manual/" + file)
		same(script.reload(), OK)
		var example: Node = script.new()
		add_child(example)
		for _frame in MOST_FRAMES:
			if example.has_ended:
				break
			await frames()
		same([file, example.has_ended], [file, true])
		await frames()
		example.free()
		if "# This warns" in FileAccess.get_file_as_string("res://manual/" + file):
			reported("was dropped")
		same([file, problems.take()], [file, []])


func test_the_whole_game_saves_from_its_menu_starts_again_and_continues():
	var game: Node = _script_with("func show_title").new()
	add_child(game)
	var start: int = game.clock.now()
	await frames(3)
	same(game.clock.now(), start)

	await _press(game, ["New game", "Sleep", "Sleep", "Menu", "Save"])
	var saved_at: int = game.clock.now()
	same([game.clock.moment().day, game.gold], [3, 20])

	await _press(game, ["Title", "New game", "Sleep", "Menu"])
	same([game.clock.moment().day, game.gold], [2, 10])

	await _press(game, ["Title", "Continue"])
	same(game.clock.now() > saved_at, true)
	await _press(game, ["Sleep"])
	same([game.clock.moment().day, game.gold], [4, 30])
	DirAccess.remove_absolute(game.SAVE_PATH)
	game.free()


func _script_with(text: String) -> GDScript:
	for file in DirAccess.get_files_at("res://manual"):
		if text in FileAccess.get_file_as_string("res://manual/" + file):
			return load("res://manual/" + file)
	return null


func _press(game: Node, labels: Array):
	for label in labels:
		var buttons: Array = game.buttons.get_children()
		buttons.filter(func(button): return button.text == label)[0].pressed.emit()
		await frames(2)
