//! Rules for things that happen again and again.

mod bind;
mod bind_compound;
pub(crate) mod bound;
mod combining;
mod compound;
pub(crate) mod day_rule;
mod moon_rule;
pub(crate) mod occurrences;
pub(crate) mod rule_offset;
mod simple;

use alloc::sync::Arc;

use clock_core::{Micros, Timestamp};

use self::rule_offset::RuleOffset;
use crate::date::MissingDay;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;
use crate::timetable::hours::Timetable;
use crate::timetable::windows::Edge;

/// When something happens again and again: each hour, every Friday, at each full moon.
///
/// It is plain data that belongs to no calendar, so it can be saved, and can outlive a change of
/// calendar. It is checked when it meets one, in
/// [`GameCalendar::occurrences`](crate::GameCalendar::occurrences) or a scheduler.
///
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime, Recurrence};
///
/// let calendar = GameCalendar::gregorian();
/// let start = calendar.timestamp(Date::new(2024, 1, 1), HoursTime::MIDNIGHT)?;
/// let end = calendar.timestamp(Date::new(2024, 4, 1), HoursTime::MIDNIGHT)?;
///
/// let market = Recurrence::last_weekday("Friday", HoursTime::new(9, 0, 0));
/// let days: Vec<u32> = calendar.occurrences(&market, start, end)?.map(|at| calendar.date_time(at).day()).collect();
/// assert_eq!(days, [26, 23, 29]);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurrence(pub(crate) Rule);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Simple(SimpleRule),
    Edges(Edge, Arc<Timetable>),
    Offset(Arc<Rule>, RuleOffset),
    /// `n`, and the moment from which occurrences are counted.
    EveryNth(Arc<Rule>, u32, Timestamp),
    During(Arc<Rule>, Arc<Timetable>),
}

/// A rule that holds no other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SimpleRule {
    Every(Micros),
    EachMinute,
    EachHour,
    Hourly(u32),
    EachMinutes(u32),
    EachDay,
    EachWeek,
    EachMonth,
    Daily(HoursTime),
    Weekly(NameRef, HoursTime),
    Monthly(u32, MissingDay, HoursTime),
    NthWeekday(u32, NameRef, HoursTime),
    LastWeekday(NameRef, HoursTime),
    EachYear,
    Yearly(NameRef, u32, MissingDay, HoursTime),
    AnySeason,
    Season(NameRef),
    AnyTimeOfDay,
    TimeOfDay(NameRef),
    AnyFestival,
    Festival(NameRef),
    MoonPhase(NameRef, NameRef),
    Sunrise,
    Sunset,
}

impl Rule {
    fn set_missing_day(&mut self, choice: MissingDay) {
        use SimpleRule as S;
        match self {
            Self::Simple(S::Monthly(_, missing, _) | S::Yearly(_, _, missing, _)) => {
                *missing = choice
            }
            Self::Offset(inner, _) | Self::EveryNth(inner, ..) | Self::During(inner, _) => {
                Arc::make_mut(inner).set_missing_day(choice)
            }
            Self::Edges(..)
            | Self::Simple(
                S::Every(_)
                | S::EachMinute
                | S::EachHour
                | S::Hourly(_)
                | S::EachMinutes(_)
                | S::EachDay
                | S::EachWeek
                | S::EachMonth
                | S::Daily(_)
                | S::Weekly(..)
                | S::NthWeekday(..)
                | S::LastWeekday(..)
                | S::EachYear
                | S::AnySeason
                | S::Season(_)
                | S::AnyTimeOfDay
                | S::TimeOfDay(_)
                | S::AnyFestival
                | S::Festival(_)
                | S::MoonPhase(..)
                | S::Sunrise
                | S::Sunset,
            ) => {}
        }
    }
}

impl Recurrence {
    const fn simple(rule: SimpleRule) -> Self {
        Self(Rule::Simple(rule))
    }

    /// Every `span`, counted from the moment after which occurrences are asked for.
    pub const fn every(span: Micros) -> Self {
        Self::simple(SimpleRule::Every(span))
    }

    /// The start of each minute.
    pub const fn each_minute() -> Self {
        Self::simple(SimpleRule::EachMinute)
    }

    /// The start of each hour.
    pub const fn each_hour() -> Self {
        Self::simple(SimpleRule::EachHour)
    }

    /// Each hour, at `minute` past it.
    pub const fn hourly(minute: u32) -> Self {
        Self::simple(SimpleRule::Hourly(minute))
    }

    /// Every so many `minutes`, which must divide the day. They are counted from midnight, so
    /// unlike [`every`](Self::every), no jump shifts them.
    pub const fn each_minutes(minutes: u32) -> Self {
        Self::simple(SimpleRule::EachMinutes(minutes))
    }

    /// The start of each date, which is at the calendar's
    /// [`day_starts`](crate::GameCalendar::day_starts).
    pub const fn each_day() -> Self {
        Self::simple(SimpleRule::EachDay)
    }

    /// The start of each day that is the first weekday.
    pub fn each_week() -> Self {
        Self::simple(SimpleRule::EachWeek)
    }

    /// The start of each month but the intercalary ones.
    pub const fn each_month() -> Self {
        Self::simple(SimpleRule::EachMonth)
    }

    /// The start of each year.
    pub const fn each_year() -> Self {
        Self::simple(SimpleRule::EachYear)
    }

    /// Every day at `time`.
    pub const fn daily(time: HoursTime) -> Self {
        Self::simple(SimpleRule::Daily(time))
    }

    /// Every `weekday` at `time`.
    pub fn weekly(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::Weekly(weekday.into(), time))
    }

    /// On `day` of each month but the intercalary ones, at `time`; on the last day of a month too
    /// short.
    pub const fn monthly(day: u32, time: HoursTime) -> Self {
        Self::simple(SimpleRule::Monthly(day, MissingDay::Clamp, time))
    }

    /// On the `nth` `weekday`, from 1, of each month that has so many, at `time`. Intercalary
    /// months are passed over.
    pub fn nth_weekday(nth: u32, weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::NthWeekday(nth, weekday.into(), time))
    }

    /// On the last `weekday` of each month that has one, at `time`. Intercalary months are passed
    /// over.
    pub fn last_weekday(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::LastWeekday(weekday.into(), time))
    }

    /// On `day` of `month` at `time`, in each year that has the month; on its last day in a year
    /// when it is too short. Some year must have the day.
    pub fn yearly(month: impl Into<NameRef>, day: u32, time: HoursTime) -> Self {
        Self::simple(SimpleRule::Yearly(
            month.into(),
            day,
            MissingDay::Clamp,
            time,
        ))
    }

    /// Sets what a [`monthly`](Self::monthly) or [`yearly`](Self::yearly) rule does in a month too
    /// short for its day. No other rule meets one.
    #[must_use]
    pub fn on_missing_day(mut self, choice: MissingDay) -> Self {
        self.0.set_missing_day(choice);
        self
    }

    /// The start of `season`: the first start of a date at or after it begins. A season shorter
    /// than a day occurs even if no day is in it.
    pub fn season(season: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::Season(season.into()))
    }

    /// The start of each season.
    pub const fn any_season() -> Self {
        Self::simple(SimpleRule::AnySeason)
    }

    /// The start of `time_of_day`.
    pub fn time_of_day(time_of_day: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::TimeOfDay(time_of_day.into()))
    }

    /// The start of each time of day. Those that start at the same moment are one occurrence.
    pub const fn any_time_of_day() -> Self {
        Self::simple(SimpleRule::AnyTimeOfDay)
    }

    /// The start of `festival`.
    pub fn festival(festival: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::Festival(festival.into()))
    }

    /// The start of each day on which one or more festivals start.
    pub const fn any_festival() -> Self {
        Self::simple(SimpleRule::AnyFestival)
    }

    /// The first start of a date at or after `moon` enters `phase`, which is when its
    /// [`phase_name`](crate::CurrentMoon::phase_name) changes. A phase shorter than a day occurs
    /// even if no day bears its name.
    pub fn moon_phase(moon: impl Into<NameRef>, phase: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::MoonPhase(moon.into(), phase.into()))
    }

    /// Each [`sunrise`](crate::DateTime::sunrise).
    pub const fn sunrise() -> Self {
        Self::simple(SimpleRule::Sunrise)
    }

    /// Each [`sunset`](crate::DateTime::sunset).
    pub const fn sunset() -> Self {
        Self::simple(SimpleRule::Sunset)
    }
}
