extends Node
## Counts the engine's time beside a scene, so that a test knows how far each clock should be.

signal finished

## The engine runs at 50 frames and 25 physics steps a second.
const FRAME_MICROS := 20_000
const STEP_MICROS := 40_000
## This is odd, so that the two counts never agree and a wrong drive mode shows.
const FRAMES := 1001

var frame_micros := 0
var step_micros := 0


func _process(_delta: float) -> void:
	frame_micros += FRAME_MICROS
	if frame_micros == FRAMES * FRAME_MICROS:
		finished.emit()


func _physics_process(_delta: float) -> void:
	step_micros += STEP_MICROS
