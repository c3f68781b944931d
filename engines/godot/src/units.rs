//! The class `CalendarUnits`.

use godot::classes::Resource;
use godot::prelude::*;

use crate::edits;
use crate::fault::{Outcome, given_count};

/// The lengths of a calendar's minutes, hours and days. Give it to a `GameCalendar`.
///
/// The numbers are checked when the calendar is next used, so they can be set one at a time.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CalendarUnits {
    /// The seconds in a minute.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "s"))]
    #[var(set = set_seconds_per_minute)]
    #[init(val = 60)]
    seconds_per_minute: i64,
    /// The minutes in an hour.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "min"))]
    #[var(set = set_minutes_per_hour)]
    #[init(val = 60)]
    minutes_per_hour: i64,
    /// The hours in a day.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "h"))]
    #[var(set = set_hours_per_day)]
    #[init(val = 24)]
    hours_per_day: i64,
    base: Base<Resource>,
}

#[godot_api]
impl CalendarUnits {
    #[func]
    fn set_seconds_per_minute(&mut self, seconds_per_minute: i64) {
        self.seconds_per_minute = seconds_per_minute;
        edits::note_in(self);
    }

    #[func]
    fn set_minutes_per_hour(&mut self, minutes_per_hour: i64) {
        self.minutes_per_hour = minutes_per_hour;
        edits::note_in(self);
    }

    #[func]
    fn set_hours_per_day(&mut self, hours_per_day: i64) {
        self.hours_per_day = hours_per_day;
        edits::note_in(self);
    }
}

impl CalendarUnits {
    pub(crate) fn with(units: clock_host::CalendarUnits) -> Gd<Self> {
        Gd::from_init_fn(|base| Self {
            seconds_per_minute: units.seconds_per_minute().cast_signed(),
            minutes_per_hour: units.minutes_per_hour().into(),
            hours_per_day: units.hours_per_day().into(),
            base,
        })
    }

    pub(crate) fn units(&self) -> Outcome<clock_host::CalendarUnits> {
        Ok(clock_host::CalendarUnits::new(
            given_count("seconds_per_minute", self.seconds_per_minute)?,
            given_count("minutes_per_hour", self.minutes_per_hour)?,
            given_count("hours_per_day", self.hours_per_day)?,
        )?)
    }
}
