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
var _is_translated: bool = true


func _ready() -> void:
	_show_time()


func _process(_delta: float) -> void:
	_show_time()


func _notification(what: int) -> void:
	# It comes also while the tree is paused.
	if what == NOTIFICATION_TRANSLATION_CHANGED or what == NOTIFICATION_ENTER_TREE:
		_is_translated = not has_method(&"can_auto_translate") or call(&"can_auto_translate")
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		# The label has just translated its text as a whole, and only another text undoes that.
		text = ""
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
	var time: String = "" if _is_faulty else clock.format(pattern, _is_translated)
	if time != text:
		# Its words are translated already, so the label must not translate it again as a whole.
		var could_translate: bool = can_translate_messages()
		set_message_translation(false)
		text = time
		set_message_translation(could_translate)
