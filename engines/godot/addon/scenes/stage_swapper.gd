@icon("res://addons/clock/icons/sprout.svg")
class_name StageSwapper
extends Node
## Shows one scene for each stage of an [AgeingComponent].
##
## The scene is added beside this node, so that it moves with their parent, in 2D or in 3D.

## Emitted when the scene has been replaced. [param instance] is null for a stage that has none.
signal swapped(instance: Node)

## Marks the scene that is showing with its swapper's name, which [method Node.duplicate] copies.
const _SHOWN_BY: StringName = &"_shown_by_stage_swapper"

## The component whose stage it follows.
@export var ageing: AgeingComponent:
	set(value):
		_set_listening(false)
		ageing = value
		_set_listening(true)
		if is_node_ready():
			_show_stage()

## The scene for each stage, in the order of the stages. A stage without one shows nothing.
@export var scenes: Array[PackedScene] = []

## The scene that is showing, or null.
var instance: Node

var _shown: PackedScene


func _ready() -> void:
	# A parent takes no new children until it is ready itself.
	var parent: Node = get_parent()
	if not parent.is_node_ready():
		await parent.ready
	for sibling: Node in parent.get_children():
		if sibling != instance and sibling.get_meta(_SHOWN_BY, "") == String(name):
			parent.remove_child(sibling)
			sibling.queue_free()
	_show_stage()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and is_instance_valid(instance):
		instance.queue_free()


func _set_listening(is_listening: bool) -> void:
	if not is_instance_valid(ageing):
		return
	if is_listening:
		ageing.stage_changed.connect(_on_stage_changed)
		ageing.state_loaded.connect(_show_stage)
	else:
		ageing.stage_changed.disconnect(_on_stage_changed)
		ageing.state_loaded.disconnect(_show_stage)


func _on_stage_changed(_stage: String) -> void:
	if is_node_ready():
		_show_stage()


func _show_stage() -> void:
	var index: int = ageing.get_stage_index() if is_instance_valid(ageing) else -1
	var scene: PackedScene = scenes[index] if index >= 0 and index < scenes.size() else null
	if scene == _shown:
		return
	_shown = scene
	if is_instance_valid(instance):
		# It stays until the frame ends, and a newcomer may need its name.
		instance.name = "Leaving"
		instance.queue_free()
	instance = null if scene == null else scene.instantiate()
	if instance != null:
		instance.set_meta(_SHOWN_BY, String(name))
		add_sibling(instance)
	swapped.emit(instance)
