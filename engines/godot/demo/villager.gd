extends PathFollow2D
## A neighbour, who walks along the lane to wherever her routine wants her.

## How far along the lane each step takes place.
const PLACES: Dictionary = {
	"At home": 0.0,
	"Weeding": 0.29,
	"At the fair": 0.53,
	"Picking apples": 0.86,
	"Fishing": 1.0,
}

@export var clock: GameClock

var _from: float = 0.0
var _to: float = 0.0

@onready var _routine: RoutineComponent = $Routine
@onready var _bubble: Label = $Bubble


func _ready() -> void:
	_routine.step_changed.connect(_set_out)
	clock.state_loaded.connect(_arrive)
	_arrive()


func _process(_delta: float) -> void:
	# She walks by the clock, so she obeys a pause, a fast-forward and a sleep.
	var hours: float = float(clock.now() - _routine.get_step_start()) / clock.calendar.span(0, 1)
	progress_ratio = move_toward(_from, _to, hours * 0.6)
	visible = progress_ratio > 0.0


func _set_out(step: String) -> void:
	_from = _to
	_to = PLACES[step]
	_bubble.text = step


func _arrive() -> void:
	_set_out(_routine.get_step())
	_from = _to
