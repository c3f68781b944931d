@tool
extends VBoxContainer
## Stands above a resource's lists. It sums up the faults and warnings, and puts each at its field.

const YearView := preload("year_view.gd")

## Godot hears of no edit to a timetable's stored data, or to the calendars that it must fit.
const SECONDS_BETWEEN_LOOKS: float = 0.5
const MOST_NOTES_IN_TOOLTIP: int = 10

var _library: Object
var _edited: Object
var _calendars: Callable
var _status: Label = Label.new()
var _icon: TextureRect = TextureRect.new()
var _year: YearView
## The labels under the fields, by property.
var _labels: Dictionary = {}
var _seconds_left: float = 0.0
## Godot leaves the lists as they are while their source is being typed.
var _are_lists_stale: bool = false


func _init(library: Object, edited: Object, calendars: Callable) -> void:
	_library = library
	_edited = edited
	_calendars = calendars
	if edited is GameCalendar:
		_year = YearView.new(library, edited as GameCalendar)
		add_child(_year)
	_icon.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	_status.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_status.mouse_filter = Control.MOUSE_FILTER_PASS
	_status.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	var row: HBoxContainer = HBoxContainer.new()
	row.add_child(_icon)
	row.add_child(_status)
	add_child(row)
	edited.connect(&"changed", _on_changed)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_seconds_left = 0.0


func _process(delta: float) -> void:
	if not is_instance_valid(_edited) or not is_visible_in_tree():
		return
	if _are_lists_stale and not _is_source_focused():
		_are_lists_stale = false
		_edited.notify_property_list_changed()
	_seconds_left -= delta
	if _seconds_left <= 0.0:
		_seconds_left = INF if _year != null else SECONDS_BETWEEN_LOOKS
		_look()


func _on_changed() -> void:
	_seconds_left = 0.0
	_are_lists_stale = _are_lists_stale or _is_source_focused()


func _is_source_focused() -> bool:
	return is_inside_tree() and get_viewport().gui_get_focus_owner() is TextEdit


func _look() -> void:
	var needs_calendars: bool = _edited is Timetable or _edited is Routine
	var notes: Array = _library.call("notes", _edited, _calendars.call() if needs_calendars else [])
	var texts: Dictionary = {}
	for note: Dictionary in notes:
		texts[note.property] = "%s\n%s" % [texts.get(note.property, ""), _sentence(note.text)]
	var is_fault: bool = not notes.is_empty() and notes[0].is_fault
	_show_at_fields(texts, is_fault)
	if _year != null:
		_year.refresh()
	_show_status(notes, is_fault)


func _show_at_fields(texts: Dictionary, is_fault: bool) -> void:
	if not _labels.has_all(texts.keys()):
		_add_labels(texts)
	var color: Color = get_theme_color(&"error_color" if is_fault else &"warning_color", &"Editor")
	for property: String in _labels:
		var label: Label = _labels[property]
		var text: String = texts.get(property, "")
		label.visible = not text.is_empty()
		label.text = text.strip_edges()
		label.add_theme_color_override(&"font_color", color)


func _add_labels(texts: Dictionary) -> void:
	var inspector: Node = self
	while inspector is not EditorInspector and inspector.get_parent() != null:
		inspector = inspector.get_parent()
	for field: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		var property: String = field.get_edited_property()
		if field.get_edited_object() == _edited and property in texts and property not in _labels:
			var label: Label = Label.new()
			label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
			label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
			field.add_sibling(label)
			_labels[property] = label


## It keeps to one line where it can, so that the field being typed in does not move.
func _show_status(notes: Array, is_fault: bool) -> void:
	var lines: PackedStringArray = []
	for note: Dictionary in notes.slice(0, MOST_NOTES_IN_TOOLTIP):
		var item: String = note.item
		lines.append(_sentence(note.text) if item.is_empty() else "%s: %s" % [item, note.text])
	var icon: StringName = &"StatusSuccess"
	var color: StringName = &"font_color"
	_status.text = "No faults."
	if not notes.is_empty():
		icon = &"StatusError" if is_fault else &"StatusWarning"
		color = &"error_color" if is_fault else &"warning_color"
		_status.text = lines[0] if notes.size() == 1 else "(%d) %s" % [notes.size(), lines[0]]
	var has_no_field: bool = not notes.is_empty() and notes[0].property in ["", "source", "plans"]
	var is_wrapped: bool = has_no_field and not _is_source_focused()
	_status.autowrap_mode = (
		TextServer.AUTOWRAP_WORD_SMART if is_wrapped else TextServer.AUTOWRAP_OFF
	)
	_status.text_overrun_behavior = (
		TextServer.OVERRUN_NO_TRIMMING if is_wrapped else TextServer.OVERRUN_TRIM_ELLIPSIS
	)
	_status.tooltip_text = "\n".join(lines)
	_status.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))
	_icon.texture = get_theme_icon(icon, &"EditorIcons")


func _sentence(note: Variant) -> String:
	var text: String = note
	return text.left(1).to_upper() + text.substr(1) + ("" if text.right(1) in ".?" else ".")
