#![allow(deprecated)]

use clock_host::{CalendarUnits, ClockPacing, Rate};

use crate::error::Error;

/// The old type that held both a speed and a calendar's units.
///
/// A host read only the speed and a calendar only the units, so half of every value did nothing. It
/// is now [`ClockPacing`] and [`CalendarUnits`]. The default is 1000×, with Earth's units.
///
/// # Examples
/// ```
/// # #![allow(deprecated)]
/// use clock_compat::{CalendarUnits, Rate, TimeScale};
///
/// let old = TimeScale { delta_multiplier: 0.1, seconds_per_hour: 5_400, ..TimeScale::default() };
/// assert_eq!(old.to_clock_pacing()?.delta_multiplier(), Rate::new(1, 10)?);
/// assert_eq!(old.to_calendar_units()?, CalendarUnits::new(60, 90, 16)?);
/// # Ok::<(), clock_compat::Error>(())
/// ```
#[deprecated(note = "use `ClockPacing` for the speed and `CalendarUnits` for the units")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(
    clippy::exhaustive_structs,
    reason = "old code writes it as a literal, and it will never grow"
)]
pub struct TimeScale {
    /// Game seconds for each real second.
    pub delta_multiplier: f64,
    /// Seconds in a minute.
    pub seconds_per_minute: u64,
    /// Seconds in an hour.
    pub seconds_per_hour: u64,
    /// Seconds in a day.
    pub seconds_per_day: u64,
}

impl TimeScale {
    /// Returns the speed, as the simplest fraction that rounds to `delta_multiplier`. The units are
    /// not looked at.
    ///
    /// # Errors
    /// Returns an error if `delta_multiplier` is NaN, negative, or 2⁶⁴ or more.
    pub fn to_clock_pacing(&self) -> Result<ClockPacing, Error> {
        let rate = Rate::from_f64(self.delta_multiplier)
            .map_err(|error| Error::from(error).during("delta_multiplier"));
        rate.map(ClockPacing::new)
    }

    /// Returns the units. `delta_multiplier` is not looked at.
    ///
    /// # Errors
    /// Returns an error unless each is positive and divides the next, and a day is at most 2³² − 1
    /// seconds.
    pub fn to_calendar_units(&self) -> Result<CalendarUnits, Error> {
        Ok(CalendarUnits::from_seconds(
            self.seconds_per_minute,
            self.seconds_per_hour,
            self.seconds_per_day,
        )?)
    }

    pub(crate) fn join(pacing: ClockPacing, units: CalendarUnits) -> Self {
        Self {
            delta_multiplier: pacing.delta_multiplier().as_f64(),
            seconds_per_minute: units.seconds_per_minute(),
            seconds_per_hour: units.seconds_per_hour(),
            seconds_per_day: units.seconds_per_day(),
        }
    }
}

impl Default for TimeScale {
    fn default() -> Self {
        Self::join(ClockPacing::default(), CalendarUnits::EARTH)
    }
}
