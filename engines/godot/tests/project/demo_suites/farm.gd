extends "res://suite.gd"
## The demo, played through its buttons.

var clock: GameClock = load("res://world_clock.tres")
var own_locale := TranslationServer.get_locale()


func _ready():
	TranslationServer.set_locale("en")
	DirAccess.remove_absolute(Farm.SAVE_PATH)


func _exit_tree():
	TranslationServer.set_locale(own_locale)
	Farm.starts_from_save = false
	if get_tree().current_scene:
		get_tree().current_scene.queue_free()


func part(node_name: String) -> Node:
	return get_tree().current_scene.find_child(node_name)


func press(button: String):
	part(button).pressed.emit()
	await frames(3)


func open_title():
	get_tree().change_scene_to_file("res://title.tscn")
	await frames(3)


func new_game() -> Farm:
	await open_title()
	await press("NewGame")
	return get_tree().current_scene


func click(bed: int):
	for is_pressed in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_pressed
		event.position = part("Field").global_position + part("Field").bed_rect(bed).get_center()
		get_viewport().push_input(event, true)


func test_a_week_on_the_farm():
	var farm := await new_game()
	var field: Field = part("Field")
	for _day in 3:
		click(0)
		await farm.sleep()
	# The other had only Wednesday's rain.
	same([field.crop(0).get_stage(), field.crop(11).get_age()], ["ripe", DAY])
	same([field.get_child_count(), clock.growth_ids().size()], [0, 12])
	await press("Save")
	click(0)
	same([farm.turnips, field.crop(0).get_stage()], [3, "seed"])

	await press("Load")
	same([farm.turnips, field.crop(0).get_stage()], [0, "ripe"])
	await press("Sleep")
	same(part("Bunting").visible, false)
	await press("Sleep")
	click(0)
	same([farm.turnips, part("Bunting").visible], [6, true])
	same(part("Date").text, "Saturday, the 6th of Blossom")


func test_the_title_waits_continues_and_starts_afresh():
	await open_title()
	same(part("Continue").disabled, true)
	await press("NewGame")
	click(0)
	await press("Sleep")
	await press("Save")
	await press("Quit")
	var left_at := clock.now()
	await frames(20)
	same([clock.now(), part("Continue").disabled], [left_at, false])

	await press("Continue")
	same([clock.format("%A %H"), part("Field").crop(0).get_stage()], ["Tuesday 06", "sprout"])
	same(clock.find_events().size(), 1)
	await press("Quit")
	await press("NewGame")
	same([clock.format("%A %H"), part("Field").crop(0).get_age()], ["Monday 08", 0])
	same([clock.find_events().size(), clock.moment().minute > 0], [1, true])


func test_the_title_leads_to_bullet_time_and_back():
	await open_title()
	await press("BulletTime")
	same(get_tree().current_scene.scene_file_path, "res://bullet_time/bullet_time.tscn")
	await press("Quit")
	same(get_tree().current_scene.name, &"Title")


func test_the_villager_keeps_her_routine_through_a_sleep_and_a_load():
	await new_game()
	var villager: PathFollow2D = part("Villager")
	var where := func(): return [part("Bubble").text, roundi(villager.progress_ratio * 100)]
	same(where.call(), ["Weeding", 29])
	await press("Save")
	for case in [[1, 17, "Fishing", 100], [1, 22, "At home", 0], [6, 20, "At the fair", 53]]:
		clock.skip_to(clock.calendar.timestamp(1, "Blossom", case[0], case[1]))
		await frames(2)
		same(where.call(), case.slice(2))
		same(villager.visible, case[2] != "At home")
	await press("Load")
	same(where.call(), ["Weeding", 29])


func test_the_farm_in_german():
	await open_title()
	await press("Language")
	same(part("Language").atr(part("Language").text), "English")
	await press("NewGame")
	clock.skip_to(clock.calendar.timestamp(1, "Blossom", 6, 12))
	await frames(2)
	same([part("Date").text, part("Harvest").text], ["Samstag, der 6. Blütenmond", "Rüben: 0"])
	same(part("News").text.begins_with("Rübenfest!"), true)
	for step in part("Villager").PLACES:
		same([step, tr(step) == step], [step, false])


func test_a_save_from_when_each_plot_was_a_node():
	var file := FileAccess.open(Farm.SAVE_PATH, FileAccess.WRITE)
	file.store_string(FileAccess.get_file_as_string("res://demo_suites/farm_with_plot_nodes.json"))
	file.close()
	await open_title()
	await press("Continue")
	var crop: Growth = part("Field").crop(1)
	same(
		[part("Harvest").text, crop.get_stage(), crop.get_age()],
		["Turnips: 9", "sprout", 22 * HOUR]
	)
