//! The two resources that can say how fast a host runs.

use clock_host::Rate;
use godot::classes::Resource;
use godot::prelude::*;

use super::TimeHost;
use crate::calendar::units::CalendarUnits;
use crate::edits;
use crate::fault::{Outcome, attempt, given_count};
use crate::values::given_rate;

fn usual_rate() -> Rate {
    clock_host::ClockPacing::default().delta_multiplier()
}

/// How fast game time runs against real time. Give it to a `TimeHost`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct ClockPacing {
    /// The game seconds in a real second. At 72, a day of 24 hours lasts 20 minutes. A change acts
    /// at once, and 0 stops the host's clocks and nothing else.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "×"))]
    #[var(get = get_delta_multiplier, set = set_delta_multiplier)]
    delta_multiplier: PhantomVar<f64>,
    #[init(val = usual_rate())]
    rate: Rate,
    base: Base<Resource>,
}

#[godot_api]
impl ClockPacing {
    #[func]
    fn get_delta_multiplier(&self) -> f64 {
        self.rate.as_f64()
    }

    #[func]
    fn set_delta_multiplier(&mut self, delta_multiplier: f64) {
        if let Some(rate) = attempt("ClockPacing.delta_multiplier", || {
            given_rate(delta_multiplier)
        }) {
            self.rate = rate;
            edits::note_in(self);
        }
    }
}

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
    rate: Rate,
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
    pub(crate) fn with(units: clock_host::CalendarUnits) -> Gd<Self> {
        let mut resource = Self::new_gd();
        {
            let mut scale = resource.bind_mut();
            scale.seconds_per_minute = units.seconds_per_minute().cast_signed();
            scale.seconds_per_hour = units.seconds_per_hour().cast_signed();
            scale.seconds_per_day = units.seconds_per_day().cast_signed();
        }
        resource
    }

    pub(crate) fn units(&self) -> Outcome<clock_host::CalendarUnits> {
        Ok(clock_host::CalendarUnits::from_seconds(
            given_count("seconds_per_minute", self.seconds_per_minute)?,
            given_count("seconds_per_hour", self.seconds_per_hour)?,
            given_count("seconds_per_day", self.seconds_per_day)?,
        )?)
    }
}

/// The resource that a host takes its pacing from.
pub(super) enum PacingSource {
    Pacing(Gd<ClockPacing>),
    TimeScale(Gd<TimeScale>),
}

impl PacingSource {
    pub(super) fn set_rate(&mut self, rate: Rate) {
        match self {
            Self::Pacing(pacing) => pacing.bind_mut().rate = rate,
            Self::TimeScale(scale) => scale.bind_mut().rate = rate,
        }
    }

    pub(super) fn announce_change(self) {
        match self {
            Self::Pacing(mut pacing) => pacing.emit_changed(),
            Self::TimeScale(mut scale) => scale.emit_changed(),
        }
    }
}

impl TimeHost {
    pub(super) fn chosen_pacing(&self) -> clock_host::ClockPacing {
        clock_host::ClockPacing::new(match (&self.pacing, self.scale_slot.get()) {
            (Some(pacing), _) => pacing.bind().rate,
            (None, Some(scale)) => scale.bind().rate,
            (None, None) => usual_rate(),
        })
    }

    pub(super) fn pacing_source(&self) -> PacingSource {
        match self.pacing.clone() {
            Some(pacing) => PacingSource::Pacing(pacing),
            None => PacingSource::TimeScale(self.scale_slot.get_or_make(TimeScale::new_gd)),
        }
    }
}
