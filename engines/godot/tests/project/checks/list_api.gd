extends SceneTree
## Prints the add-on's public API, one item a line, each after the word "api".


func _initialize():
	for type in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION:
			_list_extension_class(type)
	for entry in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/clock/"):
			_list_script_class(entry["class"], load(entry.path))
	for file in DirAccess.get_files_at("res://addons/clock/scenes"):
		if file.get_extension() == "tscn":
			print("api scene ", file)
	quit()


func _list_extension_class(type):
	print("api %s extends %s" % [type, ClassDB.get_parent_class(type)])
	var methods := ClassDB.class_get_method_list(type, true)
	var properties := ClassDB.class_get_property_list(type, true)
	_list_members(type, methods, ClassDB.class_get_signal_list(type, true), properties)
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var group := ClassDB.class_get_integer_constant_enum(type, constant, true)
		var path := [type, group, constant].filter(func(part): return not part.is_empty())
		print("api %s = %d" % [".".join(path), ClassDB.class_get_integer_constant(type, constant)])
	if ClassDB.can_instantiate(type):
		for property in properties:
			var default = ClassDB.class_get_property_default_value(type, property.name)
			# A scene leaves out what has its default value, so a new default would change old scenes.
			if property.usage & PROPERTY_USAGE_STORAGE:
				print(
					"api %s.%s is stored, default %s" % [type, property.name, var_to_str(default)]
				)


func _list_script_class(type, script: Script):
	print("api %s extends %s" % [type, script.get_instance_base_type()])
	var properties := script.get_script_property_list().filter(
		func(property): return property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
	)
	_list_members(
		type, script.get_script_method_list(), script.get_script_signal_list(), properties
	)
	var constants := script.get_script_constant_map()
	for constant in constants:
		print("api %s.%s = %s" % [type, constant, var_to_str(constants[constant])])


func _list_members(type, methods, signals, properties):
	var is_public := func(member): return not member.name[0] in "_@"
	for method in methods.filter(is_public):
		var result := _type_of(method["return"])
		print("api %s.%s(%s) -> %s" % [type, method.name, _arguments_of(method), result])
	for each in signals:
		print("api %s.%s signal(%s)" % [type, each.name, _arguments_of(each)])
	for property in properties.filter(is_public):
		print("api %s.%s: %s" % [type, property.name, _type_of(property)])


func _arguments_of(method) -> String:
	var texts := []
	var first_optional: int = method.args.size() - method.default_args.size()
	for argument in method.args:
		var text := "%s: %s" % [argument.name, _type_of(argument)]
		if texts.size() >= first_optional:
			text += " = " + var_to_str(method.default_args[texts.size() - first_optional])
		texts.append(text)
	return ", ".join(texts)


func _type_of(value) -> String:
	if not value.class_name.is_empty():
		return value.class_name
	if value.type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	if value.type == TYPE_ARRAY and not value.hint_string.is_empty():
		var element: String = value.hint_string.get_slice(":", value.hint_string.count(":"))
		if element.is_valid_identifier():
			return "Array[%s]" % element
	return type_string(value.type)
