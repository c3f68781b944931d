extends "res://language_suite.gd"
## Dates in the player's language.

const RUSSIAN := "res://fixtures/russian.po"


class Scripted:
	extends Translation
	var clock: GameClock

	func _get_message(text, _context):
		return clock.format("%A!") if text == &"Spring" else ""


func test_plain_entries_reach_every_format_but_no_field_signal_or_rule():
	speak({Spring = "Frühling", Summer = "Sommer", Monday = "Montag"})
	var pattern := "%A, %B, %{season}, %^B"
	for source in [clock, clock.moment(), clock.calendar.moment(0)]:
		same(source.format(pattern), "Montag, Frühling, Frühling, FRÜHLING")
		same(source.format(pattern, false), "Monday, Spring, Spring, SPRING")
	same([clock.moment().month_name, clock.calendar.get_weekday_names()[0]], ["Spring", "Monday"])
	var heard := []
	clock.season_changed.connect(heard.append)
	clock.skip_to(clock.calendar.timestamp(1, "Summer", 1))
	same([heard, GameCalendar.translate(heard[0], "season")], [["Summer"], "Sommer"])
	TranslationServer.set_locale("fr")
	same(clock.format("%B"), "Summer")
	TranslationServer.set_locale("de_AT")
	same(clock.format("%B"), "Sommer")


func test_a_context_comes_first_even_if_it_keeps_the_name():
	var german := speak({Spring = "Frühling"})
	german.add_message("Spring", "Lenz", "month")
	same(clock.format("%B %{season}"), "Lenz Frühling")
	german.add_message("Spring", "Spring", "month")
	same(clock.format("%B %{season}"), "Spring Frühling")


func test_the_locales_plain_entry_comes_before_the_fallbacks_context():
	add(translation_of({"month|Spring": "Thaw", "weekday|Monday": "Moonday"}, "en"))
	speak({Spring = "Frühling"})
	same(clock.format("%A %B"), "Moonday Frühling")


func test_the_next_call_follows_a_translation_that_comes_or_goes():
	TranslationServer.set_locale("de")
	for calls in [1, 150]:
		var months := func(): return range(calls).map(func(_call): return clock.format("%B"))
		same(months.call().count("Spring"), calls)
		var german := speak({Spring = "Frühling"})
		same(months.call().count("Frühling"), calls)
		TranslationServer.remove_translation(german)


func test_each_kind_of_word():
	clock = new_clock(
		"""
		months = [{ name = "Long", days = 40 }]
		eras = [{ name = "New Age", abbreviation = "NA", start_year = 1 }]
		times_of_day = [{ name = "Day", starts = "6:00" }, { name = "Night", starts = "18:00" }]
		"""
	)
	speak(
		{
			"era|New Age": "Neuzeit",
			"short era|NA": "NZ",
			"time of day|Night": "Nacht",
			"half of the day|AM": "Vorm.",
			"PM": "Nachm.",
			"1st": "Erster",
			"ordinal|%dth": "%d.",
			"phase|Full Moon": "Vollmond",
		}
	)
	var pattern := "%{ordinal_day} %EC %{era_abbreviation} %{time_of_day} %p %P"
	same(clock.format(pattern), "Erster Neuzeit NZ Nacht Vorm. vorm.")
	clock.jump_to(32 * DAY + 13 * HOUR)
	same(clock.format(pattern), "33. Neuzeit NZ Day Nachm. nachm.")
	same(GameCalendar.translate("Full Moon", "phase"), "Vollmond")


func test_short_names_are_given_or_cut_from_the_word():
	speak({Monday = "Montag", Mon = "Mo", Tuesday = "Dienstag", Friday = "Freitag", Fri = "Fri"})
	add(translation_of({Saturday = "Sonnabend", Sunday = "Sonntag"}))
	var expected := ["Mo", "Die", "Wed", "Thu", "Fri", "Sonnabend", "Sonntag"]
	same(range(7).map(func(day): return clock.calendar.moment(day * DAY).format("%a")), expected)
	same(Array(clock.calendar.get_weekday_abbreviations(true)), expected)
	same(clock.calendar.get_weekday_abbreviations()[0], "Mon")


func test_a_po_file_with_contexts_and_plurals():
	add(load(RUSSIAN))
	TranslationServer.set_locale("ru")
	same(clock.format("%-d %B, %{season}"), "1 весны, весна")
	same(clock.calendar.moment(28 * DAY).format("%B"), "Summer")
	same(
		[-DAY, -3 * DAY, -11 * DAY, -21 * DAY, 2 * HOUR, 2 * DAY].map(
			clock.calendar.format_relative
		),
		[
			"1 день назад",
			"3 дня назад",
			"11 дней назад",
			"21 день назад",
			"через 2 часа",
			"in 2 days"
		]
	)
	same(clock.calendar.format_relative(-DAY, false), "1 day ago")


func test_a_table_with_no_plurals_has_a_row_for_each_form():
	speak({"%d day ago": "gestern", "%d days ago": "vor %d Tagen", "now": "jetzt"})
	same(
		[-DAY, -3 * DAY, 0].map(clock.calendar.format_relative), ["gestern", "vor 3 Tagen", "jetzt"]
	)


func test_parse_reads_what_format_gives_and_the_calendars_own_words():
	speak({"Summer": "Sommer", "%dth": "%d.", "%Y %m/%d": "%Y %d/%m"})
	var calendar := clock.calendar
	for pattern in ["%{ordinal_day} %B %Y", "%Y %m/%d"]:
		same(calendar.parse(pattern, calendar.moment(30 * DAY).format(pattern)), 30 * DAY)
	same(calendar.parse("%-d %B %Y", "3 Summer 1"), 30 * DAY)
	same(calendar.parse("%Y %m/%d", "1 02/03", false), 30 * DAY)
	same(calendar.parse("%-d %B %Y", "3 Sumer 1"), GameClock.NO_TIME)
	reported("Sommer")


func test_pseudolocalization_marks_the_words_and_breaks_no_pattern():
	TranslationServer.pseudolocalization_enabled = true
	same(clock.format("%B %H"), TranslationServer.pseudolocalize("Spring") + " 00")
	same(clock.calendar.format_relative(2 * HOUR), "in 2 hours")


func test_a_translation_that_is_a_script_may_read_the_clock():
	var scripted := Scripted.new()
	scripted.locale = "de"
	scripted.clock = clock
	add(scripted)
	TranslationServer.set_locale("de")
	same(clock.format("%B"), "Monday!")


func test_threads_format_in_the_locale():
	speak({Spring = "Frühling"}, "de_CH")
	add(translation_of({Monday = "Montag"}))
	var said := []
	said.resize(200)
	var say := func(index): said[index] = clock.format("%A %B")
	# Without threads, Godot never frees a group of tasks.
	var tasks := range(200).map(func(index): return WorkerThreadPool.add_task(say.bind(index)))
	for task in tasks:
		WorkerThreadPool.wait_for_task_completion(task)
	same(said.count("Montag Frühling"), 200)


func test_an_imported_csv_file():
	add(load("res://fixtures/spanish.es.translation"))
	TranslationServer.set_locale("es")
	same(clock.format("%A %-d %B"), "lunes, 1 de primavera")
	same(clock.format("%a"), "lun")
	same([-DAY, -3 * DAY].map(clock.calendar.format_relative), ["hace 1 día", "hace 3 días"])


func test_a_tables_english_column_may_keep_the_texts():
	var english := translation_of({"%d day ago": "%d day ago", "%d days ago": "%d days ago"}, "en")
	add(english)
	for locale in ["en", "fr"]:
		TranslationServer.set_locale(locale)
		same([-DAY, -3 * DAY].map(clock.calendar.format_relative), ["1 day ago", "3 days ago"])
	english.add_message("%d days ago", "%d days back")
	add(load(RUSSIAN))
	TranslationServer.set_locale("ru")
	same(clock.calendar.format_relative(-3 * DAY), "3 дня назад")
