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
		same([file, problems.take()], [file, []])
