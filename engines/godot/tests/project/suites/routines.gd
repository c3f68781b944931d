extends "res://fixtures/routine_suite.gd"
## Following a routine, reading it and changing it.


func test_each_step_comes_at_its_own_moment_in_a_sleep():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var baker := villager(clock)
	var steps := log_steps(baker)
	same(baker.get_step(), "home")
	same(await host.sleep_until(clock, 2 * DAY + 5 * HOUR), true)
	same(steps, [["bakery", 5], ["home", 15], ["market", 32], ["tavern", 43], ["bakery", 53]])


func test_frames_bring_steps_at_their_exact_time():
	var clock := GameClock.new()
	clock.start = 5 * HOUR - FRAME - 1
	new_host([clock])
	var times := []
	villager(clock).step_changed.connect(func(_step): times.append(clock.now()))
	await frames(3)
	same(times, [5 * HOUR])


func test_steps_come_after_boundaries_events_and_stages_and_before_waits():
	var clock := GameClock.new()
	var host := manual_host([clock])
	var order := []
	var plans := [{"steps": [["1:00", "up"]]}]
	clock.woke.connect(func(_whole): order.append("woke"))
	clock.wait(HOUR).connect(func(): order.append("wait"))
	var first := villager(clock, routine_of(plans))
	first.step_changed.connect(func(_step): order.append("first"))
	villager(clock, routine_of(plans)).step_changed.connect(func(_step): order.append("second"))
	clock.grow("cress", [{name = "seed", lasts = "1h"}, {name = "ripe"}])
	clock.stage_changed.connect(func(_id, _stage): order.append("stage"))
	clock.schedule_in(HOUR, "bell")
	on_event(clock, "bell", func(): order.append("event"))
	clock.hour_started.connect(func(_moment): order.append("hour"))
	remove_child(first)
	add_child(first)
	var saved := host.save_state()
	await host.sleep_until(clock, HOUR)
	same(order, ["hour", "event", "stage", "first", "second", "wait", "woke"])
	host.load_state(saved)
	order.clear()
	await host.sleep_until(clock, HOUR)
	same(order, ["hour", "event", "stage", "first", "second", "woke"])


func test_it_knows_its_steps_ends_and_what_comes_next():
	var clock := GameClock.new()
	clock.start = 7 * HOUR + 30 * MINUTE
	var baker := RoutineComponent.new()
	var read := func():
		return [
			baker.get_step(),
			baker.get_step_start(),
			baker.get_next_change(),
			baker.get_step_progress(),
			baker.get_next_step()
		]
	same(read.call(), ["", GameClock.NO_TIME, GameClock.NO_TIME, 0.0, ""])
	baker.routine = routine_of(BAKER)
	baker.clock = clock
	same(read.call(), ["bakery", 5 * HOUR, 15 * HOUR, 0.25, "home"])
	var seen := []
	clock.hour_started.connect(func(_moment): seen.append(read.call()))
	clock.skip_to(15 * HOUR)
	same(seen[-1], ["home", 15 * HOUR, 32 * HOUR, 0.0, "market"])
	baker.free()


func test_a_routine_answers_for_any_moment_with_no_node():
	var baker := routine_of(BAKER)
	var calendar := GameCalendar.new()
	same(baker.step_at(calendar.moment(DAY + 6 * HOUR)), "home")
	same(baker.step_at(calendar.moment(701 * DAY + 8 * HOUR)), "market")
	same(baker.next_change(calendar.moment(DAY + 8 * HOUR)), DAY + 19 * HOUR)
	baker.plans[1].steps[1][1] = "inn"
	same(baker.step_at(calendar.moment(0)), "inn")
	same(Routine.new().step_at(calendar.moment(0)), "")
	same(baker.step_at(null), "")
	reported("null")
	same(baker.next_change(new_clock(MARKET_WEEK).moment()), GameClock.NO_TIME)
	reported("Friday")


func test_another_routine_acts_at_once():
	var clock := GameClock.new()
	clock.skip_to(10 * HOUR)
	var baker := villager(clock)
	var old := baker.routine
	var steps := log_steps(baker)
	baker.routine = routine_of(RAIN)
	same([baker.get_step(), steps], ["library", [["library", 10]]])
	baker.routine = routine_of([{"steps": [["2:00", "library"], ["22:00", "bed"]]}])
	old.plans = RAIN
	clock.skip_to(DAY)
	same(steps, [["library", 10], ["bed", 22]])
	baker.routine = null
	clock.skip_to(2 * DAY)
	same([baker.get_step(), steps.size()], ["", 2])


func test_edited_plans_reach_every_component_at_once():
	var clock := GameClock.new()
	clock.skip_to(10 * HOUR)
	var routine := routine_of(BAKER)
	var baker := villager(clock, routine)
	var steps := log_steps(baker)
	var others := log_steps(villager(clock, routine))
	routine.plans = RAIN
	same([steps, others], [[["library", 10]], [["library", 10]]])
	var plans := routine.plans
	plans[0].steps[0][1] = "museum"
	same(baker.get_step(), "museum")
	plans[0].steps.append(["12:00", "lunch"])
	clock.skip_to(13 * HOUR)
	same(steps, [["library", 10], ["museum", 10], ["lunch", 12]])
	same(others, steps)
	same(RAIN[0].steps.size(), 2)


func test_it_may_be_set_up_in_any_order():
	for order in ["crpt", "tcrp", "rtpc", "rptc", "trcp"]:
		var clock := GameClock.new()
		clock.advance_microseconds(0)
		var baker := RoutineComponent.new()
		for part in order:
			match part:
				"c":
					baker.clock = clock
				"r":
					baker.routine = Routine.new()
				"p":
					baker.routine.plans = BAKER
				"t":
					add_child(baker)
		var steps := log_steps(baker)
		same(baker.get_step(), "home")
		clock.skip_to(6 * HOUR)
		same(steps, [["bakery", 5]])


func test_a_first_step_is_news_to_a_component_that_is_in_the_tree():
	var clock := GameClock.new()
	clock.advance_microseconds(0)
	var baker := villager(null)
	var steps := log_steps(baker)
	baker.clock = clock
	same(steps, [["home", 0]])
	var later := GameClock.new()
	later.skip_to(6 * HOUR)
	baker.clock = later
	clock.skip_to(DAY)
	later.skip_to(15 * HOUR)
	await frames()
	same(steps, [["home", 0], ["bakery", 6], ["home", 15]])


func test_handlers_may_free_components_and_change_routines():
	var clock := GameClock.new()
	var routine := routine_of(BAKER)
	var baker := villager(clock, routine)
	var doomed := villager(clock, routine)
	var unheard := log_steps(doomed)
	var steps := log_steps(baker)
	var change := func(_step):
		doomed.free()
		baker.routine = routine_of(RAIN)
	baker.step_changed.connect(change, CONNECT_ONE_SHOT)
	clock.skip_to(10 * HOUR)
	same([steps, unheard], [[["bakery", 5], ["bed", 5], ["library", 9]], []])


func test_the_handler_of_an_assignment_may_free_the_villager():
	var clock := GameClock.new()
	clock.advance_microseconds(0)
	for property in ["routine", "plans"]:
		var body := Node.new()
		add_child(body)
		var baker := villager(clock)
		baker.reparent(body)
		villager(clock, baker.routine).step_changed.connect(func(_step): body.free())
		if property == "plans":
			baker.routine.plans = RAIN
		else:
			get_child(-1).routine = routine_of(RAIN)
		same(is_instance_valid(baker), false)


func test_faulty_plans_are_an_error_that_changes_nothing():
	var clock := GameClock.new()
	var baker := villager(clock)
	var steps := log_steps(baker)
	var faults := {
		"dawnish": [{"steps": [["dawnish", "up"]]}],
		"plans[1]": [BAKER[0], {"steps": [["5:00", "up", "6:00", "out"]]}],
		"stepz": [{"stepz": []}],
		"null": [null],
		"integer": [{"steps": [["5:00", 7]]}],
		"finite": [{"days": {"day": NAN}, "steps": []}],
	}
	for cause in faults:
		baker.routine.plans = faults[cause]
		reported(cause)
		same(baker.routine.plans, BAKER)
	baker.routine.plans.append(5)
	clock.skip_to(6 * HOUR)
	reported("plans[2]")
	same([baker.routine.plans, steps], [BAKER, [["bakery", 5]]])


func test_a_thousand_components_are_not_ticked_and_each_hears_each_step():
	var clock := GameClock.new()
	var routine := routine_of(BAKER)
	var heard := []
	for index in 1000:
		villager(clock, routine).step_changed.connect(func(_step): heard.append(index))
	var last := get_child(-1)
	same([last.is_processing(), last.is_processing_internal()], [false, false])
	clock.skip_to(DAY)
	same(heard, range(1000) + range(1000))


func test_a_routine_that_does_not_fit_names_its_file_its_node_and_its_field():
	var fisher := RoutineComponent.new()
	fisher.name = "Fisher"
	fisher.clock = GameClock.new()
	fisher.routine = load("res://fixtures/fisher.tres")
	add_child(fisher)
	var report: String = "".join(problems.take())
	for part in ["res://fixtures/fisher.tres", str(fisher.get_path()), "plans[0].days.month"]:
		same([part, part in report], [part, true])
	fisher.routine.step_at(fisher.clock.moment())
	reported("res://fixtures/fisher.tres: plans[0].days.month")
