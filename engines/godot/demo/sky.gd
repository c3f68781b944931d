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
	var moon: Dictionary = now.moons[0]
	var azimuth: float = moon["azimuth"]
	var elevation: float = moon["elevation"]
	_sun.position = _place(now.sun_azimuth, now.sun_elevation)
	_moon.position = _place(azimuth, elevation)
	_moon.material.set("shader_parameter/fraction", moon["fraction"])

	var darkness: float = 1.0 - smoothstep(0.0, 0.6, _light.energy)
	_moon.modulate.a = lerpf(0.45, 1.0, darkness)
	_stars.modulate.a = darkness
	_windows.modulate.a = darkness


func _place(azimuth: float, elevation: float) -> Vector2:
	return HORIZON - Vector2(sin(azimuth), sin(elevation)) * ARC
