//! Keeping the coroutines that await a clock from leaking.
//!
//! Godot frees the variables of a coroutine that never resumes only if something still holds it at
//! the moment that its object is freed. So it is held here until then.

use std::cell::RefCell;

use godot::init::is_main_thread;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::signal_cues::Ticket;
use crate::frame_jobs;
use crate::values::names::name;

/// How many frames pass between looks at the abandoned coroutines.
const FRAMES_BETWEEN_LOOKS: u32 = 64;

thread_local! {
    /// The callables that are connected to each wait. That of an `await` holds its coroutine.
    static HELD: RefCell<FxHashMap<Ticket, Vec<Variant>>> = RefCell::default();
}

/// Holds the coroutines that await `signal`. Returns whether anything is connected to it.
pub(super) fn hold(ticket: Ticket, signal: &Signal) -> bool {
    let connections: VarArray = signal.to_variant().call(&name("get_connections"), &[]).to();
    let callables = connections
        .iter_shared()
        .filter_map(|it| it.to::<VarDictionary>().get(&name("callable")));
    let callables: Vec<Variant> = callables.collect();
    let is_connected = !callables.is_empty();
    if is_connected && is_main_thread() {
        HELD.with_borrow_mut(|held| held.insert(ticket, callables));
    }
    is_connected
}

/// Whether more than one thing was connected to a wait when it was last held.
pub(super) fn are_several(ticket: Ticket) -> bool {
    HELD.with_borrow(|held| held.get(&ticket).is_some_and(|it| it.len() > 1))
}

/// Lets go of the coroutines of a wait that has resumed them all.
pub(super) fn forget(ticket: Ticket) {
    HELD.with_borrow_mut(|held| held.remove(&ticket));
}

/// Lets go of a wait's coroutines, each as soon as it has resumed or its object has been freed.
pub(super) fn release(ticket: Ticket) {
    let is_waiting = |it: &mut Gd<Object>| it.call("is_valid", vslice![true]).booleanize();
    let held = HELD.with_borrow_mut(|held| held.remove(&ticket));
    let objects = (held.iter().flatten()).filter_map(|it| it.try_to::<Callable>().ok()?.object());
    let coroutines = objects.filter(|object| object.is_class("GDScriptFunctionState"));
    let (mut coroutines, mut frames): (Vec<_>, u32) = (coroutines.collect(), 0);
    coroutines.retain_mut(is_waiting);
    if !coroutines.is_empty() {
        frame_jobs::each_frame(move || {
            frames = frames.wrapping_add(1);
            if frames.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
                coroutines.retain_mut(is_waiting);
            }
            !coroutines.is_empty()
        });
    }
}

/// Lets go of them all while the engine still runs.
pub(crate) fn clear() {
    HELD.take();
}
