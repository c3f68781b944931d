//! The class `TimeScale`.

use clock_host::Rate;
use godot::classes::Resource;
use godot::prelude::*;

use crate::edits;
use crate::fault::{Outcome, attempt, given_count};
use crate::pacing::{ClockPacing, usual_rate};
use crate::units::CalendarUnits;
use crate::values::given_rate;

/// A pacing and a calendar's units in one resource, as Calendar Time had them.
///
/// A `TimeHost` reads only `delta_multiplier`, and a `GameCalendar` reads only the units.
///
/// @deprecated Use `ClockPacing` for a host, and `CalendarUnits` for a calendar.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TimeScale {
    /// The game seconds in a real second. A change acts at once, and 0 stops the host's clocks and
    /// nothing else.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_delta_multiplier, set = set_delta_multiplier)]
    delta_multiplier: PhantomVar<f64>,
    /// The length of a minute.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "s"))]
    #[var(set = set_seconds_per_minute)]
    #[init(val = 60)]
    seconds_per_minute: i64,
    /// The length of an hour, which must be a whole number of minutes.
    #[export(range = (1.0, 10000.0, 1.0, or_greater, suffix = "s"))]
    #[var(set = set_seconds_per_hour)]
    #[init(val = 3_600)]
    seconds_per_hour: i64,
    /// The length of a day, which must be a whole number of hours.
    #[export(range = (1.0, 100000.0, 1.0, or_greater, suffix = "s"))]
    #[var(set = set_seconds_per_day)]
    #[init(val = 86_400)]
    seconds_per_day: i64,
    #[init(val = usual_rate())]
    pub(super) rate: Rate,
    base: Base<Resource>,
}

#[godot_api]
impl TimeScale {
    /// Returns a new `ClockPacing` with the same `delta_multiplier`.
    #[func]
    fn to_clock_pacing(&self) -> Gd<ClockPacing> {
        let mut pacing = ClockPacing::new_gd();
        pacing.bind_mut().rate = self.rate;
        pacing
    }

    /// Returns new `CalendarUnits` with the same units, or null with an error if they do not
    /// divide one another.
    #[func]
    fn to_calendar_units(&self) -> Option<Gd<CalendarUnits>> {
        attempt("TimeScale.to_calendar_units", || self.units()).map(CalendarUnits::with)
    }

    #[func]
    fn get_delta_multiplier(&self) -> f64 {
        self.rate.as_f64()
    }

    #[func]
    fn set_delta_multiplier(&mut self, delta_multiplier: f64) {
        if let Some(rate) = attempt("TimeScale.delta_multiplier", || {
            given_rate(delta_multiplier)
        }) {
            self.rate = rate;
            edits::note_in(self);
        }
    }

    #[func]
    fn set_seconds_per_minute(&mut self, seconds_per_minute: i64) {
        self.seconds_per_minute = seconds_per_minute;
        edits::note_in(self);
    }

    #[func]
    fn set_seconds_per_hour(&mut self, seconds_per_hour: i64) {
        self.seconds_per_hour = seconds_per_hour;
        edits::note_in(self);
    }

    #[func]
    fn set_seconds_per_day(&mut self, seconds_per_day: i64) {
        self.seconds_per_day = seconds_per_day;
        edits::note_in(self);
    }
}

impl TimeScale {
    pub(super) fn with(units: clock_host::CalendarUnits) -> Gd<Self> {
        let mut resource = Self::new_gd();
        {
            let mut scale = resource.bind_mut();
            scale.seconds_per_minute = units.seconds_per_minute().cast_signed();
            scale.seconds_per_hour = units.seconds_per_hour().cast_signed();
            scale.seconds_per_day = units.seconds_per_day().cast_signed();
        }
        resource
    }

    pub(super) fn units(&self) -> Outcome<clock_host::CalendarUnits> {
        Ok(clock_host::CalendarUnits::from_seconds(
            given_count("seconds_per_minute", self.seconds_per_minute)?,
            given_count("seconds_per_hour", self.seconds_per_hour)?,
            given_count("seconds_per_day", self.seconds_per_day)?,
        )?)
    }
}
