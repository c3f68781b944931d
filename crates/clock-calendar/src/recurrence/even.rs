//! Rules whose occurrences are evenly spaced, and so need no search.

use alloc::format;

use clock_core::{Micros, Timestamp};

use super::simple_rule::SimpleRule;
use crate::calendar::compiled::Model;
use crate::day::units::MICROS_PER_SECOND;
use crate::error::{Error, Locate, check_range};

/// Times are in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Even {
    /// Counted from `after`.
    Every { period: i64 },
    /// At `offset` past each multiple of `period`.
    Grid { period: i64, offset: i64 },
}

impl Even {
    /// Checks `rule` against the calendar. It must be of a kind that is evenly spaced in any.
    #[inline]
    pub(super) fn new(model: &Model, rule: &SimpleRule) -> Result<Self, Error> {
        let units = model.units;
        // The clock face's minutes and hours are counted from midnight.
        let midnight = model.dial.offset_after_midnight(0);
        let (seconds, offset) = match *rule {
            SimpleRule::Every(span) if span.as_micros() <= 0 => {
                return Err(Error::out_of_range(span, "must be positive").at("span"));
            }
            SimpleRule::Every(span) => {
                let period = span.as_micros();
                return Ok(Self::Every { period });
            }
            SimpleRule::EachMinute => (units.seconds_per_minute(), midnight),
            SimpleRule::EachHour => (units.seconds_per_hour(), midnight),
            SimpleRule::Hourly(minute) => {
                let last = i64::from(units.minutes_per_hour()) - 1;
                let minute = check_range(minute.into(), 0..=last).at("hourly")? as u64;
                let past_the_hour = minute * units.seconds_per_minute() * MICROS_PER_SECOND;
                (units.seconds_per_hour(), midnight + past_the_hour)
            }
            SimpleRule::EachMinutes(minutes) => {
                let in_a_day = units.seconds_per_day() / units.seconds_per_minute();
                if !in_a_day.is_multiple_of(minutes.into()) {
                    let rule = format!("must divide the {in_a_day} minutes of a day");
                    return Err(Error::out_of_range(minutes, rule).at("each_minutes"));
                }
                (u64::from(minutes) * units.seconds_per_minute(), midnight)
            }
            SimpleRule::EachDay => (units.seconds_per_day(), 0),
            SimpleRule::Daily(time) => (
                units.seconds_per_day(),
                model.dial.offset_or_end(time).at("time")?,
            ),
            _ => unreachable!("only evenly spaced kinds are bound as such"),
        };
        Ok(Self::grid(seconds, offset))
    }

    /// At `offset` microseconds past each multiple of `seconds`.
    pub(super) const fn grid(seconds: u64, offset: u64) -> Self {
        let period = seconds * MICROS_PER_SECOND;
        Self::Grid {
            period: period as i64,
            offset: (offset % period) as i64,
        }
    }

    /// The first occurrence after `after`, if a timestamp reaches it.
    #[inline]
    pub(super) fn next(self, after: Timestamp) -> Option<Timestamp> {
        let wait = match self {
            Self::Every { period } => period,
            Self::Grid { period, offset } => period - since_grid_line(after, period, offset),
        };
        after.checked_add(Micros::from_micros(wait))
    }

    /// How many occurrences are in `(after, until]`, which is not empty.
    pub(super) fn count(self, after: Timestamp, until: Timestamp) -> u64 {
        let (after, until) = (after.as_micros(), until.as_micros());
        match self {
            Self::Every { period } => until.abs_diff(after) / period.unsigned_abs(),
            Self::Grid { period, offset } => {
                let up_to =
                    |at: i64| at.div_euclid(period) + i64::from(offset <= at.rem_euclid(period));
                up_to(until).abs_diff(up_to(after))
            }
        }
    }

    /// The last occurrence in `(after, until]`.
    pub(super) fn last(self, after: Timestamp, until: Timestamp) -> Option<Timestamp> {
        let since = match self {
            Self::Every { period } => {
                (until.as_micros().abs_diff(after.as_micros()) % period as u64) as i64
            }
            Self::Grid { period, offset } => since_grid_line(until, period, offset),
        };
        let latest = until.checked_sub(Micros::from_micros(since));
        latest.filter(|&latest| latest > after)
    }
}

#[inline]
fn since_grid_line(now: Timestamp, period: i64, offset: i64) -> i64 {
    (now.as_micros().rem_euclid(period) - offset).rem_euclid(period)
}
