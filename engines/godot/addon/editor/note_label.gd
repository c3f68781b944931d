@tool
extends Label
## A fault or a warning, under the field that it concerns.


func _init() -> void:
	visible = false
	autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


## An empty text hides it.
func show_note(note: String, is_fault: bool) -> void:
	visible = not note.is_empty()
	text = note
	if visible:
		var color: StringName = &"error_color" if is_fault else &"warning_color"
		add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
