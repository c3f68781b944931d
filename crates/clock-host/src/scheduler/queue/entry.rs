//! What a timeline holds.

use clock_core::Timestamp;

use crate::scheduler::event::EventId;

/// A place in the order of delivery: a time, then an id. They are in one integer, so that comparing
/// two takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(i128);

impl Key {
    /// After every event at [`Timestamp::MIN`], and before all others.
    pub(super) const START: Self = Self(i128::MIN + u64::MAX as i128);

    #[inline]
    pub(super) fn new(at: Timestamp, id: EventId) -> Self {
        Self((i128::from(at.as_micros()) << 64) | i128::from(id.0.get()))
    }
}

/// An event in a timeline, with whatever is kept there of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<T = ()> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    pub(super) value: T,
}

impl Entry {
    #[inline]
    pub(super) const fn bare(at: Timestamp, id: EventId) -> Self {
        Self { id, at, value: () }
    }
}

impl<T> Entry<T> {
    pub(super) const fn as_ref(&self) -> Entry<&T> {
        Entry {
            id: self.id,
            at: self.at,
            value: &self.value,
        }
    }

    #[inline]
    pub(super) fn key(&self) -> Key {
        Key::new(self.at, self.id)
    }
}

/// The earlier of two times, either of which may be missing.
#[inline]
pub(crate) fn earlier(one: Option<Timestamp>, other: Option<Timestamp>) -> Option<Timestamp> {
    match (one, other) {
        (Some(one), Some(other)) => Some(one.min(other)),
        (one, other) => one.or(other),
    }
}
