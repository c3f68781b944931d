//! Giving a timekeeper real time: frames, steps and time away.

use core::time::Duration;

use clock_core::__private::driving::cap_delta;
use clock_core::Delta;

use super::Timekeeper;
use super::owed::{RealTime, Source, Time};
use crate::error::Error;
use crate::host::drive_mode::DriveMode;
use crate::host::last_seen::LastSeen;

/// Real time. No call here moves a clock: [`next_event`](Self::next_event) does that.
impl<E> Timekeeper<E> {
    /// Notes a drawn frame of `delta`, up to the hitch cap. The pacing and the fast-forward apply
    /// as the time is spent.
    ///
    /// The time is discarded during a pause, and in another mode than [`DriveMode::Process`]. Each
    /// clock's [`delta`](crate::GameClock::delta) starts again from zero, unless physics steps
    /// drive the clocks.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?; // 1000 game seconds a second
    /// time.process(22.0 * 3_600.0)?; // The laptop was closed.
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().delta(), Micros::from_secs(250));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("_process", "Update"))]
    #[inline]
    pub fn process(&mut self, delta: impl Delta) -> Result<(), Error> {
        self.callback(DriveMode::Process, delta)
    }

    /// Notes a physics step of `delta`. It is [`process`](Self::process) for
    /// [`DriveMode::PhysicsProcess`], so a game may call both and let the mode choose.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Timekeeper};
    ///
    /// let settings = HostSettings::from_toml("pacing = 1\ndrive_mode = 'physics_process'")?;
    /// let mut time = Timekeeper::<()>::new(&settings)?;
    /// time.physics_process(0.02)?;
    /// time.process(0.016)?;
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().delta(), Micros::from_millis(20));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("_physics_process", "FixedUpdate"))]
    #[inline]
    pub fn physics_process(&mut self, delta: impl Delta) -> Result<(), Error> {
        self.callback(DriveMode::PhysicsProcess, delta)
    }

    /// Notes `delta` of frame time in any mode and with no hitch cap: for a fixed step, a replay or
    /// a server. A handler may call it, and goes on being one.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Timekeeper};
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.run_engine_delta(60.0)?;
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().delta(), Micros::from_secs(60_000));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[inline]
    pub fn run_engine_delta(&mut self, delta: impl Delta) -> Result<(), Error> {
        self.note_frame_time(Source::Steps, delta, None)?;
        if self.handler.is_none() {
            self.host.clocks.stand_still();
        }
        Ok(())
    }

    #[inline(always)]
    fn callback(&mut self, mode: DriveMode, delta: impl Delta) -> Result<(), Error> {
        if self.host.mode == mode {
            self.note_frame_time(Source::Frames, delta, self.host.max_delta)?;
            self.host.clocks.stand_still();
        } else if (self.host.mode, mode) == (DriveMode::Manual, DriveMode::Process) {
            self.host.clocks.stand_still();
        }
        if self.handler.is_some() {
            self.leave_handler();
        }
        Ok(())
    }

    #[cold]
    pub(super) fn leave_handler(&mut self) {
        self.handler = None;
        // The moment may not be over, and only a full pull knows how to end it.
        self.unsettle_all();
    }

    #[inline(always)]
    fn note_frame_time(
        &mut self,
        source: Source,
        delta: impl Delta,
        cap: Option<Duration>,
    ) -> Result<(), Error> {
        let (delta, rounder) = self.host.rounder.round(delta)?;
        if source == Source::Steps {
            self.hand_drive.stepped = self.hand_drive.stepped.saturating_add(delta);
        }
        if !self.host.is_paused() {
            self.owed.add_frame_time(source, cap_delta(delta, cap).0)?;
            self.host.rounder = rounder;
        }
        Ok(())
    }

    /// Records that the game runs at `wall_clock`. Call it just before saving, so that time played
    /// does not count as time away.
    ///
    /// A wall-clock time is a `Duration` since any fixed moment, such as
    /// `SystemTime::now().duration_since(UNIX_EPOCH)`. The record never moves back, so turning the
    /// device's clock back and forth earns nothing.
    pub fn see_wall_clock(&mut self, wall_clock: Duration) {
        (self.last_seen.get_or_insert(LastSeen::new(wall_clock))).see(wall_clock);
    }

    /// Lets the player's absence pass: the real time from the latest wall-clock time that this game
    /// has [seen](Self::see_wall_clock) to `wall_clock`, but at most `most`. If it has seen none,
    /// no time passes.
    ///
    /// The pacing applies, and the fast-forward does not. Time away passes even while the host is
    /// paused, though a clock's own pauses hold that clock. It begins when any sleep or skip has
    /// ended, also if a handler asks for it.
    ///
    /// # Errors
    /// Returns an error if the pacing would make the time pass 2⁶³ microseconds.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper};
    /// use std::time::Duration;
    ///
    /// let hours = |count: u64| Duration::from_secs(count * 3_600);
    /// let mut time = Timekeeper::<()>::new(&HostSettings::from_toml("pacing = 1")?)?;
    /// time.see_wall_clock(hours(100));
    ///
    /// time.run_time_away(hours(120), hours(8))?;
    /// assert_eq!(time.time_away_left(), hours(8));
    /// while time.next_event()?.is_some() {}
    /// assert_eq!(time.main().date_time().hour(), 8);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("offline", "idle"))]
    pub fn run_time_away(&mut self, wall_clock: Duration, most: Duration) -> Result<(), Error> {
        let mut last_seen = self.last_seen.clone().unwrap_or(LastSeen::new(wall_clock));
        self.run_time_away_for(last_seen.see(wall_clock).min(most))?;
        self.last_seen = Some(last_seen);
        Ok(())
    }

    /// Lets an absence of `real_time` pass, as [`run_time_away`](Self::run_time_away) does, for a
    /// game whose server says how long the player was away.
    ///
    /// # Errors
    /// Returns an error if the pacing would make the time pass 2⁶³ microseconds.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper};
    /// use std::time::Duration;
    ///
    /// let mut time = Timekeeper::<()>::new(&HostSettings::new())?;
    /// time.run_time_away_for(Duration::from_secs(60))?;
    /// time.cancel_time_away(); // The player declines it.
    /// assert_eq!(time.time_away_left(), Duration::ZERO);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn run_time_away_for(&mut self, real_time: Duration) -> Result<(), Error> {
        let mut pacer = self.host.pacer.clone();
        pacer.set_pacing(self.pacing);
        (pacer.plan(real_time)).ok_or_else(|| Error::overflow("the time away"))?;
        if !real_time.is_zero() {
            let absence = Time::Real(RealTime::new(Source::Absence, real_time));
            self.owed.ask_after_sleeps(absence, self.handler.is_some());
        }
        Ok(())
    }

    /// Returns how much of the time away is still to be spent, for a progress bar.
    pub fn time_away_left(&self) -> Duration {
        let left = self.owed.iter().map(|time| match time {
            Time::Real(real) if real.source == Source::Absence => real.left,
            _ => Duration::ZERO,
        });
        left.fold(Duration::ZERO, Duration::saturating_add)
    }

    /// Gives up what is left of the time away.
    pub fn cancel_time_away(&mut self) {
        self.end_debts(|time| time.source() == Some(Source::Absence));
    }
}
