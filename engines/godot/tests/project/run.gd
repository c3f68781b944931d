@tool
extends SceneTree
## Runs each `test_` function of each suite in the folder that is named after `--`. A script error
## only ends its function, so any error or warning that a test did not expect fails it. A further
## argument picks the tests whose file or name contains it.

const ProblemLog := preload("res://problem_log.gd")


func _initialize():
	var problems := ProblemLog.new()
	OS.add_logger(problems)
	await process_frame
	var folder := "res://" + OS.get_cmdline_user_args()[0]
	var wanted := "".join(OS.get_cmdline_user_args().slice(1))
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() != "gd":
			continue
		var script: GDScript = load(folder.path_join(file))
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			if wanted and not wanted in file + method.name:
				continue
			var suite: Node = script.new()
			suite.problems = problems
			root.add_child(suite)
			await suite.call(method.name)
			var failures: Array = suite.failures + ([] if suite.checks else ["it checks nothing"])
			# The test may have ended inside a handler.
			await process_frame
			suite.free()
			paused = false
			Engine.time_scale = 1.0
			failures += problems.take()
			for failure in failures:
				print("FAILED %s %s: %s" % [file, method.name, failure])
			passed += int(failures.is_empty())
			failed += int(not failures.is_empty())
	OS.remove_logger(problems)
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0))
