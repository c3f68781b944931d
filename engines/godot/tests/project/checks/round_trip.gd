@tool
extends SceneTree
## Opens and saves each `.calendar` and `.toml` file under the folders that are named after `--`,
## and each `[calendars.NAME]` of a settings file, and checks that no byte changes. Each sound
## calendar must also stay sound through edits, and come back from them. Run it with `--editor`.

const OPENED := "user://opened.calendar"
const SAVED := "user://saved.calendar"
const SKIPPED := ["target", "addons"]
const LISTS := ["month", "weekday", "leap_rule", "season", "time_of_day", "festival", "moon"]

var passed := 0
var failed := 0
var sound := 0


func _initialize():
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	for folder in OS.get_cmdline_user_args():
		_check_folder(folder)
	print("%d were sound calendars" % sound)
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0 or sound == 0))


func _check_folder(folder: String):
	for inner in DirAccess.get_directories_at(folder):
		if inner not in SKIPPED:
			_check_folder(folder.path_join(inner))
	var section := RegEx.create_from_string("(?ms)^\\[calendars\\.[^.\\]]+\\]\\n(.*?)(?=^\\[|\\z)")
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension() in ["calendar", "toml"] and file != "Cargo.toml":
			_count(path, _fault_of(FileAccess.get_file_as_bytes(path)))
			for found in section.search_all(FileAccess.get_file_as_string(path)):
				_count(path, _fault_of(found.get_string(1).to_utf8_buffer()))


func _count(path: String, fault: String):
	passed += int(fault.is_empty())
	failed += int(not fault.is_empty())
	if fault:
		print("FAILED %s: %s" % [path, fault])


func _fault_of(bytes: PackedByteArray) -> String:
	var file := FileAccess.open(OPENED, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	var calendar: GameCalendar = ResourceLoader.load(OPENED, "", ResourceLoader.CACHE_MODE_IGNORE)
	if calendar == null:
		return "it does not open"
	# As the Inspector does, when it shows the fields and when it undoes a removal.
	for property in calendar.get_property_list():
		if property.usage & ~PROPERTY_USAGE_ARRAY == PROPERTY_USAGE_EDITOR:
			if not property.name.begins_with("resource_"):
				calendar.set(property.name, calendar.get(property.name))
	var fault := _fault_of_edits(calendar) if calendar.get_error().is_empty() else ""
	if ResourceSaver.save(calendar, SAVED) != OK or FileAccess.get_file_as_bytes(SAVED) != bytes:
		return "the saved file differs"
	return fault


func _fault_of_edits(calendar: GameCalendar) -> String:
	sound += 1
	var edits := {"month_0/name": "Renamed"}
	if calendar.get("weekday_count") > 0:
		edits["weekday_0/name"] = "Renamed"
	for list in LISTS:
		edits[list + "_count"] = calendar.get(list + "_count") + 1
	for property in edits:
		var old = calendar.get(property)
		calendar.set(property, edits[property])
		var error := calendar.get_error()
		if calendar.get(property) != edits[property]:
			error = "it was not set"
		calendar.set(property, old)
		if error:
			return "%s: %s" % [property, error]
	return ""
