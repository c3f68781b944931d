//! How hosts and clocks learn that a setting has changed.
//!
//! Settings lie in resources that many others may share, and they pass through invalid states as
//! they are set field by field. So a setter only counts an edit, and whoever depends on settings
//! reads them again at its next use. A frame in which nothing was edited compares one number.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::{Engine, Resource};
use godot::obj::{Singleton, WithBaseField};

static COUNT: AtomicU64 = AtomicU64::new(1);

/// Makes every [`Watch`] look again.
pub(crate) fn note() {
    COUNT.fetch_add(1, Ordering::Release);
}

/// Notes an edit of `resource`, and emits its `changed` signal.
pub(crate) fn note_in(resource: &mut impl WithBaseField<Base = Resource>) {
    note();
    resource.base_mut().emit_changed();
}

/// Remembers which edits its owner has seen. A new one has seen none.
#[derive(Default)]
pub(crate) struct Watch(u64);

impl Watch {
    /// Returns whether anything was edited since the last call.
    pub(crate) fn take_news(&mut self) -> bool {
        let count = COUNT.load(Ordering::Acquire);
        std::mem::replace(&mut self.0, count) != count
    }
}

pub(crate) fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
