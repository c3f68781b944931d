extends "res://suite.gd"
## The demo, played through its buttons.


func press(farm: Node, button: String):
	farm.find_child(button).pressed.emit()


func click(plot: Control):
	for is_pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		event.position = plot.get_global_rect().get_center()
		get_viewport().push_input(event, true)


func test_a_week_on_the_farm():
	var farm: Node = load("res://farm.tscn").instantiate()
	add_child(farm)
	await frames(2)
	var tended: Control = farm.find_child("Plot1")
	var neglected: Control = farm.find_child("Plot12")
	for _day in 3:
		click(tended)
		press(farm, "Sleep")
	# The other had only Wednesday's rain.
	same([tended.growth.get_stage(), neglected.growth.get_age()], ["ripe", DAY])
	press(farm, "Save")
	click(tended)
	same([farm.turnips, tended.growth.get_stage()], [3, "seed"])

	press(farm, "Load")
	same([farm.turnips, tended.find_child("Plants").instance.name], [0, &"Ripe"])
	press(farm, "Sleep")
	same(farm.find_child("Bunting").visible, false)
	press(farm, "Sleep")
	click(tended)
	await frames(2)
	same([farm.turnips, farm.find_child("Bunting").visible], [6, true])
	same(farm.find_child("Date").text, "Saturday, the 6th of Blossom")
