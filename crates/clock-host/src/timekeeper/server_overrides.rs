//! A server's speeds and pauses, laid over a client's own.
//!
//! They belong to the running program. The client's own wait here, and are what a save holds.

use alloc::borrow::Cow;
use alloc::boxed::Box;

use clock_calendar::ClockPacing;
use clock_core::Rate;

use super::Timekeeper;
use super::own_values::OwnValues;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::ClockId;
use crate::server::follower::ServerFollower;
use crate::sync::message::{ClockState, State};

/// The name under which a host or a clock holds its server's pause.
pub(super) const PAUSE: &str = ServerFollower::PAUSE;

impl OwnValues {
    fn of(clock: &GameClock) -> Self {
        Self {
            multiplier: clock.speed_multiplier(),
            day_shares: clock.day_shares().cloned(),
        }
    }

    fn give_to(&self, clock: &mut GameClock) {
        clock.set_speed_multiplier(self.multiplier);
        // Only a server's can fail, in a new calendar, and then the client is about to leave it.
        _ = clock.set_day_shares(self.day_shares.clone());
        clock.speed.steer(0, Rate::ONE);
        clock.resume(PAUSE);
    }
}

impl<E> Timekeeper<E> {
    /// Returns the speed that the game has given a clock, and that a save holds. It differs from the
    /// clock's `speed_multiplier` only while that [follows a server](Self::synchronize).
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Rate, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.clock_mut(time.main_id())?.set_speed_multiplier(Rate::from(2));
    /// assert_eq!(time.own_speed_multiplier(time.main_id())?, Rate::from(2));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn own_speed_multiplier(&self, id: ClockId) -> Result<Rate, Error> {
        let own = self.led.as_ref().and_then(|led| led.own.get(&id));
        Ok(own.map_or(self.clock(id)?.speed_multiplier(), |own| own.multiplier))
    }

    /// Returns the fast-forward that the game has set, and that a save holds. It differs from
    /// [`fast_forward`](Self::fast_forward) only while this [follows a server](Self::synchronize).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Rate, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.set_fast_forward(Rate::from(6));
    /// assert_eq!(time.own_fast_forward(), Rate::from(6));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub const fn own_fast_forward(&self) -> Rate {
        self.fast_forward
    }

    pub(super) fn own_values_mut(&mut self, id: ClockId) -> Option<&mut OwnValues> {
        self.led.as_mut()?.own.get_mut(&id)
    }

    /// A copy of a clock, as it would be with no server.
    pub(super) fn own_clock(&self, id: ClockId) -> Result<GameClock, Error> {
        let mut clock = self.clock(id)?.clone();
        if let Some(own) = self.led.as_ref().and_then(|led| led.own.get(&id)) {
            own.give_to(&mut clock);
        }
        Ok(clock)
    }

    /// The host as it would be with no server.
    pub(crate) fn own_host(&self) -> Cow<'_, TimeHost> {
        let Some(led) = &self.led else {
            return Cow::Borrowed(&self.host);
        };
        let mut host = self.host.clone();
        for (&id, own) in &led.own {
            own.give_to(&mut host[id]);
        }
        host.set_pacing(self.frame_pacing());
        host.resume(PAUSE);
        Cow::Owned(host)
    }

    /// Lays the server's values over `edited`, which came from [`own_clock`](Self::own_clock).
    pub(super) fn lead_again(&mut self, id: ClockId, edited: &mut GameClock) {
        if let Some(own) = self.led.as_mut().and_then(|led| led.own.get_mut(&id)) {
            *own = OwnValues::of(edited);
            OwnValues::of(&self.host[id]).give_to(edited);
            edited.pauses = self.host[id].pauses.clone();
        }
    }

    /// The same for a host from [`own_host`](Self::own_host).
    pub(super) fn lead_all_again(&mut self, edited: &mut TimeHost) {
        if self.led.is_some() {
            for (id, _, clock) in edited.clocks_mut() {
                self.lead_again(id, clock);
            }
            edited.set_pacing(self.host.pacing());
            edited.pauses = self.host.pauses.clone();
        }
    }

    /// Gives the host a server's pause, and `pacing` as that of its frame time.
    pub(super) fn lead_host(&mut self, state: &State, pacing: ClockPacing) {
        self.led.get_or_insert_with(Box::default).fast_forward = state.fast_forward;
        if self.host.pacing() != pacing {
            self.host.set_pacing(pacing);
        }
        match state.is_paused {
            true => self.host.pause(PAUSE),
            false => self.host.resume(PAUSE),
        }
    }

    pub(super) fn lead_clock(&mut self, id: ClockId, state: &ClockState) -> Result<(), Error> {
        let (led, clock) = (
            self.led.get_or_insert_with(Box::default),
            &mut self.host[id],
        );
        led.own.entry(id).or_insert_with(|| OwnValues::of(clock));
        clock.set_day_shares(state.day_shares.clone())?;
        match state.is_paused {
            true => clock.pause(PAUSE),
            false => clock.resume(PAUSE),
        }
        if clock.speed_multiplier() != state.multiplier {
            clock.set_speed_multiplier(state.multiplier);
            self.end_stalled_sleeps(id);
        }
        Ok(())
    }

    pub(super) fn release_clock(&mut self, id: ClockId) {
        if let Some(own) = self.led.as_mut().and_then(|led| led.own.remove(&id)) {
            own.give_to(&mut self.host[id]);
            self.end_stalled_sleeps(id);
        }
    }

    pub(super) fn release_all(&mut self) {
        while let Some(&id) = self.led.as_ref().and_then(|led| led.own.keys().next()) {
            self.release_clock(id);
        }
        if self.led.take().is_some() {
            self.pace_host();
        }
        // A load keeps the host's pauses, and nothing else of the server's.
        self.host.resume(PAUSE);
    }
}
