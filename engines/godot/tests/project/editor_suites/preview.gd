@tool
extends "res://editor_suites/games/tools.gd"
## The preview of a day and night service. A headless editor draws nothing, so these stand in for it
## by emitting the renderer's signals.

const COPY := "res://previewed.tscn"
const NIGHT := Color(0.3, 0.35, 0.6)
const OWN := [Color.RED, Color.GREEN, 2.0, 5.0, 3.0]

var scene: Node
var service: DayNightCycleService


func _exit_tree():
	super()
	if is_instance_valid(scene) and scene.is_inside_tree():
		EditorInterface.call_deferred("close_scene")


## Opens a copy of the scene, and returns that as the editor saves it.
func open() -> String:
	await editor_is_ready()
	DirAccess.copy_absolute("res://editor_suites/games/lit.tscn", COPY)
	EditorInterface.open_scene_from_path(COPY)
	await frames(10)
	scene = EditorInterface.get_edited_scene_root()
	service = scene.get_node("Light")
	return saved()


func saved() -> String:
	EditorInterface.save_scene_as(COPY, false)
	return FileAccess.get_file_as_string(COPY)


func values() -> Array:
	return [
		scene.get_node("Tint").color,
		scene.get_node("Spare").color,
		scene.get_node("Sun").light_energy,
		scene.get_node("Moon").light_energy,
		snappedf(scene.get_node("World").environment.background_energy_multiplier, 0.25),
	]


## Returns what `read` gives while a frame is being drawn.
func drawn(read := values):
	RenderingServer.frame_pre_draw.emit()
	var seen = read.call()
	RenderingServer.frame_post_draw.emit()
	return seen


func preview_full_moon():
	service.preview_day = 15
	service.preview_hour = 0
	same(drawn(), [NIGHT, Color.GREEN, 0.0, 0.25, 0.0])


func test_the_sliders_light_any_day_and_hour_and_leave_the_file_as_it_was():
	var before := await open()
	same([service.preview_day, service.preview_hour, drawn()], [3.0, 12.0, OWN])
	preview_full_moon()
	same([service.preview_date, service.time_of_day], ["15 Only 0:00, Night", "Night"])
	service.preview_hour = 12
	var shine: Vector3 = drawn(func(): return -scene.get_node("Sun").global_basis.z.normalized())
	same(shine.distance_to(Vector3(0, -1, -1).normalized()) < 1e-4, true)
	same(drawn(), [Color.WHITE, Color.GREEN, 2.0, 0.0, 1.0])
	service.preview_day = 29
	service.preview_hour = 24
	same(service.preview_date, "1 Only 23:59, Night")
	same([values(), service.clock.moment().day, saved()], [OWN, 3, before])
	same(drawn(saved), before)
	service.preview_enabled = false
	same(drawn(), OWN)


func test_playing_saves_none_of_it():
	var before := await open()
	preview_full_moon()
	scene.get_node("Sun").name = "Star"
	EditorInterface.mark_scene_as_unsaved()
	await play(COPY, "", true)
	same(FileAccess.get_file_as_string(COPY), before.replace("Sun", "Star"))
	# With no renderer, Godot fails to make the scene's thumbnail.
	same(problems.take().filter(func(problem): return not '"t" is null' in problem), [])


func test_a_duplicate_has_the_own_values_and_two_previews_give_them_back():
	var before := await open()
	preview_full_moon()
	var copy := scene.duplicate()
	same([copy.get_node("Tint").color, copy.get_node("Light").preview_enabled], [Color.RED, false])
	copy.free()
	var second := service.duplicate()
	scene.add_child(second)
	second.target = service.target
	second.preview_hour = 12
	same([drawn()[0], values()], [Color.WHITE, OWN])
	second.free()
	same([drawn()[0], saved()], [NIGHT, before])


func test_a_target_may_be_edited_changed_or_removed_meanwhile():
	await open()
	preview_full_moon()
	scene.get_node("Tint").color = Color.BLUE
	same(drawn()[0], NIGHT)
	service.target = scene.get_node("Spare")
	same(drawn().slice(0, 2), [Color.BLUE, NIGHT])
	var text := saved()
	same(["Color(0, 0, 1, 1)" in text, "Color(0, 1, 0, 1)" in text], [true, true])
	scene.remove_child(service)
	same(drawn().slice(1), OWN.slice(1))
	service.free()


func test_undoing_a_slider_ends_the_preview():
	var before := await open()
	EditorInterface.inspect_object(service)
	await frames(5)
	for field in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		if field.get_edited_property() == "preview_hour":
			field.emit_changed("preview_hour", 0.0)
	same(drawn()[0], NIGHT)
	var manager := EditorInterface.get_editor_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(service))
	history.undo()
	same([drawn(), service.preview_hour], [OWN, 12.0])
	history.redo()
	same([drawn()[0], saved()], [NIGHT, before])


func test_closing_the_scene_ends_the_preview():
	var before := await open()
	var connections := RenderingServer.frame_pre_draw.get_connections().size()
	var environment: Environment = scene.get_node("World").environment
	preview_full_moon()
	EditorInterface.close_scene()
	await frames(5)
	same(drawn(func(): return environment.background_energy_multiplier), 3.0)
	same(RenderingServer.frame_pre_draw.get_connections().size(), connections)
	same(FileAccess.get_file_as_string(COPY), before)


func test_each_wrong_setting_has_its_warning():
	await open()
	var dock: Node = preload("editor.gd").new()
	var faulty := GameClock.new()
	faulty.calendar = GameCalendar.new()
	faulty.calendar.source = "nonsense"
	var cases := [
		["moon", scene, "The moon must be"],
		["moon", service.sun, "a light of its own"],
		["moon_name", "Blood", "Blood"],
		["world_environment", scene, "must be a WorldEnvironment"],
		["colors", {Gloom = Color.BLACK}, "no time of day called Gloom"],
		["clock", faulty, "clock is faulty"],
	]
	for case in cases:
		service.set(case[0], case[1])
		await until("it warns: " + case[2], func(): return case[2] in dock.warning_of("Light"))
	dock.free()
