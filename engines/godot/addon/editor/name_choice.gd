@tool
extends EditorProperty
## Chooses a month or a weekday. Godot's own control would keep old names, and split one at a comma.

const UNSET: String = "—"

var _button: OptionButton = OptionButton.new()
var _choices: Callable
var _is_optional: bool


func _init(choices: Callable, is_optional: bool) -> void:
	_choices = choices
	_is_optional = is_optional
	_button.flat = true
	_button.clip_text = true
	_button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_button.fit_to_longest_item = false
	_button.allow_reselect = true
	_button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_button.theme_type_variation = &"EditorInspectorButton"
	_button.get_popup().about_to_popup.connect(_list_choices)
	_button.item_selected.connect(_choose)
	add_child(_button)
	add_focusable(_button)


func _update_property() -> void:
	var value: String = _value()
	_button.text = UNSET if value.is_empty() else value
	_button.tooltip_text = value


func _set_read_only(is_locked: bool) -> void:
	_button.disabled = is_locked


func _value() -> String:
	var value: Variant = get_edited_object().get(get_edited_property())
	return "" if value == null else value


func _list_choices() -> void:
	var names: PackedStringArray = _choices.call()
	if _is_optional:
		names.insert(0, "")
	_button.clear()
	for each: String in names:
		_button.add_item(UNSET if each.is_empty() else each)
		_button.set_item_metadata(_button.item_count - 1, each)
	_button.select(names.find(_value()))
	_update_property()


func _choose(index: int) -> void:
	emit_changed(get_edited_property(), _button.get_item_metadata(index))
