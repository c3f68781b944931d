//! The things that a pattern's codes can stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Year,
    Century,
    YearOfCentury,
    EraYear,
    Month,
    ShownMonth,
    Day,
    /// The day, unless its month is a lone day that players know by name.
    DayInMonth,
    DayOfYear,
    SeasonDay,
    Weekday,
    WeekdayFromZero,
    /// The week of the year, where weeks start on the first weekday.
    Week,
    /// The same, where they start on the last weekday, as American weeks do.
    WeekFromLast,
    Hour,
    ExtendedHour,
    HalfDayHour,
    Minute,
    Second,
    UnixSeconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    Month,
    MonthShort,
    Weekday,
    WeekdayShort,
    HalfDayUpper,
    HalfDayLower,
    Era,
    EraShort,
    Year,
    /// The stage of the cycle with this index.
    Cycle(u8),
    Season,
    TimeOfDay,
}

impl Number {
    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Year | Self::YearOfCentury => "year",
            Self::Century => "century",
            Self::Week | Self::WeekFromLast => "week of the year",
            Self::EraYear => "year of the era",
            Self::Month => "month",
            Self::ShownMonth => "month number",
            Self::Day | Self::DayInMonth => "day",
            Self::DayOfYear => "day of the year",
            Self::SeasonDay => "day of the season",
            Self::Weekday | Self::WeekdayFromZero => "weekday",
            Self::Hour | Self::ExtendedHour | Self::HalfDayHour => "hour",
            Self::Minute => "minute",
            Self::Second => "second",
            Self::UnixSeconds => "count of seconds",
        }
    }
}

impl Name {
    /// The short form of a full name, or the full form of a short one.
    pub(super) const fn other_length(self) -> Option<Self> {
        match self {
            Self::Month => Some(Self::MonthShort),
            Self::MonthShort => Some(Self::Month),
            Self::Weekday => Some(Self::WeekdayShort),
            Self::WeekdayShort => Some(Self::Weekday),
            Self::Era => Some(Self::EraShort),
            Self::EraShort => Some(Self::Era),
            Self::HalfDayUpper
            | Self::HalfDayLower
            | Self::Year
            | Self::Cycle(_)
            | Self::Season
            | Self::TimeOfDay => None,
        }
    }

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Month | Self::MonthShort => "month",
            Self::Weekday | Self::WeekdayShort => "weekday",
            Self::HalfDayUpper | Self::HalfDayLower => "half of the day",
            Self::Era | Self::EraShort => "era",
            Self::Year => "year name",
            Self::Cycle(_) => "stage of the cycle",
            Self::Season => "season",
            Self::TimeOfDay => "time of day",
        }
    }
}
