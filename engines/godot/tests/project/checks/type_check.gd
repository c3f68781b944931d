extends SceneTree
## Compiles each script of the project, with Godot's warnings as errors. Its own `--check-only` does
## not know autoloads.

const WARNINGS := "debug/gdscript/warnings/"
## Godot leaves both off. The first would have each `connect` and `append` assigned to a variable,
## and the second forbids starting a coroutine that runs beside its caller.
const ALLOWED := ["return_value_discarded", "missing_await"]


func _initialize():
	for setting in ProjectSettings.get_property_list():
		var warning: String = setting.name.trim_prefix(WARNINGS)
		if warning != setting.name and setting.type == TYPE_INT and warning not in ALLOWED:
			ProjectSettings.set_setting(setting.name, 2)
	# Godot leaves add-ons out unless it is told otherwise.
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {"res://addons": 1})
	await process_frame
	await process_frame

	var paths := _scripts_in("res://")
	var faulty := paths.filter(func(path): return not _compiles(path))
	print("%d passed, %d failed" % [paths.size() - faulty.size(), faulty.size()])
	quit(int(not faulty.is_empty()))


func _compiles(path: String) -> bool:
	return load(path).reload(true) == OK


func _scripts_in(folder: String) -> Array:
	var paths := []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths += _scripts_in(folder.path_join(inner))
	return paths
