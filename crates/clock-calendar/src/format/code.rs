//! The things that a pattern's codes can stand for.

use crate::day::units::CalendarUnits;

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

impl Number {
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

/// The hours before noon. A day of an odd number of hours gives the morning the extra one.
pub(super) const fn morning_hours(units: CalendarUnits) -> u32 {
    units.hours_per_day().div_ceil(2)
}
