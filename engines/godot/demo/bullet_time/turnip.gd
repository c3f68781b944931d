extends Node2D
## A thrown turnip. It moves by its scope's delta, and that is all that bullet time asks of it.

const GRAVITY: Vector2 = Vector2(0.0, 620.0)

var velocity: Vector2
var is_whole: bool = true

@onready var _scope: TimeScope = TimeScope.of(self)
@onready var _sprite: Sprite2D = $Sprite
@onready var _bits: CPUParticles2D = $Bits
@onready var _trail: CPUParticles2D = $Trail


func _process(_delta: float) -> void:
	if is_whole:
		velocity += GRAVITY * _scope.delta
		position += velocity * _scope.delta
		_sprite.rotation += velocity.x / 60.0 * _scope.delta
	if position.y > 700.0:
		queue_free()


func burst() -> void:
	is_whole = false
	_trail.emitting = false
	_bits.emitting = true
	var pop: Tween = _scope.create_tween().set_parallel()
	pop.tween_property(_sprite, "scale", Vector2(1.6, 1.6), 0.12)
	pop.tween_property(_sprite, "modulate:a", 0.0, 0.12)
	await _scope.wait(_bits.lifetime)
	queue_free()
