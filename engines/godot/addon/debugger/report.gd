@tool
extends RefCounted
## The shape of a game's report. Each value here stands for its type, and an array for any number of
## entries like its first.

const SHAPE: Dictionary = {
	rows =
	[
		{
			id = 0,
			host = 0,
			name = "",
			details = "",
			time = "",
			speed = "",
			pauses = "",
			is_held = false,
			fast_forward = 1.0,
		}
	],
	left_out = 0,
	clock = 0,
	events = [{id = 0, name = "", due = "", wait = "", rule = "", payload = ""}],
}
const MOST_ENTRIES: int = 1000


static func fits(value: Variant, shape: Variant = SHAPE) -> bool:
	if typeof(value) != typeof(shape):
		return false
	if shape is Array:
		var entries: Array = value
		var is_like_first: Callable = func(entry: Variant) -> bool: return fits(entry, shape[0])
		return entries.size() <= MOST_ENTRIES and entries.all(is_like_first)
	if shape is Dictionary:
		var table: Dictionary = value
		for key: String in shape:
			if not fits(table.get(key), shape[key]):
				return false
	return true
