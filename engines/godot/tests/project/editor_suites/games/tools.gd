@tool
extends "res://suite.gd"
## What the tests share that start a game from the editor.

const PATIENCE_MSEC := 60_000

var _own_settings := {}


func _exit_tree():
	EditorInterface.stop_playing_scene()
	ProjectSettings.set_setting("editor/run/main_run_args", "")
	for setting in _own_settings:
		EditorInterface.get_editor_settings().set_setting(setting, _own_settings[setting])


## Waits in real time, and leaves the processor to the game.
func until(what: String, condition: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	checks += 1
	while failures.is_empty() and not condition.call():
		if Time.get_ticks_msec() > deadline:
			failures.append("it never came about that " + what)
		OS.delay_msec(10)
		await frames()
	return failures.is_empty()


func editor_is_ready():
	await until("all is scanned", func(): return not _is_scanning())
	await frames(20)


## Starts a game on a port that no other editor has, and returns that.
func play(scene: String, argument := "", saves_first := false) -> int:
	var probe := TCPServer.new()
	probe.listen(0, "127.0.0.1")
	var port := probe.get_local_port()
	probe.stop()
	_change_setting("network/debug/remote_host", "127.0.0.1")
	_change_setting("network/debug/remote_port", port)
	_change_setting("run/auto_save/save_before_running", saves_first)
	ProjectSettings.set_setting("editor/run/main_run_args", "--headless -- " + argument)
	await frames(5)
	EditorInterface.play_custom_scene(scene)
	return port


func _is_scanning() -> bool:
	return EditorInterface.get_resource_filesystem().is_scanning()


func _change_setting(setting: String, value):
	var settings := EditorInterface.get_editor_settings()
	_own_settings.get_or_add(setting, settings.get_setting(setting))
	settings.set_setting(setting, value)
