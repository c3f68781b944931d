extends Button
## Goes back to the title screen.


func _ready() -> void:
	pressed.connect(get_tree().change_scene_to_file.bind("res://title.tscn"))
