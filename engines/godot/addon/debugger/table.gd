@tool
extends Tree
## A tree that is filled again and again, and keeps its selection, its folds and its scrolling.

var _keys: PackedStringArray = []
var _items: Dictionary = {}
var _order: Array = []


## Each column is its title, its key in a row, its least width and its share of the rest.
func _init(layout: Array[Array] = []) -> void:
	columns = maxi(layout.size(), 1)
	column_titles_visible = true
	hide_root = true
	theme_type_variation = &"TreeSecondary"
	select_mode = SELECT_ROW
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column: int in layout.size():
		var title: String = layout[column][0]
		var key: String = layout[column][1]
		var width: float = layout[column][2]
		var share: int = layout[column][3]
		_keys.append(key)
		set_column_title(column, title)
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_custom_minimum_width(column, roundi(width * EditorInterface.get_editor_scale()))
		set_column_expand_ratio(column, share)
		set_column_clip_content(column, true)


## Shows dictionaries that each have an `id`. One goes under the row whose id is its `host`.
func show_rows(rows: Array) -> void:
	var order: Array = rows.map(func(row: Dictionary) -> Array: return [row.id, row.get("host")])
	if order != _order:
		_order = order
		_make_items(rows)
	for row: Dictionary in rows:
		var item: TreeItem = _items[row.id]
		item.set_metadata(0, row)
		for column: int in _keys.size():
			var text: String = row[_keys[column]]
			item.set_text(column, text)


func item_of(id: int) -> TreeItem:
	return _items.get(id)


func row_of(id: int) -> Dictionary:
	return item_of(id).get_metadata(0) if id in _items else {}


## Returns 0 if nothing is selected.
func selected_id() -> int:
	return _items.find_key(get_selected()) if get_selected() != null else 0


func _make_items(rows: Array) -> void:
	var selected: int = selected_id()
	var folded: Array = _items.keys().filter(func(id: int) -> bool: return item_of(id).collapsed)
	clear()
	_items.clear()
	create_item()
	set_block_signals(true)
	for row: Dictionary in rows:
		if row.id in _items:
			continue
		var parent: TreeItem = _items.get(row.get("host"))
		var item: TreeItem = create_item(parent)
		_items[row.id] = item
		item.collapsed = row.id in folded
		if row.id == selected:
			item.select(0)
	set_block_signals(false)
