//! Finding, adding, removing and moving a timekeeper's clocks.

use alloc::vec::Vec;
use core::ops::Index;
use core::time::Duration;

use clock_core::Timestamp;

use super::Timekeeper;
use super::lanes::Lane;
use super::owed::Time;
use crate::agenda::Agenda;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::clock_table::{ClockId, no_such_clock};
use crate::ids::ScheduledId;

/// Clocks.
impl<E> Timekeeper<E> {
    /// Returns the id of the main clock, which is the first. If there is no clock, it is the id
    /// that the next will have.
    #[inline]
    pub fn main_id(&self) -> ClockId {
        let first = self.host.clocks().next();
        first.map_or(ClockId(self.host.clocks.next_id), |(id, ..)| id)
    }

    /// Returns the main clock.
    ///
    /// # Panics
    /// Panics if there is no clock. [`clock`](Self::clock) is the checked form.
    #[inline]
    pub fn main(&self) -> &GameClock {
        &self[self.main_id()]
    }

    /// Returns the id of the clock with exactly this name, if there is one.
    pub fn clock_id(&self, name: &str) -> Option<ClockId> {
        self.host.clock_id(name)
    }

    /// Returns a clock. `time[id]` does the same, but panics in place of the error.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    #[inline]
    pub fn clock(&self, id: ClockId) -> Result<&GameClock, Error> {
        self.host.get(id).ok_or_else(|| no_such_clock(id))
    }

    /// Returns each clock with its id and name, in the order in which they were added.
    pub fn clocks(&self) -> impl ExactSizeIterator<Item = (ClockId, &str, &GameClock)> + Clone {
        self.host.clocks()
    }

    /// Returns the least frame time that brings `clock` to `at`, if no speed or pause changes: for
    /// a countdown, or for a server to wait until its [next event](Self::next_due). It is `None` if
    /// the clock stands still or was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    /// use std::time::Duration;
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let world = time.main_id();
    /// time.schedule(When::after(1.hours()), "restock")?;
    /// let wait = time.next_due(world).and_then(|at| time.real_time_until(world, at));
    /// assert_eq!(wait, Some(Duration::from_millis(3_600)));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn real_time_until(&self, clock: ClockId, at: Timestamp) -> Option<Duration> {
        self.host.real_time_until(clock, at)
    }

    /// Adds `clock` under `name`, by which it is found again after a load.
    ///
    /// # Errors
    /// Returns an error if a clock has exactly that name, or the name is blank or over 256 bytes
    /// long.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let dream = time.add_clock("dream", GameClock::default())?;
    /// let falling = time.schedule(When::after(1.hours()).on(dream), "falling")?;
    /// assert_eq!((time.clock_id("dream"), time.clocks().len()), (Some(dream), 2));
    ///
    /// time.remove_clock(dream)?;
    /// assert!(time.clock(dream).is_err() && time.due_at(falling).is_none());
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn add_clock(&mut self, name: &str, clock: GameClock) -> Result<ClockId, Error> {
        let id = self.host.add_clock(name, clock)?;
        self.add_lane(Agenda::new(id, &self.host[id]));
        Ok(id)
    }

    pub(super) fn add_lane(&mut self, agenda: Agenda<E>) {
        self.unsettled.include(self.lanes.len());
        self.lanes.push(Lane::new(Some(agenda)));
    }

    /// Removes a clock with all that is on it, its sleeps too, and returns the clock. If it was the
    /// main one, the next takes its place.
    ///
    /// # Errors
    /// Returns an error if the clock was removed before.
    pub fn remove_clock(&mut self, id: ClockId) -> Result<GameClock, Error> {
        let (mut clock, ..) = self.take_out(id)?;
        clock.drop_held();
        Ok(clock)
    }

    /// Moves a clock with all that is on it to `other`, under `name`, and returns its id there.
    /// Its sleeps go on there, after the time that `other` owes.
    ///
    /// What is on the clock keeps its number, so [`ScheduledId::new`] of the new clock and the old
    /// [`event`](ScheduledId::event) names it.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, or [`add_clock`](Self::add_clock) would refuse
    /// the name.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, ScheduledId, TimeHost, Timekeeper, ToSpan, When};
    ///
    /// let mut planet = Timekeeper::new(&HostSettings::new())?;
    /// let harvest = planet.schedule(When::after(1.hours()), "harvest")?;
    /// let mut galaxy = Timekeeper::from(TimeHost::new()); // It has no clock.
    ///
    /// let moved = planet.move_clock(harvest.clock(), &mut galaxy, "planet")?;
    /// assert_eq!(galaxy.payload(ScheduledId::new(moved, harvest.event())), Some(&"harvest"));
    /// assert_eq!(planet.clocks().len(), 0);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn move_clock(
        &mut self,
        id: ClockId,
        other: &mut Self,
        name: &str,
    ) -> Result<ClockId, Error> {
        let new_id = other.host.add_clock(name, self.own_clock(id)?)?;
        let old_name = self.host.clocks.name_of(id);
        if let Some(keys) = old_name.and_then(|name| self.played.clocks.get(name)) {
            other.played.clocks.insert(name.into(), keys.clone());
        }
        let (_, mut agenda, sleeps) = self.take_out(id)?;
        agenda.move_to(new_id);
        other.add_lane(agenda);
        other.next_unsaved = other.next_unsaved.max(self.next_unsaved);
        for sleep in sleeps {
            let sleep = Time::Sleep(ScheduledId::new(new_id, sleep.event()));
            other.owed.ask(sleep, false);
        }
        Ok(new_id)
    }

    /// Takes out a clock, its agenda, and its sleeps in the order in which they are owed.
    pub(super) fn take_out(
        &mut self,
        id: ClockId,
    ) -> Result<(GameClock, Agenda<E>, Vec<ScheduledId>), Error> {
        self.release_clock(id);
        let index = self.host.clocks.index_of(id);
        let agenda = index.and_then(|index| self.lanes[index].agenda.take());
        let (agenda, clock) =
            (agenda.zip(self.host.remove_clock(id))).ok_or_else(|| no_such_clock(id))?;
        if self.host.clocks.clocks.len() < self.lanes.len() {
            self.lanes.retain(|lane| lane.agenda.is_some());
            self.unsettle_all();
        }
        let mut sleeps: Vec<ScheduledId> = Vec::new();
        self.owed.retain(|time| match *time {
            Time::Sleep(sleep) if sleep.clock() == id => {
                sleeps.push(sleep);
                false
            }
            _ => true,
        });
        Ok((clock, *agenda, sleeps))
    }
}

impl<E> Agenda<E> {
    /// Makes it the agenda of another clock.
    pub(super) const fn move_to(&mut self, clock: ClockId) {
        self.clock = clock;
        if let Some(follower) = &mut self.follower {
            follower.clock = clock;
        }
    }
}

/// Panics if the clock was removed. [`Timekeeper::clock`] is the checked form.
impl<E> Index<ClockId> for Timekeeper<E> {
    type Output = GameClock;

    #[inline]
    fn index(&self, id: ClockId) -> &GameClock {
        &self.host[id]
    }
}
