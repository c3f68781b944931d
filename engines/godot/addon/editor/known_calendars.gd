@tool
extends RefCounted
## Finds the calendars that a timetable or a routine may be meant for, since it belongs to none.

var _files: Array[Resource] = []
var _is_stale: bool = true


## Returns those of the project's calendar and clock files, and of the hosts in the open scene.
func all() -> Array:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if _is_stale and not files.is_scanning():
		_is_stale = false
		files.filesystem_changed.connect(_forget, CONNECT_ONE_SHOT)
		var found: Array[Resource] = []
		_find(files.get_filesystem(), found)
		_files = found
	var holders: Array = []
	holders.append_array(_files)
	var scene: Node = EditorInterface.get_edited_scene_root()
	if scene != null:
		for node: Node in scene.find_children("*", "TimeHost") + [scene]:
			if node is TimeHost:
				holders.append_array((node as TimeHost).clocks)
	return holders.map(_calendar_of).filter(is_instance_valid)


func _forget() -> void:
	_is_stale = true


func _find(folder: EditorFileSystemDirectory, found: Array[Resource]) -> void:
	for index: int in folder.get_file_count():
		if folder.get_file_type(index) in [&"GameCalendar", &"GameClock"]:
			var path: String = folder.get_file_path(index)
			if FileAccess.file_exists(path):
				found.append(load(path))
	for index: int in folder.get_subdir_count():
		_find(folder.get_subdir(index), found)


func _calendar_of(holder: Resource) -> Resource:
	if holder is GameClock:
		var calendar: GameCalendar = (holder as GameClock).calendar
		return calendar if calendar != null else GameCalendar.new()
	return holder
