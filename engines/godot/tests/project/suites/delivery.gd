extends "res://suite.gd"
## What the add-on keeps at hand, so as to deliver quickly, must never be out of date.

var seen := []


func type_of(value) -> int:
	return typeof(value)


func crowd(count: int) -> Array[GameClock]:
	var clocks: Array[GameClock] = []
	for _index in count:
		clocks.append(GameClock.new())
	return clocks


func test_a_handler_may_connect_to_another_clock_and_disconnect():
	var clocks := crowd(40)
	var host := manual_host(clocks)
	var note := func(moment): seen.append(moment.hour)
	var other: WeakRef = weakref(clocks[39])
	on_event(clocks[0], "on", func(): other.get_ref().connect("hour_started", note))
	on_event(clocks[0], "off", func(): other.get_ref().disconnect("hour_started", note))
	clocks[0].schedule_at(2 * HOUR + 1, "on")
	clocks[0].schedule_at(5 * HOUR + 1, "off")
	host.drive_microseconds(DAY)
	same(seen, [3, 4, 5])


func test_a_connection_is_heard_from_the_moment_of_its_handler():
	for case in [[-1, [2, 3]], [0, [2, 3]], [1, [3]]]:
		for signal_name in ["hour_started", "minute_changed"]:
			var unit: int = HOUR if signal_name == "hour_started" else MINUTE
			var clocks := crowd(40)
			var host := manual_host(clocks)
			var heard := []
			var note := func(moment): heard.append(moment.timestamp / unit)
			var other: WeakRef = weakref(clocks[39])
			on_event(clocks[7], "on", func(): other.get_ref().connect(signal_name, note))
			clocks[7].schedule_at(2 * unit + case[0], "on")
			host.drive_microseconds(2 * unit + 1)
			host.drive_microseconds(unit)
			same([signal_name, case[0], heard], [signal_name] + case)


func test_a_handler_may_edit_the_list_of_clocks_in_place():
	for case in [[3, "held"], [40, "fetched"], [40, "appended"]]:
		var clocks := crowd(case[0])
		var host := manual_host(clocks)
		var late := GameClock.new()
		var edit := func():
			match case[1]:
				"held":
					clocks[2] = late
				"fetched":
					host.clocks[2] = late
				"appended":
					clocks.append(late)
		on_event(clocks[0], "edit", edit)
		for event in [[1, "first"], [2, "second"], [3, "edit"]]:
			clocks[0].schedule_at(event[0] * HOUR, event[1])
		host.drive_microseconds(10 * HOUR)
		same([case, late.now()], [case, 7 * HOUR])
		clocks.clear()


func test_a_payload_is_the_same_before_and_after_a_save():
	var payloads := [null, 0, -(1 << 62), "", "naïve 🌾", &"gold", Vector2i(-3, 4), 0.1, [1, "a"]]
	var clock := GameClock.new()
	clock.event_due.connect(func(_name, payload, _at, _id, _missed): seen.append(payload))
	for payload in payloads:
		clock.schedule_in(HOUR, "ärger 🐺", payload)
	var save := clock.save_state()
	for _pass in 2:
		same(clock.find_events("ärger 🐺").size(), payloads.size())
		clock.advance_microseconds(HOUR)
		same([seen, seen.map(type_of)], [payloads, payloads.map(type_of)])
		seen.clear()
		clock.load_state(save)
		same(clock.save_state(), save)


func test_a_save_after_an_await_warns_of_the_other_handlers():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var autosave := func():
		await clock.day_started
		host.save_state()
	autosave.call()
	clock.day_started.connect(func(_moment): pass)
	host.drive_microseconds(DAY)
	reported("await host.settled()")


func test_components_with_equal_stages_share_nothing_that_a_script_sees():
	var clock := GameClock.new()
	var crops := [new_crop(clock), new_crop(clock), new_crop(clock)]
	crops.map(add_child)
	crops[0].stages[0].lasts = "1h"
	var typed: Array[Dictionary] = []
	typed.assign(crops[2].stages)
	crops[2].stages = typed
	clock.advance_microseconds(2 * HOUR)
	same(crops.map(func(crop): return crop.get_stage()), ["sprout", "seed", "seed"])
	same(crops.map(func(crop): return crop.stages.is_typed()), [false, false, true])
	same(crops[1].stages[0].lasts, "1d")


func test_a_timer_that_loses_its_clock_goes_on_in_the_engines_seconds():
	var clock := GameClock.new()
	clock.advance_microseconds(0)
	var timer := ClockTimer.new()
	timer.clock = clock
	timer.one_shot = true
	timer.timeout.connect(func(): seen.append("timeout"))
	add_child(timer)
	timer.start(0.1)
	await frames(8)
	same(seen, [])
	timer.clock = null
	await frames(8)
	same(seen, ["timeout"])


func test_a_save_holds_an_integer_as_godot_encodes_it():
	for number in [7, -1, (1 << 31) - 1, 1 << 31, -(1 << 31) - 1]:
		var clock := GameClock.new()
		clock.advance_microseconds(0)
		var id := clock.schedule_in(HOUR, "bell", number)
		var save := clock.save_state()
		same('"%s"' % Marshalls.raw_to_base64(var_to_bytes(number)) in save, true)
		clock.load_state(save)
		same(clock.get_event(id).payload, number)


func test_the_waits_of_a_freed_clock_go_with_it():
	var clock := GameClock.new()
	clock.advance_microseconds(0)
	var waits := [clock.wait(HOUR), clock.wait(DAY)]
	await frames(2)
	same(count_live(waits), 2)
	clock = null
	await frames(2)
	same(count_live(waits), 0)
