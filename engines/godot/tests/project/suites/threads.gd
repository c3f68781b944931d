extends "res://suite.gd"
## The main thread writes while others read.

const READERS := 3
const WRITES := 40

var _is_writing := true


func test_a_calendar_is_rewritten_while_threads_read_it():
	var clock := new_clock("four_seasons")
	var calendar := clock.calendar
	var shop: Timetable = with(Timetable.new(), {hours = ["0:00-1:00"]})
	var read := func():
		var names := [calendar.moment(0).month_name, clock.format("%B"), clock.moment().month_name]
		var are_whole := names.all(func(name): return name in ["Spring", "January"])
		return are_whole and shop.is_open(clock.moment()) and calendar.span(1) == DAY
	var write := func(index):
		calendar.source = ["gregorian", "four_seasons"][index % 2]
		same(clock.format("%B"), ["January", "Spring"][index % 2])
	same(_wrong_reads(read, write), 0)


func test_a_handler_of_the_change_may_use_the_clock_that_threads_read():
	var clock := new_clock("four_seasons")
	var heard := []
	var handler := func():
		clock.clock_id = "world"
		heard.append(clock.format("%B"))
	clock.calendar.changed.connect(handler)
	var write := func(index): clock.calendar.source = ["gregorian", "four_seasons"][index % 2]
	same(_wrong_reads(func(): return clock.now() == 0, write), 0)
	clock.calendar.changed.disconnect(handler)
	same([heard.count("January"), heard.count("Spring")], [WRITES / 2, WRITES / 2])


func test_a_clock_is_moved_and_set_while_threads_read_it():
	var clock := new_clock()
	var host := manual_host([clock])
	var read := func():
		var before := clock.now()
		var moment := clock.moment()
		return before <= moment.timestamp and moment.minute * MINUTE == moment.timestamp
	var write := func(index):
		clock.clock_id = "world %d" % index
		clock.calendar = GameCalendar.new()
		clock.jump_to((index + 1) * MINUTE)
	same(_wrong_reads(read, write), 0)
	same([clock.moment().minute, clock.get_host()], [WRITES, host])


## Returns how often `read` gave false on another thread while this one wrote.
func _wrong_reads(read: Callable, write: Callable) -> int:
	var has_threads := OS.has_feature("threads")
	var started := Semaphore.new()
	var keep_reading := func():
		var wrong := 0
		started.post()
		while _is_writing:
			wrong += int(not read.call())
		return wrong
	var threads := range(READERS if has_threads else 0).map(func(_index): return Thread.new())
	for thread in threads:
		thread.start(keep_reading)
		started.wait()
	var wrong := 0
	for index in WRITES:
		write.call(index)
		wrong += int(not read.call())
		OS.delay_usec(200)
	_is_writing = false
	for thread in threads:
		wrong += thread.wait_to_finish()
	return wrong
