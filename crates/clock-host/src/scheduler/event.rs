//! What a scheduler shows of its events.

use core::num::NonZeroU64;

use clock_calendar::__private::rules::BoundRule;
use clock_calendar::Recurrence;
use clock_core::{Micros, Timestamp};

/// An event's handle in its [`Scheduler`](crate::Scheduler). It survives a save, and is never given
/// to another event. Ids are in the order of scheduling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub(crate) NonZeroU64);

/// What a repeating event does when it has come due more than once since it was last delivered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CatchUp {
    /// Deliver every occurrence: for rent, wages and growth.
    #[default]
    Each,
    /// Deliver only the last, with [`Due::missed`] counting the rest: for a clock face or an
    /// autosave. A backlog of any length is one step.
    Latest,
}

/// An event that has come due, from [`Scheduler::pop_due`](crate::Scheduler::pop_due).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Due<E> {
    pub(super) at: Timestamp,
    pub(super) id: EventId,
    pub(super) missed: u64,
    pub(super) payload: E,
}

impl<E> Due<E> {
    /// When it was due. Act as of this moment, not the clock's, and the frame rate cannot change
    /// the outcome.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Its id, which a repeating event keeps.
    pub const fn id(&self) -> EventId {
        self.id
    }

    /// How many earlier occurrences [`CatchUp::Latest`] folded into this one.
    pub const fn missed(&self) -> u64 {
        self.missed
    }

    /// What was scheduled.
    pub const fn payload(&self) -> &E {
        &self.payload
    }

    /// What was scheduled.
    pub fn into_payload(self) -> E {
        self.payload
    }
}

/// An event that is still to be delivered, from [`Scheduler::pending`](crate::Scheduler::pending).
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Pending<'a, E> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    pub(crate) repeat: Option<&'a Repeat>,
    pub(super) payload: &'a E,
}

impl<'a, E> Pending<'a, E> {
    /// Its id.
    pub const fn id(&self) -> EventId {
        self.id
    }

    /// When it is next due.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Its rule, if it repeats.
    pub fn recurrence(&self) -> Option<&'a Recurrence> {
        self.repeat.map(|repeat| &repeat.rule)
    }

    /// How it catches up, if it repeats.
    pub fn catch_up(&self) -> Option<CatchUp> {
        self.repeat.map(|repeat| repeat.catch_up)
    }

    /// What was scheduled.
    pub const fn payload(&self) -> &'a E {
        self.payload
    }
}

// Derived ones would ask the same of `E`.
impl<E> Clone for Pending<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Pending<'_, E> {}

/// How an event repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Repeat {
    pub(crate) rule: Recurrence,
    pub(crate) bound: BoundRule,
    pub(crate) catch_up: CatchUp,
    /// Kept so that a jump does not start a rule that was set to start later.
    pub(crate) starts_after: Timestamp,
}

/// What a rule starts after, for `moment` itself to count.
pub(super) const fn just_before(moment: Timestamp) -> Timestamp {
    moment.saturating_sub(Micros::from_micros(1))
}
