extends "date_race.gd"
## Printing, parsing and arithmetic.

const ISO := "%Y-%m-%dT%H:%M:%S"
const IN_WORDS := "%A %-d %B, %H:%M"
const WEEKDAYS: Array[String] = [
	"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"
]
const MONTH_DAYS: Array[int] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
const FRIDAYS := {"weekly": {"weekday": "Friday", "time": "8:00"}}

var _months := calendar.get_month_names()
var _texts := PackedStringArray()


func _run():
	for index in CALLS:
		_texts.append(Time.get_datetime_string_from_unix_time(START + index * STEP))
	await race("`format`, ISO", "`Time`'s string", CALLS, _iso, _time_iso)
	await race("The same, of a new moment each time", "the same", CALLS, _new_iso, _new_time_iso)
	await race(
		"`format`, in words", "by hand, on `Time`'s dictionary", CALLS, _words, _words_by_hand
	)
	await race("`parse`, ISO", "`Time`'s parser", CALLS, _parse, _time_parse)
	await race("`timestamp`", "`Time`, from a dictionary", CALLS, _timestamp, _time_timestamp)
	await race("`add_days`, and its day", "`Time`'s dictionary", CALLS, _add_days, _time_add_days)
	await race(
		"`add_months`", "by hand, on that dictionary", CALLS, _add_months, _add_months_by_hand
	)
	await race(
		"`next_occurrence` of a weekly rule", "the same", CALLS, _next_friday, _next_friday_by_hand
	)
	var german := _german()
	TranslationServer.add_translation(german)
	TranslationServer.set_locale("de")
	await race(
		"`format`, in words, translated", "by hand, with `tr`", CALLS, _words, _translated_by_hand
	)
	await race("`format`, ISO, in a translated game", "`Time`'s string", CALLS, _iso, _time_iso)
	TranslationServer.remove_translation(german)


func _german() -> Translation:
	var german := Translation.new()
	german.locale = "de"
	german.add_message("Thursday", "Donnerstag")
	german.add_message("February", "Februar")
	german.add_message(IN_WORDS, "%A, %-d. %B, %H:%M")
	german.add_message("%s %d %s, %02d:%02d", "%s, %d. %s, %02d:%02d")
	return german


func _iso(count: int):
	var text := ""
	for _index in count:
		text = clock.format(ISO)
	return text


func _time_iso(count: int):
	var text := ""
	for _index in count:
		text = Time.get_datetime_string_from_unix_time(seconds)
	return text


func _new_iso(count: int):
	var text := ""
	for index in count:
		text = calendar.moment((START + index * STEP) * SECOND).format(ISO)
	return text


func _new_time_iso(count: int):
	var text := ""
	for index in count:
		text = Time.get_datetime_string_from_unix_time(START + index * STEP)
	return text


func _words(count: int):
	var text := ""
	for _index in count:
		text = clock.format(IN_WORDS)
	return text


func _words_by_hand(count: int):
	var text := ""
	for _index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		text = (
			"%s %d %s, %02d:%02d"
			% [WEEKDAYS[now.weekday], now.day, _months[now.month - 1], now.hour, now.minute]
		)
	return text


func _parse(count: int):
	var sum := 0
	for index in count:
		sum += calendar.parse(ISO, _texts[index]) / SECOND
	return sum


func _time_parse(count: int):
	var sum := 0
	for index in count:
		sum += Time.get_unix_time_from_datetime_string(_texts[index])
	return sum


func _timestamp(count: int):
	var sum := 0
	for index in count:
		sum += calendar.timestamp(2024, 1 + index % 12, 1 + index % 28, 6, 30) / SECOND
	return sum


func _time_timestamp(count: int):
	var sum := 0
	for index in count:
		var date := {
			"year": 2024, "month": 1 + index % 12, "day": 1 + index % 28, "hour": 6, "minute": 30
		}
		sum += Time.get_unix_time_from_datetime_dict(date)
	return sum


func _add_days(count: int):
	var sum := 0
	var now := clock.moment()
	for index in count:
		sum += now.add_days(index).day
	return sum


func _time_add_days(count: int):
	var sum := 0
	for index in count:
		sum += Time.get_date_dict_from_unix_time(seconds + index * 86_400).day
	return sum


func _add_months(count: int):
	var sum := 0
	var now := clock.moment()
	for index in count:
		sum += now.add_months(index).timestamp / SECOND
	return sum


func _add_months_by_hand(count: int):
	var sum := 0
	for index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		var months: int = now.month - 1 + index
		now.year += months / 12
		now.month = months % 12 + 1
		var is_leap: bool = now.year % 4 == 0 and (now.year % 100 != 0 or now.year % 400 == 0)
		now.day = mini(now.day, MONTH_DAYS[now.month - 1] + int(is_leap and now.month == 2))
		sum += Time.get_unix_time_from_datetime_dict(now)
	return sum


func _next_friday(count: int):
	var sum := 0
	for index in count:
		sum += calendar.next_occurrence(FRIDAYS, (START + index * STEP) * SECOND) / SECOND
	return sum


func _next_friday_by_hand(count: int):
	var sum := 0
	for index in count:
		var at := START + index * STEP
		var weekday: int = Time.get_date_dict_from_unix_time(at).weekday
		var next := at - at % 86_400 + posmod(Time.WEEKDAY_FRIDAY - weekday, 7) * 86_400 + 8 * 3600
		sum += next if next > at else next + 7 * 86_400
	return sum


func _translated_by_hand(count: int):
	var text := ""
	for _index in count:
		var now := Time.get_datetime_dict_from_unix_time(seconds)
		text = (
			tr("%s %d %s, %02d:%02d")
			% [tr(WEEKDAYS[now.weekday]), now.day, tr(_months[now.month - 1]), now.hour, now.minute]
		)
	return text
