@tool
extends "res://suite.gd"
## Scopes and timers in the editor.

const Editor := preload("editor.gd")


func test_they_warn_and_change_nothing():
	var editor := Editor.new()
	add_child(editor)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await frames(20)
	EditorInterface.open_scene_from_path("res://fixtures/scopes.tscn")
	await frames(40)
	var scene := EditorInterface.get_edited_scene_root()
	same("another TimeScope" in editor.warning_of("Second"), true)
	same("not only its own children" in editor.warning_of("Parent"), true)
	same("game seconds" in editor.warning_of("Hasty"), true)
	same("warning" in editor.warning_of("Sound"), false)
	same(scene.get_node("Enemy/Sprite").speed_scale, 1.0)
	same([scene.get_node("Enemy/Sound").time, scene.get_node("Hasty").is_stopped()], [0.0, true])
	EditorInterface.close_scene()
