extends "race.gd"
## What the rows that change a game share: hosts, counting handlers, and the sizes to try.

const SECOND := 1_000_000
const HOUR := 3600 * SECOND
const DAY := 24 * HOUR

## How many signals have come in this round.
var heard := 0


## Races at each size. A small one is repeated, so that the timer can resolve it.
func race_sizes(work: String, peer: String, sizes: Array, ours: Callable, theirs: Callable):
	for size: int in [10] if is_untimed else sizes:
		var count := size if is_untimed else maxi(size, 500)
		var sides := [_repeat.bind(size, ours), _repeat.bind(size, theirs)]
		await race("%s, %d" % [work, size], peer, count, sides[0], sides[1])


## Adds a host that only scripts move.
func add_host(clock_count := 1) -> TimeHost:
	var host := TimeHost.new()
	host.drive_mode = TimeHost.DriveMode.MANUAL
	host.clocks = range(clock_count).map(func(index: int): return _named_clock(index))
	root.add_child(host)
	host.drive_microseconds(0)
	return host


func hear():
	heard += 1


func hear_one(_value):
	heard += 1


func hear_two(_first, _second):
	heard += 1


func hear_event(_name, _payload, _at, _id, _missed):
	heard += 1


func _named_clock(index: int) -> GameClock:
	var clock := GameClock.new()
	clock.clock_id = str(index)
	return clock


func _repeat(count: int, size: int, side: Callable) -> int:
	heard = 0
	var spent := 0
	for _time in range(0, count, size):
		_stopped = 0
		start_timing()
		await side.call(size)
		stop_timing()
		spent += _stopped - _started
	_started = _stopped - spent
	return heard
