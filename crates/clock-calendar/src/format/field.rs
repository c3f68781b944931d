//! The values that a pattern's codes stand for.

use super::code::{Name, Number};
use crate::calendar::compiled::Model;
use crate::date::date_time::DateTime;
use crate::day::hours_time::HoursTime;
use crate::recurrence::day_rule::count_weekday_so_far;

impl Number {
    /// `None` where the date has no such thing. `time` is that of `now`, split once for all codes.
    #[inline(always)]
    pub(super) fn value(self, now: &DateTime<'_>, time: HoursTime) -> Option<i64> {
        Some(match self {
            Self::Year => now.displayed_year(),
            Self::Month => now.month().into(),
            Self::Day => now.displayed_day().into(),
            Self::Hour => time.hour().into(),
            Self::Minute => time.minute().into(),
            Self::Second => time.second().into(),
            _ => return self.rarer_value(now, time.hour()),
        })
    }

    /// It stays out of line, to keep the loop that prints the usual numbers short.
    #[inline(never)]
    fn rarer_value(self, now: &DateTime<'_>, hour: u32) -> Option<i64> {
        Some(match self {
            Self::Century => now.displayed_year().div_euclid(100),
            Self::Week | Self::WeekFromLast => week_of_year(now, self.week_start(now.model())?),
            Self::DayInMonth if now.is_lone_day() => return None,
            Self::DayInMonth => now.displayed_day().into(),
            Self::YearOfCentury => now.displayed_year().rem_euclid(100),
            Self::EraYear => now.era().map_or(now.displayed_year(), |era| era.year()),
            Self::ShownMonth => now.month_number()?.into(),
            Self::DayOfYear => now.day_of_year().into(),
            Self::SeasonDay => now.season()?.day().into(),
            Self::Weekday => now.weekday()?.into(),
            Self::WeekdayFromZero => (now.weekday()? % now.model().week.as_ref()?.length()).into(),
            Self::ExtendedHour => now.extended_hour() as i64,
            Self::HalfDayHour => {
                let half = now.model().units.morning_hours();
                // No hour is past two halves, so this needs no division.
                let hour = hour.min(hour.wrapping_sub(half));
                if hour == 0 { half } else { hour }.into()
            }
            Self::UnixSeconds => now.timestamp().as_micros().div_euclid(1_000_000),
            Self::Year | Self::Month | Self::Day | Self::Hour | Self::Minute | Self::Second => {
                return self.value(now, now.time());
            }
        })
    }

    /// For a week of the year, the weekday from 0 on which its weeks start.
    pub(super) fn week_start(self, model: &Model) -> Option<u32> {
        let length = model.week.as_ref()?.length();
        Some(if self == Self::WeekFromLast {
            length - 1
        } else {
            0
        })
    }

    /// The digits that it is padded to.
    #[inline]
    pub(super) fn width(self, model: &Model) -> u32 {
        model.widths.of(self)
    }
}

/// How often `weekday` has come this year, today included. So the days before the first are week 0.
fn week_of_year(now: &DateTime<'_>, weekday: u32) -> i64 {
    let year = now.this_year();
    let today = (now.day_number() - year.before.days) as u32;
    count_weekday_so_far(now.model(), &year, today, weekday)
}

impl Name {
    /// `None` where the date has no such thing.
    pub(crate) fn value<'a>(self, now: &DateTime<'a>) -> Option<&'a str> {
        let half = || usize::from(now.hour() >= now.model().units.morning_hours());
        match self {
            Self::Month => Some(now.month_name()),
            Self::MonthShort => Some(now.month_abbreviation()),
            Self::Weekday => now.weekday_name(),
            Self::WeekdayShort => now.weekday_abbreviation(),
            Self::HalfDayUpper => Some(["AM", "PM"][half()]),
            Self::HalfDayLower => Some(["am", "pm"][half()]),
            Self::Era => now.era().map(|era| era.name()),
            Self::EraShort => now.era().map(|era| era.abbreviation()),
            Self::Year => now.year_name(),
            Self::Cycle(index) => now.cycle_at(index.into()).map(|cycle| cycle.stage_name()),
            Self::Season => now.season().map(|season| season.name()),
            Self::TimeOfDay => now.time_of_day().map(|time| time.name()),
        }
    }
}

/// The English ending of an ordinal number.
pub(crate) const fn ordinal_suffix(number: u32) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}
