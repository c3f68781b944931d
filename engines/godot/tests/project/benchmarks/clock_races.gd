extends "date_race.gd"
## Reading a clock and its moment.

var _node := Node.new()
var _player := AnimationPlayer.new()
var _shop := Timetable.new()
var _baker := Routine.new()
var _steps := [[5, "bakery"], [12, "market"], [15, "home"]]


func _run():
	_node.process_priority = START
	_shop.hours = ["9:00-17:00"]
	_shop.days = {"except": {"weekday": "Sunday"}}
	_baker.plans = [{"steps": [["5:00", "bakery"], ["12:00", "market"], ["15:00", "home"]]}]
	await race("`clock.now()`", "an engine getter", 10 * CALLS, _now, _engine_getter)
	await race("The same, untyped", "the same", 10 * CALLS, _untyped_now, _untyped_getter)
	await race("`clock.speed_multiplier`", "an engine property", CALLS, _speed, _engine_property)
	await race("`clock.calendar`", "the same", CALLS, _calendar, _engine_resource)
	await race(
		"`calendar.resource_name`",
		"that of a plain resource",
		CALLS,
		_calendar_name,
		_resource_name
	)
	await race(
		"`moment()` and five fields", "`Time`'s dictionary", CALLS, _fields, _dictionary_fields
	)
	await race("The same, untyped", "the same", CALLS, _untyped_fields, _untyped_dictionary_fields)
	await race(
		"Five fields of a new moment each time",
		"the same",
		CALLS,
		_new_fields,
		_new_dictionary_fields
	)
	await race(
		"Five fields, moving the clock each time",
		"the same",
		CALLS,
		_moved_fields,
		_moved_dictionary_fields
	)
	await race(
		"`shop.is_open(clock.moment())`",
		"by hand, on that dictionary",
		CALLS,
		_is_open,
		_is_open_by_hand
	)
	await race(
		"`is_open` at a new moment each time",
		"the same",
		CALLS,
		_is_open_anew,
		_is_open_anew_by_hand
	)
	await race("`next_opening`", "the same", CALLS, _next_opening, _next_opening_by_hand)
	await race("`routine.step_at(clock.moment())`", "the same", CALLS, _step_at, _step_by_hand)
	_node.free()
	_player.free()


func _now(count: int):
	var last := 0
	for _index in count:
		last = clock.now()
	return last / SECOND


func _engine_getter(count: int):
	var last := 0
	for _index in count:
		last = _node.get_process_priority()
	return last


func _untyped_now(count: int):
	var last = 0
	var untyped = clock
	for _index in count:
		last = untyped.now()
	return last / SECOND


func _untyped_getter(count: int):
	var last = 0
	var untyped = _node
	for _index in count:
		last = untyped.get_process_priority()
	return last


func _speed(count: int):
	var sum := 0.0
	for _index in count:
		sum += clock.speed_multiplier
	return sum


func _engine_property(count: int):
	var sum := 0.0
	for _index in count:
		sum += _player.speed_scale
	return sum


func _calendar(count: int):
	var sum := 0
	for _index in count:
		sum += int(clock.calendar != null)
	return sum


func _engine_resource(count: int):
	var sum := 0
	for _index in count:
		sum += int(root.world_2d != null)
	return sum


func _calendar_name(count: int):
	var sum := 0
	for _index in count:
		sum += calendar.resource_name.length()
	return sum


func _resource_name(count: int):
	var sum := 0
	var plain := Resource.new()
	for _index in count:
		sum += plain.resource_name.length()
	return sum


func _fields(count: int):
	var sum := 0
	for _index in count:
		var now := clock.moment()
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _dictionary_fields(count: int):
	var sum := 0
	for _index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _untyped_fields(count: int):
	var sum = 0
	var untyped = clock
	for _index in count:
		var now = untyped.moment()
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _untyped_dictionary_fields(count: int):
	var sum = 0
	for _index in count:
		var now = Time.get_datetime_dict_from_unix_time(seconds)
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _new_fields(count: int):
	var sum := 0
	for index in count:
		var now := calendar.moment((START + index * STEP) * SECOND)
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _new_dictionary_fields(count: int):
	var sum := 0
	for index in count:
		var now := Time.get_datetime_dict_from_unix_time(START + index * STEP)
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _moved_fields(count: int):
	var sum := 0
	var moving := GameClock.new()
	moving.jump_to(START * SECOND)
	for _index in count:
		moving.advance_microseconds(SECOND)
		var now := moving.moment()
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _moved_dictionary_fields(count: int):
	var sum := 0
	var moving := START
	for _index in count:
		moving += 1
		var now := Time.get_datetime_dict_from_unix_time(moving)
		sum += now.year + now.month + now.day + now.hour + now.minute
	return sum


func _is_open(count: int):
	var sum := 0
	for _index in count:
		sum += int(_shop.is_open(clock.moment()))
	return sum


func _is_open_by_hand(count: int):
	var sum := 0
	for _index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		sum += int(now.weekday != Time.WEEKDAY_SUNDAY and now.hour >= 9 and now.hour < 17)
	return sum


func _is_open_anew(count: int):
	var sum := 0
	for index in count:
		sum += int(_shop.is_open(calendar.moment((START + index * STEP) * SECOND)))
	return sum


func _is_open_anew_by_hand(count: int):
	var sum := 0
	for index in count:
		var now := Time.get_datetime_dict_from_unix_time(START + index * STEP)
		sum += int(now.weekday != Time.WEEKDAY_SUNDAY and now.hour >= 9 and now.hour < 17)
	return sum


func _next_opening(count: int):
	var sum := 0
	for index in count:
		sum += _shop.next_opening(calendar.moment((START + index * STEP) * SECOND)) / SECOND
	return sum


func _next_opening_by_hand(count: int):
	var sum := 0
	for index in count:
		var at := START + index * STEP
		var opens := at - at % 86_400 + 9 * 3600
		if opens <= at:
			opens += 86_400
		if Time.get_date_dict_from_unix_time(opens).weekday == Time.WEEKDAY_SUNDAY:
			opens += 86_400
		sum += opens
	return sum


func _step_at(count: int):
	var step := ""
	for _index in count:
		step = _baker.step_at(clock.moment())
	return step


func _step_by_hand(count: int):
	var step := ""
	for _index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		step = _steps[-1][1]
		for each: Array in _steps:
			if now.hour >= each[0]:
				step = each[1]
	return step
