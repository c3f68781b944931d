@tool
extends VBoxContainer
## A calendar's year, under a heading with which to choose it.

const YearGrid := preload("year_grid.gd")

## Godot builds the Inspector anew at many edits, so what was chosen is kept here, by calendar.
static var _years: Dictionary = {}
static var _last_sound: Dictionary = {}

var _library: Object
var _calendar: GameCalendar
var _title: Label = Label.new()
var _back: Button = Button.new()
var _forward: Button = Button.new()
var _grid: YearGrid


func _init(library: Object, calendar: GameCalendar) -> void:
	_library = library
	_calendar = calendar
	_grid = YearGrid.new(calendar)
	_title.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_title.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_back.flat = true
	_back.tooltip_text = "Show the year before."
	_back.pressed.connect(_turn.bind(-1))
	_forward.flat = true
	_forward.tooltip_text = "Show the year after."
	_forward.pressed.connect(_turn.bind(1))
	var heading: HBoxContainer = HBoxContainer.new()
	heading.add_child(_back)
	heading.add_child(_title)
	heading.add_child(_forward)
	add_child(heading)
	add_child(_grid)
	# The grid has its height from the start, so that the Inspector keeps its scroll.
	_show(_remembered())


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_back.icon = get_theme_icon(&"Back", &"EditorIcons")
		_forward.icon = get_theme_icon(&"Forward", &"EditorIcons")


## While the calendar is faulty, its last sound year stays, dimmed.
func refresh() -> void:
	var number: int = _calendar.get(&"first_year") + _years.get(_calendar.get_instance_id(), 0)
	var year: Dictionary = _library.call("year", _calendar, number)
	_grid.is_stale = year.is_empty()
	if not year.is_empty():
		year.number = number
		_last_sound = {_calendar.get_instance_id(): year}
	_show(year if not year.is_empty() else _remembered())


func _remembered() -> Dictionary:
	return _last_sound.get(_calendar.get_instance_id(), {})


func _show(year: Dictionary) -> void:
	visible = not year.is_empty()
	if visible:
		_title.text = "Year %d: %d days" % [year.number, year.days]
		if year.days_shown < year.days:
			_title.text += ", %d shown" % year.days_shown
		_grid.show_year(year)


func _turn(years: int) -> void:
	var id: int = _calendar.get_instance_id()
	_years[id] = _years.get(id, 0) + years
	refresh()
