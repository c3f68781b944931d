//! The old names, as methods on the new types.

#![allow(deprecated)]

use clock_host::{CalendarUnits, ClockPacing, DriveMode, GameCalendar, TimeHost};

use super::time_scale::TimeScale;
use crate::error::Error;

mod sealed {
    pub trait Sealed {}

    impl Sealed for clock_host::TimeHost {}
    impl Sealed for clock_host::GameCalendar {}
}

/// Gives [`TimeHost`] its old methods. Each use is a compiler warning that names the replacement.
///
/// # Examples
/// ```
/// # #![allow(deprecated)]
/// use clock_compat::{DriveMode, TimeHost, TimeHostCompat};
///
/// let mut host = TimeHost::new();
/// host.set_auto_increment_time(false);
/// assert_eq!(host.drive_mode(), DriveMode::Manual);
/// ```
pub trait TimeHostCompat: sealed::Sealed {
    /// Returns whether either of the engine's callbacks moves the host.
    #[deprecated(note = "use `drive_mode`, and compare it with `DriveMode::Manual`")]
    fn auto_increment_time(&self) -> bool;

    /// Chooses [`DriveMode::Process`] for `true`, even from `PhysicsProcess`, and
    /// [`DriveMode::Manual`] for `false`.
    #[deprecated(note = "use `set_drive_mode` with `DriveMode::Process` or `DriveMode::Manual`")]
    fn set_auto_increment_time(&mut self, is_automatic: bool);

    /// Returns the host's pacing as a float, with Earth's units, since a host has none.
    #[deprecated(note = "use `pacing`, which gives a `ClockPacing`")]
    fn time_scale(&self) -> TimeScale;

    /// Sets the pacing from `delta_multiplier`. The units do nothing on a host.
    ///
    /// # Errors
    /// Returns an error if `delta_multiplier` is NaN, negative, or 2⁶⁴ or more. Nothing changes
    /// then.
    ///
    /// # Examples
    /// ```
    /// # #![allow(deprecated)]
    /// use clock_compat::{ClockPacing, Rate, TimeHost, TimeHostCompat, TimeScale};
    ///
    /// let mut host = TimeHost::new();
    /// host.set_time_scale(&TimeScale { delta_multiplier: 60.0, ..TimeScale::default() })?;
    /// assert_eq!(host.pacing(), ClockPacing::new(Rate::from(60)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
///
/// # Examples
/// ```
/// # #![allow(deprecated)]
/// use clock_compat::{GameCalendar, GameCalendarCompat};
///
/// let old = GameCalendar::four_seasons().time_scale();
/// assert_eq!(old.to_calendar_units()?, GameCalendar::four_seasons().units());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait GameCalendarCompat: sealed::Sealed {
    /// Returns the calendar's units, with the default `delta_multiplier`, since a calendar has no
    /// speed.
    #[deprecated(note = "use `units`, which gives `CalendarUnits`")]
    fn time_scale(&self) -> TimeScale;

    /// Returns this calendar with the units of `time_scale`. Its `delta_multiplier` does nothing on
    /// a calendar.
    ///
    /// # Errors
    /// Returns an error if [`TimeScale::to_calendar_units`] refuses the units, or if the calendar
    /// names a time that the new day lacks.
    ///
    /// # Examples
    /// ```
    /// # #![allow(deprecated)]
    /// use clock_compat::{GameCalendar, GameCalendarCompat, TimeScale};
    ///
    /// let old = TimeScale { seconds_per_day: 72_000, ..TimeScale::default() };
    /// assert_eq!(GameCalendar::four_seasons().with_time_scale(&old)?.units().hours_per_day(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
