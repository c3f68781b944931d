extends "res://suite.gd"
## Saves of hosts and clocks.


## A game with two clocks, whose handlers change a speed, and a log of all that it hears.
class Game:
	var world := GameClock.new()
	var dream := GameClock.new()
	var host := TimeHost.new()
	var crop: AgeingComponent
	var heard := []
	var save_after := -1
	var save := ""

	func _init(suite):
		world.clock_id = "world"
		world.calendar = load("res://fixtures/valley.calendar")
		dream.clock_id = "dream"
		host.clocks = [world, dream]
		host.drive_mode = TimeHost.DriveMode.MANUAL
		crop = suite.new_crop(world, "crop")
		host.add_child(crop)
		suite.add_child(host)
		world.event_due.connect(_on_event)
		dream.event_due.connect(_on_event)
		world.day_started.connect(_on_day_started)
		world.festival_started.connect(hear)
		crop.stage_changed.connect(hear)

	func begin():
		host.time_scale.delta_multiplier = 600.0 / 7
		world.day_shares = {"6:00": 5, "21:00": 2}
		world.jump_to(1 << 54)
		dream.speed_multiplier = 0.7
		crop.rate = 1.0 / 3
		crop.set_age(0)
		world.schedule_every({daily = "0:00"}, "gear", [Vector3(0.1, 2, 3), (1 << 62) + 1])
		dream.schedule_every({hourly = 7}, "dream", {&"key": Color.RED})
		heard = []

	func play(steps: int):
		for step in steps:
			host.drive_engine_delta(100.0 / 3 + step)

	func hear(what):
		heard.append([what, world.now(), dream.now()])
		if heard.size() == save_after:
			save = host.save_state()

	func _on_day_started(moment):
		hear(moment.timestamp)

	func _on_event(event, payload, at, id, _missed):
		if event == "gear":
			world.speed_multiplier = 1.3 if world.speed_multiplier == 1.0 else 1.0
		hear([event, payload, at, id])


func through_json(text: String) -> String:
	return JSON.stringify(JSON.parse_string(text), "\t")


func test_a_game_goes_on_bit_for_bit_through_godots_json():
	var game := Game.new(self)
	game.begin()
	game.play(50)
	game.dream.pause("spell")
	var loaded := Game.new(self)
	same(loaded.host.load_state(through_json(game.host.save_state())), OK)
	same(loaded.host.save_state(), game.host.save_state())
	same([loaded.dream.is_paused("spell"), loaded.dream.speed_multiplier], [true, 0.7])
	same(loaded.host.time_scale.delta_multiplier, game.host.time_scale.delta_multiplier)
	game.heard = []
	for each in [game, loaded]:
		each.dream.resume("spell")
		each.play(150)
	same(game.heard.size() > 200, true)
	same(loaded.heard, game.heard)
	same(loaded.host.save_state(), game.host.save_state())


func test_a_save_in_any_handler_loses_nothing_and_repeats_nothing():
	for is_skip in [false, true]:
		for save_after in range(1, 22 if is_skip else 60):
			var game := Game.new(self)
			game.begin()
			game.save_after = save_after
			if is_skip:
				game.world.advance_microseconds(12 * DAY)
			else:
				game.host.drive_engine_delta(5000.0)
			var loaded := Game.new(self)
			loaded.host.load_state(through_json(game.save))
			loaded.host.drive_microseconds(0)
			same(loaded.heard, game.heard.slice(save_after))
			same(loaded.host.save_state(), game.host.save_state())


func test_a_handler_may_load():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var save := host.save_state()
	clock.schedule_at(HOUR, "death", null)
	on_event(clock, "death", host.load_state.bind(save))
	host.drive_microseconds(DAY)
	same(clock.now(), 0)


func test_loading_emits_only_state_loaded():
	var clock := valley_clock()
	clock.skip_to(20 * DAY)
	var loaded := valley_clock()
	var seen := []
	loaded.day_started.connect(seen.append)
	loaded.state_loaded.connect(seen.append.bind("loaded"))
	loaded.load_state("\ufeff" + clock.save_state() + "\r\n")
	loaded.start = DAY
	loaded.advance_microseconds(0)
	same([seen, loaded.now()], [["loaded"], 20 * DAY])


func test_a_patched_calendar_keeps_the_date():
	var old := new_clock("months = [{ name = 'A', days = 5 }, { name = 'B', days = 5 }]")
	old.skip_to(old.calendar.timestamp(2, "B", 2, 6))
	var id := old.schedule_in(HOUR, "soon", null)
	old.schedule_every({yearly = {month = "A", day = 1, time = "0:00"}}, "fair", null)
	var crop := new_crop(old, "crop")
	add_child(crop)
	crop.set_age(HOUR)
	var patched := new_clock("months = [{ name = 'C', days = 3 }, { name = 'B', days = 4 }]")
	same(patched.load_state(old.save_state()), OK)
	reported('"fair" was dropped')
	same([patched.now(), patched.next_due(id)], [11 * DAY + 6 * HOUR, 11 * DAY + 7 * HOUR])
	var loaded := new_crop(patched, "crop")
	add_child(loaded)
	same(loaded.get_age(), HOUR)


func test_clocks_are_matched_by_id():
	var game := Game.new(self)
	game.begin()
	var loaded := Game.new(self)
	var extra := GameClock.new()
	extra.start = 5
	loaded.host.clocks = [extra, loaded.dream]
	var before := loaded.host.save_state()
	same(loaded.host.load_state(game.host.save_state()), ERR_INVALID_DATA)
	reported('a clock "world"')
	same(loaded.host.save_state(), before)
	loaded.host.clocks.append(loaded.world)
	same(loaded.host.load_state(game.host.save_state()), OK)
	loaded.host.drive_microseconds(10)
	same([extra.now(), loaded.dream.now(), loaded.world.now() > 1 << 54], [15, 7, true])


func test_a_damaged_save_changes_nothing():
	var game := Game.new(self)
	game.begin()
	var save := game.host.save_state()
	var damaged := [
		["", "EOF"],
		[save.left(-9), "EOF"],
		["[".repeat(100_000), "not a save"],
		[save.replace("time_host_v2", "time_host_v3"), "time_host_v3"],
		[save.replace('"payload":"', '"payload":"!'), "payload is damaged"],
		[save.replace('"growth":"1"', '"growth":"2"'), "do not agree"],
		[fixture("time_host_v1").replace('"22020000000","a', '"22020000001","a'), "do not agree"],
		[game.world.save_state(), "the save of a GameClock"],
	]
	game.play(3)
	var before := game.host.save_state()
	for case in damaged:
		same(game.host.load_state(case[0]), ERR_INVALID_DATA)
		reported(case[1])
		same(game.host.save_state(), before)


func test_a_save_never_makes_an_object():
	var clock := GameClock.new()
	clock.schedule_at(0, "event", 1)
	var object := Marshalls.variant_to_base64(RefCounted.new(), true)
	var save := clock.save_state().replace(Marshalls.variant_to_base64(1), object)
	same(clock.load_state(save), ERR_INVALID_DATA)
	same("payload is damaged" in problems.take().back(), true)


func test_the_first_version_of_each_save_still_loads():
	var game := Game.new(self)
	game.begin()
	game.save_after = 9
	game.host.drive_engine_delta(5000.0)
	var loaded := Game.new(self)
	same(loaded.host.load_state(fixture("time_host_v1")), OK)
	loaded.host.drive_microseconds(0)
	# Growths now take their numbers from the events' counter, and the save keeps the old id.
	for entry in game.heard:
		if entry[0] is Array and entry[0][0] == "gear":
			entry[0][3] = 1
	same(loaded.heard, game.heard.slice(9))

	var clock := valley_clock()
	var events := log_events(clock)
	same(clock.load_state(fixture("game_clock_v1")), OK)
	var crop := new_crop(clock)
	add_child(crop)
	same(crop.load_state(fixture("ageing_component_v1")), OK)
	same([clock.now(), crop.get_age(), crop.get_stage()], [DAY, 2 * DAY, "sprout"])
	clock.skip_to(2 * DAY)
	same(events, [["bell", DAY + 5 * HOUR]])
