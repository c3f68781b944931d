extends SceneTree
## Says whether the add-on listens to a debugger that is attached.


func _initialize():
	print(
		"attached %s, heard %s" % [EngineDebugger.is_active(), EngineDebugger.has_capture("clock")]
	)
	quit()
