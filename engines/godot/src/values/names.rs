//! Making a `StringName` takes longer than the call that it is for, so they are kept.

use std::cell::RefCell;

use godot::builtin::StringName;
use godot::init::is_main_thread;
use rustc_hash::FxHashMap;

thread_local! {
    static NAMES: RefCell<FxHashMap<&'static str, StringName>> = RefCell::default();
}

pub(crate) fn name(text: &'static str) -> StringName {
    NAMES.with_borrow_mut(|names| match names.get(text) {
        Some(name) => name.clone(),
        // Only the main thread's are let go of before the engine stops.
        None if is_main_thread() => names.entry(text).or_insert(text.into()).clone(),
        None => text.into(),
    })
}

pub(crate) fn clear() {
    NAMES.take();
}
