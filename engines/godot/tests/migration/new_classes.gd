extends SceneTree
## Prints the add-on's classes as clock-compat lists them, to tell which names a project must avoid.

## The classes that take an old one's place, and so may be extended by an old script.
const SUCCESSORS: Array[String] = [
	"DayNightCycleService", "GameCalendar", "GameClock", "TimeHost", "TimeScale"
]


func _initialize() -> void:
	var lines: Array[String] = []
	for name: String in ClassDB.get_class_list():
		var origin := ClassDB.class_get_api_type(name)
		if origin in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]:
			lines.append(" ".join([name + ":"] + _members_of(name)))
	for script_class: Dictionary in ProjectSettings.get_global_class_list():
		lines.append("%s:" % script_class["class"])
	lines.sort()
	print("\n".join(lines))
	quit()


func _members_of(name: String) -> Array[String]:
	var names: Array[String] = []
	if name not in SUCCESSORS:
		return names
	var members := ClassDB.class_get_method_list(name, true)
	members += ClassDB.class_get_signal_list(name, true)
	members += ClassDB.class_get_property_list(name, true)
	for member: Dictionary in members:
		var usage: int = member.get("usage", 0)
		if not usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			names.append(member["name"])
	names.append_array(Array(ClassDB.class_get_enum_list(name, true)))
	names.append_array(Array(ClassDB.class_get_integer_constant_list(name, true)))
	names.sort()
	return names
