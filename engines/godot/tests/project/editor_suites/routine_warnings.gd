@tool
extends "res://suite.gd"
## What the scene dock says of a RoutineComponent.

const EditorSuite := preload("res://editor_suites/editor.gd")


func test_each_wrong_setup_has_its_warning_until_it_is_mended():
	var editor := EditorSuite.new()
	add_child(editor)
	await editor.open_scene()
	EditorInterface.open_scene_from_path("res://fixtures/town.tscn")
	await frames(50)
	var baker: RoutineComponent = EditorInterface.get_edited_scene_root().get_node("Baker")
	same("warning" in editor.warning_of("Baker"), false)
	same("no clock" in editor.warning_of("Bare"), true)
	same("no routine" in editor.warning_of("Bare"), true)
	same("no plans" in editor.warning_of("Idler"), true)
	var sound := baker.routine.plans
	var edits := {
		"dawnish": func(): baker.routine.plans = [{"steps": [["dawnish", "up"]]}],
		"24": func(): baker.routine.plans = [{"steps": [["24:30", "up"]]}],
	}
	for cause in edits:
		edits[cause].call()
		# The dock looks again after half a second.
		await frames(50)
		same([cause, cause in editor.warning_of("Baker")], [cause, true])
	baker.routine.plans = sound
	await frames(50)
	same("warning" in editor.warning_of("Baker"), false)
