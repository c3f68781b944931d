extends "res://language_suite.gd"
## The ready scenes in the player's language.


func shown(node: Node) -> Node:
	node.clock = clock
	manual_host([clock])
	add_child(node)
	return node


func texts(node: Node, type: String, property := "text") -> Array:
	return node.find_children("*", type, true, false).map(func(part): return part.get(property))


func test_the_label_follows_while_paused_and_when_words_come_later():
	var label: ClockLabel = shown(ClockLabel.new())
	clock.pause("menu")
	speak({"%{date}, %H:%M": "%-d. %B, %H.%M Uhr"})
	await frames(2)
	same(label.text, "1. Spring, 00.00 Uhr")
	add(translation_of({Spring = "Frühling"}))
	await frames(2)
	same(label.text, "1. Frühling, 00.00 Uhr")
	get_tree().paused = true
	TranslationServer.set_locale("en")
	same(label.text, "Monday, 1 Spring, 00:00")
	TranslationServer.set_locale("de")
	same(label.text, "1. Frühling, 00.00 Uhr")
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	same(label.text, "Monday, 1 Spring, 00:00")


func test_the_label_keeps_tr_and_translates_its_text_only_once():
	var label: ClockLabel = shown(ClockLabel.new())
	label.pattern = "%B"
	speak({"Spring": "Lenz", "Lenz": "Twice over"})
	await frames(2)
	# The count is of the text that it draws.
	same([label.tr("Spring"), label.text, label.get_total_character_count()], ["Lenz", "Lenz", 4])
	TranslationServer.set_locale("de_AT")
	same([label.tr("Spring"), label.text, label.get_total_character_count()], ["Lenz", "Lenz", 4])


func test_a_label_that_is_added_under_an_untranslated_node():
	speak({Spring = "Lenz"})
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	same(shown(ClockLabel.new()).text, "Monday, 1 Spring, 00:00")


func test_the_first_translation_comes_and_the_last_goes():
	var control: SpeedControl = shown(SpeedControl.new())
	var view := MonthView.new()
	view.clock = clock
	add_child(view)
	TranslationServer.set_locale("de")
	var german := add(translation_of({Pause = "Halt", Spring = "Lenz"}))
	await frames(2)
	same([texts(control, "Button")[0], texts(view, "Label")[0]], ["Halt", "Lenz 1"])
	TranslationServer.remove_translation(german)
	await frames(2)
	same([texts(control, "Button")[0], texts(view, "Label")[0]], ["Pause", "Spring 1"])


func test_a_faulty_translated_pattern_is_reported_once_and_passed_over():
	var german := speak({"%{date}, %H:%M": "%Q Uhr", "Spring": "Frühling"})
	var label: ClockLabel = shown(ClockLabel.new())
	await frames(3)
	same(label.text, "Monday, 1 Frühling, 00:00")
	reported("%Q Uhr")
	german.add_message("%{date}, %H:%M", "%H Uhr")
	await frames(2)
	same(label.text, "00 Uhr")


func test_the_month_view_changes_its_words_and_keeps_its_page():
	clock = valley_clock()
	var view: MonthView = shown(MonthView.new())
	view.turn_page(1)
	speak({"date pattern|%B %-Y": "%B im Jahr %-Y", "Mid-Reaping": "Ernte"})
	add(
		translation_of(
			{"short weekday|One": "Ei", "Restday": "Ruhetag", "festival|Market": "Markt"}
		)
	)
	await frames(2)
	same(texts(view, "Label"), ["Ernte im Jahr 1", "Ei", "Two", "Ruh"])
	added[0].add_message("Twoday", "Zweitag")
	await frames(2)
	same(texts(view, "Label")[2], "Zwe")
	same("Fête\nMarkt" in texts(view, "Button", "tooltip_text"), true)
	get_tree().paused = true
	TranslationServer.set_locale("en")
	same(texts(view, "Label"), ["Mid-Reaping 1", "One", "Two", "Res"])


func test_the_speed_controls_words():
	var control: SpeedControl = shown(SpeedControl.new())
	get_tree().paused = true
	add(translation_of({"Pause": "Halt", "speed control|%s×": "%s-fach"}))
	TranslationServer.set_locale("de")
	same(texts(control, "Button") + texts(control, "Label"), ["Halt", "1-fach"])
