@tool
@icon("res://addons/clock/icons/clock.svg")
class_name ClockLabel
extends Label
## Shows the date and time of a [GameClock].

## The clock to show.
@export var clock: GameClock

## What to show. See [method GameMoment.format] for the codes.
@export_multiline var pattern: String = "%{date}, %H:%M":
	set(value):
		pattern = value
		_is_faulty = false

var _is_faulty: bool = false


func _ready() -> void:
	_show_time()


func _process(_delta: float) -> void:
	_show_time()


func _validate_property(property: Dictionary) -> void:
	# The text is made anew in each frame, so a scene must not store it.
	if property["name"] == "text":
		property["usage"] = PROPERTY_USAGE_NONE


func _show_time() -> void:
	if clock == null:
		text = "No clock" if Engine.is_editor_hint() else ""
	elif not _is_faulty:
		# The full stop tells a faulty pattern, which is reported once, from one that gives nothing.
		var shown: String = clock.format("." + pattern)
		_is_faulty = shown.is_empty()
		text = shown.substr(1)
