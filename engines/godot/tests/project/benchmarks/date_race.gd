extends "race.gd"
## What the rows about dates share. The peers keep their time in Unix seconds.

## Few enough that some rounds escape the other programs of a busy machine.
const CALLS := 200
const SECOND := 1_000_000
## A Thursday morning in 2024.
const START := 1_709_200_800
## Each step changes the date and the time.
const STEP := 100_003

var clock := GameClock.new()
var calendar := clock.calendar
var seconds := START


func _init():
	clock.jump_to(START * SECOND)
	var host := TimeHost.new()
	host.clocks = [clock]
	host.drive_mode = TimeHost.DriveMode.MANUAL
	root.add_child.call_deferred(host)
