@tool
@icon("res://addons/clock/icons/clock.svg")
class_name SpeedControl
extends HBoxContainer
## A pause button and a slider, with which the player sets the speed of the game.
##
## The slider sets [member TimeHost.fast_forward], so it speeds up every clock of the host, and not
## a sleep or time away. For a clock in no host, it sets [member GameClock.speed_multiplier].
##
## It follows them, so it stays right after a load, or when a script changes the speed.

## The name under which the button pauses the clock.
const PAUSE_NAME: String = "speed_control"
## How often it looks for a changed entry, in a game that has translations.
const _FRAMES_BETWEEN_LOOKS: int = 30

## The clock that it pauses, and whose host it speeds up.
@export var clock: GameClock

## The speeds at which the slider stops, from the slowest.
@export var speeds: PackedFloat64Array = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0]

var _shown_speed: float = NAN
var _locales: PackedStringArray = []
var _pause: Button = Button.new()
var _slider: HSlider = HSlider.new()
var _readout: Label = Label.new()


func _init() -> void:
	_pause.toggle_mode = true
	_pause.toggled.connect(_on_pause_toggled)
	_slider.custom_minimum_size.x = 80
	_slider.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_slider.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_slider.value_changed.connect(_on_slider_moved)
	_readout.custom_minimum_size.x = 40
	_readout.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	for part: Control in [_pause, _slider, _readout]:
		part.set_message_translation(false)
		add_child(part, false, Node.INTERNAL_MODE_FRONT)


func _ready() -> void:
	_show_words()
	_follow_clock()


func _process(_delta: float) -> void:
	_follow_clock()
	# Godot tells nobody when a translation is added, edited or removed.
	var is_time_to_look: bool = Engine.get_process_frames() % _FRAMES_BETWEEN_LOOKS == 0
	if TranslationServer.get_loaded_locales() != _locales or (_locales and is_time_to_look):
		_show_words()


func _notification(what: int) -> void:
	# It comes also while the tree is paused.
	if what == NOTIFICATION_TRANSLATION_CHANGED and is_node_ready():
		_show_words()


func _follow_clock() -> void:
	if clock == null:
		return
	var host: TimeHost = clock.get_host() as TimeHost
	var speed: float = clock.speed_multiplier if host == null else host.fast_forward
	_pause.set_pressed_no_signal(clock.is_paused(PAUSE_NAME))
	if speed != _shown_speed:
		_shown_speed = speed
		_show_words()
	# A new range may move the slider, which is not the player's doing.
	_slider.set_block_signals(true)
	_slider.max_value = maxi(speeds.size() - 1, 0)
	_slider.value = speeds.bsearch(speed)
	_slider.set_block_signals(false)


func _show_words() -> void:
	_locales = TranslationServer.get_loaded_locales()
	_pause.text = _word("Pause")
	if not is_nan(_shown_speed):
		_readout.text = _word("%s×").replace("%s", String.num(_shown_speed, 2).trim_suffix(".0"))


func _word(english: String) -> String:
	if has_method(&"can_auto_translate") and not call(&"can_auto_translate"):
		return english
	return GameCalendar.translate(english, "speed control")


func _on_pause_toggled(is_pressed: bool) -> void:
	if clock == null:
		return
	if is_pressed:
		clock.pause(PAUSE_NAME)
	else:
		clock.resume(PAUSE_NAME)


func _on_slider_moved(stop: float) -> void:
	if clock == null or int(stop) >= speeds.size():
		return
	var host: TimeHost = clock.get_host() as TimeHost
	if host == null:
		clock.speed_multiplier = speeds[int(stop)]
	else:
		host.fast_forward = speeds[int(stop)]
