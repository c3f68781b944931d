extends "res://suite.gd"
## Slips in setting a game up, and scripts that call back in.


class NosyLight:
	extends DirectionalLight3D
	var service: DayNightCycleService
	var read := {}

	func _set(property, _value):
		if property == &"light_color":
			read["target"] = service.time_of_day
		return false

	func _notification(what):
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and service != null:
			read["sun"] = service.time_of_day


class Stamper:
	extends Logger
	var read: Callable
	var stamps := []

	func _log_error(_function, _file, _line, _code, _rationale, _notify, _type, _backtraces):
		stamps.append(read.call())


func test_a_clock_with_a_faulty_calendar_stands_still_and_does_not_save_or_load():
	var save := manual_host([farm_clock()]).save_state()
	var clock := farm_clock("1-Thaw-2", [28, 28, 28, 28], "weekdys = []")
	var host := new_host([clock])
	await frames(2)
	reported("weekdys")
	var calls := [host.save_state, clock.save_state, host.load_state.bind(save), host.restart]
	var results := []
	for call in calls + [clock.skip_to.bind(DAY)]:
		results.append(call.call())
		reported("calendar is faulty")
	same(
		[results, clock.now()], [["", "", ERR_UNCONFIGURED, ERR_UNCONFIGURED, ERR_UNCONFIGURED], 0]
	)
	clock.calendar = farm_clock().calendar
	await frames()
	same(clock.now(), DAY + FRAME)


func test_a_clock_that_nothing_moves_warns_once():
	var clocks := [GameClock.new(), GameClock.new(), GameClock.new()]
	for clock in clocks:
		clock.schedule_in(HOUR, "bell")
	clocks[1].advance_microseconds(0)
	manual_host([clocks[2]])
	await frames(6)
	reported("in no TimeHost")
	var label := ClockLabel.new()
	label.clock = GameClock.new()
	label.clock.resource_local_to_scene = true
	add_child(label)
	clocks[0].schedule_in(HOUR, "bell")
	await frames(12)
	reported("resource_local_to_scene")


func test_the_second_host_of_a_clock_neither_saves_nor_loads():
	var clock := farm_clock()
	var first := manual_host([clock])
	var second := manual_host([clock])
	reported("two hosts")
	var save := first.save_state()
	clock.skip_to(DAY)
	same(second.load_state(save), ERR_ALREADY_IN_USE)
	reported("another host")
	same(second.save_state(), "")
	reported("another host")
	first.queue_free()
	same([manual_host([clock]).load_state(save), clock.now()], [OK, 0])


func test_a_fraction_counts_or_is_refused():
	var calendar := GameCalendar.new()
	var half = 0.5
	same([calendar.span(half), calendar.span(1, -half, half)], [12 * HOUR, DAY - 1770 * SECOND])
	same(calendar.span(NAN), GameClock.NO_TIME)
	reported("not a number")
	same(calendar.moment(0).add_days(half), null)
	reported("whole number")
	same(calendar.timestamp(1970, 1, 1, half), GameClock.NO_TIME)
	reported("hour is 0.5")


func test_a_light_may_read_its_service_and_is_off_at_night():
	var service := DayNightCycleService.new()
	var light := NosyLight.new()
	light.service = service
	light.set_notify_local_transform(true)
	light.light_energy = 2.0
	service.clock = valley_clock()
	service.sun = light
	service.add_child(light)
	add_child(service)
	var energies := []
	for hour in [0, 12, 24, 36]:
		service.clock.skip_to(hour * HOUR)
		await frames(2)
		energies.append(light.light_energy)
		service.target = light if hour > 0 else null
	same([energies, light.read], [[0.0, 2.0, 0.0, 1.0], {sun = "Day", target = "Day"}])


func test_a_logger_may_read_what_reports_an_error():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var crop := new_crop(clock)
	add_child(crop)
	var stamper := Stamper.new()
	stamper.read = func(): return [clock.now(), host.is_paused(), crop.rate]
	OS.add_logger(stamper)
	clock.schedule_in(-1, "bad")
	clock.speed_multiplier = -1.0
	host.fast_forward = -1.0
	host.drive_microseconds(-1)
	crop.rate = -1.0
	OS.remove_logger(stamper)
	same([stamper.stamps.count([0, false, 1.0]), problems.take().size()], [5, 5])


func test_a_signal_that_a_handler_causes_comes_after_that_handler():
	var clock := GameClock.new()
	var seen := []
	clock.jumped.connect(func(_before, _after): seen.append("jumped"))
	var portal := func():
		clock.jump_to(9 * DAY)
		seen.append("handler ends")
	on_event(clock, "portal", portal)
	clock.schedule_at(HOUR, "portal")
	clock.skip_to(DAY)
	same(seen, ["handler ends", "jumped"])
	clock.event_due.disconnect(clock.event_due.get_connections()[0].callable)


func test_a_handler_that_always_jumps_again_is_an_error():
	var clock := GameClock.new()
	var again := func(_before, after): clock.jump_to(after + 1)
	clock.jumped.connect(again)
	same(clock.jump_to(1), ERR_BUSY)
	reported("handlers keep time from passing")
	clock.jumped.disconnect(again)
	same(clock.skip_to(DAY), OK)
