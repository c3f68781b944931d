//! The values that a pattern's codes stand for.

use crate::calendar::compiled::Model;
use crate::calendar::definition::Definition;
use crate::date::date_time::DateTime;
use crate::day::hours_time::HoursTime;
use crate::day::units::CalendarUnits;
use crate::year::cycle::Cycle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Year,
    YearOfCentury,
    EraYear,
    Month,
    ShownMonth,
    Day,
    DayOfYear,
    SeasonDay,
    Weekday,
    WeekdayFromZero,
    Hour,
    HalfDayHour,
    Minute,
    Second,
    UnixSeconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Month,
    MonthShort,
    Weekday,
    WeekdayShort,
    HalfDayUpper,
    HalfDayLower,
    Era,
    EraShort,
    Year,
    Season,
    TimeOfDay,
}

/// The digits that each [`Number`] is padded to: strftime's, or more if a calendar's values need
/// them.
#[derive(Debug)]
pub(crate) struct Widths([u8; Number::UnixSeconds as usize + 1]);

impl Widths {
    pub(crate) fn new(definition: &Definition, units: CalendarUnits, cycle: &Cycle) -> Self {
        let longest_year = cycle.layouts.iter().map(|layout| layout.total().days).max();
        let largest_day = (definition.months.iter().enumerate())
            .map(|(index, month)| {
                cycle
                    .month_days_range(index)
                    .1
                    .saturating_add_signed(month.day_offset.0 as i32)
            })
            .max();
        let mut widths = Self([1; _]);
        for (number, usual, largest) in [
            (Number::Year, 4, 0),
            (Number::YearOfCentury, 2, 0),
            (Number::Month, 2, definition.months.len() as u32),
            (Number::Day, 2, largest_day.unwrap_or(0)),
            (Number::DayOfYear, 3, longest_year.unwrap_or(0)),
            (Number::Weekday, 1, definition.weekdays.len() as u32),
            (Number::WeekdayFromZero, 1, definition.weekdays.len() as u32),
            (Number::Hour, 2, units.hours_per_day() - 1),
            (Number::HalfDayHour, 2, morning_hours(units)),
            (Number::Minute, 2, units.minutes_per_hour() - 1),
            (Number::Second, 2, units.seconds_per_minute() as u32 - 1),
        ] {
            widths.0[number as usize] =
                (largest.checked_ilog10().unwrap_or(0) as u8 + 1).max(usual);
        }
        widths
    }
}

/// The hours before noon. A day of an odd number of hours gives the morning the extra one.
pub(super) const fn morning_hours(units: CalendarUnits) -> u32 {
    units.hours_per_day().div_ceil(2)
}

impl Number {
    /// `None` where the date has no such thing. `time` is that of `now`, split once for all codes.
    #[inline(always)]
    pub(super) fn value(self, now: &DateTime<'_>, time: HoursTime) -> Option<i64> {
        Some(match self {
            Self::Year => now.year(),
            Self::YearOfCentury => now.year().rem_euclid(100),
            Self::EraYear => now.era().map_or(now.year(), |era| era.year()),
            Self::Month => now.month().into(),
            Self::ShownMonth => now.month_number()?.into(),
            Self::Day => now.displayed_day().into(),
            Self::DayOfYear => now.day_of_year().into(),
            Self::SeasonDay => now.season()?.day().into(),
            Self::Weekday => now.weekday()?.into(),
            Self::WeekdayFromZero => (now.weekday()? % now.model().week.as_ref()?.length()).into(),
            Self::Hour => time.hour().into(),
            Self::HalfDayHour => {
                let half = morning_hours(now.model().units);
                (i64::from(time.hour()) - 1).rem_euclid(half.into()) + 1
            }
            Self::Minute => time.minute().into(),
            Self::Second => time.second().into(),
            Self::UnixSeconds => now.timestamp().as_micros().div_euclid(1_000_000),
        })
    }

    /// The digits that it is padded to.
    #[inline]
    pub(super) fn width(self, model: &Model) -> u32 {
        model.widths.0[self as usize].into()
    }

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Year | Self::YearOfCentury => "year",
            Self::EraYear => "year of the era",
            Self::Month => "month",
            Self::ShownMonth => "month number",
            Self::Day => "day",
            Self::DayOfYear => "day of the year",
            Self::SeasonDay => "day of the season",
            Self::Weekday | Self::WeekdayFromZero => "weekday",
            Self::Hour | Self::HalfDayHour => "hour",
            Self::Minute => "minute",
            Self::Second => "second",
            Self::UnixSeconds => "count of seconds",
        }
    }
}

impl Name {
    /// `None` where the date has no such thing.
    pub(super) fn value<'a>(self, now: &DateTime<'a>) -> Option<&'a str> {
        let is_morning = || now.hour() < morning_hours(now.model().units);
        match self {
            Self::Month => Some(now.month_name()),
            Self::MonthShort => Some(now.month_abbreviation()),
            Self::Weekday => now.weekday_name(),
            Self::WeekdayShort => now.weekday_abbreviation(),
            Self::HalfDayUpper => Some(if is_morning() { "AM" } else { "PM" }),
            Self::HalfDayLower => Some(if is_morning() { "am" } else { "pm" }),
            Self::Era => now.era().map(|era| era.name()),
            Self::EraShort => now.era().map(|era| era.abbreviation()),
            Self::Year => now.year_name(),
            Self::Season => now.season().map(|season| season.name()),
            Self::TimeOfDay => now.time_of_day().map(|time| time.name()),
        }
    }

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Month | Self::MonthShort => "month",
            Self::Weekday | Self::WeekdayShort => "weekday",
            Self::HalfDayUpper | Self::HalfDayLower => "half of the day",
            Self::Era | Self::EraShort => "era",
            Self::Year => "year name",
            Self::Season => "season",
            Self::TimeOfDay => "time of day",
        }
    }
}

/// The English ending of an ordinal number.
pub(super) const fn ordinal_suffix(number: u32) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}
