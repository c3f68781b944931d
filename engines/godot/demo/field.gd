class_name Field
extends Control
## Beds of turnips, which grow only while the soil is wet.
##
## No bed has a node. The clock holds each one's age and rate under an id, and saves them.

signal picked

const BEDS: int = 12
const COLUMNS: int = 4
const BED_SIZE: Vector2 = Vector2(100, 55)
const WET: Color = Color(0.62, 0.56, 0.56)

@export var clock: GameClock
@export var soil: Texture2D
## A picture for each of the stages that the clock's `named_stages` has for a turnip.
@export var plants: Array[Texture2D]


func _ready() -> void:
	clock.stage_changed.connect(queue_redraw.unbind(2))
	clock.state_loaded.connect(_sow)


func _draw() -> void:
	for bed: int in BEDS:
		var corner: Vector2 = bed_rect(bed).position
		draw_texture(soil, corner, WET if crop(bed).rate > 0.0 else Color.WHITE)
		draw_texture(plants[crop(bed).get_stage_index()], corner + Vector2(0, -30))


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if click != null and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		for bed: int in BEDS:
			if bed_rect(bed).has_point(click.position):
				_tend(crop(bed))


func crop(bed: int) -> Growth:
	return clock.get_growth(_id(bed))


func bed_rect(bed: int) -> Rect2:
	return Rect2(Vector2(bed % COLUMNS, floori(float(bed) / COLUMNS)) * BED_SIZE, BED_SIZE)


func set_wet(is_wet: bool) -> void:
	for bed: int in BEDS:
		crop(bed).rate = 1.0 if is_wet else 0.0
	queue_redraw()


## A new game has no crops yet, and a loaded one has them all.
func _sow() -> void:
	for bed: int in BEDS:
		if crop(bed) == null:
			clock.grow(_id(bed), "turnip").rate = 0.0
		else:
			crop(bed).set_stages("turnip")  # An old save may hold only its age.
	queue_redraw()


func _tend(turnips: Growth) -> void:
	if turnips.get_stage() == "ripe":
		turnips.set_stage("seed")
		picked.emit()
	else:
		turnips.rate = 1.0
	queue_redraw()


func _id(bed: int) -> String:
	return "Plot%d" % (bed + 1)
