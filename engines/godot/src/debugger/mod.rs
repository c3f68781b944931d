//! The running game's side of the debugger's tab.
