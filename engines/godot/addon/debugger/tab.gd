@tool
extends VBoxContainer
## One session's tab. While it is in sight, it asks the game for a report several times a second.

const Report := preload("report.gd")
const Table := preload("table.gd")
const Toolbar := preload("toolbar.gd")

const CLOCK_COLUMNS: Array[Array] = [
	["Clock", "name", 120, 2],
	["Time", "time", 175, 2],
	["Speed", "speed", 65, 1],
	["Paused By", "pauses", 80, 3],
]
const EVENT_COLUMNS: Array[Array] = [
	["Next Events", "name", 90, 2],
	["When", "wait", 100, 1],
	["Due", "due", 175, 1],
	["Repeats", "rule", 65, 3],
	["Payload", "payload", 65, 3],
]
## The width that the two tables need side by side, and the height for one above the other.
const ROOM: Vector2 = Vector2(1050, 340)
const SECONDS_BETWEEN_REPORTS: float = 0.2
## How long a busy game is left alone before it is asked again.
const PATIENCE_MSEC: int = 2000

var _session: EditorDebuggerSession
var _toolbar: Toolbar = Toolbar.new()
var _notice: Label = Label.new()
var _split: SplitContainer = SplitContainer.new()
var _clocks: Table = Table.new(CLOCK_COLUMNS)
var _events: Table = Table.new(EVENT_COLUMNS)
var _timer: Timer = Timer.new()
## The game's latest, which is empty until it has answered.
var _report: Dictionary = {}
var _refusal: String = ""
## The ticks until which an answer is awaited.
var _awaited_until: int = 0
## How many reports were asked for before the latest change, and have yet to come.
var _stale_reports: int = 0


func _init(session: EditorDebuggerSession = null) -> void:
	name = "Clocks"
	_session = session
	_clocks.name = "ClockTable"
	_events.name = "EventTable"
	_events.hide_folding = true
	_notice.name = "Notice"
	_notice.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_notice.mouse_filter = MOUSE_FILTER_PASS
	_notice.size_flags_horizontal = SIZE_EXPAND_FILL
	_notice.custom_minimum_size.x = 200 * EditorInterface.get_editor_scale()
	_split.size_flags_vertical = SIZE_EXPAND_FILL
	_timer.wait_time = SECONDS_BETWEEN_REPORTS
	_toolbar.add_child(_notice)
	_split.add_child(_clocks)
	_split.add_child(_events)
	for child: Node in [_toolbar, _split, _timer]:
		add_child(child)


func _ready() -> void:
	_session.started.connect(_start_again)
	_session.stopped.connect(_start_again)
	_session.breaked.connect(_on_break_changed.unbind(1))
	_session.continued.connect(_on_break_changed)
	_toolbar.host_change_asked.connect(_change_host)
	_toolbar.clock_change_asked.connect(_change_clock)
	_toolbar.event_skip_asked.connect(_skip_to_event)
	_events.item_activated.connect(_skip_to_event)
	_clocks.item_selected.connect(_on_clock_selected)
	_timer.timeout.connect(_ask_for_report)
	visibility_changed.connect(_watch)
	theme_changed.connect(_draw_report, CONNECT_DEFERRED)
	resized.connect(_fit_tables)
	_start_again()


## Takes a message from the game, and ignores a malformed one.
func receive(message: String, data: Array) -> void:
	if data.size() != 1:
		return
	if message == "clock:refusal" and data[0] is String:
		_refusal = data[0]
		_draw_controls()
	elif message == "clock:report" and Report.fits(data[0]):
		_awaited_until = 0
		if _stale_reports > 0:
			# It would put the controls back for a moment.
			_stale_reports -= 1
		else:
			_report = data[0]
			_draw_report()


func _start_again() -> void:
	_report = {}
	_refusal = ""
	_awaited_until = 0
	_stale_reports = 0
	_draw_report()
	_watch()


func _watch() -> void:
	if is_visible_in_tree() and _session.is_active():
		_timer.start()
	else:
		_timer.stop()


func _ask_for_report() -> void:
	if _session.is_active() and Time.get_ticks_msec() >= _awaited_until:
		_awaited_until = Time.get_ticks_msec() + PATIENCE_MSEC
		_session.send_message("clock:report", [_clock_id(), _session.is_breaked()])


func _on_break_changed() -> void:
	_awaited_until = 0
	_draw_controls()


func _on_clock_selected() -> void:
	_refusal = ""
	# A tree cannot be filled from its own signal.
	_draw_report.call_deferred()
	_ask_for_report()


func _change_host(change: String, value: Variant) -> void:
	_change(change, _host_id(), value)


func _change_clock(change: String, value: Variant) -> void:
	_change(change, _clock_id(), value)


func _skip_to_event() -> void:
	var first: TreeItem = _events.get_root().get_first_child() if _events.get_root() else null
	var item: TreeItem = _events.get_selected() if _events.get_selected() else first
	if item != null:
		_change_clock("skip_to_event", item.get_metadata(0).id)


func _change(change: String, subject: int, value: Variant) -> void:
	if subject != 0 and _can_change():
		_refusal = ""
		_stale_reports = int(_awaited_until != 0)
		_session.send_message("clock:" + change, [subject, value])
		_ask_for_report()


func _can_change() -> bool:
	return _session.is_active() and not _session.is_breaked()


## The selected host, or that of the selected clock.
func _host_id() -> int:
	return _clocks.row_of(_clocks.selected_id()).get("host", 0)


## The selected clock, or the first of the selected host.
func _clock_id() -> int:
	var item: TreeItem = _clocks.get_selected()
	if item != null and _clocks.selected_id() == _host_id():
		item = item.get_first_child()
	return item.get_metadata(0).id if item != null else 0


func _fit_tables() -> void:
	var room: Vector2 = ROOM * EditorInterface.get_editor_scale()
	_split.vertical = size.x < room.x and size.y >= room.y
	# Where neither fits, it is the events' later columns that scroll out of sight.
	_clocks.size_flags_stretch_ratio = 1.4 if size.x < room.x and not _split.vertical else 0.8


func _draw_report() -> void:
	var rows: Array = _report.get("rows", [])
	_clocks.show_rows(rows)
	for row: Dictionary in rows:
		_decorate(row)
	var shown_clock: int = _report.get("clock", 0)
	if _clocks.get_selected() == null and not rows.is_empty():
		var first: int = shown_clock if _clocks.item_of(shown_clock) else rows[0].id
		_clocks.item_of(first).select(0)
	var events: Array = _report.get("events", []) if shown_clock == _clock_id() else []
	_events.show_rows(events)
	_draw_controls()


func _decorate(row: Dictionary) -> void:
	var id: int = row.id
	var item: TreeItem = _clocks.item_of(id)
	item.set_tooltip_text(0, "%s\n%s" % [row.name, row.details])
	item.set_icon(0, get_theme_icon(&"Node" if id == row.host else &"Time", &"EditorIcons"))
	item.set_custom_color(3, get_theme_color(&"warning_color", &"Editor"))


func _draw_controls() -> void:
	var host: Dictionary = _clocks.row_of(_host_id())
	var has_clock: bool = _can_change() and _clock_id() != 0
	var has_event: bool = _events.get_root() != null and _events.get_root().get_child_count() > 0
	_toolbar.show_host(host)
	_toolbar.enable(_can_change() and not host.is_empty(), has_clock, has_clock and has_event)
	_notice.text = _notice_text()
	_notice.visible = _notice.text != ""
	_notice.tooltip_text = _notice.text
	var color: StringName = &"error_color" if _refusal else &"font_readonly_color"
	_notice.add_theme_color_override(&"font_color", get_theme_color(color, &"Editor"))


func _notice_text() -> String:
	var text: String = ""
	if not _session.is_active():
		text = "Run the game to see its clocks."
	elif _refusal:
		text = "Refused: %s." % _refusal.left(300)
	elif _session.is_breaked():
		text = "Continue the game to change its time."
	elif _report.is_empty():
		text = "Waiting for the game."
	elif _report.rows == []:
		text = "The game uses no clock yet."
	elif _report.left_out > 0:
		text = "%d more hosts and clocks are not shown." % _report.left_out
	return text
