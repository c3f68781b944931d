//! Adding the tab to the editor's debugger.
//!
//! The tab is in GDScript, since bindings for the editor's controls would make the add-on several
//! times as slow to build. Its folder has a `.gdignore`, which keeps it out of every export.

use godot::classes::{EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

const SCRIPT: &str = "res://addons/clock/debugger/sessions.gd";

/// The engine adds this by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct ClockDebuggerPlugin {
    /// The script's `EditorDebuggerPlugin`.
    sessions: Option<Gd<RefCounted>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for ClockDebuggerPlugin {
    fn enter_tree(&mut self) {
        let script = try_load::<Script>(SCRIPT).ok();
        self.sessions = script.and_then(|mut script| script.call("new", &[]).try_to().ok());
        if let Some(sessions) = self.sessions.clone() {
            (self.base_mut()).call("add_debugger_plugin", vslice![sessions]);
        }
    }

    fn exit_tree(&mut self) {
        if let Some(sessions) = self.sessions.take() {
            (self.base_mut()).call("remove_debugger_plugin", vslice![sessions]);
        }
    }
}
