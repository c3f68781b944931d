@tool
@icon("res://addons/clock/icons/clock.svg")
class_name ClockLabel
extends Label
## Shows the date and time of a [GameClock], in the player's language.

## The clock to show.
@export var clock: GameClock

## What to show. See [method GameMoment.format] for the codes. A translation may replace it.
@export_multiline var pattern: String = "%{date}, %H:%M":
	set(value):
		pattern = value
		_is_checked = false

var _is_checked: bool = false
var _is_faulty: bool = false


func _init() -> void:
	# The text is translated word by word, and must not be translated again as a whole.
	set_message_translation(false)


func _ready() -> void:
	_show_time()


func _process(_delta: float) -> void:
	_show_time()


func _notification(what: int) -> void:
	# It comes also while the tree is paused.
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_show_time()


func _validate_property(property: Dictionary) -> void:
	# The text is made anew in each frame, so a scene must not store it.
	if property["name"] == "text":
		property["usage"] = PROPERTY_USAGE_NONE


func _show_time() -> void:
	if clock == null:
		text = "No clock" if Engine.is_editor_hint() else ""
		return
	if not _is_checked:
		# The full stop tells a faulty pattern, which is reported once, from one that gives nothing.
		_is_faulty = clock.format("." + pattern, false).is_empty()
		_is_checked = true
	text = "" if _is_faulty else clock.format(pattern, _is_translated())


func _is_translated() -> bool:
	return not has_method(&"can_auto_translate") or call(&"can_auto_translate")
