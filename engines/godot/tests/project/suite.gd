@tool
extends Node
## What the suites share. They run at a fixed 50 frames and 50 physics steps a second.

const SECOND := 1_000_000
const MINUTE := 60 * SECOND
const HOUR := 60 * MINUTE
const DAY := 24 * HOUR
## One frame at the default 1000×.
const FRAME := 20 * SECOND

var problems
var failures := []
var checks := 0


func same(actual, expected):
	checks += 1
	var are_both_null: bool = typeof(expected) == TYPE_NIL and actual == null
	if not are_both_null and (typeof(actual) != typeof(expected) or actual != expected):
		var line = get_stack()[1].line if get_stack().size() > 1 else 0
		failures.append("line %d: got %s, expected %s" % [line, var_to_str(actual), expected])


## Checks that there has been exactly one error or warning, and that it names its cause.
func reported(cause: String):
	checks += 1
	var taken: Array = problems.take()
	if taken.size() != 1 or not cause in taken[0]:
		failures.append("expected one report of '%s', got %s" % [cause, taken])


## Hosts connect to the tree before this does, so they have moved when it returns.
func frames(count := 1):
	for _frame in count:
		await get_tree().process_frame


func new_clock(source := "") -> GameClock:
	var clock := GameClock.new()
	clock.calendar.source = source
	return clock


func valley_clock() -> GameClock:
	var clock := GameClock.new()
	clock.calendar = load("res://fixtures/valley.calendar")
	return clock


func new_host(clocks: Array, mode := TimeHost.DriveMode.PROCESS) -> TimeHost:
	var host := TimeHost.new()
	host.clocks = clocks
	host.drive_mode = mode
	add_child(host)
	return host


func manual_host(clocks: Array) -> TimeHost:
	return new_host(clocks, TimeHost.DriveMode.MANUAL)


## Returns a list that gets the name and the clock's time of each event.
func log_events(clock: GameClock) -> Array:
	var events := []
	var weak: WeakRef = weakref(clock)
	clock.event_due.connect(
		func(event, _payload, _at, _id, _missed): events.append([event, weak.get_ref().now()])
	)
	return events


## Calls `action` in the handler of each event called `wanted`.
func on_event(clock: GameClock, wanted: String, action: Callable):
	var handler := func(event, _payload, _at, _id, _missed):
		if event == wanted:
			action.call()
	clock.event_due.connect(handler)


func new_crop(clock: GameClock, save_id := "") -> AgeingComponent:
	var crop := AgeingComponent.new()
	crop.clock = clock
	crop.save_id = save_id
	crop.stages = [{name = "seed", lasts = "1d"}, {name = "sprout", lasts = "3d"}, {name = "ripe"}]
	return crop


## How many of these signals still have their objects.
func count_live(signals: Array) -> int:
	return signals.filter(func(each): return is_instance_id_valid(each.get_object_id())).size()


func fixture(kind: String) -> String:
	return FileAccess.get_file_as_string("res://fixtures/%s.json" % kind)


## A clock called "world", in a calendar of four months.
func farm_clock(start := "", days := [28, 28, 28, 28], more := "") -> GameClock:
	var month := "{ name = '%s', days = %d }"
	var names := ["Thaw", "Sun", "Leaf", "Snow"]
	var months := range(4).map(func(index): return month % [names[index], days[index]])
	var clock := new_clock("%s\nmonths = [%s]" % [more, ", ".join(months)])
	clock.clock_id = "world"
	clock.start = start
	return clock


## A host that has this pacing, and any `more` values, from before it first runs.
func paced_host(clocks: Array, pacing: float, more := {}) -> TimeHost:
	var host := TimeHost.new()
	host.clocks = clocks
	host.drive_mode = TimeHost.DriveMode.MANUAL
	host.pacing = ClockPacing.new()
	host.pacing.delta_multiplier = pacing
	for property in more:
		host.set(property, more[property])
	add_child(host)
	return host


## Sets these properties in turn, and returns the resource.
func with(resource: Resource, fields: Dictionary) -> Resource:
	for field in fields:
		resource.set(field, fields[field])
	return resource
