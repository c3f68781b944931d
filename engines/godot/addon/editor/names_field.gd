@tool
extends EditorProperty
## A text box for several names or numbers between commas, with a menu in which to tick the names.

## These stand for all festivals or for none, so they go with no name.
const ALONE: PackedStringArray = ["any", "none"]

var _text: LineEdit = LineEdit.new()
var _menu: MenuButton = MenuButton.new()
var _library: Object
var _choices: Callable
## What the last typing was stored as. The box keeps its half-typed text while that holds.
var _typed: Variant


func _init(library: Object, placeholder: String, choices: Callable) -> void:
	_library = library
	_choices = choices
	_text.placeholder_text = placeholder
	_text.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_text.add_theme_constant_override(&"minimum_character_width", 1)
	_text.text_changed.connect(_store)
	_menu.visible = choices.is_valid()
	_menu.tooltip_text = "Choose from the project's calendars."
	_menu.about_to_popup.connect(_list_choices)
	_menu.get_popup().auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_menu.get_popup().hide_on_checkable_item_selection = false
	_menu.get_popup().index_pressed.connect(_toggle)
	var row: HBoxContainer = HBoxContainer.new()
	row.add_theme_constant_override(&"separation", 0)
	row.add_child(_text)
	row.add_child(_menu)
	add_child(row)
	add_focusable(_text)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_menu.icon = get_theme_icon(&"arrow", &"OptionButton")


func _update_property() -> void:
	var value: Variant = get_edited_object().get(get_edited_property())
	_text.tooltip_text = str(value)
	if value != null and (value != _typed or not _text.has_focus()):
		_text.text = value
		_text.caret_column = _text.text.length() if _text.has_focus() else 0


func _set_read_only(is_locked: bool) -> void:
	_text.editable = not is_locked
	_menu.disabled = is_locked


func _store(text: String) -> void:
	emit_changed(get_edited_property(), text)
	_typed = get_edited_object().get(get_edited_property())


func _list_choices() -> void:
	var popup: PopupMenu = _menu.get_popup()
	popup.clear()
	var names: PackedStringArray = _choices.call()
	for each: String in names:
		popup.add_check_item(each)
	if names.is_empty():
		popup.add_item("No calendar of the project has any.")
		popup.set_item_disabled(0, true)
	_tick_chosen()


func _tick_chosen() -> void:
	var popup: PopupMenu = _menu.get_popup()
	var chosen: PackedStringArray = _library.call("entries", _text.text.to_lower())
	for index: int in popup.item_count:
		popup.set_item_checked(index, popup.get_item_text(index).to_lower() in chosen)


func _toggle(index: int) -> void:
	var popup: PopupMenu = _menu.get_popup()
	var toggled: String = popup.get_item_text(index)
	var old: PackedStringArray = _library.call("entries", _text.text)
	var chosen: PackedStringArray = []
	for each: String in old:
		if each.nocasecmp_to(toggled) != 0 and each not in ALONE and toggled not in ALONE:
			chosen.append(each)
	if not popup.is_item_checked(index):
		chosen.append(toggled)
	_text.text = ", ".join(chosen)
	_store(_text.text)
	_tick_chosen()
