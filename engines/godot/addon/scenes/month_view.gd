@tool
@icon("res://addons/clock/icons/calendar.svg")
class_name MonthView
extends VBoxContainer
## Shows a month of a [GameClock]'s calendar, with today and the festivals marked.
##
## The player can page through the months. It goes back to the present one when the date turns.
## Its words are in the player's language.

## Emitted when the player presses a day, with the moment at which that day starts.
signal day_pressed(day: GameMoment)

## How often it looks for a changed entry, and before Godot 4.6, for a new one.
const _FRAMES_BETWEEN_LOOKS: int = 30

## The clock whose calendar and date it shows.
@export var clock: GameClock:
	set(value):
		clock = value
		_today = null

## The heading. See [method GameMoment.format] for the codes.
@export var title_pattern: String = "%B %-Y":
	set(value):
		title_pattern = value
		_today = null

## The colour behind today's number.
@export var today_color: Color = Color(0.25, 0.5, 0.85):
	set(value):
		today_color = value
		_today = null

## The colour of a festival's number.
@export var festival_color: Color = Color(1.0, 0.75, 0.25):
	set(value):
		festival_color = value
		_today = null

var _today: GameMoment
var _day_number: int = 0
var _month_name: String = ""
var _shown: GameMoment
var _is_title_faulty: bool = false
var _had_translations: bool = false
var _translations: Array = []
var _weekdays: Array[Label] = []
## The festivals of each day that has any, under its button.
var _festivals: Dictionary = {}
var _title: Label = Label.new()
var _grid: GridContainer = GridContainer.new()


func _init() -> void:
	_title.set_message_translation(false)
	_title.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_title.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var heading: HBoxContainer = HBoxContainer.new()
	heading.add_child(_make_page_button("<", -1))
	heading.add_child(_title)
	heading.add_child(_make_page_button(">", 1))
	add_child(heading, false, Node.INTERNAL_MODE_FRONT)
	add_child(_grid, false, Node.INTERNAL_MODE_FRONT)


func _ready() -> void:
	_follow_clock()


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		_follow_clock()


func _notification(what: int) -> void:
	# It comes also while the tree is paused.
	if what == NOTIFICATION_TRANSLATION_CHANGED and _shown != null:
		_show_words()


## Shows the month in which [param moment] lies, until the date turns.
func show_month(moment: GameMoment) -> void:
	_today = clock.moment()
	_day_number = _today.day_number
	_month_name = _today.month_name
	_shown = moment
	# The full stop tells a faulty pattern, which is reported here, from one that gives nothing.
	_is_title_faulty = moment.format("." + title_pattern, false).is_empty()
	_weekdays.clear()
	_festivals.clear()
	for cell: Node in _grid.get_children():
		# One of them may be the button that is being pressed.
		_grid.remove_child(cell)
		cell.queue_free()

	var calendar: GameCalendar = _calendar()
	var rows: Array[Array] = calendar.month_grid(moment.year, moment.month)
	if not rows.is_empty():
		_grid.columns = rows[0].size()
		if moment.weekday > 0:
			for _weekday: String in calendar.get_weekday_names():
				_grid.add_child(_make_weekday_label())
	for row: Array in rows:
		for day: GameMoment in row:
			_grid.add_child(Control.new() if day == null else _make_day_button(day))
	_show_words()


## Shows the next month, or with a negative [param step], the previous one.
func turn_page(step: int) -> void:
	if _shown == null:
		return
	# Going by days also finds the months that arithmetic passes over, such as a lone festival.
	var day: GameMoment = _shown
	while day != null and day.month == _shown.month and day.year == _shown.year:
		day = day.add_days(-1 if step < 0 else 1)
	if day != null:
		show_month(day)


func _follow_clock() -> void:
	if clock == null:
		return
	var now: GameMoment = clock.moment()
	if _today == null or now.day_number != _day_number or now.month_name != _month_name:
		show_month(now)
	elif _had_translations or TranslationServer.get_loaded_locales():
		if _has_other_translations() or Engine.get_process_frames() % _FRAMES_BETWEEN_LOOKS == 0:
			_show_words()


## Godot tells nobody when a translation or an entry is added.
func _has_other_translations() -> bool:
	var locale: String = TranslationServer.get_locale()
	var present: Array = []
	if TranslationServer.has_method(&"find_translations"):
		var found: Array = TranslationServer.call(&"find_translations", locale, false)
		for translation: Translation in found:
			present.append(translation.get_instance_id())
			present.append(
				0 if translation is OptimizedTranslation else translation.get_message_count()
			)
	var are_other: bool = present != _translations
	_translations = present
	return are_other


func _show_words() -> void:
	if clock == null:
		return
	_had_translations = not TranslationServer.get_loaded_locales().is_empty()
	var is_translated: bool = not has_method(&"can_auto_translate") or call(&"can_auto_translate")
	_title.text = "" if _is_title_faulty else _shown.format(title_pattern, is_translated)
	# A calendar that is being edited may be faulty for a while.
	if not _weekdays.is_empty() and _calendar().get_error().is_empty():
		var words: PackedStringArray = _calendar().get_weekday_abbreviations(is_translated)
		for index: int in mini(words.size(), _weekdays.size()):
			_weekdays[index].text = words[index]
	for button: Button in _festivals:
		var lines: PackedStringArray = []
		for festival: String in _festivals[button]:
			lines.append(
				GameCalendar.translate(festival, "festival") if is_translated else festival
			)
		button.tooltip_text = "\n".join(lines)


func _calendar() -> GameCalendar:
	# In the editor, a clock that was given no calendar has none.
	return GameCalendar.new() if clock.calendar == null else clock.calendar


func _make_page_button(label: String, step: int) -> Button:
	var button: Button = Button.new()
	button.text = label
	button.flat = true
	button.pressed.connect(turn_page.bind(step))
	return button


func _make_weekday_label() -> Label:
	var label: Label = Label.new()
	label.set_message_translation(false)
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.modulate.a = 0.6
	_weekdays.append(label)
	return label


func _make_day_button(day: GameMoment) -> Button:
	var button: Button = Button.new()
	button.text = str(day.displayed_day)
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.flat = day.day_number != _day_number
	button.pressed.connect(day_pressed.emit.bind(day))
	if not button.flat:
		var mark: StyleBoxFlat = StyleBoxFlat.new()
		mark.bg_color = today_color
		mark.set_corner_radius_all(4)
		button.add_theme_stylebox_override("normal", mark)
	if not day.festivals.is_empty():
		_festivals[button] = day.festivals
		button.add_theme_color_override("font_color", festival_color)
		button.add_theme_color_override("font_hover_color", festival_color)
	return button
