//! Keeps the texts of the files that were used last, so that memory follows a project's largest
//! file and not their sum.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::body::Body;

/// Enough for all of a small project, whose files are then read once.
const LEAST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(in crate::godot) struct TextCache {
    /// The longest there first.
    bodies: RefCell<VecDeque<Rc<CachedText>>>,
    bytes: Cell<usize>,
    largest: Cell<usize>,
}

pub(super) struct CachedText {
    pub(super) body: Body,
    /// Whether it was used since it was last about to go.
    pub(super) is_in_use: Cell<bool>,
}

impl TextCache {
    /// Makes room for it by dropping others. A scene and the one that it inherits always fit.
    pub(super) fn put(&self, body: Body) -> Rc<CachedText> {
        self.largest.set(self.largest.get().max(body.bytes()));
        let room = LEAST_BYTES + 2 * self.largest.get();
        let mut bytes = self.bytes.get() + body.bytes();
        let mut bodies = self.bodies.borrow_mut();
        while bytes > room
            && let Some(oldest) = bodies.pop_front()
        {
            if oldest.is_in_use.take() {
                bodies.push_back(oldest);
            } else {
                bytes -= oldest.body.bytes();
            }
        }
        self.bytes.set(bytes);
        let is_in_use = Cell::new(true);
        let cached = Rc::new(CachedText { body, is_in_use });
        bodies.push_back(Rc::clone(&cached));
        cached
    }
}
