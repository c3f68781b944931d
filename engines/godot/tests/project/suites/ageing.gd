extends "res://suite.gd"
## Ageing components, and their ids.

var clock := GameClock.new()
var seen := []


func plant(save_id := "") -> AgeingComponent:
	var crop := new_crop(clock, save_id)
	crop.stage_changed.connect(func(stage): seen.append([stage, clock.now()]))
	add_child(crop)
	return crop


func test_stages_change_at_their_own_times_and_obey_the_rate():
	var crop := plant()
	clock.skip_to(DAY)
	crop.rate = 0.0
	clock.skip_to(3 * DAY)
	same([crop.get_stage(), crop.get_next_change()], ["sprout", GameClock.NO_TIME])
	crop.rate = 1.5
	clock.skip_to(4 * DAY)
	same([crop.get_stage_progress(), crop.get_next_change()], [0.5, 5 * DAY])
	clock.skip_to(9 * DAY)
	same([crop.get_age(), crop.get_stage_index()], [10 * DAY, 2])
	crop.set_stage("Sprout")
	manual_host([clock]).drive_microseconds(365 * DAY)
	same(seen, [["sprout", DAY], ["ripe", 5 * DAY], ["sprout", 9 * DAY], ["ripe", 11 * DAY]])


func test_a_loop_of_one_stage_comes_round():
	plant().stages = [{name = "seed", lasts = "2d", then = "seed"}]
	clock.skip_to(5 * DAY)
	same(seen, [["seed", 2 * DAY], ["seed", 4 * DAY]])


func test_a_jump_does_not_age_it_and_another_clock_takes_it_as_it_is():
	var crop := plant()
	clock.skip_to(HOUR)
	clock.jump_to(-50 * DAY)
	same(crop.get_age(), HOUR)
	var other := GameClock.new()
	crop.clock = other
	clock.skip_to(0)
	other.skip_to(HOUR)
	same([crop.get_age(), seen], [2 * HOUR, []])


func test_it_ages_outside_the_tree_and_hears_when_it_is_back():
	var crop := plant()
	remove_child(crop)
	clock.skip_to(9 * DAY)
	add_child(crop)
	clock.advance_microseconds(0)
	same(seen, [["ripe", 9 * DAY]])


func test_a_handler_may_free_it():
	var crops := [plant(), plant()]
	crops[0].stage_changed.connect(func(_stage): crops[1].free())
	crops[0].stage_changed.connect(func(_stage): crops[0].queue_free())
	clock.skip_to(DAY)
	await frames(2)
	clock.skip_to(9 * DAY)
	same(seen, [["sprout", DAY]])


func test_loaded_state_waits_for_its_component():
	plant("north").rate = 0.5
	clock.skip_to(DAY)
	var save := clock.save_state()
	clock = GameClock.new()
	clock.load_state(save)
	same(clock.save_state(), save)
	clock.skip_to(2 * DAY - 2)
	var crop := plant("north")
	same([crop.get_age(), crop.rate], [DAY - 1, 0.5])
	clock.skip_to(3 * DAY)
	same(seen, [["sprout", 2 * DAY]])


func test_a_load_replaces_saved_ages_and_keeps_the_others():
	var saved := plant("saved")
	clock.skip_to(HOUR)
	var save := clock.save_state()
	var newer := plant("newer")
	var spawned := plant()
	clock.skip_to(2 * DAY)
	seen = []
	saved.state_loaded.connect(func(): seen.append("loaded"))
	clock.load_state(save)
	clock.advance_microseconds(0)
	same([saved.get_age(), newer.get_age(), spawned.get_age()], [HOUR, 0, 2 * DAY - HOUR])
	same(seen, ["loaded"])


func test_an_id_outlasts_its_node_unless_it_is_cleared():
	var first := plant("plot")
	clock.skip_to(HOUR)
	first.queue_free()
	var second := plant("plot")
	same(second.get_age(), HOUR)
	await frames(2)
	second.free()
	clock.skip_to(2 * HOUR)
	var third := plant("plot")
	same(third.get_age(), 2 * HOUR)
	third.save_id = ""
	third.free()
	same(plant("plot").get_age(), 0)


func test_a_repeated_id_is_an_error():
	var first := plant("plot")
	clock.skip_to(HOUR)
	var second := plant("plot")
	reported('already has the save_id "plot"')
	second.free()
	var third := plant("other")
	third.save_id = "plot"
	reported('already has the save_id "plot"')
	clock.load_state(clock.save_state())
	same([first.get_age(), third.save_id], [HOUR, "other"])


func test_a_spawned_node_saves_itself():
	var crop := plant()
	crop.rate = 2.0
	clock.skip_to(HOUR)
	var save := crop.save_state()
	clock.skip_to(3 * HOUR)
	var later := plant()
	same([later.load_state(save), later.get_age(), later.rate], [OK, 6 * HOUR, 2.0])
	clock = GameClock.new()
	var earlier := plant()
	earlier.load_state(save)
	same(earlier.get_age(), 2 * HOUR)


func test_the_inspectors_fields_edit_a_copy_of_the_stages():
	var crop := plant()
	var shared: Array = crop.stages
	crop.set("stage_0/lasts", "2h")
	same([crop.get("stage_count"), crop.get("stage_2/lasts"), shared[0].lasts], [3, "", "1d"])
	same(crop.get_next_change(), 2 * HOUR)


func test_bad_values_change_nothing():
	var crop := plant()
	crop.stages = [{name = "seed", lasts = "soon"}, {name = "ripe"}]
	reported("soon")
	crop.rate = -1.0
	reported("rate")
	same(crop.set_stage("rotten"), ERR_INVALID_PARAMETER)
	reported("rotten")
	same(crop.set_age(-1), ERR_INVALID_PARAMETER)
	reported("must not be negative")
	same(crop.load_state(clock.save_state()), ERR_INVALID_DATA)
	reported("the save of a GameClock")
	same(crop.get_next_change(), DAY)
	crop.clock = null
	same([crop.set_age(0), crop.get_stage()], [ERR_UNCONFIGURED, "seed"])
	reported("no clock")
