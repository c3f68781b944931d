//! What scripts do with a moment: printing it, and arithmetic.

use clock_host::{CalendarError, DateTime, MissingDay};
use godot::prelude::*;

use super::GameMoment;
use crate::fault::{attempt, given_time, given_whole, time_or_none};
use crate::language;
use crate::values::to_utf8;

#[godot_api(secondary)]
impl GameMoment {
    /// Returns the moment as text, by a pattern such as `"%A %-d %B, %H:%M"`. A faulty pattern
    /// gives an empty string with an error.
    ///
    /// The codes are those of `strftime`: `%Y` is the year, `%m` and `%B` the month, `%d` the day,
    /// `%A` the weekday, `%H` and `%I` the hour, `%M` the minute, and `%p` AM or PM. `%-d` leaves
    /// out the padding. There are also `%{date}`, `%{ordinal_day}`, `%{season}`, `%{season_day}`,
    /// `%{time_of_day}` and `%{year_name}`. What stands between `%[` and `%]` is left out if the
    /// date lacks one of its parts.
    ///
    /// The pattern and its words follow Godot's locale, through the game's own translations. Pass
    /// false as `translated` for text that a program reads, such as a file's name.
    #[func]
    fn format(&self, pattern: GString, #[opt(default = true)] translated: bool) -> GString {
        attempt("GameMoment.format", || {
            language::format(&self.date_time(), &pattern, translated)
        })
        .unwrap_or_default()
    }

    /// Returns the first timestamp after this one at which the clock shows `time`, such as
    /// `"6:00"`. A time that the calendar lacks gives `GameClock.NO_TIME` with an error.
    #[func]
    fn next_time(&self, time: GString) -> i64 {
        time_or_none(attempt("GameMoment.next_time", || {
            Ok(self.date_time().next_time(to_utf8(&time).parse()?)?)
        }))
    }

    /// Returns the same time `days` later, or earlier if that is negative.
    #[func]
    fn add_days(&self, days: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_days", days, |days| {
            self.date_time().add_days(days)
        })
    }

    /// Returns the same day and time `months` later, or the last day of a month that is too short.
    #[func]
    fn add_months(&self, months: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_months", months, |months| {
            self.date_time().add_months(months, MissingDay::Clamp)
        })
    }

    /// Returns the same date and time `years` later, or the last day of a month that is too short.
    #[func]
    fn add_years(&self, years: f64) -> Option<Gd<Self>> {
        moved("GameMoment.add_years", years, |years| {
            self.date_time().add_years(years, MissingDay::Clamp)
        })
    }

    /// Returns the whole months from this moment to the timestamp `at`.
    #[func]
    fn months_until(&self, at: i64) -> i64 {
        attempt("GameMoment.months_until", || given_time(at))
            .map_or(0, |end| self.date_time().months_until(end))
    }

    /// Returns the whole years from this moment to the timestamp `at`, as for someone's age.
    #[func]
    fn years_until(&self, at: i64) -> i64 {
        attempt("GameMoment.years_until", || given_time(at))
            .map_or(0, |end| self.date_time().years_until(end))
    }
}

fn moved<'a>(
    call: &str,
    count: f64,
    by: impl FnOnce(i64) -> Result<DateTime<'a>, CalendarError>,
) -> Option<Gd<GameMoment>> {
    attempt(call, || {
        Ok(GameMoment::new(&by(given_whole("the count", count)?)?))
    })
}
