class_name Plot
extends TextureButton
## A bed of turnips, which grow only while the soil is wet.

signal picked

const WET: Color = Color(0.62, 0.56, 0.56)

@export var growth: AgeingComponent


func _enter_tree() -> void:
	# With an id, the age and the rate are saved with the clock. The plot has no other state.
	growth.save_id = name


func _ready() -> void:
	growth.state_loaded.connect(_show_soil)
	_show_soil()


func _pressed() -> void:
	if growth.get_stage() == "ripe":
		growth.set_stage("seed")
		picked.emit()
	else:
		set_wet(true)


func set_wet(is_wet: bool) -> void:
	growth.rate = 1.0 if is_wet else 0.0
	_show_soil()


func _show_soil() -> void:
	self_modulate = WET if growth.rate > 0.0 else Color.WHITE
