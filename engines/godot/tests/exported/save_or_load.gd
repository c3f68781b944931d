extends SceneTree
## Loads the demo's save. If there is none, it sleeps for two nights and saves.


func _initialize():
	await process_frame
	var farm: Node = load("res://farm.tscn").instantiate()
	root.add_child(farm)
	if FileAccess.file_exists(farm.SAVE_PATH):
		farm.load_game()
		print("loaded ", farm.clock.format("%A %H:%M"))
	else:
		await farm.sleep()
		await farm.sleep()
		farm.save_game()
		print("saved ", farm.clock.format("%A %H:%M"))
	# A browser writes the file to its own store in the frames that follow.
	var until := Time.get_ticks_msec() + 2000
	while Time.get_ticks_msec() < until:
		await process_frame
	quit()
