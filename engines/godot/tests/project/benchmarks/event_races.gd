extends "game_race.gd"
## Events, waits, the calendar's signals and saves. A peer's timers all end in one frame.

const SIZES := [10, 100_000]


## The usual hand-written clock, which steps by minutes so that a skip misses no hour.
class ScriptClock:
	signal minute_changed(minute: int)
	signal hour_started(date: Dictionary)
	signal day_started(date: Dictionary)
	var minutes := 0

	func advance(count: int):
		for _minute in count:
			minutes += 1
			if minutes % 60 == 0:
				var date := Time.get_datetime_dict_from_unix_time(minutes * 60)
				if minutes % 1440 == 0:
					day_started.emit(date)
				hour_started.emit(date)
		minute_changed.emit(minutes)


var host: TimeHost
var clock: GameClock


func _run():
	host = add_host()
	clock = host.clocks[0]
	clock.event_due.connect(hear_event)
	var timer := "a `SceneTreeTimer`"
	var all_sizes := [10, 10_000, 100_000]
	await race_sizes("An event, at one moment", timer, all_sizes, _events.bind(0), _timers)
	await race_sizes("An event, a second apart", timer, [10_000], _events.bind(SECOND), _timers)
	await race_sizes("An event, an hour apart", timer, [10_000], _events.bind(HOUR), _timers)
	for payload in [7, "wheat", {"crop": "wheat", "count": 7}]:
		var work := "An event with a payload of %s" % type_string(typeof(payload))
		await race_sizes(work, timer, [10_000], _carried.bind(payload), _bound.bind(payload))
	await race_sizes("`wait`, at one moment", timer, all_sizes, _waits.bind(0), _timer_waits)
	await race_sizes("`wait`, a second apart", timer, [10_000], _waits.bind(SECOND), _timer_waits)
	await race_sizes("Scheduling and cancelling", timer, SIZES, _cancel, _disconnect)
	await race_sizes("Rescheduling", "setting its `time_left`", SIZES, _reschedule, _set_left)
	await race_sizes("A repeating event", "a `Timer` node", [10, 10_000], _repeats, _timer_nodes)
	await race_sizes("An hour's signal", "a clock in GDScript", [10, 10_000], _hours, _script_hours)
	await race("Sleeping through a day", "the same", 20, _sleep, _script_sleep)
	await race_sizes("Saving and loading an event", "Godot's JSON", [10, 20_000], _save, _json)
	await _race_clocks()
	host.free()
	clock = null


func _race_clocks():
	var hosts := [add_host(20 if is_untimed else 1000), add_host(10)]
	for each: TimeHost in hosts:
		for member: GameClock in each.clocks:
			member.event_due.connect(hear_event)
	for gap: Array in [["a millisecond", 1000], ["a second", SECOND], ["an hour", HOUR]]:
		var work := "An event among 1,000 clocks, %s apart" % gap[0]
		var sides := hosts.map(func(each: TimeHost): return _among.bind(each, gap[1]))
		await race(work, "among 10", 200 if gap[1] == HOUR else 2000, sides[0], sides[1])
	for each: TimeHost in hosts:
		each.free()


func _events(count: int, gap: int):
	for index in count:
		clock.schedule_in(1 + index * gap, "bell")
	host.drive_microseconds(1 + count * gap)


func _carried(count: int, payload: Variant):
	for index in count:
		clock.schedule_in(1 + index, "bell", payload)
	host.drive_microseconds(1 + count)


## Timers end after a frame's nodes, and this resumes just after them.
func _end_timers():
	await create_timer(0.0).timeout


func _timers(count: int):
	for _index in count:
		create_timer(0.001).timeout.connect(hear)
	await _end_timers()


func _bound(count: int, payload: Variant):
	for _index in count:
		create_timer(0.001).timeout.connect(hear_one.bind(payload))
	await _end_timers()


func _wait(span: int):
	await clock.wait(span)
	heard += 1


func _waits(count: int, gap: int):
	for index in count:
		_wait(1 + index * gap)
	host.drive_microseconds(1 + count * gap)


func _timer_wait():
	await create_timer(0.001).timeout
	heard += 1


func _timer_waits(count: int):
	for _index in count:
		_timer_wait()
	await _end_timers()


func _schedule(count: int) -> Array[int]:
	var ids: Array[int] = []
	for index in count:
		ids.append(clock.schedule_in(1 + index * 7919 % count, "bell"))
	return ids


func _start_timers(count: int) -> Array[SceneTreeTimer]:
	var timers: Array[SceneTreeTimer] = []
	for _index in count:
		var timer := create_timer(0.001)
		timer.timeout.connect(hear)
		timers.append(timer)
	return timers


func _cancel(count: int):
	for id in _schedule(count):
		clock.cancel(id)
	host.drive_microseconds(count)


func _disconnect(count: int):
	for timer in _start_timers(count):
		timer.timeout.disconnect(hear)
	await _end_timers()


func _reschedule(count: int):
	var ids := _schedule(count)
	var at := clock.now() + count
	start_timing()
	for id in ids:
		at += 1
		clock.reschedule(id, at)
	stop_timing()
	host.drive_microseconds(2 * count)


func _set_left(count: int):
	var timers := _start_timers(count)
	start_timing()
	for timer in timers:
		timer.time_left = 0.002
	stop_timing()
	await _end_timers()


## Each is made, comes ten times, and is ended.
func _repeats(count: int):
	var ids: Array[int] = []
	for _index in count:
		ids.append(clock.schedule_every("each_hour", "bell"))
	host.drive_microseconds(10 * HOUR)
	for id in ids:
		clock.cancel(id)


func _timer_nodes(count: int):
	var level := Node.new()
	root.add_child(level)
	for _index in count:
		var timer := Timer.new()
		timer.timeout.connect(hear)
		level.add_child(timer)
		timer.start(0.001)
	var goal := heard + 10 * count
	while heard < goal:
		await process_frame
	level.free()


func _hours(count: int):
	clock.hour_started.connect(hear_one)
	host.drive_microseconds(count * HOUR)
	clock.hour_started.disconnect(hear_one)


func _script_hours(count: int):
	var script_clock := ScriptClock.new()
	script_clock.hour_started.connect(hear_one)
	script_clock.advance(count * 60)


func _sleep(days: int) -> int:
	heard = 0
	var signals := [clock.hour_started, clock.day_started]
	signals.map(func(each: Signal): each.connect(hear_one))
	for _day in days:
		await host.sleep_until(clock, clock.now() + DAY)
	signals.map(func(each: Signal): each.disconnect(hear_one))
	return heard


func _script_sleep(days: int) -> int:
	heard = 0
	var script_clock := ScriptClock.new()
	script_clock.hour_started.connect(hear_one)
	script_clock.day_started.connect(hear_one)
	for _day in days:
		script_clock.advance(1440)
	return heard


func _save(count: int):
	for index in count:
		clock.schedule_in(1 + index, "bell", index)
	start_timing()
	host.load_state(host.save_state())
	stop_timing()
	host.drive_microseconds(count)


func _json(count: int):
	var events := []
	for index in count:
		events.append({"id": index, "at": DAY + index, "name": "bell", "payload": index})
	start_timing()
	var loaded: Array = JSON.parse_string(JSON.stringify(events))
	stop_timing()
	heard += loaded.size()


func _among(count: int, crowd: TimeHost, gap: int) -> int:
	heard = 0
	var clocks := crowd.clocks
	for index in count:
		clocks[index * 7 % clocks.size()].schedule_in((index + 1) * gap, "bell")
	crowd.drive_microseconds(count * gap)
	return heard
