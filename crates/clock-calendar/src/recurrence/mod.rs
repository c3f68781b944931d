//! Rules for things that happen again and again.

mod bind;
pub(crate) mod bound;
pub(crate) mod day_rule;
mod moon_rule;
pub(crate) mod occurrences;

use clock_core::Micros;

use crate::date::MissingDay;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;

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
    Every(Micros),
    EachMinute,
    EachHour,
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

impl Recurrence {
    /// Every `span`, counted from the moment after which occurrences are asked for.
    pub const fn every(span: Micros) -> Self {
        Self(Rule::Every(span))
    }

    /// The start of each minute.
    pub const fn each_minute() -> Self {
        Self(Rule::EachMinute)
    }

    /// The start of each hour.
    pub const fn each_hour() -> Self {
        Self(Rule::EachHour)
    }

    /// The start of each day.
    pub const fn each_day() -> Self {
        Self::daily(HoursTime::MIDNIGHT)
    }

    /// The start of each day that is the first weekday.
    pub fn each_week() -> Self {
        Self::weekly(1, HoursTime::MIDNIGHT)
    }

    /// The start of each month but the intercalary ones.
    pub const fn each_month() -> Self {
        Self::monthly(1, HoursTime::MIDNIGHT)
    }

    /// The start of each year.
    pub const fn each_year() -> Self {
        Self(Rule::EachYear)
    }

    /// Every day at `time`.
    pub const fn daily(time: HoursTime) -> Self {
        Self(Rule::Daily(time))
    }

    /// Every `weekday` at `time`.
    pub fn weekly(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self(Rule::Weekly(weekday.into(), time))
    }

    /// On `day` of each month but the intercalary ones, at `time`; on the last day of a month too
    /// short.
    pub const fn monthly(day: u32, time: HoursTime) -> Self {
        Self(Rule::Monthly(day, MissingDay::Clamp, time))
    }

    /// On the `nth` `weekday`, from 1, of each month that has so many, at `time`. Intercalary
    /// months are passed over.
    pub fn nth_weekday(nth: u32, weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self(Rule::NthWeekday(nth, weekday.into(), time))
    }

    /// On the last `weekday` of each month that has one, at `time`. Intercalary months are passed
    /// over.
    pub fn last_weekday(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self(Rule::LastWeekday(weekday.into(), time))
    }

    /// On `day` of `month` at `time`, in each year that has the month; on its last day in a year
    /// when it is too short. Some year must have the day.
    pub fn yearly(month: impl Into<NameRef>, day: u32, time: HoursTime) -> Self {
        Self(Rule::Yearly(month.into(), day, MissingDay::Clamp, time))
    }

    /// Sets what a [`monthly`](Self::monthly) or [`yearly`](Self::yearly) rule does in a month too
    /// short for its day. No other rule meets one.
    #[must_use]
    pub fn on_missing_day(mut self, choice: MissingDay) -> Self {
        match &mut self.0 {
            Rule::Monthly(_, missing, _) | Rule::Yearly(_, _, missing, _) => *missing = choice,
            Rule::Every(_)
            | Rule::EachMinute
            | Rule::EachHour
            | Rule::Daily(_)
            | Rule::Weekly(..)
            | Rule::NthWeekday(..)
            | Rule::LastWeekday(..)
            | Rule::EachYear
            | Rule::AnySeason
            | Rule::Season(_)
            | Rule::AnyTimeOfDay
            | Rule::TimeOfDay(_)
            | Rule::AnyFestival
            | Rule::Festival(_)
            | Rule::MoonPhase(..)
            | Rule::Sunrise
            | Rule::Sunset => {}
        }
        self
    }

    /// The start of `season`.
    pub fn season(season: impl Into<NameRef>) -> Self {
        Self(Rule::Season(season.into()))
    }

    /// The start of each season.
    pub const fn any_season() -> Self {
        Self(Rule::AnySeason)
    }

    /// The start of `time_of_day`.
    pub fn time_of_day(time_of_day: impl Into<NameRef>) -> Self {
        Self(Rule::TimeOfDay(time_of_day.into()))
    }

    /// The start of each time of day.
    pub const fn any_time_of_day() -> Self {
        Self(Rule::AnyTimeOfDay)
    }

    /// The start of `festival`.
    pub fn festival(festival: impl Into<NameRef>) -> Self {
        Self(Rule::Festival(festival.into()))
    }

    /// The start of each day on which one or more festivals start.
    pub const fn any_festival() -> Self {
        Self(Rule::AnyFestival)
    }

    /// The first midnight at or after `moon` enters `phase`, which is when its
    /// [`phase_name`](crate::CurrentMoon::phase_name) changes. A phase shorter than a day occurs
    /// even if no day bears its name.
    pub fn moon_phase(moon: impl Into<NameRef>, phase: impl Into<NameRef>) -> Self {
        Self(Rule::MoonPhase(moon.into(), phase.into()))
    }

    /// Each [`sunrise`](crate::DateTime::sunrise).
    pub const fn sunrise() -> Self {
        Self(Rule::Sunrise)
    }

    /// Each [`sunset`](crate::DateTime::sunset).
    pub const fn sunset() -> Self {
        Self(Rule::Sunset)
    }
}
