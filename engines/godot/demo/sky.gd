extends Sprite2D
## Moves the sun and the moon, and brings out the stars and the lamps.

const HORIZON: Vector2 = Vector2(480, 250)
const ARC: Vector2 = Vector2(200, 260)

@export var clock: GameClock

@onready var _light: DayNightCycleService = %DayAndNight
@onready var _sun: Sprite2D = %Sun
@onready var _moon: Sprite2D = %Moon
@onready var _stars: Sprite2D = %Stars
@onready var _windows: Sprite2D = %LitWindows


func _process(_delta: float) -> void:
	var now: GameMoment = clock.moment()
	var to_sun: Vector2 = -Vector2(sin(now.sun_azimuth), sin(now.sun_elevation)) * ARC
	_sun.position = HORIZON + to_sun
	_moon.position = HORIZON - to_sun

	var darkness: float = 1.0 - smoothstep(0.0, 0.6, _light.energy)
	_stars.modulate.a = darkness
	_windows.modulate.a = darkness
