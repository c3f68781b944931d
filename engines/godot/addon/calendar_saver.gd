@tool
class_name GameCalendarSaver
extends ResourceFormatSaver
## Saves a [GameCalendar] as a [code].calendar[/code] file.
##
## Godot registers it, so just use [method ResourceSaver.save].


func _recognize(resource: Resource) -> bool:
	return resource != null and resource.is_class("GameCalendar")


func _get_recognized_extensions(resource: Resource) -> PackedStringArray:
	return PackedStringArray(["calendar"] if _recognize(resource) else [])


func _save(resource: Resource, path: String, _flags: int) -> Error:
	return resource.call("_save_file", path)
