@tool
extends Control
## Draws a year with a row for each month. Pressing a month opens it as on a wall, by weekday.

## A longer month goes on in further rows.
const MOST_DAYS_IN_ROW: int = 45
const NAME_SHARE: float = 0.26
## For the seasons in turn. The first four suit spring, summer, autumn and winter.
const HUES: PackedFloat32Array = [0.33, 0.14, 0.03, 0.58, 0.78, 0.47, 0.9]

## The month that is open, which stays so while Godot builds the Inspector anew.
static var _open_month: int = -1

## Whether the calendar has become faulty since this year was read.
var is_stale: bool = false

var _calendar: GameCalendar
var _year: Dictionary = {}
## What was drawn where, for the pointer: the month of each band, and the start of each day.
var _bands: Array[Rect2] = []
var _cells: Array[Rect2] = []
var _starts: PackedInt64Array = []
var _font: Font
var _font_size: int
var _ink: Color
var _line: float


func _init(calendar: GameCalendar) -> void:
	_calendar = calendar
	mouse_filter = Control.MOUSE_FILTER_PASS
	mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	clip_contents = true


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_font = get_theme_font(&"font", &"Label")
		_font_size = roundi(get_theme_font_size(&"font_size", &"Label") * 0.8)
		_ink = get_theme_color(&"font_color", &"Label")
		_line = ceilf(_font.get_height(_font_size))
		update_minimum_size()


func show_year(year: Dictionary) -> void:
	_year = year
	modulate.a = 0.35 if is_stale else 1.0
	update_minimum_size()
	queue_redraw()


func _get_minimum_size() -> Vector2:
	var height: float = 0.0
	var days_in_row: int = _days_in_row()
	for index: int in _months().size():
		height += _height_of(index, days_in_row)
	return Vector2(0.0, height)


func _gui_input(event: InputEvent) -> void:
	var press: InputEventMouseButton = event as InputEventMouseButton
	if press == null or not press.pressed or press.button_index != MOUSE_BUTTON_LEFT:
		return
	for index: int in _bands.size():
		if _bands[index].has_point(press.position):
			_open_month = -1 if _open_month == index else index
			show_year(_year)
			accept_event()


func _get_tooltip(at: Vector2) -> String:
	for index: int in _cells.size():
		if _cells[index].has_point(at) and not is_stale:
			return _describe(_calendar.moment(_starts[index]))
	return "Press a month to open or close it."


func _describe(day: GameMoment) -> String:
	var lines: PackedStringArray = [day.format("%{date}"), day.season]
	lines.append_array(day.festivals.slice(0, 10))
	for moon: Dictionary in day.moons:
		lines.append("%s: %s" % [moon.name, moon.phase])
	return "\n".join("\n".join(lines).split("\n", false))


func _months() -> Array:
	return _year.get("months", [])


func _days_in_row() -> int:
	var longest: int = 1
	for month: Dictionary in _months():
		longest = maxi(longest, len(month.cells))
	return mini(longest, MOST_DAYS_IN_ROW)


func _height_of(index: int, days_in_row: int) -> float:
	var month: Dictionary = _months()[index]
	var cells: PackedInt64Array = month.cells
	if index != _open_month:
		return ceilf(cells.size() / float(days_in_row)) * _line
	var columns: float = month.columns
	return (2.25 + ceilf((cells[-1] + 1) / columns) * 1.25) * _line


func _draw() -> void:
	_bands.clear()
	_cells.clear()
	_starts.clear()
	var days_in_row: int = _days_in_row()
	var top: float = 0.0
	for index: int in _months().size():
		var month: Dictionary = _months()[index]
		var band: Rect2 = Rect2(0.0, top, size.x, _height_of(index, days_in_row))
		_bands.append(band)
		top = band.end.y
		var margin: float = _line / 4.0
		var title: String = month.name
		if index == _open_month:
			_write(title, Rect2(margin, band.position.y, size.x, _line), HORIZONTAL_ALIGNMENT_LEFT)
			_draw_wall(month, band.grow_individual(-margin, -_line, -margin, 0.0))
		else:
			var left: float = size.x * NAME_SHARE
			var name_box: Rect2 = Rect2(margin, band.position.y, left - 2.0 * margin, _line)
			_write(title, name_box, HORIZONTAL_ALIGNMENT_LEFT)
			_draw_row(month, band.grow_individual(-left, 0.0, -margin, 0.0), days_in_row)


func _draw_row(month: Dictionary, box: Rect2, days_in_row: int) -> void:
	var cell: Vector2 = Vector2(box.size.x / days_in_row, _line)
	for day: int in len(month.cells):
		_draw_day(month, day, _place(box, cell, day, days_in_row), false)


func _draw_wall(month: Dictionary, box: Rect2) -> void:
	var columns: int = month.columns
	var cell: Vector2 = Vector2(box.size.x / columns, _line * 1.25)
	var weekdays: PackedStringArray = _year.weekdays if month.has_weekdays else PackedStringArray()
	for column: int in weekdays.size():
		var heading: Rect2 = _place(box, Vector2(cell.x, _line), column, columns)
		_write(weekdays[column], heading, HORIZONTAL_ALIGNMENT_CENTER)
	box.position.y += _line
	var cells: PackedInt64Array = month.cells
	for day: int in cells.size():
		_draw_day(month, day, _place(box, cell, cells[day], columns), true)


func _place(box: Rect2, cell: Vector2, index: int, columns: int) -> Rect2:
	var corner: Vector2 = (
		box.position + cell * Vector2(index % columns, floorf(index / float(columns)))
	)
	return Rect2(corner.round(), (corner + cell).round() - corner.round())


## A day has its season's colour, which is stronger as a week starts. A festival has a bar.
func _draw_day(month: Dictionary, day: int, cell: Rect2, is_on_wall: bool) -> void:
	var start: int = month.starts[day]
	_cells.append(cell)
	_starts.append(start)
	var gap: float = roundf(EditorInterface.get_editor_scale())
	var box: Rect2 = cell.grow_individual(0.0, 0.0, -gap if cell.size.x > 3.0 * gap else 0.0, -gap)
	var season: int = month.seasons[day]
	var hue: float = HUES[(season - 1) % HUES.size()]
	var color: Color = Color.from_hsv(hue, 0.65, 0.85, 0.35) if season > 0 else Color(_ink, 0.15)
	if month.has_weekdays and month.cells[day] % month.columns == 0 and not is_on_wall:
		color.a *= 1.8
	draw_rect(box, color)
	if month.festivals[day]:
		var bar: float = roundf(_line * (0.2 if is_on_wall else 0.35))
		draw_rect(box.grow_side(SIDE_TOP, bar - box.size.y), Color(_ink, 1.0))
	if is_on_wall:
		_write(str(month.numbers[day]), box, HORIZONTAL_ALIGNMENT_CENTER)


func _write(text: String, box: Rect2, alignment: HorizontalAlignment) -> void:
	var baseline: Vector2 = box.position + Vector2(0.0, _font.get_ascent(_font_size))
	draw_string(_font, baseline, text, alignment, box.size.x, _font_size, _ink)
