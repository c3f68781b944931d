//! The calls that make a frame and run all of it at once, with no stops.

use clock_core::Delta;

use super::TimeHost;
use super::drive_mode::DriveMode;
use super::drive_report::DriveReport;
use super::engine_frame::Start;
use super::frame::Frame;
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
        self.callback_frame(DriveMode::Process, delta)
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
        self.callback_frame(DriveMode::PhysicsProcess, delta)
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
        self.engine_frame(delta, None)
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
        let mut frame = Frame::of_micros(micros)?;
        DriveReport::start(self, &mut frame)?;
        Ok(frame.report)
    }
}

/// Spends the frame in one step, which is then each clock's whole delta.
impl Start for DriveReport {
    #[inline(always)]
    fn start(host: &mut TimeHost, frame: &mut Frame) -> Result<(), Error> {
        let step = host.plan_spending(frame.source, frame.left);
        frame.report.delta = host.take_step(step, DeltaUpdate::Replace)?;
        Ok(())
    }

    #[inline(always)]
    fn of(frame: Frame) -> Self {
        frame.report
    }
}
