//! The work that a search may still do.

use core::cell::Cell;

use crate::error::{Error, ErrorKind};
use crate::limits;

/// What [`Budget::top_up`] leaves: enough for any rule that occurs every few years.
const ALLOWANCE: u64 = 1 << 13;

/// How many more days may be looked at. Every level of a search draws on the same one.
#[derive(Debug)]
pub struct Budget(Cell<u64>);

/// A search has run out of its [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

impl GaveUp {
    /// The error for a search that was looking for `goal`.
    #[cold]
    pub(crate) fn looking_for(self, goal: &str) -> Error {
        let days = limits::SEARCH_DAYS;
        Error::new(
            ErrorKind::LimitExceeded,
            format_args!("the search for {goal} gave up at its limit of {days} days looked at"),
        )
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::of(limits::SEARCH_DAYS.into())
    }
}

impl Budget {
    pub(crate) const fn of(days: u64) -> Self {
        Self(Cell::new(days))
    }

    /// For a question whose answer has no room for an error.
    pub(crate) const fn unlimited() -> Self {
        Self::of(u64::MAX)
    }

    /// Readies a budget that many rules share for the next of them, so that costly ones do not
    /// starve the rest.
    pub fn top_up(&self) -> &Self {
        self.0.set(self.left().max(ALLOWANCE));
        self
    }

    pub(crate) const fn left(&self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn spend(&self, days: u64) -> Result<(), GaveUp> {
        let left = self.left().checked_sub(days).ok_or(GaveUp)?;
        self.0.set(left);
        Ok(())
    }

    /// Runs `search` on at most one of so many equal `parts` of what is left.
    pub(crate) fn share<T>(&self, parts: u64, search: impl FnOnce(&Self) -> T) -> T {
        let lent = self.left() / parts;
        let share = Self::of(lent);
        let found = search(&share);
        self.0.set(self.left() - lent + share.left());
        found
    }
}
