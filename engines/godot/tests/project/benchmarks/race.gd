extends SceneTree
## Times the add-on beside what a Godot user would write instead, and prints a Markdown table.
##
## A file of rows extends this, is named `*_races.gd`, and calls `race` in `_run`. The sides take
## turns in short rounds. A busy machine only adds time, so each figure is the best of its rounds.
## Nothing is subtracted, not even the loop. After `-- --once`, each side runs once, untimed. Any
## other argument after `--` picks the rows whose work contains it.

const LEAST_ROUNDS := 5
const MICROSECONDS_A_ROW := 400_000

## Whether this run only checks the rows. A row with a slow setup can then make it smaller.
var is_untimed := "--once" in OS.get_cmdline_user_args()

var _failures := 0
var _started := 0
var _stopped := 0


func _initialize():
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	print("| Work | Ours | Peer | Theirs | Ratio |\n| --- | --: | --- | --: | --: |")
	await _run()
	quit(int(_failures > 0))


## Prints one row, with the time for one of `count` pieces of work. Each side is called with
## `count`, may await, and returns its answer, which must be the other's and not null.
func race(work: String, peer: String, count: int, ours: Callable, theirs: Callable):
	for wanted in OS.get_cmdline_user_args():
		if wanted != "--once" and not wanted in work:
			return
	var best := [INF, INF]
	var rounds := 0
	var end := Time.get_ticks_usec() + MICROSECONDS_A_ROW
	while rounds < 1 or not is_untimed and (rounds < LEAST_ROUNDS or Time.get_ticks_usec() < end):
		var answers := []
		for side in 2:
			_stopped = 0
			start_timing()
			answers.append(await [ours, theirs][side].call(count))
			stop_timing()
			best[side] = minf(best[side], float(_stopped - _started) / count)
		var are_alike: bool = answers[0] != null and typeof(answers[0]) == typeof(answers[1])
		if not are_alike or answers[0] != answers[1]:
			_failures += 1
			print("FAILED %s: ours gave %s, and the peer %s" % ([work] + answers))
			return
		rounds += 1
	if is_untimed:
		print("| %s | | %s | | |" % [work, peer])
	else:
		var row := [work, _show(best[0]), peer, _show(best[1]), best[0] / best[1]]
		print("| %s | %s | %s | %s | %.2f |" % row)


## A side calls this after any setup that is no part of the work.
func start_timing():
	_started = Time.get_ticks_usec()


## A side calls this before any clearing up that is no part of the work.
func stop_timing():
	if _stopped == 0:
		_stopped = Time.get_ticks_usec()


func _run():
	push_error("A file of rows must override _run")
	await process_frame


func _show(microseconds: float) -> String:
	if microseconds < 1.0:
		return "%.0f ns" % (microseconds * 1e3)
	if microseconds < 1e3:
		return "%.2f µs" % microseconds
	return "%.2f ms" % (microseconds / 1e3)
