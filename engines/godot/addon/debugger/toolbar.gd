@tool
extends HFlowContainer
## The tab's buttons. Each asks for a change of the host or the clock that is selected.

signal host_change_asked(change: String, value: Variant)
signal clock_change_asked(change: String, value: Variant)
signal event_skip_asked

const UNITS: PackedStringArray = ["Minutes", "Hours", "Days"]

var _pause: Button = _button("Pause", "Hold the host's frames. This pause is never saved.")
var _speed: SpinBox = SpinBox.new()
var _skip: Button = _button("Skip", "Let this much time pass, and emit every signal on the way.")
var _count: SpinBox = SpinBox.new()
var _unit: OptionButton = OptionButton.new()
var _to_event: Button = _button(
	"Skip to Event", "Let time pass until the selected event, or else the next one."
)


func _init() -> void:
	var label: Label = Label.new()
	label.text = "Speed:"
	_pause.toggle_mode = true
	_speed.name = "Speed"
	_speed.tooltip_text = "The host's fast_forward. A speed that is set here is never saved."
	_speed.suffix = "×"
	_speed.step = 0.01
	_speed.custom_arrow_step = 1.0
	_speed.allow_greater = true
	_speed.select_all_on_focus = true
	_count.name = "Count"
	_count.tooltip_text = "How far to skip."
	_count.min_value = 1
	_count.max_value = 9999
	_count.select_all_on_focus = true
	_unit.name = "Unit"
	for unit: String in UNITS:
		_unit.add_item(unit)
	_unit.select(1)
	_add_group([_pause, label, _speed])
	_add_group([VSeparator.new(), _skip, _count, _unit])
	_add_group([VSeparator.new(), _to_event])

	_pause.toggled.connect(func(is_on: bool) -> void: host_change_asked.emit("pause", is_on))
	_speed.value_changed.connect(_on_speed_changed)
	_skip.pressed.connect(_on_skip_pressed)
	_to_event.pressed.connect(event_skip_asked.emit)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_pause.icon = get_theme_icon(&"Pause", &"EditorIcons")
		_skip.icon = get_theme_icon(&"Forward", &"EditorIcons")
		_to_event.icon = get_theme_icon(&"NextFrame", &"EditorIcons")


## Shows the row of the selected host, which is empty if there is none.
func show_host(host: Dictionary) -> void:
	var is_held: bool = host.get("is_held", false)
	var speed: float = host.get("fast_forward", 1.0)
	_pause.set_pressed_no_signal(is_held)
	# Setting it again would replace what is being typed.
	if absf(speed - _speed.value) >= _speed.step:
		_speed.set_value_no_signal(speed)


func enable(has_host: bool, has_clock: bool, has_event: bool) -> void:
	_pause.disabled = not has_host
	_speed.editable = has_host
	_skip.disabled = not has_clock
	_count.editable = has_clock
	_unit.disabled = not has_clock
	_to_event.disabled = not has_event


func _on_speed_changed(speed: float) -> void:
	host_change_asked.emit("speed", speed)


func _on_skip_pressed() -> void:
	_count.apply()
	clock_change_asked.emit("skip_" + UNITS[_unit.selected].to_lower(), roundi(_count.value))


## A narrow tab wraps between groups.
func _add_group(controls: Array[Control]) -> void:
	var group: HBoxContainer = HBoxContainer.new()
	for control: Control in controls:
		group.add_child(control)
	add_child(group)


static func _button(text: String, tooltip: String) -> Button:
	var button: Button = Button.new()
	button.name = text
	button.text = text
	button.tooltip_text = tooltip
	button.theme_type_variation = &"FlatButton"
	return button
