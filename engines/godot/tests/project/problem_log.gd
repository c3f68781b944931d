@tool
extends Logger
## Keeps the engine's errors and warnings, so that a test can expect or forbid them.

var _problems := []
var _mutex := Mutex.new()


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	_mutex.lock()
	_problems.append(code + rationale)
	_mutex.unlock()


func take() -> Array:
	_mutex.lock()
	var taken := _problems
	_problems = []
	_mutex.unlock()
	return taken
