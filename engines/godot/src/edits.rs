//! How hosts and clocks learn that a setting has changed.
//!
//! Settings lie in resources that many others may share, and they pass through invalid states as
//! they are set field by field. So a setter only counts an edit, and whoever depends on settings
//! reads them again at its next use. A frame in which nothing was edited compares one number.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::Resource;
use godot::obj::{InstanceId, WithBaseField};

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
pub(crate) struct Watch(AtomicU64);

impl Watch {
    /// Runs `read` if anything was edited since the last call. Another thread that asks meanwhile
    /// runs it too, rather than go on with settings that are half read.
    pub(crate) fn on_news<T>(&self, read: impl FnOnce() -> T) -> Option<T> {
        let count = COUNT.load(Ordering::Acquire);
        let result = (self.0.load(Ordering::Acquire) != count).then(read)?;
        self.0.store(count, Ordering::Release);
        Some(result)
    }

    /// Returns whether anything was edited since the last call.
    pub(crate) fn take_news(&self) -> bool {
        self.on_news(|| ()).is_some()
    }
}

/// An object that can be told to read its settings again, by code that does not know its class.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub(crate) object: InstanceId,
    read: fn(InstanceId),
}

impl Reader {
    pub(crate) const fn new(object: InstanceId, read: fn(InstanceId)) -> Self {
        Self { object, read }
    }

    pub(crate) fn look_again(self) {
        (self.read)(self.object);
    }
}

thread_local! {
    /// The objects that have handed a script a container of theirs.
    static LENDERS: RefCell<Vec<Reader>> = const { RefCell::new(Vec::new()) };
}

/// Has `lender` look at its container before time next moves.
pub(crate) fn expect_edit_in_place(lender: Reader) {
    LENDERS.with_borrow_mut(|lenders| lenders.push(lender));
}

pub(crate) fn look_for_edits_in_place() {
    if LENDERS.with_borrow(|lenders| !lenders.is_empty()) {
        LENDERS.take().into_iter().for_each(Reader::look_again);
    }
}

pub(crate) fn is_in_editor() -> bool {
    godot::init::is_editor_hint()
}
