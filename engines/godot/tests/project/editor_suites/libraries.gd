@tool
extends "res://suite.gd"
## Which of the add-on's libraries each platform's export takes.

const ARCHITECTURE := "binary_format/architecture"


func exported(platform_class: String, options := {}) -> Array:
	var platform: EditorExportPlatform = ClassDB.instantiate(platform_class)
	var preset := platform.create_preset()
	for option in options:
		preset.set(option, options[option])
	var result := platform.save_pack(preset, false, "user://libraries.pck")
	# The project holds faulty scenes on purpose.
	problems.take()
	var found := []
	for index in platform.get_message_count():
		if platform.get_message_category(index) == "GDExtension":
			found.append(platform.get_message_text(index))
	for library in result.so_files:
		found.append(library.path.trim_prefix("res://addons/clock/bin/"))
	return found


func test_each_platform_gets_its_own_library_and_no_other():
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	await frames(20)
	for processor in ["x86_64", "arm64"]:
		same(
			exported("EditorExportPlatformLinuxBSD", {ARCHITECTURE: processor}),
			["linux.%s/libclock_godot.so" % processor]
		)
	same(exported("EditorExportPlatformWindows"), ["windows.x86_64/clock_godot.dll"])
	for processor in ["universal", "x86_64", "arm64"]:
		same(
			exported("EditorExportPlatformMacOS", {ARCHITECTURE: processor}),
			["macos/libclock_godot.dylib"]
		)
	same(exported("EditorExportPlatformAndroid"), ["android.arm64/libclock_godot.so"])
	for has_threads in [true, false]:
		same(
			exported("EditorExportPlatformWeb", {"variant/thread_support": has_threads}),
			["web.%s/clock_godot.wasm" % ("threads" if has_threads else "nothreads")]
		)
