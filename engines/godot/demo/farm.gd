class_name Farm
extends Node2D
## The farm's rules: soil dries overnight, it rains on Wednesdays, and festivals double a harvest.

const SAVE_PATH: String = "user://farm.json"

## The title screen sets this for "Continue".
static var starts_from_save: bool = false

@export var clock: GameClock

var turnips: int = 0:
	set(value):
		turnips = value
		_harvest.text = tr("Turnips: %d") % turnips

@onready var _host: TimeHost = GameTime
@onready var _field: Field = %Field
@onready var _bunting: Sprite2D = %Bunting
@onready var _harvest: Label = %Harvest
@onready var _news: Label = %News


func _ready() -> void:
	clock.day_started.connect(_on_day_started)
	clock.festival_started.connect(_on_festival_started)
	clock.event_due.connect(_on_event_due)
	clock.state_loaded.connect(_show_bunting)
	_field.picked.connect(_on_field_picked)
	new_game()
	if starts_from_save:
		load_game()


## The host outlives this scene, so it still holds the last game.
func new_game() -> void:
	_host.restart()
	turnips = 0
	# A save holds the clock's events, so they are scheduled only for a new game.
	clock.schedule_every({"weekly": {"weekday": "Wednesday", "time": "6:00"}}, "rain")


## Every signal of the night still comes, each at its own time.
func sleep() -> void:
	_news.text = "You sleep until morning."
	await _host.sleep_until(clock, clock.moment().next_time("6:00"))


func save_game() -> void:
	var file: FileAccess = FileAccess.open(SAVE_PATH, FileAccess.WRITE)
	if file == null:
		_news.text = "The game could not be saved."
		return
	file.store_string(JSON.stringify({"time": _host.save_state(), "turnips": turnips}))
	_news.text = "Saved."


func load_game() -> void:
	if not FileAccess.file_exists(SAVE_PATH):
		_news.text = "There is no saved game yet."
		return
	var parsed: Variant = JSON.parse_string(FileAccess.get_file_as_string(SAVE_PATH))
	var save: Dictionary = parsed if parsed is Dictionary else {}
	if _host.load_state(str(save.get("time"))) != OK:
		_news.text = "The saved game is damaged."
		return
	turnips = save.get("turnips", 0)
	_news.text = "Loaded."


func _on_day_started(_moment: GameMoment) -> void:
	_field.set_wet(false)
	_show_bunting()


func _on_festival_started(festival: String) -> void:
	var title: String = GameCalendar.translate(festival, "festival")
	_news.text = tr("%s has begun! Each plot gives twice as much.") % title


func _on_event_due(event: String, _payload: Variant, _at: int, _id: int, _missed: int) -> void:
	if event == "rain":
		_field.set_wet(true)
		_news.text = "Rain has watered the field."


func _on_field_picked() -> void:
	turnips += 3 if clock.moment().festivals.is_empty() else 6


func _show_bunting() -> void:
	_bunting.visible = not clock.moment().festivals.is_empty()
