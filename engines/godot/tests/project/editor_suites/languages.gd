@tool
extends "res://suite.gd"
## The translation template that the editor generates.

const SETTING := "internationalization/locale/translations_pot_files"


class OwnParser:
	extends EditorTranslationParserPlugin

	func _get_recognized_extensions():
		return ["tres"]

	func _parse_file(_path) -> Array[PackedStringArray]:
		return [PackedStringArray(["A sword"])]


## Chooses a file in the dialog of Project Settings, and returns each entry as context|text|plural.
func generate(files: Array) -> Array:
	await frames(5)
	var listed := PackedStringArray(files.map(func(file): return "res://fixtures/" + file))
	ProjectSettings.set_setting(SETTING, listed)
	var base := EditorInterface.get_base_control()
	var page: Node = base.find_children("*", "LocalizationEditor", true, false)[0]
	for dialog in page.find_children("*", "EditorFileDialog", false, false):
		if dialog.file_mode == FileDialog.FILE_MODE_SAVE_FILE:
			dialog.file_selected.emit("user://words.pot")
	same(ProjectSettings.get_setting(SETTING), listed)
	ProjectSettings.set_setting(SETTING, PackedStringArray())
	var entry := RegEx.create_from_string(
		'(?:msgctxt "(.*)"\n)?msgid "(.+)"\n(?:msgid_plural "(.*)"\n)?'
	)
	var template := FileAccess.get_file_as_string("user://words.pot")
	same(template.count("\n# res://"), files.size())
	var found := entry.search_all(template)
	return found.map(func(it): return "|".join([1, 2, 3].map(it.get_string)))


func lacking(entries: Array, wanted: Array) -> Array:
	return wanted.filter(func(entry): return entry not in entries)


func test_a_calendar_file_gives_all_its_words():
	var wanted := [
		"month|Mid-Reaping|",
		"short month|Sow|",
		"weekday|Restday|",
		"short weekday|Two|",
		"season|Gold|",
		"time of day|Night|",
		"festival|Fête|",
		"moon|Pale|",
		"phase|Full Moon|",
		"half of the day|PM|",
		"ordinal|%dth|",
		"ordinal|22nd|",
		"relative time|%d day ago|%d days ago",
	]
	same(lacking(await generate(["valley.calendar"]), wanted), [])


func test_a_scene_gives_ours_and_all_that_godot_finds():
	var godots := ["|Go to bed|", "|Until morning|", "|Built in|", "|Sleep|"]
	var ours := [
		"month|Mist|",
		"month|Hail|",
		"date pattern|Day %j|",
		"date pattern|%{date}, %H:%M|",
		"date pattern|%B %-Y|",
		"speed control|Pause|",
		"speed control|%s×|",
	]
	same(lacking(await generate(["words.tscn", "words.tres"]), godots + ours), [])


func test_the_games_own_parser_keeps_its_resources():
	var plugin := EditorPlugin.new()
	var parser := OwnParser.new()
	plugin.add_translation_parser_plugin(parser)
	same(lacking(await generate(["words.tres"]), ["|A sword|", "month|Hail|"]), [])
	plugin.remove_translation_parser_plugin(parser)
	plugin.free()
