//! Keeping the coroutines that await a clock from leaking.
//!
//! Godot frees the variables of a coroutine that never resumes only if something still holds it at
//! the moment that its object is freed. So it is held here until then.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::init::is_main_thread;
use godot::prelude::*;

use super::cue::Ticket;
use crate::chores;

/// How many frames pass between looks at the abandoned coroutines.
const FRAMES_BETWEEN_LOOKS: u32 = 64;

thread_local! {
    static HELD: RefCell<BTreeMap<Ticket, Vec<Gd<Object>>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Holds the coroutines among the `connections` of a wait.
pub(super) fn hold(ticket: Ticket, connections: &Array<VarDictionary>) {
    if !is_main_thread() {
        return;
    }
    let objects = (connections.iter_shared())
        .filter_map(|it| it.get("callable")?.try_to::<Callable>().ok()?.object());
    let coroutines = objects.filter(|object| object.is_class("GDScriptFunctionState"));
    let coroutines = coroutines.collect();
    HELD.with_borrow_mut(|held| held.insert(ticket, coroutines));
}

/// Lets go of a wait's coroutines, each as soon as it has resumed or its object has been freed.
pub(super) fn release(ticket: Ticket) {
    let is_waiting = |it: &mut Gd<Object>| it.call("is_valid", vslice![true]).booleanize();
    let held = HELD.with_borrow_mut(|held| held.remove(&ticket));
    let (mut coroutines, mut frames) = (held.unwrap_or_default(), 0_u32);
    coroutines.retain_mut(is_waiting);
    if !coroutines.is_empty() {
        chores::each_frame(move || {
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
