extends "res://suite.gd"
## Growth with no node, and what a component leaves on its clock.

const BUSH := [{name = "bare", lasts = "1d"}, {name = "ripe", lasts = "1d", then = "bare"}]

var clock := GameClock.new()
var seen := []


func _init():
	clock.stage_changed.connect(func(id, stage): seen.append([id, stage, clock.now()]))


func plant(save_id: String) -> AgeingComponent:
	var crop := new_crop(clock, save_id)
	add_child(crop)
	return crop


func test_a_growth_needs_no_node_and_is_saved():
	var bush := clock.grow("plot 3,4", BUSH)
	clock.grow("dry", BUSH).rate = 0.0
	clock.skip_to(DAY)
	clock.load_state(clock.save_state())
	clock.skip_to(2 * DAY + 6 * HOUR)
	same([bush.get_stage(), bush.get_loops(), bush.get_stage_progress()], ["bare", 1, 0.25])
	same(seen, [["plot 3,4", "ripe", DAY], ["plot 3,4", "bare", 2 * DAY]])
	same([bush.set_stage("ripe"), seen.size(), bush.get_stage_index()], [OK, 3, 1])
	same(Array(clock.growth_ids()), ["dry", "plot 3,4"])
	same(clock.grow("plot 3,4", BUSH).get_age(), 0)
	same([clock.forget_growth("plot 3,4"), clock.forget_growth("plot 3,4")], [true, false])
	same([clock.get_growth("plot 3,4") == null, bush.get_age()], [true, 0])
	reported("no longer has")


func test_bad_growths_change_nothing():
	clock.grow("plot", BUSH).set_age(HOUR)
	same(clock.grow("plot", [{name = "seed", lasts = "soon"}]), null)
	reported("soon")
	same(clock.grow("", BUSH), null)
	reported("empty")
	same([clock.cancel(1), clock.next_due(1)], [false, GameClock.NO_TIME])
	same(clock.get_growth("plot").get_age(), HOUR)


func test_other_stages_never_take_it_back():
	var bush := clock.grow("plot", BUSH)
	clock.skip_to(DAY + HOUR)
	bush.set_stages([{name = "bare", lasts = "9d"}, {name = "ripe"}])
	same([bush.get_stage(), bush.get_age()], ["ripe", DAY + HOUR])


func test_named_stages_are_followed_while_the_game_runs():
	clock.named_stages = {bush = BUSH.duplicate(true)}
	var bush := clock.grow("plot", "bush")
	var other := clock.grow("other", BUSH)
	same(other.set_stages(&"bush"), OK)
	clock.named_stages.bush[0].lasts = "5h"
	same([bush.get_next_change(), other.get_next_change()], [5 * HOUR, 5 * HOUR])
	other.set_stages(BUSH)
	clock.named_stages.bush[0].lasts = "soon"
	same(bush.get_next_change(), 5 * HOUR)
	reported("named_stages: bush")
	clock.named_stages.bush[0].lasts = "6h"
	same([bush.get_next_change(), other.get_next_change()], [6 * HOUR, DAY])
	for bad in [["tree", 'no "tree" among ["bush"]'], [3, "a name or an Array"]]:
		same(clock.grow("plot", bad[0]), null)
		reported(bad[1])


func test_a_components_growth_is_reached_while_its_scene_is_unloaded():
	plant("plot").free()
	clock.skip_to(DAY)
	clock.get_growth("plot").rate = 0.0
	clock.skip_to(9 * DAY)
	var crop := plant("plot")
	same([crop.get_stage(), crop.rate, seen], ["sprout", 0.0, [["plot", "sprout", DAY]]])


func test_a_plant_of_an_abandoned_game_leaves_nothing():
	var host := manual_host([clock])
	var save := host.save_state()
	var crop := plant("plot")
	crop.rate = 3.0
	host.load_state(save)
	crop.free()
	host.drive_microseconds(5 * DAY)
	crop = plant("plot")
	same([crop.get_age(), crop.rate], [0, 1.0])
	# One that the new game goes on to grow is that game's own.
	host.restart()
	host.drive_microseconds(DAY)
	crop.free()
	same(plant("plot").get_age(), DAY)


func test_an_id_that_is_cleared_outside_the_tree_leaves_nothing():
	var crop := plant("plot")
	clock.skip_to(9 * DAY)
	remove_child(crop)
	crop.save_id = ""
	crop.free()
	same(plant("plot").get_stage(), "seed")


func test_an_edit_inside_the_stages_applies():
	var crop := plant("plot")
	crop.stages[0]["lasts"] = "10d"
	clock.skip_to(11 * DAY)
	same([seen, crop.stages[0].lasts], [[["plot", "sprout", 10 * DAY]], "10d"])
	crop.stages[0]["lasts"] = "soon"
	same(crop.get_stage(), "sprout")
	reported("soon")
	same(crop.stages[0].lasts, "10d")


func test_a_duplicate_of_a_plant_has_its_age_and_one_scene():
	var plot := Node2D.new()
	var swapper := StageSwapper.new()
	swapper.ageing = new_crop(clock)
	for node in [Sprite2D.new(), Marker2D.new()]:
		swapper.scenes.append(PackedScene.new())
		swapper.scenes.back().pack(node)
		node.free()
	plot.add_child(swapper.ageing, true)
	plot.add_child(swapper, true)
	add_child(plot)
	clock.skip_to(DAY)
	var copy := plot.duplicate()
	add_child(copy)
	var classes := copy.get_children().map(func(child): return child.get_class())
	same([classes, copy.get_child(0).get_age()], [["AgeingComponent", "Node", "Marker2D"], DAY])
