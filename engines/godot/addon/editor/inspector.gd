@tool
extends EditorInspectorPlugin
## Adds choices, faults and the year's grid to the Inspector's lists, and a host's Day Length.

const DayLengthField := preload("day_length_field.gd")
const KnownCalendars := preload("known_calendars.gd")
const NameChoice := preload("name_choice.gd")
const NamesField := preload("names_field.gd")
const Overview := preload("overview.gd")
const SourceField := preload("source_field.gd")

var _library: Object
var _known: KnownCalendars = KnownCalendars.new()


func _init(library: Object = null) -> void:
	_library = library


func _can_handle(object: Object) -> bool:
	return object is TimeHost or _library.call("has_lists", object)


func _parse_begin(object: Object) -> void:
	if object is not TimeHost:
		add_custom_control(Overview.new(_library, object, _known.all))


func _parse_property(
	object: Object,
	_type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if object is GameCalendar and property == "source":
		add_property_editor(property, SourceField.new())
		return true
	if object is TimeHost and property == "day_length":
		add_property_editor(property, DayLengthField.new(_library as EditorPlugin))
		return true
	var control: String = _library.call("control_for", object, property)
	var choices: Callable = _choices.bind(object, property)
	match control:
		"hidden":
			return true
		"name", "optional name":
			add_property_editor(property, NameChoice.new(choices, control != "name"))
		"names":
			add_property_editor(property, NamesField.new(_library, hint_text, choices))
		"numbers":
			add_property_editor(property, NamesField.new(_library, hint_text, Callable()))
	return not control.is_empty()


func _choices(object: Object, property: String) -> PackedStringArray:
	var calendars: Array = [] if object is GameCalendar else _known.all()
	return _library.call("choices", object, property, calendars)
