extends Control
## The title screen. The host is an autoload, so it must be told to wait here.

@onready var _host: TimeHost = GameTime
@onready var _continue: Button = %Continue


func _ready() -> void:
	_host.pause("title")
	_continue.disabled = not FileAccess.file_exists(Farm.SAVE_PATH)


func _exit_tree() -> void:
	_host.resume("title")


func play(from_save: bool) -> void:
	Farm.starts_from_save = from_save
	get_tree().change_scene_to_file("res://farm.tscn")


func change_language() -> void:
	TranslationServer.set_locale("en" if TranslationServer.get_locale().begins_with("de") else "de")


func show_bullet_time() -> void:
	get_tree().change_scene_to_file("res://bullet_time/bullet_time.tscn")
