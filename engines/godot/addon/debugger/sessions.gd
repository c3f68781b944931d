@tool
extends EditorDebuggerPlugin
## Gives each session of the debugger a tab, and passes its game's messages on to that.

const Tab := preload("tab.gd")

var _tabs: Array[Tab] = []


func _setup_session(session_id: int) -> void:
	var session: EditorDebuggerSession = get_session(session_id)
	var tab: Tab = Tab.new(session)
	_tabs.append(tab)
	session.add_session_tab(tab)


func _has_capture(prefix: String) -> bool:
	return prefix == "clock"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if session_id < _tabs.size() and is_instance_valid(_tabs[session_id]):
		_tabs[session_id].receive(message, data)
	return true
