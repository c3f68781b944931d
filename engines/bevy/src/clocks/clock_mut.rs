//! The changes to a clock that nothing on it needs to follow.

use std::ops::Deref;

use clock_host::{ClockId, DayShares, GameClock, Rate};

use super::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;

/// One of the [`Clocks`], to change its speed, its day shares or its pauses. It dereferences to the
/// [`GameClock`].
///
/// # Examples
/// ```
/// # use clock_bevy::prelude::*;
/// let mut clocks = Clocks::default();
/// let dream = clocks.add_clock("dream", GameClock::default())?;
/// clocks.clock_mut(dream)?.pause("awake");
/// assert!(clocks[dream].is_paused());
/// # Ok::<(), clock_bevy::ClockError>(())
/// ```
///
/// It cannot set the clock's time or calendar, which would leave the events behind. Use
/// [`ClockCommandsExt`](crate::ClockCommandsExt) for that, and [`Clocks::skip_by`] to skip ahead.
///
/// ```compile_fail,E0596
/// # use clock_bevy::prelude::*;
/// let mut clocks = Clocks::default();
/// let _jump = clocks.main_mut().set_now(Timestamp::EPOCH);
/// ```
#[derive(Debug)]
pub struct ClockMut<'a>(clock_host::ClockMut<'a, Entry>);

impl Clocks {
    /// Returns the main clock, to change its speed, its day shares or its pauses.
    #[expect(clippy::missing_panics_doc, reason = "the main clock is always there")]
    pub fn main_mut(&mut self) -> ClockMut<'_> {
        let main = self.clock_mut(self.main_id());
        main.expect("the main clock cannot be removed")
    }

    /// Returns a clock, to change its speed, its day shares or its pauses.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    pub fn clock_mut(&mut self, id: ClockId) -> Result<ClockMut<'_>, ClockError> {
        self.get_mut(id).ok_or(ClockError::UnknownClock(id))
    }

    /// Returns a clock as [`clock_mut`](Self::clock_mut) does, or `None` if it was removed.
    pub fn get_mut(&mut self, id: ClockId) -> Option<ClockMut<'_>> {
        self.time.clock_mut(id).ok().map(ClockMut)
    }
}

impl ClockMut<'_> {
    /// Sets the clock's speed, as a multiple of its host's. A speed of zero ends its sleeps.
    pub fn set_speed_multiplier(&mut self, rate: Rate) {
        self.0.set_speed_multiplier(rate);
    }

    /// Divides the day's real length among its parts by `shares`, or evenly again with `None`.
    ///
    /// # Errors
    /// Returns an error if the clock's calendar lacks one of the times.
    pub fn set_day_shares(&mut self, shares: Option<DayShares>) -> Result<(), clock_host::Error> {
        self.0.set_day_shares(shares)
    }

    /// Holds this clock still under `name`, until every name has been resumed. The pause belongs to
    /// the world, so it is saved and loaded. It does not hold the clock's own sleep or skip.
    pub fn pause(&mut self, name: &str) {
        self.0.pause(name);
    }

    /// Releases the pause called `name`, if it is held.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.0.resume(name);
    }

    /// Releases every pause that the clock itself holds.
    pub fn resume_all(&mut self) {
        self.0.resume_all();
    }
}

impl Deref for ClockMut<'_> {
    type Target = GameClock;

    fn deref(&self) -> &GameClock {
        &self.0
    }
}
