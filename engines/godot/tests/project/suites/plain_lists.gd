extends "res://suite.gd"
## The lists of timetables, routines and day shares, set as a script would set them.


func test_a_timetable_is_set_through_its_fields():
	var shop := Timetable.new()
	with(shop, {"window_count": 2, "window_1/opens": "19:00", "window_1/closes": "21:00"})
	with(shop, {"only_on/weekday": 'Work, "Rest, late",', "only_on/day": "1, 15"})
	with(shop, {"except_on/festival": "any"})
	same(shop.hours, ["9:00-17:00", ["19:00", "21:00"]])
	same(
		shop.days, {"weekday": ["Work", "Rest, late"], "day": [1, 15], "except": {"festival": true}}
	)
	same(
		[shop.get("window_0/closes"), shop.get("only_on/weekday")], ["17:00", 'Work, "Rest, late"']
	)
	with(shop, {"only_on/weekday": "", "except_on/festival": "", "window_0/opens": "8:00"})
	same(shop.days, {"day": [1, 15]})
	same(shop.next_opening(GameCalendar.new().moment(DAY)), 14 * DAY + 8 * HOUR)


func test_a_routine_is_set_through_its_fields():
	var baker := Routine.new()
	var moon := {"name": "Luna", "phase": "Full Moon"}
	baker.plans = [{"days": {"moon": moon}, "steps": [["1:00", "howl"]]}]
	with(baker, {"plan_count": 2, "plan_1/step_count": 2, "plan_1/step_1/do": "home"})
	baker.set("plan_0/only_on/weekday", "Friday")
	baker.call("_swap_plans", 0, 1)
	var rare := {"days": {"moon": moon, "weekday": ["Friday"]}, "steps": [["1:00", "howl"]]}
	same(baker.plans, [{"steps": [["6:00", "step 1"], ["7:00", "home"]]}, rare])


func test_a_day_share_survives_being_typed_past_another():
	var clock := with(GameClock.new(), {"day_share_count": 2, "day_share_0/share": 9})
	clock.set("day_share_1/from", "6:00")
	same([clock.get("day_share_count"), clock.get("day_share_1/from")], [2, "6:00"])
	clock.set("day_share_1/from", "6:00 pm")
	same(clock.day_shares, {"6:00": 9, "6:00 pm": 1})
