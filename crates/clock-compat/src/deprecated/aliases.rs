//! The old names, as methods on the new types.

#![allow(deprecated)]

use clock_host::{CalendarUnits, ClockPacing, DriveMode, GameCalendar, TimeHost};

use super::time_scale::TimeScale;
use crate::error::Error;

mod sealed {
    pub trait Sealed {}

    impl Sealed for crate::TimeHost {}
    impl Sealed for crate::GameCalendar {}
}

/// Gives [`TimeHost`] its old methods. Each use is a compiler warning that names the replacement.
///
/// ```
/// # #![allow(deprecated)]
/// use clock_compat::{DriveMode, TimeHost, TimeHostCompat};
///
/// let mut host = TimeHost::new();
/// host.set_auto_increment_time(false);
/// assert_eq!(host.drive_mode(), DriveMode::Manual);
/// ```
pub trait TimeHostCompat: sealed::Sealed {
    /// Whether either of the engine's callbacks moves the host.
    #[deprecated(note = "use `drive_mode`, and compare it with `DriveMode::Manual`")]
    fn auto_increment_time(&self) -> bool;

    /// `true` chooses [`DriveMode::Process`], even from `PhysicsProcess`, and `false`
    /// [`DriveMode::Manual`].
    #[deprecated(note = "use `set_drive_mode` with `DriveMode::Process` or `DriveMode::Manual`")]
    fn set_auto_increment_time(&mut self, is_automatic: bool);

    /// The host's pacing as a float, with Earth's units, since a host has none.
    #[deprecated(note = "use `pacing`, which gives a `ClockPacing`")]
    fn time_scale(&self) -> TimeScale;

    /// Sets the pacing from `delta_multiplier`. The units do nothing on a host.
    ///
    /// # Errors
    /// As [`TimeScale::to_clock_pacing`]. Nothing changes then.
    #[deprecated(note = "use `set_pacing` with a `ClockPacing`")]
    fn set_time_scale(&mut self, time_scale: &TimeScale) -> Result<(), Error>;
}

impl TimeHostCompat for TimeHost {
    fn auto_increment_time(&self) -> bool {
        self.drive_mode() != DriveMode::Manual
    }

    fn set_auto_increment_time(&mut self, is_automatic: bool) {
        self.set_drive_mode(if is_automatic {
            DriveMode::Process
        } else {
            DriveMode::Manual
        });
    }

    fn time_scale(&self) -> TimeScale {
        TimeScale::join(self.pacing(), CalendarUnits::EARTH)
    }

    fn set_time_scale(&mut self, time_scale: &TimeScale) -> Result<(), Error> {
        self.set_pacing(time_scale.to_clock_pacing()?);
        Ok(())
    }
}

/// Gives [`GameCalendar`] its old methods. Each use is a compiler warning that names the
/// replacement.
pub trait GameCalendarCompat: sealed::Sealed {
    /// The calendar's units, with the default `delta_multiplier`, since a calendar has no speed.
    #[deprecated(note = "use `units`, which gives `CalendarUnits`")]
    fn time_scale(&self) -> TimeScale;

    /// This calendar with the units of `time_scale`. Its `delta_multiplier` does nothing on a
    /// calendar.
    ///
    /// # Errors
    /// As [`TimeScale::to_calendar_units`], or if the calendar names a time that the new day lacks.
    #[deprecated(note = "use `to_builder().units(…).build()` with `CalendarUnits`")]
    fn with_time_scale(&self, time_scale: &TimeScale) -> Result<GameCalendar, Error>;
}

impl GameCalendarCompat for GameCalendar {
    fn time_scale(&self) -> TimeScale {
        TimeScale::join(ClockPacing::default(), self.units())
    }

    fn with_time_scale(&self, time_scale: &TimeScale) -> Result<GameCalendar, Error> {
        let builder = self.to_builder().units(time_scale.to_calendar_units()?);
        builder
            .build()
            .map_err(|error| Error::from(error).without_key_path())
    }
}
