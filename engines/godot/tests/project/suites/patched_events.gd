extends "res://suite.gd"
## What a patch calls off, a script's own timestamps, and rules that hold a timetable's file.
##
## An exported game cannot write its files, so a save that names another file stands for a change.

const WEEK := "weekdays = ['Hook', 'Net', 'Rest']"

var shop: Timetable = preload("res://fixtures/shop.tres")


func shop_clock(week := WEEK) -> GameClock:
	return farm_clock("", [28, 28, 28, 28], week)


func with_file(save: String, file: String) -> String:
	same("res://fixtures/shop.tres" in save, true)
	return save.replace("res://fixtures/shop.tres", file)


func later(save: String) -> String:
	return with_file(save, "res://fixtures/shop_later.tres")


func test_a_load_lists_what_it_called_off_until_the_next():
	var old := farm_clock()
	var rule := {yearly = {month = "Snow", day = 7, time = "8:00"}}
	var id := old.schedule_every(rule, "birthday", Vector2i(3, 4))
	old.schedule_every({daily = "8:00"}, "wage")
	var save := manual_host([old, GameClock.new()]).save_state()
	var clock := farm_clock()
	clock.calendar.source = clock.calendar.source.replace("Snow", "Frost")
	var host := manual_host([clock, GameClock.new()])
	same(clock.get_called_off().size(), 0)
	var heard := []
	var weak: WeakRef = weakref(clock)
	clock.state_loaded.connect(func(): heard.assign(weak.get_ref().get_called_off()))
	same(host.load_state(save), OK)
	reported('"birthday" was dropped')
	same([heard.size(), host.clocks[1].get_called_off().size()], [1, 0])
	same([heard[0].id, heard[0].name, heard[0].payload], [id, "birthday", Vector2i(3, 4)])
	same("Snow" in heard[0].reason, true)
	host.restart()
	same(heard, [])


func test_a_scripts_own_timestamp_keeps_its_date():
	var save := farm_clock().save_state()
	var clock := farm_clock("", [30, 21, 28, 28])
	same(clock.timestamp_from_save(33 * DAY), 33 * DAY)
	clock.load_state(save)
	same(clock.timestamp_from_save(33 * DAY + HOUR), 35 * DAY + HOUR)
	# 28 Sun is gone, and becomes 21 Sun.
	same(clock.timestamp_from_save(55 * DAY), 50 * DAY)
	same(clock.timestamp_from_save(-DAY), -DAY)
	same(clock.timestamp_from_save(GameClock.NO_TIME), GameClock.NO_TIME)
	clock.load_state(clock.save_state())
	same(clock.timestamp_from_save(33 * DAY), 33 * DAY)


func test_events_follow_a_changed_file_and_keep_their_ids():
	var old := shop_clock()
	var opens := old.schedule_every({opens = shop}, "opens", 7)
	var early := {offset = {rule = {closes = shop}, by = "-1h"}}
	var bell := old.schedule_every(early, "bell", null, GameClock.CatchUp.LATEST)
	var save := old.save_state()
	for text in [save, fixture("game_clock_v2_with_timetable_files")]:
		var clock := shop_clock()
		same(clock.load_state(text), OK)
		same([clock.next_due(opens), clock.next_due(bell)], [9 * HOUR, 16 * HOUR])
		same(clock.load_state(JSON.stringify(JSON.parse_string(later(text)))), OK)
		same([clock.next_due(opens), clock.next_due(bell)], [11 * HOUR, 19 * HOUR])
		same(clock.get_event(bell).catch_up, GameClock.CatchUp.LATEST)

		# A second patch takes the first one back.
		var patched := clock.save_state()
		clock.load_state(patched.replace("shop_later", "shop"))
		same([clock.next_due(opens), clock.next_due(bell)], [9 * HOUR, 16 * HOUR])

		clock.load_state(patched)
		same(Array(clock.find_events()), [opens, bell])
		same([clock.cancel(bell), clock.cancel(bell)], [true, false])
		var heard := []
		clock.event_due.connect(func(_name, load, at, id, _missed): heard.append([load, at, id]))
		clock.skip_to(3 * DAY)
		same(heard, [[7, 11 * HOUR, opens], [7, 35 * HOUR, opens]])


func test_a_weekday_renamed_in_the_calendar_and_the_file_calls_nothing_off():
	var old := shop_clock()
	var opens := old.schedule_every({opens = shop}, "opens")
	var old_host := manual_host([old])
	var save := old_host.save_state()
	old.skip_to(DAY + 12 * HOUR)
	var owing := old_host.save_state()
	var clock := shop_clock(WEEK.replace("Rest", "Idle"))
	var host := manual_host([clock])
	host.load_state(with_file(save, "res://fixtures/shop_renamed.tres"))
	same([clock.get_called_off().size(), clock.next_due(opens)], [0, 9 * HOUR])

	host.load_state(save)
	reported('"opens" was dropped')
	same([clock.get_called_off()[0].id, clock.find_events().size()], [opens, 0])

	host.load_state(with_file(owing, "res://fixtures/shop_renamed.tres"))
	var heard := []
	clock.event_due.connect(func(_name, _load, at, id, _missed): heard.append([at / HOUR, id]))
	clock.skip_to(4 * DAY)
	same(heard, [[9, opens], [33, opens], [81, opens]])


func test_occurrences_that_are_due_or_rescheduled_keep_their_times():
	var old := shop_clock()
	var opens := old.schedule_every({opens = shop}, "opens")
	var closes := old.schedule_every({closes = shop}, "closes")
	old.reschedule(closes, DAY + 13 * HOUR)
	old.skip_to(DAY + 12 * HOUR)
	var clock := shop_clock()
	clock.load_state(later(old.save_state()))
	same([clock.next_due(opens), clock.next_due(closes)], [9 * HOUR, DAY + 13 * HOUR])
	var heard := []
	clock.event_due.connect(func(event, _load, at, _id, _missed): heard.append([event, at / HOUR]))
	clock.skip_to(2 * DAY)
	same(heard, [["opens", 9], ["opens", 33], ["closes", 37], ["closes", 44]])
	same(clock.next_due(opens), 3 * DAY + 11 * HOUR)


func test_a_rescheduled_event_keeps_its_date_when_its_weekday_is_renamed():
	const NEVER := 9223372036854775807
	var old := shop_clock()
	var opens := old.schedule_every({opens = shop}, "opens")
	var parked := old.schedule_every({opens = shop}, "parked")
	var closes := old.schedule_every({closes = shop}, "closes")
	old.reschedule(opens, old.calendar.timestamp(1, "Sun", 3))
	old.reschedule(parked, NEVER)
	old.skip_to(18 * HOUR)
	var clock := farm_clock("", [30, 28, 28, 28], WEEK.replace("Rest", "Idle"))
	clock.load_state(with_file(old.save_state(), "res://fixtures/shop_renamed.tres"))
	same([clock.next_due(opens), clock.next_due(parked)], [32 * DAY, NEVER])
	var heard := []
	clock.event_due.connect(func(_name, _load, at, id, _missed): heard.append([at / HOUR, id]))
	clock.skip_to(2 * DAY)
	same(heard, [[17, closes], [41, closes]])


func test_the_games_own_edit_stays_until_the_file_changes():
	var old := shop_clock()
	shop.hours = ["7:00-17:00"]
	var opens := old.schedule_every({opens = shop}, "opens")
	shop.hours = ["9:00-17:00"]
	var clock := shop_clock()
	clock.load_state(old.save_state())
	same(clock.next_due(opens), 7 * HOUR)
	clock.load_state(later(old.save_state()))
	same(clock.next_due(opens), 11 * HOUR)


func test_a_file_that_cannot_be_followed_leaves_the_event_as_it_was():
	var old := shop_clock()
	var opens := old.schedule_every({opens = shop}, "opens")
	var causes := {
		"res://fixtures/gone.tres": "no Timetable",
		"res://fixtures/fisher.tres": "no Timetable",
		"res://fixtures/../fixtures/shop_later.tres": "no Timetable",
		"user://shop.tres": "no Timetable",
		"res://fixtures/shop_renamed.tres": "Idle",
	}
	for file in causes:
		var clock := shop_clock()
		same(clock.load_state(with_file(old.save_state(), file)), OK)
		reported(causes[file])
		same(clock.next_due(opens), 9 * HOUR)


func test_a_shop_that_is_now_always_open_no_longer_closes():
	var old := shop_clock()
	var closes := old.schedule_every({closes = shop}, "closes", 7)
	old.skip_to(18 * HOUR)
	var clock := shop_clock()
	# An earlier patch has given the event another id in the timekeeper.
	clock.load_state(later(old.save_state()))
	same(clock.load_state(clock.save_state().replace("shop_later", "shop_always")), OK)
	reported('"closes" was dropped, because its timetable has changed')
	same(clock.get_called_off().map(func(it): return [it.id, it.payload]), [[closes, 7]])
	clock.load_state(clock.save_state())
	var heard := []
	clock.event_due.connect(func(_name, _load, at, id, _missed): heard.append([at / HOUR, id]))
	clock.skip_to(4 * DAY)
	same([heard, clock.find_events().size()], [[[17, closes]], 0])
