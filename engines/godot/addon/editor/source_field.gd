@tool
extends EditorProperty
## A calendar's source, with the line numbers that faults name. Godot's own box lays out the whole
## text after every edit, even while it is folded away.

const LINES_SHOWN: int = 14

var _text: CodeEdit = CodeEdit.new()


func _init() -> void:
	_text.gutters_draw_line_numbers = true
	_text.indent_use_spaces = true
	_text.text_changed.connect(_store)
	_text.visibility_changed.connect(_update_property)
	add_child(_text)
	add_focusable(_text)
	set_bottom_editor(_text)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		var font: Font = get_theme_font(&"source", &"EditorFonts")
		var font_size: int = get_theme_font_size(&"source_size", &"EditorFonts")
		_text.custom_minimum_size.y = font.get_height(font_size) * LINES_SHOWN


func _update_property() -> void:
	if _text.is_visible_in_tree() and _text.text != _source():
		_text.text = _source()


func _set_read_only(is_locked: bool) -> void:
	_text.editable = not is_locked


## The box holds no CR. A file gets them back when it is saved.
func _source() -> String:
	var source: String = get_edited_object().get(get_edited_property())
	return source.replace("\r", "")


func _store() -> void:
	if _text.text != _source():
		emit_changed(get_edited_property(), _text.text, &"", true)
