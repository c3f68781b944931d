//! Telling whether a handler may have edited its game's host or lone clock, without asking that.

use std::cell::{Cell, RefCell};

use godot::builtin::AnyArray;
use godot::obj::InstanceId;

use crate::edits::{Reader, Watch};

/// The most clocks that are compared after every handler. A longer list is compared in each frame
/// or advance, and after a handler that has fetched it or changed its length.
const SHORT_LIST: usize = 16;

/// A host's `clocks`, which scripts may edit in place.
struct List {
    present: AnyArray,
    known: AnyArray,
    length: usize,
}

thread_local! {
    /// The list of the host that the running loop has just asked.
    static SHOWN: RefCell<Option<List>> = const { RefCell::new(None) };
    static IS_LIST_FETCHED: Cell<bool> = const { Cell::new(false) };
    static IS_ASKING: Cell<bool> = const { Cell::new(false) };
}

/// A host calls this when it has been told to look again.
pub(crate) fn show_list(present: &AnyArray, known: &AnyArray) {
    if IS_ASKING.get() {
        let (present, known, length) = (present.clone(), known.clone(), known.len());
        SHOWN.set(Some(List {
            present,
            known,
            length,
        }));
    }
}

pub(crate) fn note_fetched_list() {
    IS_LIST_FETCHED.set(true);
}

/// Lives for one run of the loop that emits signals.
#[derive(Default)]
pub(crate) struct Lookout {
    owner: Option<InstanceId>,
    watch: Watch,
    list: Option<List>,
}

impl Lookout {
    /// Has `owner` take in its properties, unless they are known to be as they were.
    pub(crate) fn update(&mut self, owner: Reader) {
        let is_other = self.owner.replace(owner.object) != Some(owner.object);
        if self.watch.take_news() || is_other || self.list.as_ref().is_some_and(List::is_edited) {
            IS_ASKING.set(true);
            owner.look_again();
            IS_ASKING.set(false);
            self.list = SHOWN.take();
        }
    }
}

impl List {
    fn is_edited(&self) -> bool {
        match IS_LIST_FETCHED.replace(false) || self.length <= SHORT_LIST {
            true => self.present != self.known,
            false => self.present.len() != self.length,
        }
    }
}
