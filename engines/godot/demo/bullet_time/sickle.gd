extends Node2D
## The player. Its scope is top level, so it keeps its speed while the world slows down.

const TRAIL_POINTS: int = 16

var target: Vector2 = Vector2(480.0, 420.0)

@onready var _scope: TimeScope = $TimeScope
@onready var _trail: Line2D = $Trail


func _process(_delta: float) -> void:
	position = position.lerp(target, 1.0 - exp(-14.0 * _scope.delta))
	_trail.add_point(position)
	if _trail.get_point_count() > TRAIL_POINTS:
		_trail.remove_point(0)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		target = get_global_mouse_position()
