extends Node2D
## Hold Space or a mouse button for bullet time. Each turnip that the sickle hits is a hit-stop.
##
## The rain, the windmill, the bursts and the timer that throws turnips have no code for either.

const Turnip := preload("turnip.gd")
const TURNIP: PackedScene = preload("turnip.tscn")
const REACH: float = 44.0

var _bullet_time: int

@onready var _world: TimeScope = $World/TimeScope
@onready var _own: TimeScope = $World/Sickle/TimeScope
@onready var _sickle: Node2D = $World/Sickle
@onready var _turnips: Node2D = $World/Turnips
@onready var _backdrop: Node2D = $World/Backdrop
@onready var _times: Label = %Times
@onready var _pace: ProgressBar = %Pace


func _process(delta: float) -> void:
	for turnip: Turnip in _turnips.get_children():
		if turnip.is_whole and turnip.position.distance_to(_sickle.position) < REACH:
			turnip.burst()
			_world.add_effect(0.0, 0.08)
	var tint: Color = Color(0.8, 0.76, 1.0).lerp(Color.WHITE, _world.pace)
	_backdrop.modulate = _backdrop.modulate.lerp(tint, minf(8.0 * delta, 1.0))
	_pace.value = _world.pace
	var line: String = tr("World %.2f s at %.2f×     Sickle %.2f s")
	_times.text = line % [_world.time, _world.pace, _own.time]


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton or (event.is_action("ui_accept") and not event.is_echo()):
		_world.release(_bullet_time)
		if event.is_pressed():
			_bullet_time = _world.add_effect(0.15, INF, 0.2, 0.4)


func _throw() -> void:
	var turnip: Turnip = TURNIP.instantiate()
	var side: float = 1.0 if randf() < 0.5 else -1.0
	turnip.position = Vector2(480.0 - side * randf_range(200.0, 420.0), 590.0)
	turnip.velocity = Vector2(side * randf_range(120.0, 300.0), -randf_range(620.0, 790.0))
	_turnips.add_child(turnip)
