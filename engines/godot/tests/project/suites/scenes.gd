extends "res://suite.gd"
## The day and night service, and the ready scenes.

var clock := valley_clock()


func ready_scene(file: String) -> Node:
	return load("res://addons/clock/scenes/%s.tscn" % file).instantiate()


func parts(node: Node, type: String) -> Array:
	return node.find_children("*", type, true, false)


func test_the_service_blends_onto_each_kind_of_target():
	var service := DayNightCycleService.new()
	service.clock = clock
	service.colors = {night = Color.BLACK}
	service.energies = {"Night": 0, "Day": 3.0}
	service.set("color_at/Day", Color.RED)
	add_child(service)
	clock.skip_to(7 * HOUR)
	same([service.time_of_day, service.transition_progress], ["Day", 0.5])
	var targets := {
		CanvasModulate.new(): ["color"],
		Sprite2D.new(): ["modulate"],
		PointLight2D.new(): ["color", "energy"],
		OmniLight3D.new(): ["light_color", "light_energy"],
	}
	for target in targets:
		service.target = target
		await frames(2)
		same(
			targets[target].map(target.get),
			[Color(0.5, 0, 0), 1.5].slice(0, targets[target].size())
		)
		target.free()
		same(service.target, null)
		await frames(2)


func test_the_sun_shines_west_at_sunrise_and_down_to_the_north_at_noon():
	var service := DayNightCycleService.new()
	service.clock = clock
	service.sun = DirectionalLight3D.new()
	service.add_child(service.sun)
	add_child(service)
	for case in [[6, Vector3.LEFT], [12, Vector3(0, -1, -1).normalized()], [18, Vector3.RIGHT]]:
		clock.skip_to(case[0] * HOUR)
		await frames(2)
		same((-service.sun.basis.z).distance_to(case[1]) < 1e-5, true)


func test_the_label_follows_its_clock_and_reports_a_faulty_pattern_once():
	var label: ClockLabel = ready_scene("clock_label")
	label.clock = clock
	add_child(label)
	clock.jump_to(DAY + 90 * MINUTE)
	await frames(2)
	same(label.text, "Twoday, 2 Sowing, 01:30")
	label.pattern = "%Q"
	await frames(3)
	reported("%Q")


func test_the_month_view_marks_today_and_turns_pages():
	var view: MonthView = ready_scene("month_view")
	view.clock = clock
	add_child(view)
	var days := func(): return parts(parts(view, "GridContainer")[0], "Button")
	same(days.call().map(func(day): return day.flat), [false, true, true, true])
	view.turn_page(1)
	same(parts(view, "Label")[0].text, "Mid-Reaping 1")
	same(days.call().map(func(day): return day.tooltip_text), ["Fête\nMarket", "Fête", "", "", ""])
	var pressed := []
	view.day_pressed.connect(func(day): pressed.append(day.timestamp))
	days.call()[1].pressed.emit()
	same(pressed, [5 * DAY])
	clock.skip_to(DAY)
	await frames(2)
	same(days.call().map(func(day): return day.flat), [true, false, true, true])


func test_the_speed_control_sets_and_follows_the_clock():
	var control: SpeedControl = ready_scene("speed_control")
	clock.speed_multiplier = 3.0
	control.clock = clock
	add_child(control)
	same([clock.speed_multiplier, parts(control, "Label")[0].text], [3.0, "3×"])
	parts(control, "HSlider")[0].value = 4
	parts(control, "Button")[0].button_pressed = true
	same([clock.speed_multiplier, clock.is_paused()], [10.0, true])
	clock.resume(SpeedControl.PAUSE_NAME)
	await frames(2)
	same(parts(control, "Button")[0].button_pressed, false)


func test_the_swapper_shows_each_stages_scene_also_after_a_load():
	var plot := Node2D.new()
	var swapper: StageSwapper = ready_scene("stage_swapper")
	swapper.ageing = new_crop(clock, "plot")
	for node in [Sprite2D.new(), Marker2D.new()]:
		swapper.scenes.append(PackedScene.new())
		swapper.scenes.back().pack(node)
		node.free()
	plot.add_child(swapper)
	plot.add_child(swapper.ageing)
	add_child(plot)
	var save := clock.save_state()
	same([swapper.instance.get_class(), swapper.instance.get_parent()], ["Sprite2D", plot])
	clock.skip_to(DAY)
	same(swapper.instance.get_class(), "Marker2D")
	clock.skip_to(9 * DAY)
	same(swapper.instance, null)
	clock.load_state(save)
	await frames(2)
	same([swapper.instance.get_class(), plot.get_child_count()], ["Sprite2D", 3])


func test_the_speed_control_fast_forwards_the_clocks_host():
	var host := manual_host([clock])
	var control: SpeedControl = ready_scene("speed_control")
	control.clock = clock
	add_child(control)
	parts(control, "HSlider")[0].value = 4
	same([host.fast_forward, clock.speed_multiplier], [10.0, 1.0])
	host.restart()
	await frames(2)
	same(parts(control, "Label")[0].text, "1×")
