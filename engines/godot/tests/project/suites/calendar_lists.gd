extends "res://suite.gd"
## A calendar's lists, set as a script would set them. The expected texts are written by hand.

const FILE := "user://lists.calendar"
const LISTS := ["month", "weekday", "leap_rule", "season", "time_of_day", "festival", "moon"]
const INLINE := """# The valley
weekdays = ['Work', "Rest"]
months = [
    # The first
    { name = "Thaw", days = 30.0, starts_on = "rest" }, # wet
    { name = 'Sun', days = 20, day_offset = 2 } # dry
]
festivals = [{ name = "Fair", starts = { month = "tha", day = 3 } }]
eras = [{ name = "New", start_year = 2, starts.month = 2, starts.day = 1 }]
"""
const TABLES := """# The moons

[[months]]
name = "Thaw" # wet
days = 30

# Seen at night
[[moons]]
name = "Pale"
period_days = "32/3"
[moons.new_on]
year = 1
month = "Thaw"
day = 2

[[moons]]
name = "Red"
period_days = 9 # quick"""


func calendar_of(source: String) -> GameCalendar:
	var calendar := GameCalendar.new()
	calendar.source = source
	return calendar


func write(bytes: PackedByteArray) -> GameCalendar:
	var file := FileAccess.open(FILE, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	return reopened()


func reopened() -> GameCalendar:
	return ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_IGNORE)


func test_a_field_changes_only_its_own_bytes():
	var calendar := with(calendar_of(INLINE), {"month_1/days": 21, "festival_0/days": 2})
	same(calendar.source, INLINE.replace("= 20", "= 21").replace("3 } }", "3 }, days = 2 }"))
	calendar = with(calendar_of(TABLES), {"moon_1/centred_phases": true, "hours_per_day": 10})
	var units := "units = { hours_per_day = 10 }\n"
	same(calendar.source, units + TABLES + "\ncentred_phases = true")
	same(calendar.span(1), 10 * HOUR)
	same([calendar.get("moon_0/period_days"), calendar.get("moon_1/period_days")], ["32/3", "9"])


func test_a_default_takes_its_key_away_and_leaves_the_comment():
	var source := "units.hours_per_day = 9 # short\n[[months]]\nname = 'A'\nin_week = false\ndays = 3"
	var fields := {"hours_per_day": 24, "month_0/more/in_week": true}
	same(with(calendar_of(source), fields).source, "# short\n[[months]]\nname = 'A'\ndays = 3")
	var dotted := with(calendar_of(source), {"minutes_per_hour": 5})
	same(dotted.source, source.replace("short\n", "short\nunits.minutes_per_hour = 5\n"))


func test_an_item_moves_with_its_comments_and_rarer_keys():
	var calendar := calendar_of(INLINE)
	calendar.call("_swap_months", 0, 1)
	var lines := INLINE.replace("starts.month = 2", 'starts.month = "Sun"').split("\n")
	lines[3] = "    { name = 'Sun', days = 20, day_offset = 2 }, # dry"
	lines[4] = "    # The first"
	lines[5] = '    { name = "Thaw", days = 30.0, starts_on = "rest" } # wet'
	same(calendar.source, "\n".join(lines))

	calendar = calendar_of(TABLES)
	calendar.call("_swap_moons", 1, 0)
	var parts := TABLES.split("\n\n")
	same(calendar.source, "\n\n".join([parts[0], parts[1], parts[3], parts[2]]))
	calendar.set("moon_count", 1)
	same(calendar.source, "\n\n".join([parts[0], parts[1], parts[3]]))


func test_a_new_item_takes_the_layout_and_line_ends_of_its_list():
	var crlf := func(text): return text.replace("\n", "\r\n")
	var calendar := with(calendar_of(crlf.call(INLINE)), {month_count = 3, weekday_count = 3})
	var expected := INLINE.replace("} # dry", '}, # dry\n    { name = "Month 3", days = 20 },')
	same(calendar.source, crlf.call(expected.replace('"Rest"]', '"Rest", "Weekday 3"]')))
	var month := 'days = 30\n\n[[months]]\nname = "Month 2"\ndays = 30\n'
	same(with(calendar_of(TABLES), {month_count = 2}).source, TABLES.replace("days = 30\n", month))


func test_new_items_are_sound_in_any_calendar():
	var short := "units.hours_per_day = 2\n"
	short += "months = [{ name = 'A', days = 0 }, { name = 'A', days = 9 }]"
	var ends := "\n[[seasons]]\nname = 'S'\nstarts = { month = 2, day = 8 }"
	ends += "\nends = { month = 2, day = 2 }"
	var drifting := "\nseasons = [{ name = 'S', days = 2.5 }]"
	for source in ["", "four_seasons", INLINE, TABLES, short + ends, short + drifting]:
		var calendar := calendar_of(source)
		for list in LISTS + ["moon_0/phase", "leap_rule_0/year"]:
			var count: int = calendar.get(list + "_count") + 3
			calendar.set(list + "_count", count)
			same([list, calendar.get(list + "_count"), calendar.get_error()], [list, count, ""])


func test_setting_properties_back_gives_the_very_bytes_back():
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for source in ["", "Four Seasons", INLINE, TABLES.replace("\n", "\r\n")]:
		var calendar := calendar_of(source)
		var undoing := []
		for _edit in 25:
			var fields := calendar.get_property_list().filter(is_field)
			var field: Dictionary = fields[random.randi() % fields.size()]
			var old = calendar.get(field.name)
			undoing.push_front([field.name, old, calendar.source])
			match field.type:
				TYPE_INT:
					calendar.set(field.name, maxi(0, old + random.randi_range(-2, 2)))
				TYPE_BOOL:
					calendar.set(field.name, not old)
				TYPE_STRING:
					calendar.set(field.name, ["", "Sun", 'a"\\\n#', "2."][random.randi() % 4])
		for step in undoing:
			calendar.set(step[0], step[1])
			same([step[0], calendar.source], [step[0], step[2]])


func is_field(property: Dictionary) -> bool:
	var usage: int = property.usage & ~PROPERTY_USAGE_ARRAY
	return usage == PROPERTY_USAGE_EDITOR and not property.name.left(6) in ["preset", "resour"]


func test_a_rename_is_followed_even_past_another_name():
	var calendar := calendar_of(INLINE)
	for typed in ["", "S", "Sun", "Sunrise, early"]:
		calendar.set("month_0/name", typed)
	var renamed := INLINE.replace("Thaw", "Sunrise, early").replace('"tha"', '"Sunrise, early"')
	same(calendar.source, renamed)
	calendar.set("weekday_1/name", "Play")
	same(calendar.source, renamed.replace("Rest", "Play").replace("rest", "Play"))
	same(calendar.get_error(), "")


func test_months_that_share_a_name_are_told_apart():
	var calendar := with(calendar_of(INLINE), {"month_1/name": "Thaw"})
	same(calendar.get("festival_0/month"), "Thaw (1)")
	calendar.set("festival_0/month", "Thaw (2)")
	same(calendar.moment(32 * DAY).festivals, PackedStringArray(["Fair"]))


func test_a_festival_changes_between_a_day_and_a_weekday():
	var calendar := with(calendar_of(INLINE), {"festival_0/weekday": "Work", "festival_0/nth": 2})
	# Thaw starts on Rest, so its second Work is its fourth day.
	same(calendar.moment(3 * DAY).festivals, PackedStringArray(["Fair"]))
	calendar.set("festival_0/weekday", "")
	same(calendar.source, INLINE.replace("day = 3", "day = 1"))


func test_editing_a_preset_starts_from_its_content():
	var calendar := with(GameCalendar.new(), {preset = "four_seasons"})
	same([calendar.source, calendar.get("month_2/name")], ["four_seasons", "Fall"])
	calendar.set("month_2/name", "Autumn")
	same([calendar.get("preset"), calendar.get("season_2/month")], ["custom", "Autumn"])
	same(calendar.moment(56 * DAY).season, "Fall")
	same(with(GameCalendar.new(), {month_count = 1, weekday_count = 2}).get_error(), "")


func test_bad_values_change_nothing():
	var calendar := calendar_of(INLINE)
	for bad in [
		["month_count", -1, "from 0 to 1000"],
		["festival_count", 1 << 40, "from 0 to 2000"],
		["month_0/days", NAN, "whole"],
		["month_0/days", "many", "whole"],
		["month_0/name", null, "text"],
		["month_2/name", "Far", "no such item"],
		["preset", "julian", "four_seasons"],
	]:
		calendar.set(bad[0], bad[1])
		reported(bad[2])
	same(calendar.source, INLINE)


func test_a_source_that_does_not_parse_is_never_overwritten():
	for source in [INLINE + "name = ", "for_seasons"]:
		var calendar := with(calendar_of(source), {month_count = 1})
		reported("mend its text")
		same(calendar.source, source)
	same(with(calendar_of("months = ["), {preset = "blank"}).source, "months = [")
	reported("mend its text")
	same(with(calendar_of("for_seasons"), {preset = "four_seasons"}).get_error(), "")


func test_a_file_keeps_its_bom_and_line_ends():
	var as_bytes := func(text: String) -> PackedByteArray:
		return PackedByteArray([0xEF, 0xBB, 0xBF]) + text.replace("\n", "\r\n").to_utf8_buffer()
	var calendar := with(write(as_bytes.call(INLINE)), {"month_1/days": 9})
	same(ResourceSaver.save(calendar, FILE), OK)
	same(FileAccess.get_file_as_bytes(FILE), as_bytes.call(INLINE.replace("= 20", "= 9")))
	# The Inspector's text box drops each CR.
	calendar.source = TABLES
	ResourceSaver.save(calendar, FILE)
	same(FileAccess.get_file_as_bytes(FILE), as_bytes.call(TABLES))
	same(Array(DirAccess.get_files_at("user://")).filter(func(it): return ".tmp" in it), [])


func test_a_file_gets_a_presets_content_and_other_units():
	var calendar := GameCalendar.new()
	calendar.time_scale.seconds_per_day = 36000
	same(ResourceSaver.save(calendar, FILE), OK)
	same(reopened().span(1), 10 * HOUR)
	same(reopened().moment(59 * 10 * HOUR).format("%F"), "1970-03-01")
	same(ResourceSaver.save(calendar, "user://no/such/folder.calendar"), ERR_FILE_CANT_WRITE)
	reported("could not be written")


func test_threads_read_properties_while_others_ask():
	var clock := new_clock(INLINE)
	var calendar := clock.calendar
	var read := func(index):
		var answers := []
		for _round in 400:
			answers = [calendar.resource_name, calendar.get("month_0/days"), calendar.span(1)]
			clock.now()
			if index == 1:
				clock.speed_multiplier = clock.speed_multiplier
			elif index == 2:
				clock.get_property_list()
		return answers
	var results := [null, null, null, null]
	var task := WorkerThreadPool.add_group_task(func(at): results[at] = read.call(at), 4, 4, true)
	WorkerThreadPool.wait_for_group_task_completion(task)
	same(results.count(["", 30, DAY]), 4)
