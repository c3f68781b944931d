extends "suite.gd"
## The expected values are those that the old farm's files state.


func test_the_clock_starts_at_the_save() -> void:
	open("res://farm.tscn")
	var clock: GameClock = host_at(^"GameTimeSystem").clocks[0]
	expect(clock.clock_id, "time_state_default")
	expect(clock.now(), 26_999_130_250_000)
	var now := clock.moment()
	expect([now.year, now.month_name, now.day], [3, "Frost", 26])
	expect([now.hour, now.minute, now.second], [19, 75, 30])
	# 249 days have passed, of weeks of six that started on their third day.
	expect(now.weekday_name, "Day 6")


func test_it_runs_into_the_new_year_at_ninety_times() -> void:
	open("res://farm.tscn")
	await play()
	var host := host_at(^"GameTimeSystem")
	expect_run(host, TimeHost.DriveMode.PROCESS, 90)
	# 20.02 s at 90 times is 30:01.8, of which 14:29.75 were left in the year.
	var clock: GameClock = host.clocks[0]
	var now := clock.moment()
	expect([now.year, now.month_name, now.day], [4, "Sowing", 1])
	expect([now.hour, now.minute, now.second], [0, 15, 32])


func test_day_and_night_follow_the_clock() -> void:
	var cycle: DayNightCycleService = open("res://farm.tscn").get_node(^"DayNight")
	var clock: GameClock = host_at(^"GameTimeSystem").clocks[0]
	expect(cycle.clock, clock)
	expect(cycle.time_of_day, "Night")
	clock.advance_microseconds(5 * 5400 * 1_000_000)
	expect(cycle.time_of_day, "Dawn")


func test_the_other_nodes_are_as_they_were() -> void:
	var farm: Node2D = open("res://farm.tscn")
	expect(farm.position, Vector2(12.5, -3))
	var autosave: Timer = farm.get_node(^"Autosave")
	var field: Polygon2D = farm.get_node(^"Field")
	expect(autosave.timeout.is_connected(field.hide), true)
