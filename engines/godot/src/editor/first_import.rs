//! Keeping a project's first import from crashing as it exits.
//!
//! When Godot finds a new extension, it reloads its help on a thread, which ends by deferring a call.
//! If the editor quits first, it frees the help, joins the thread, and then runs that call on a null
//! pointer. Anything that reads the help joins the thread, so reading it once is the cure.

use godot::classes::{Engine, GDScript};
use godot::obj::Singleton;
use godot::prelude::*;

pub(crate) fn await_reload() {
    // An extension that the project already lists is loaded before there is a main loop.
    let engine = Engine::singleton();
    if engine.is_editor_hint() && engine.get_main_loop().is_some() {
        Callable::from_fn("clock help", |_| _ = read_help()).call_deferred(&[]);
    }
}

/// Asks the editor to forget the help of an empty script, which it looks for and does not find.
fn read_help() -> Option<()> {
    let mut interface = Engine::singleton().get_singleton("EditorInterface")?;
    let editor = interface.call("get_script_editor", &[]);
    let mut editor: Gd<Object> = editor.try_to().ok()?;
    if editor.has_method("clear_docs_from_script") {
        let mut script = GDScript::new_gd();
        script.set_source_code("extends RefCounted\n");
        script.reload();
        editor.call("clear_docs_from_script", vslice![script]);
    }
    Some(())
}
