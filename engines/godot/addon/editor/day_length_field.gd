@tool
extends EditorProperty
## A host's Day Length. Godot's own box stores each keystroke and shows what it reads back, so the
## "2" of "20m" would be refused and wiped.

var _text: LineEdit = LineEdit.new()
var _library: EditorPlugin
var _is_being_typed: bool = false


func _init(library: EditorPlugin) -> void:
	_library = library
	_text.select_all_on_focus = true
	_text.text_changed.connect(_on_typed)
	_text.text_submitted.connect(_finish.unbind(1))
	_text.focus_exited.connect(_finish)
	add_child(_text)
	add_focusable(_text)


func _update_property() -> void:
	if not _is_being_typed:
		_text.text = get_edited_object().get(get_edited_property())


func _set_read_only(is_locked: bool) -> void:
	_text.editable = not is_locked


func _on_typed(text: String) -> void:
	_is_being_typed = true
	if _library.call("is_day_length", text):
		_store()


## The host says what is wrong with a text that is still no length.
func _finish() -> void:
	if _is_being_typed and is_instance_valid(get_edited_object()):
		_is_being_typed = false
		_store()
		_update_property()


## Undo brings back the pacing itself, since the length that is shown is rounded.
func _store() -> void:
	var host: TimeHost = get_edited_object() as TimeHost
	var holder: Object = host.pacing if host.pacing != null else host.get(&"time_scale")
	var property: StringName = &"delta_multiplier"
	if holder == null:
		holder = host
		property = &"pacing"
	var old: Variant = holder.get(property)
	host.day_length = _text.text
	if holder.get(property) != old:
		var history: EditorUndoRedoManager = _library.get_undo_redo()
		history.create_action("Set %s" % property, UndoRedo.MERGE_ENDS, holder)
		history.add_do_property(holder, property, holder.get(property))
		history.add_undo_property(holder, property, old)
		history.commit_action()
