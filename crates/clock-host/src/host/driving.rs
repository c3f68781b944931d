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
    /// Passes on a drawn frame's `delta`. In another mode than [`DriveMode::Process`] it does
    /// nothing.
    ///
    /// # Errors
    /// If `delta` is negative, NaN or infinite, or any clock would overflow. No clock moves then.
    #[inline]
    pub fn process(&mut self, delta: impl Delta) -> Result<DriveReport, Error> {
        self.callback(DriveMode::Process, delta)
    }

    /// Passes on a physics step's `delta`. In another mode than [`DriveMode::PhysicsProcess`] it
    /// does nothing.
    ///
    /// # Errors
    /// As [`process`](Self::process).
    #[inline]
    pub fn physics_process(&mut self, delta: impl Delta) -> Result<DriveReport, Error> {
        self.callback(DriveMode::PhysicsProcess, delta)
    }

    /// Passes on `delta` of engine time, in any mode and with no hitch cap: for a
    /// [fixed step](crate::Step::delta), a replay, or a server.
    ///
    /// # Errors
    /// As [`process`](Self::process).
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
    /// If `micros` is 2⁶³ or more, or any clock would overflow. No clock moves then.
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
