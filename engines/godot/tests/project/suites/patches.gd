extends "res://suite.gd"
## Loading a save into a game whose designer has changed something.

const WHEN := "%-d %B %-Y %H:%M"


func test_a_day_that_is_gone_becomes_the_nearest_and_is_reported():
	var save := manual_host([farm_clock("3-Snow-28")]).save_state()
	var clock := farm_clock("", [27, 27, 27, 27])
	same(manual_host([clock]).load_state(save), OK)
	same(clock.format(WHEN), "27 Snow 3 00:00")
	reported("0003-04-28 00:00:00 has become 0003-04-27")


func test_a_sleep_still_ends_in_the_morning():
	var old := farm_clock("1-Snow-3 22:00")
	var host := manual_host([old])
	var saves := []
	old.day_started.connect(func(_moment): saves.append(host.save_state()))
	await host.sleep_until(old, old.moment().next_time("6:00"))
	for days in [21, 30]:
		var clock := farm_clock("", [days, days, days, days])
		var loaded := manual_host([clock])
		clock.woke.connect(saves.append)
		loaded.load_state(saves[0])
		loaded.drive_microseconds(0)
		same([clock.format(WHEN), saves.pop_back()], ["4 Snow 1 06:00", true])


func test_a_date_stays_a_date_and_a_delay_stays_a_delay():
	var old := farm_clock()
	var wedding := old.schedule_at(old.calendar.timestamp(1, "Sun", 3), "wedding")
	var cheese := old.schedule_in(30 * DAY, "cheese")
	var clock := farm_clock("", [30, 28, 28, 28])
	manual_host([clock]).load_state(manual_host([old]).save_state())
	same([clock.next_due(wedding), clock.next_due(cheese)], [32 * DAY, 30 * DAY])


func test_each_wage_that_was_owed_is_paid():
	var old := farm_clock()
	old.schedule_every({daily = "8:00"}, "wage")
	old.skip_to(14 * DAY)
	var clock := farm_clock()
	clock.calendar.source = clock.calendar.source.replace("Snow", "Frost")
	var events := log_events(clock)
	clock.load_state(old.save_state())
	clock.advance_microseconds(0)
	same(events.size(), 14)


func test_a_rent_comes_once_each_date_when_the_start_of_the_day_moves():
	var late := "day_starts = '6:00'"
	for case in [["", late, [3, 4]], [late, "", [4, 5]]]:
		var old := farm_clock("1-Thaw-3 3:00", [28, 28, 28, 28], case[0])
		old.schedule_every({daily = "8:00"}, "rent")
		var clock := farm_clock("", [28, 28, 28, 28], case[1])
		var events := log_events(clock)
		clock.load_state(old.save_state())
		reported("lacks the date of the clock")
		clock.advance_microseconds(2 * DAY - HOUR)
		same(events.map(func(event): return clock.calendar.moment(event[1]).day), case[2])


func test_a_crop_ripens_on_time_in_shorter_days():
	var old := farm_clock()
	old.grow("plot", [{name = "seed", lasts = "5d"}, {name = "ripe"}])
	var clock := farm_clock()
	clock.calendar.units = CalendarUnits.new()
	clock.calendar.units.hours_per_day = 20
	clock.load_state(old.save_state())
	same(clock.get_growth("plot").get_next_change(), 100 * HOUR)


func test_the_designers_changes_win():
	var old := farm_clock()
	add_child(new_crop(old, "plot"))
	old.skip_to(HOUR)
	var save := paced_host([old], 60.0).save_state()
	var clock := farm_clock()
	clock.day_shares = {"6:00": 3, "18:00": 1}
	clock.speed_multiplier = 2.0
	var crop := new_crop(clock, "plot")
	crop.stages = [{name = "seed", lasts = "5h"}, {name = "ripe"}]
	add_child(crop)
	var host := paced_host([clock], 72.0, {max_delta = 0.1})
	same(host.load_state(save), OK)
	same([host.pacing.delta_multiplier, host.max_delta, clock.speed_multiplier], [72.0, 0.1, 2.0])
	same([clock.day_shares.size(), crop.get_next_change()], [2, 5 * HOUR])


func test_the_games_changes_stay():
	var old := paced_host([farm_clock()], 60.0)
	old.pacing.delta_multiplier = 30.0
	old.fast_forward = 6.0
	var host := paced_host([farm_clock()], 60.0, {max_delta = 0.1})
	host.load_state(old.save_state())
	same([host.pacing.delta_multiplier, host.fast_forward, host.max_delta], [30.0, 6.0, 0.1])


## A host whose values are set as another node's `_ready` would set them.
func late_host(pacing: float, speed: float, shares: Dictionary) -> TimeHost:
	var host := paced_host([farm_clock()], 60.0)
	host.real_time_until(host.clocks[0], DAY)
	host.pacing.delta_multiplier = pacing
	host.max_delta = 1.0 / pacing
	host.clocks[0].speed_multiplier = speed
	host.clocks[0].day_shares = shares
	return host


func values_of(host: TimeHost) -> Array:
	var clock: GameClock = host.clocks[0]
	var pacing := host.pacing.delta_multiplier
	return [pacing, host.max_delta, clock.speed_multiplier, clock.day_shares.size()]


func test_values_from_before_the_first_frame_are_settings():
	var halves := {"6:00": 3, "18:00": 1}
	var old := late_host(20.0, 2.0, halves)
	await frames()
	old.pacing.delta_multiplier = 5.0
	old.clocks[0].speed_multiplier = 7.0
	var save := old.save_state()
	for text in [save, fixture("time_host_v2_with_late_settings")]:
		var unchanged := late_host(20.0, 2.0, halves)
		var patched := late_host(10.0, 3.0, {"6:00": 3, "12:00": 2, "18:00": 1})
		# A game may set them only for a new game, and not before a load.
		var unset := paced_host([farm_clock()], 60.0)
		for host in [unchanged, patched, unset]:
			same(host.load_state(text), OK)
		same(values_of(unchanged), [5.0, 0.05, 7.0, 2])
		same(values_of(patched), [10.0, 0.1, 3.0, 3])
		same(values_of(unset), [5.0, 0.05, 7.0, 2])
		same(unset.save_state(), save)
	old.restart()
	same(values_of(old), [20.0, 0.05, 2.0, 2])


func test_a_patch_of_named_stages_reaches_what_grows_by_that_name():
	var old := farm_clock()
	old.named_stages = {wheat = [{name = "seed", lasts = "4d"}, {name = "ripe"}]}
	old.grow("plot", "wheat")
	old.grow("own", old.named_stages.wheat)
	old.skip_to(3 * DAY)
	for text in [old.save_state(), fixture("game_clock_v2_with_named_stages")]:
		var clock := farm_clock()
		clock.named_stages = {wheat = [{name = "seed", lasts = "2d"}, {name = "ripe"}]}
		var heard := []
		clock.stage_changed.connect(func(id, stage): heard.append([id, stage]))
		same(clock.load_state(text), OK)
		clock.advance_microseconds(0)
		same([heard, clock.get_growth("own").get_stage()], [[["plot", "ripe"]], "seed"])

	var without := farm_clock()
	without.load_state(old.save_state())
	reported('no "wheat"')
	same(without.get_growth("plot").get_next_change(), 4 * DAY)


func test_a_host_saves_a_hundred_calendars_and_patches_each():
	var planets := func(more: int) -> Array:
		return range(1, 101).map(func(days): return farm_clock("1-Sun-1", [days + more, 9, 9, 9]))
	var save := manual_host(planets.call(0)).save_state()
	var clocks: Array = planets.call(1)
	for clock in clocks:
		clock.jump_to(0)
	same(manual_host(clocks).load_state(save), OK)
	same(clocks.map(func(clock): return clock.now() / DAY), range(2, 102))


func test_a_hosts_pauses_belong_to_the_running_program():
	var host := manual_host([farm_clock()])
	host.pause("menu")
	host.clocks[0].pause("curse")
	var save := host.save_state()
	host.resume("menu")
	host.clocks[0].resume("curse")
	host.pause("loading")
	host.load_state(save)
	same([Array(host.get_pauses()), Array(host.clocks[0].get_pauses())], [["loading"], ["curse"]])


func test_one_clock_loads_in_its_place_while_the_others_go_on():
	var clocks := [farm_clock(), GameClock.new()]
	var host := manual_host(clocks)
	var order := []
	for index in 2:
		clocks[index].schedule_at((index + 1) * HOUR, "bell")
		on_event(clocks[index], "bell", order.append.bind(index))
	var save: String = clocks[0].save_state()
	host.drive_microseconds(HOUR)
	clocks[0].load_state(save)
	host.drive_microseconds(HOUR)
	same([order, clocks[0].now(), clocks[1].now()], [[0, 0, 1], HOUR, 2 * HOUR])


func test_the_life_of_a_game():
	var clock := farm_clock("1-Thaw-1 6:00")
	var host := paced_host([clock], 3600.0, {drive_mode = TimeHost.DriveMode.PROCESS})
	var new_game := func():
		same(host.restart(), OK)
		host.resume("title")
		clock.schedule_every({daily = "8:00"}, "rent")
	host.pause("title")
	await frames(3)
	same(clock.format(WHEN), "1 Thaw 1 06:00")

	new_game.call()
	var events := log_events(clock)
	var field := new_crop(clock, "field")
	add_child(field)
	clock.schedule_at(clock.calendar.timestamp(1, "Sun", 1, 12), "wedding")
	host.fast_forward = 50.0
	clock.speed_multiplier = 2.0
	await frames(15)
	host.pause("menu")
	var save := host.save_state()
	same([clock.format(WHEN), events.size(), field.get_stage()], ["2 Thaw 1 12:00", 2, "sprout"])

	field.free()
	host.resume("menu")
	host.pause("title")
	new_game.call()
	same([clock.find_events().size(), clock.growth_ids().size()], [1, 0])
	same([host.fast_forward, clock.speed_multiplier], [1.0, 1.0])
	await frames(50)
	same([clock.format(WHEN), events.size()], ["1 Thaw 1 07:00", 2])
	host.free()

	var patched := farm_clock("1-Thaw-1 6:00", [30, 28, 28, 28])
	var next := paced_host([patched], 7200.0, {drive_mode = TimeHost.DriveMode.PROCESS})
	events = log_events(patched)
	same(next.load_state(save), OK)
	await frames(5)
	same([patched.format(WHEN), events], ["3 Thaw 1 08:00", [["rent", 56 * HOUR]]])
	same(patched.get_growth("field").get_age(), 50 * HOUR)
	same(patched.next_due(patched.find_events("wedding")[0]), 30 * DAY + 12 * HOUR)
