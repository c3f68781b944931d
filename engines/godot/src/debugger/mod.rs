//! The running game's side of the debugger's tab, whose scripts are in the add-on's `debugger`.
//!
//! The game only answers. So it does nothing in a frame, and sends nothing, while the tab is hidden.

mod editor_plugin;
pub(crate) mod in_use;
pub(crate) mod overrides;
mod report;
mod request;

use godot::classes::{Engine, Os};
use godot::obj::Singleton;
use godot::prelude::*;

use self::request::Request;
use crate::edits;

/// What the names of both sides' messages begin with.
const PREFIX: &str = "clock";

/// Returns `EngineDebugger`, in a debug build of a game that has a debugger attached.
fn attached_debugger() -> Option<Gd<Object>> {
    if edits::is_in_editor() || !Os::singleton().is_debug_build() {
        return None;
    }
    let mut debugger = Engine::singleton().get_singleton("EngineDebugger")?;
    (debugger.call("is_active", &[]).booleanize()).then_some(debugger)
}

pub(crate) fn listen() {
    if let Some(mut debugger) = attached_debugger() {
        in_use::open();
        let capture = Callable::from_fn("clock debugger", |message| {
            if let Some(request) = Request::read(message) {
                take(request);
            }
            true
        });
        debugger.call("register_message_capture", vslice![PREFIX, capture]);
    }
}

/// Drops the callable while the library's code is still loaded.
pub(crate) fn stop_listening() {
    if let Some(mut debugger) = attached_debugger()
        && debugger.call("has_capture", vslice![PREFIX]).booleanize()
    {
        debugger.call("unregister_message_capture", vslice![PREFIX]);
    }
}

/// Godot may hand a message over between any two lines of a script, so it waits for the frame's
/// end. That does not come at a breakpoint, where the tab only reads.
fn take(request: Request) {
    let answer = move || match request {
        Request::Report { clock, .. } => send("report", &report::of_game(clock).to_variant()),
        Request::Change(change) => {
            if let Err(fault) = change.make() {
                send("refusal", &fault.to_string().to_variant());
            }
        }
    };
    match request {
        Request::Report { is_urgent, .. } if is_urgent => answer(),
        _ => Callable::from_fn("clock debugger", move |_| answer()).call_deferred(&[]),
    }
}

fn send(name: &str, value: &Variant) {
    if let Some(mut debugger) = attached_debugger() {
        let name = format!("{PREFIX}:{name}");
        debugger.call("send_message", vslice![name, varray![value]]);
    }
}
