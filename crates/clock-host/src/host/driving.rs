//! The way from an engine's delta to the clocks.

use core::time::Duration;

use clock_core::__private::driving::cap_delta;
use clock_core::{Delta, Micros, Timestamp};

use super::TimeHost;
use super::clock_table::ClockId;
use super::drive::{DriveMode, DriveReport};
use crate::clock::DeltaUpdate;
use crate::error::Error;

/// Driving time.
impl TimeHost {
    /// Moves the clocks to the end of a drawn frame of `delta`. In another mode than
    /// [`DriveMode::Process`] it does nothing. If an event's handler may change a clock, use
    /// [`begin_process`](Self::begin_process) instead.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite, or if any clock would overflow. No
    /// clock moves then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host.process(0.06)?;
    /// assert_eq!(host[world].date_time().minute(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn process(&mut self, delta: impl Delta) -> Result<DriveReport, Error> {
        self.callback(DriveMode::Process, delta)
    }

    /// Moves the clocks to the end of a physics step of `delta`. In another mode than
    /// [`DriveMode::PhysicsProcess`] it does nothing.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite, or if any clock would overflow. No
    /// clock moves then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{DriveMode, GameClock, Micros, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host.set_drive_mode(DriveMode::PhysicsProcess);
    /// host.physics_process(0.02)?;
    /// assert_eq!(host[world].delta(), Micros::from_secs(20));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn physics_process(&mut self, delta: impl Delta) -> Result<DriveReport, Error> {
        self.callback(DriveMode::PhysicsProcess, delta)
    }

    /// Moves the clocks by `delta` of engine time, in any mode and with no hitch cap: for a [fixed
    /// step](crate::Step::delta), a replay, or a server. The pacing and pauses apply.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite, or if any clock would overflow. No
    /// clock moves then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{FixedStep, GameClock, Micros, TimeHost, Timestamp};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut fixed = FixedStep::from_hz(60)?;
    /// for _ in 0..60 {
    ///     host.drive_engine_delta(fixed.step()?.delta())?;
    /// }
    /// assert_eq!(host[world].now(), Timestamp::EPOCH + Micros::from_secs(1_000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn drive_engine_delta(&mut self, delta: impl Delta) -> Result<DriveReport, Error> {
        self.drive_engine(delta, None)
    }

    /// Passes `micros` of the host's *game* time to the clocks, whatever the host's mode, pacing
    /// and pause.
    ///
    /// The pacing is left out, so on a new host this moves a thousandth as far as
    /// [`process`](Self::process) does with the same span. For fixed steps, use
    /// [`drive_engine_delta(step.delta())`](Self::drive_engine_delta).
    ///
    /// # Errors
    /// Returns an error if `micros` is 2⁶³ or more, or any clock would overflow. No clock moves
    /// then.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, TimeHost};
    ///
    /// let mut host = TimeHost::new(); // It runs at 1000×.
    /// let world = host.add_clock("world", GameClock::default())?;
    /// host.drive_microseconds(600_000_000)?; // A turn takes ten game minutes.
    /// assert_eq!(host[world].date_time().minute(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drive_microseconds(&mut self, micros: u64) -> Result<DriveReport, Error> {
        let micros = i64::try_from(micros).map_err(|_| Error::overflow("the host's delta"))?;
        let delta = Micros::from_micros(micros);
        self.clocks.drive(delta, DeltaUpdate::Replace)?;
        Ok(DriveReport {
            advanced: true,
            delta,
            dropped: Duration::ZERO,
        })
    }

    /// Returns the least engine time that brings clock `id` to `at`, if no speed or pause changes:
    /// for a countdown, or for a server to sleep until the next event.
    ///
    /// It is zero if the clock is there already. It is `None` if the clock is stopped or was
    /// removed, or if the host would need over 2⁶³ µs. It counts every carry and the day shares, so
    /// this much time is just enough if no hitch cap cuts it: pass a long wait to
    /// [`drive_engine_delta`](Self::drive_engine_delta).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, TimeHost};
    /// use std::time::Duration;
    ///
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let ripe = host[world].now() + Micros::from_secs(3_600);
    /// assert_eq!(host.real_time_until(world, ripe), Some(Duration::from_millis(3_600)));
    /// host.pause("menu");
    /// assert_eq!(host.real_time_until(world, ripe), None);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn real_time_until(&self, id: ClockId, at: Timestamp) -> Option<Duration> {
        let clock = self.get(id)?;
        if at <= clock.now() {
            return Some(Duration::ZERO);
        }
        if self.is_paused() {
            return None;
        }
        // Back through the two stages of a frame, the last one first.
        let host_time = clock.host_time_until(at)?;
        self.pacer.engine_time_for(host_time)
    }

    #[inline]
    fn callback(&mut self, mode: DriveMode, delta: impl Delta) -> Result<DriveReport, Error> {
        if self.mode == mode {
            self.drive_engine(delta, self.max_delta)
        } else {
            Ok(DriveReport::STILL)
        }
    }

    #[inline]
    fn drive_engine(
        &mut self,
        delta: impl Delta,
        cap: Option<Duration>,
    ) -> Result<DriveReport, Error> {
        let (engine_delta, rounder) = self.rounder.round(delta)?;
        if self.is_paused() {
            self.clocks.stand_still();
            return Ok(DriveReport::STILL);
        }
        let (engine_delta, dropped) = cap_delta(engine_delta, cap);
        let step = self
            .pacer
            .plan(engine_delta)
            .ok_or_else(|| Error::overflow("the host's delta"))?;
        self.clocks.drive(step.delta(), DeltaUpdate::Replace)?;
        // Nothing can fail from here on, so the host may now take on its carries.
        self.pacer.commit(step);
        self.rounder = rounder;
        Ok(DriveReport {
            advanced: true,
            delta: step.delta(),
            dropped,
        })
    }
}
