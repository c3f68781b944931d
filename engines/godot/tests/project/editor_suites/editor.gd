@tool
extends "res://suite.gd"
## What the editor shows and stores. These read the editor's own controls.

const SCENE := "res://fixtures/faulty.tscn"


func open_scene() -> Node:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await frames(20)
	EditorInterface.open_scene_from_path(SCENE)
	await frames(20)
	return EditorInterface.get_edited_scene_root()


func controls(type: String) -> Array:
	return EditorInterface.get_base_control().find_children("*", type, true, false)


## The tooltips of the buttons beside a node in the scene dock.
func warning_of(node_name: String) -> String:
	var text := ""
	for dock in controls("SceneTreeDock"):
		for tree in dock.find_children("*", "Tree", true, false):
			var item: TreeItem = tree.get_root()
			while item:
				if item.get_text(0) == node_name:
					for button in item.get_button_count(0):
						text += item.get_button_tooltip_text(0, button)
				item = item.get_next_in_tree()
	return " ".join(text.replace("\n", " ").split(" ", false))


func test_warnings_name_their_cause_and_go_when_it_is_mended():
	var scene := await open_scene()
	same("no clocks" in warning_of("Empty"), true)
	same("line 2" in warning_of("Faulty"), true)
	same("warning" in warning_of("Light"), false)
	same("warning" in warning_of("Sound"), false)
	scene.get_node("Faulty").clocks[0].calendar.source = "four_seasons"
	scene.get_node("Crop").set("stage_count", 2)
	# The dock looks again after half a second.
	await frames(100)
	same("warning" in warning_of("Faulty"), false)
	same("stages: " in warning_of("Crop"), true)


func test_a_synchronizer_warns_of_no_host_and_of_a_host_that_has_another():
	var scene := await open_scene()
	var nodes := [ClockSynchronizer.new(), ClockSynchronizer.new()]
	for node in nodes:
		scene.add_child(node, true)
		node.owner = scene
	nodes[0].host = scene.get_node("Sound")
	await frames(100)
	same(
		["no host" in warning_of(nodes[0].name), "no host" in warning_of(nodes[1].name)],
		[false, true]
	)
	nodes[1].host = nodes[0].host
	await frames(100)
	same("the same host" in warning_of(nodes[1].name), true)
	for node in nodes:
		node.free()


func test_no_time_passes():
	var scene := await open_scene()
	same(scene.get_node("Sound").clocks[0].now(), 0)


func test_saving_keeps_the_old_flag_as_a_mode_and_the_stages_as_data():
	var scene := await open_scene()
	var fields := {
		"stage_count": 2, "stage_0/name": "seed", "stage_0/lasts": "1d", "stage_1/name": "ripe"
	}
	for field in fields:
		scene.get_node("Crop").set(field, fields[field])
	EditorInterface.save_scene_as("res://saved.tscn", false)
	var text := FileAccess.get_file_as_string("res://saved.tscn")
	for word in ["auto_increment_time", "stage_", "TimeScale", "day_length"]:
		same([word, word in text], [word, false])
	var saved: Node = load("res://saved.tscn").instantiate()
	same(saved.get_node("OldFlag").drive_mode, TimeHost.DriveMode.MANUAL)
	same(saved.get_node("Crop").stages, [{"name": "seed", "lasts": "1d"}, {"name": "ripe"}])
	saved.free()


func test_each_class_has_help_for_each_member():
	await open_scene()
	for type in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) != ClassDB.API_EXTENSION:
			continue
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await frames(5)
		var page: Node = controls("EditorHelp").filter(func(help): return help.name == type)[0]
		var text: String = (
			page.find_children("*", "RichTextLabel", true, false)[0].get_parsed_text()
		)
		same([type, text.begins_with("Class:") and type in text], [type, true])
		same([type, text.count("There is currently no description")], [type, 0])
