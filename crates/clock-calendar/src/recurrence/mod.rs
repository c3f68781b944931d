//! Rules for things that happen again and again.

mod bind;
mod bind_compound;
pub(crate) mod bound;
mod combining;
mod compound;
pub(crate) mod day_rule;
mod even;
mod moon_rule;
mod never_occurs;
pub(crate) mod occurrences;
mod ordinals;
mod query;
pub(crate) mod rule_offset;
mod searches;
mod simple;
pub(crate) mod simple_rule;

use alloc::sync::Arc;
use core::fmt;

use clock_core::{Micros, Timestamp};

use self::bound::BoundRule;
use self::rule_offset::RuleOffset;
use self::simple_rule::SimpleRule;
use crate::calendar::GameCalendar;
use crate::date::MissingDay;
use crate::date::stretch::Stretch;
use crate::day::hours_time::HoursTime;
use crate::error::Error;
use crate::incidental::Incidental;
use crate::names::NameRef;
use crate::search::budget::Budget;
use crate::timetable::Timetable;
use crate::timetable::windows::Edge;

/// When something happens again and again: each hour, every Friday, at each full moon.
///
/// It is plain data that belongs to no calendar, so it can be saved, and can outlive a change of
/// calendar. It is checked when it meets one, in
/// [`GameCalendar::occurrences`](crate::GameCalendar::occurrences) or a scheduler.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime, Recurrence};
///
/// let calendar = GameCalendar::gregorian();
/// let start = calendar.timestamp(Date::new(2024, 1, 1), HoursTime::MIDNIGHT)?;
/// let end = calendar.timestamp(Date::new(2024, 4, 1), HoursTime::MIDNIGHT)?;
///
/// let market = Recurrence::last_weekday("Friday", HoursTime::new(9, 0, 0));
/// let days: Vec<u32> =
///     calendar.occurrences(&market, start, end)?.map(|at| calendar.date_time(at).day()).collect();
/// assert_eq!(days, [26, 23, 29]);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[doc(alias = "cron")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Recurrence(pub(crate) Rule, Incidental<Bind>);

/// How a rule is checked against a calendar. Each constructor names the way for its own kind, so a
/// program holds the code only for the kinds of rule that it makes.
type Bind = fn(&GameCalendar, &Rule, &Budget) -> Result<BoundRule, Error>;

impl fmt::Debug for Recurrence {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recurrence").field(&self.0).finish()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rule {
    Simple(SimpleRule),
    Edges(Edge, Arc<Timetable>),
    Offset(Arc<Rule>, RuleOffset),
    /// `n`, and the moment from which occurrences are counted.
    EveryNth(Arc<Rule>, u32, Timestamp),
    During(Arc<Rule>, Arc<Timetable>),
}

impl Rule {
    #[inline]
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

/// Returns whether `rule` counts from wherever it is started, rather than keeping to the calendar.
pub const fn is_interval(rule: &Recurrence) -> bool {
    matches!(rule.0, Rule::Simple(SimpleRule::Every(_)))
}

/// Returns the part of the calendar that each occurrence of `rule` stands for, as a month's rent
/// does for its month.
pub fn stretch_of(rule: &Recurrence) -> Stretch {
    use SimpleRule as S;
    match rule.0 {
        Rule::Simple(S::Monthly(..) | S::NthWeekday(..) | S::LastWeekday(..)) => Stretch::Month,
        Rule::Simple(S::Yearly(..)) => Stretch::Year,
        _ => Stretch::Date,
    }
}

impl Recurrence {
    #[inline]
    const fn even(rule: SimpleRule) -> Self {
        Self(Rule::Simple(rule), Incidental(BoundRule::even))
    }

    #[inline]
    const fn simple(rule: SimpleRule) -> Self {
        Self(Rule::Simple(rule), Incidental(BoundRule::simple))
    }

    /// Returns a rule for every `span`, counted from the moment after which occurrences are asked
    /// for. In a scheduler, that is the moment of scheduling. The span must be positive.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::every(calendar.units().minutes(90)?);
    /// let next = calendar.next_occurrence(&rule, calendar.parse("%F %R", "1-1-1 8:10")?)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 9:40")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("InvokeRepeating", "on_timer"))]
    pub const fn every(span: Micros) -> Self {
        Self::even(SimpleRule::Every(span))
    }

    /// Returns a rule for the start of each minute.
    pub const fn each_minute() -> Self {
        Self::even(SimpleRule::EachMinute)
    }

    /// Returns a rule for the start of each hour.
    pub const fn each_hour() -> Self {
        Self::even(SimpleRule::EachHour)
    }

    /// Returns a rule for each hour, at `minute` past it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::hourly(15);
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 0:15")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn hourly(minute: u32) -> Self {
        Self::even(SimpleRule::Hourly(minute))
    }

    /// Returns a rule for every so many `minutes`, which must divide the day. They are counted from
    /// midnight, so unlike [`every`](Self::every), no jump shifts them.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let next = calendar.next_occurrence(
    ///     &Recurrence::each_minutes(10),
    ///     calendar.parse("%F %R", "1-1-1 8:13")?,
    /// )?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 8:20")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn each_minutes(minutes: u32) -> Self {
        Self::even(SimpleRule::EachMinutes(minutes))
    }

    /// Returns a rule for the start of each date, which is at the calendar's
    /// [`day_starts`](crate::GameCalendar::day_starts).
    pub const fn each_day() -> Self {
        Self::even(SimpleRule::EachDay)
    }

    /// Returns a rule for the start of each day that is the first weekday.
    #[inline]
    pub fn each_week() -> Self {
        Self::simple(SimpleRule::EachWeek)
    }

    /// Returns a rule for the start of each month but the intercalary ones.
    #[inline]
    pub const fn each_month() -> Self {
        Self::simple(SimpleRule::EachMonth)
    }

    /// Returns a rule for the start of each year.
    #[inline]
    pub const fn each_year() -> Self {
        Self::simple(SimpleRule::EachYear)
    }

    /// Returns a rule for every day at `time`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::daily(HoursTime::new(6, 0, 0));
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 6:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn daily(time: HoursTime) -> Self {
        Self::even(SimpleRule::Daily(time))
    }

    /// Returns a rule for every `weekday` at `time`. The weekday is given by name, or by position
    /// from 1.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::weekly("Friday", HoursTime::new(9, 0, 0));
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-5 9:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weekly(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::Weekly(weekday.into(), time))
    }

    /// Returns a rule for `day` of each month but the intercalary ones, at `time`. In a month that
    /// is too short, it occurs on the last day, unless [`on_missing_day`](Self::on_missing_day)
    /// says otherwise.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let rent = Recurrence::monthly(31, HoursTime::new(12, 0, 0));
    /// let next = calendar.next_occurrence(&rent, calendar.parse("%F", "2025-02-01")?)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "2025-02-28 12:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn monthly(day: u32, time: HoursTime) -> Self {
        Self::simple(SimpleRule::Monthly(day, MissingDay::Clamp, time))
    }

    /// Returns a rule for the `nth` `weekday`, from 1, of each month that has so many, at `time`.
    /// Intercalary months are passed over.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::nth_weekday(2, "Friday", HoursTime::new(9, 0, 0));
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-12 9:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nth_weekday(nth: u32, weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::NthWeekday(nth, weekday.into(), time))
    }

    /// Returns a rule for the last `weekday` of each month that has one, at `time`. Intercalary
    /// months are passed over.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::last_weekday("Friday", HoursTime::new(9, 0, 0));
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-26 9:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_weekday(weekday: impl Into<NameRef>, time: HoursTime) -> Self {
        Self::simple(SimpleRule::LastWeekday(weekday.into(), time))
    }

    /// Returns a rule for `day` of `month` at `time`, in each year that has the month. In a year
    /// when the month is too short, it occurs on the last day. Some year must have the day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::yearly("Fall", 16, HoursTime::new(8, 0, 0));
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-3-16 8:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, MissingDay, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let rule = Recurrence::yearly("February", 29, HoursTime::new(9, 0, 0))
    ///     .on_missing_day(MissingDay::Skip);
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1972-02-29 9:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn on_missing_day(mut self, choice: MissingDay) -> Self {
        self.0.set_missing_day(choice);
        self
    }

    /// Returns a rule for the start of `season`, which is the first start of a date at or after the
    /// season begins. A season shorter than a day occurs even if no day is in it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let rule = Recurrence::season("Winter");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-4-1 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn season(season: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::Season(season.into()))
    }

    /// Returns a rule for the start of each season.
    #[inline]
    pub const fn any_season() -> Self {
        Self::simple(SimpleRule::AnySeason)
    }

    /// Returns a rule for each start of `time_of_day`, which is one of the calendar's named parts
    /// of the day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, TimeOfDay, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .time_of_day(TimeOfDay::new("Dusk", HoursTime::new(19, 30, 0)))
    ///     .build()?;
    /// let rule = Recurrence::time_of_day("Dusk");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 19:30")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time_of_day(time_of_day: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::TimeOfDay(time_of_day.into()))
    }

    /// Returns a rule for the start of each time of day. Those that start at the same moment are
    /// one occurrence.
    #[inline]
    pub const fn any_time_of_day() -> Self {
        Self::simple(SimpleRule::AnyTimeOfDay)
    }

    /// Returns a rule for the start of `festival`'s first day, each time that it is held.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .festival(Festival::new("Fair", "Fall", 15).days(3))
    ///     .build()?;
    /// let rule = Recurrence::festival("Fair");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-3-15 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn festival(festival: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::Festival(festival.into()))
    }

    /// Returns a rule for the start of each day on which one or more festivals start.
    #[inline]
    pub const fn any_festival() -> Self {
        Self::simple(SimpleRule::AnyFestival)
    }

    /// Returns a rule for the first start of a date at or after `moon` enters `phase`, which is
    /// when its [`phase_name`](crate::CurrentMoon::phase_name) changes. A phase shorter than a day
    /// occurs even if no day bears its name.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon, Recurrence, Timestamp};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 16)).build()?;
    /// let rule = Recurrence::moon_phase("Pale", "Full Moon");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-9 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moon_phase(moon: impl Into<NameRef>, phase: impl Into<NameRef>) -> Self {
        Self::simple(SimpleRule::MoonPhase(moon.into(), phase.into()))
    }

    /// Returns a rule for each [`sunrise`](crate::DateTime::sunrise). Polar days have none.
    #[inline]
    pub const fn sunrise() -> Self {
        Self::simple(SimpleRule::Sunrise)
    }

    /// Returns a rule for each [`sunset`](crate::DateTime::sunset). Polar days have none.
    #[inline]
    pub const fn sunset() -> Self {
        Self::simple(SimpleRule::Sunset)
    }
}
