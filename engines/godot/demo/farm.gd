extends Node2D
## The farm's rules: soil dries overnight, it rains on Wednesdays, and festivals double a harvest.

const SAVE_PATH: String = "user://farm.json"

@export var clock: GameClock

var turnips: int = 0:
	set(value):
		turnips = value
		_harvest.text = "Turnips: %d" % turnips

@onready var _host: TimeHost = GameTime
@onready var _field: Node2D = %Field
@onready var _bunting: Sprite2D = %Bunting
@onready var _harvest: Label = %Harvest
@onready var _news: Label = %News


func _ready() -> void:
	clock.day_started.connect(_on_day_started)
	clock.festival_started.connect(_on_festival_started)
	clock.event_due.connect(_on_event_due)
	clock.state_loaded.connect(_show_bunting)
	for plot: Plot in _field.get_children():
		plot.picked.connect(_on_plot_picked)
	_show_bunting()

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
	_set_field_wet(false)
	_show_bunting()


func _on_festival_started(festival: String) -> void:
	_news.text = "%s has begun! Each plot gives twice as much." % festival


func _on_event_due(event: String, _payload: Variant, _at: int, _id: int, _missed: int) -> void:
	if event == "rain":
		_set_field_wet(true)
		_news.text = "Rain has watered the field."


func _on_plot_picked() -> void:
	turnips += 3 if clock.moment().festivals.is_empty() else 6


func _set_field_wet(is_wet: bool) -> void:
	for plot: Plot in _field.get_children():
		plot.set_wet(is_wet)


func _show_bunting() -> void:
	_bunting.visible = not clock.moment().festivals.is_empty()
