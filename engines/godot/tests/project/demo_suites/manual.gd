extends "res://suite.gd"
## Runs the scripts of the Godot pages, which `.ci/godot` has put into `res://manual`. Each gets a new
## game on the demo's clock, and checks itself with `assert`.


func test_each_script_of_the_manual_runs_to_its_end():
	var host: TimeHost = get_node("/root/GameTime")
	var files := Array(DirAccess.get_files_at("res://manual"))
	for file in files.filter(func(file): return file.get_extension() == "gd"):
		same(host.restart(), OK)
		var example: Node = load("res://manual/" + file).new()
		add_child(example)
		example.free()
		same([file, problems.take()], [file, []])
