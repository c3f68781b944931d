extends Node
## The main scene of an exported test. It stands in for `--script`, which export templates refuse.


func _ready():
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--play="):
			get_tree().set_script(load("res://" + argument.trim_prefix("--play=")))
			get_tree().call("_initialize")


func _exit_tree():
	print("The game has quit.")
