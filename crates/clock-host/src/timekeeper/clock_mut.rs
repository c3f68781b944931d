//! The changes to a clock that nothing on it needs to follow.

use core::ops::Deref;

use clock_core::Rate;

use super::Timekeeper;
use crate::clock::GameClock;
use crate::clock::day_shares::DayShares;
use crate::error::Error;
use crate::host::clock_table::ClockId;

/// A timekeeper's clock, to change its speed, its day shares or its pauses. It dereferences to the
/// [`GameClock`].
///
/// To set its time or its calendar, use [`Timekeeper::jump`] or [`Timekeeper::set_calendar`], which
/// take its events along.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, Rate, Timekeeper};
///
/// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
/// let mut world = time.clock_mut(time.main_id())?;
/// world.set_speed_multiplier(Rate::from(2));
/// world.pause("curse");
/// assert!(world.is_paused());
/// world.resume("curse");
/// assert_eq!((world.is_paused(), world.speed_multiplier()), (false, Rate::from(2)));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Debug)]
pub struct ClockMut<'a, E> {
    time: &'a mut Timekeeper<E>,
    id: ClockId,
}

impl<E> Timekeeper<E> {
    /// Returns a clock, to change its speed, its day shares or its pauses.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    #[inline]
    pub fn clock_mut(&mut self, id: ClockId) -> Result<ClockMut<'_, E>, Error> {
        self.clock(id)?;
        Ok(ClockMut { time: self, id })
    }
}

impl<E> ClockMut<'_, E> {
    /// Sets the clock's speed, as a multiple of its host's. A speed of zero ends its sleeps.
    ///
    /// While the clock [follows a server](Timekeeper::synchronize), the speed is saved, and waits
    /// until that ends. So do day shares.
    pub fn set_speed_multiplier(&mut self, rate: Rate) {
        if let Some(own) = self.time.own_values_mut(self.id) {
            own.multiplier = rate;
            return;
        }
        self.clock().set_speed_multiplier(rate);
        if rate == Rate::ZERO {
            if self.time.handler == Some(self.id) {
                self.clock().drop_held();
            }
            self.time.end_stalled_sleeps(self.id);
        }
    }

    /// Divides the day's real length among its parts by `shares`, or evenly again with `None`.
    ///
    /// # Errors
    /// Returns an error if the clock's calendar lacks one of the times.
    pub fn set_day_shares(&mut self, shares: Option<DayShares>) -> Result<(), Error> {
        if self.time.own_values_mut(self.id).is_none() {
            return self.clock().set_day_shares(shares);
        }
        GameClock::new(self.calendar().clone()).set_day_shares(shares.clone())?;
        if let Some(own) = self.time.own_values_mut(self.id) {
            own.day_shares = shares;
        }
        Ok(())
    }

    /// Holds this clock still under `name`, until every name has been resumed. The pause belongs to
    /// the world, so it is saved and loaded. It does not hold the clock's own sleep or skip.
    pub fn pause(&mut self, name: &str) {
        if self.time.handler == Some(self.id) && !self.is_paused() {
            self.clock().drop_held();
        }
        self.clock().pause(name);
    }

    /// Releases the pause called `name`, if it is held.
    #[doc(alias = "unpause")]
    pub fn resume(&mut self, name: &str) {
        self.clock().resume(name);
    }

    /// Releases every pause that the clock itself holds.
    pub fn resume_all(&mut self) {
        self.clock().resume_all();
    }

    fn clock(&mut self) -> &mut GameClock {
        &mut self.time.host[self.id]
    }
}

impl<E> Deref for ClockMut<'_, E> {
    type Target = GameClock;

    fn deref(&self) -> &GameClock {
        &self.time[self.id]
    }
}
