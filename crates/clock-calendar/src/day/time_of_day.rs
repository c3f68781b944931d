use alloc::string::String;

use clock_core::{Micros, Timestamp};

use super::hours_time::HoursTime;
use super::part_start::PartStart;
use super::parts::DayPart;
use super::sun_parts::{Start, last_start, next_start};
use crate::calendar::definition::TimeOfDayDef;
use crate::date::date_time::DateTime;
use crate::recurrence::rule_offset::RuleOffset;
use crate::season::sun_event::SunEvent;
use crate::season::sun_track::SunMoment;

/// A named part of the day, for
/// [`CalendarBuilder::time_of_day`](crate::CalendarBuilder::time_of_day). It lasts until the next
/// one starts, round midnight.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, HoursTime, TimeOfDay};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .time_of_day(TimeOfDay::new("Day", HoursTime::new(6, 0, 0)))
///     .time_of_day(TimeOfDay::new("Night", HoursTime::new(20, 0, 0)))
///     .build()?;
/// assert_eq!(
///     calendar
///         .date_time(calendar.parse("%F %R", "1-1-1 21:00")?)
///         .time_of_day()
///         .map(|part| part.name()),
///     Some("Night")
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "DayNightCycleSystem")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct TimeOfDay(pub(crate) TimeOfDayDef);

impl TimeOfDay {
    /// Creates a time of day that starts when the clock reads `starts`, on every day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, TimeOfDay, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .time_of_day(TimeOfDay::new("Curfew", HoursTime::new(22, 0, 0)))
    ///     .build()?;
    /// let rule = Recurrence::time_of_day("Curfew");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 22:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>, starts: HoursTime) -> Self {
        Self(TimeOfDayDef::new(name.into(), starts.into()))
    }

    /// Returns a time of day that starts `by` after each sunrise, or before it if `by` is negative.
    /// That must be under a day, and the calendar must have sunrises.
    ///
    /// The time of day in force is the one that started last, or of two that start together, the
    /// one that was added later. On polar days this one does not start. Nor does it at the first
    /// sunrise after the midnight sun, when it is day already.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime, Micros, SunTimes, TimeOfDay, ToSpan};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::new("Spring", 1, HoursTime::new(6, 0, 0), HoursTime::new(19, 0, 0)))
    ///     .time_of_day(TimeOfDay::from_sunrise("Day", Micros::ZERO))
    ///     .time_of_day(TimeOfDay::from_sunset("Dusk", -30.minutes()))
    ///     .build()?;
    /// let evening = calendar.timestamp(Date::new(1, 1, 1), HoursTime::new(18, 30, 0))?;
    /// assert_eq!(calendar.date_time(evening).time_of_day().map(|part| part.name()), Some("Dusk"));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn from_sunrise(name: impl Into<String>, by: impl Into<RuleOffset>) -> Self {
        let starts = PartStart::Sun(SunEvent::Rise, by.into());
        Self(TimeOfDayDef::new(name.into(), starts))
    }

    /// Returns a time of day that starts `by` after each sunset, as
    /// [`from_sunrise`](Self::from_sunrise) does after sunrise. It does not start at the last
    /// sunset before the midnight sun, so that the day goes on.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{
    ///     GameCalendar, HoursTime, Recurrence, SunTimes, TimeOfDay, Timestamp, ToSpan,
    /// };
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::new("Spring", 1, HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0)))
    ///     .time_of_day(TimeOfDay::from_sunset("Dusk", -30.minutes()))
    ///     .build()?;
    /// let rule = Recurrence::time_of_day("Dusk");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 17:30")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_sunset(name: impl Into<String>, by: impl Into<RuleOffset>) -> Self {
        let starts = PartStart::Sun(SunEvent::Set, by.into());
        Self(TimeOfDayDef::new(name.into(), starts))
    }

    /// Sets how long it takes to blend in from the time of day before, in hours, minutes and
    /// seconds. By default the change is at once.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, TimeOfDay};
    ///
    /// let night =
    ///     TimeOfDay::new("Night", HoursTime::new(20, 0, 0)).transition(HoursTime::new(2, 0, 0));
    /// let calendar = GameCalendar::four_seasons().to_builder().time_of_day(night).build()?;
    /// let now = calendar.date_time(calendar.parse("%F %R", "1-1-1 20:30")?);
    /// assert_eq!(now.time_of_day().map(|part| part.transition_progress()), Some(0.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn transition(mut self, length: HoursTime) -> Self {
        self.0.transition = length;
        self
    }
}

/// The part of the day at some moment, from [`DateTime::time_of_day`].
///
/// To light a scene, blend from the colour of [`previous_name`](Self::previous_name) to that of
/// [`name`](Self::name) by [`transition_progress`](Self::transition_progress).
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentTimeOfDay, GameCalendar, HoursTime, TimeOfDay};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .time_of_day(TimeOfDay::new("Day", HoursTime::new(6, 0, 0)))
///     .time_of_day(
///         TimeOfDay::new("Night", HoursTime::new(20, 0, 0)).transition(HoursTime::new(2, 0, 0)),
///     )
///     .build()?;
/// let now = calendar.date_time(calendar.parse("%F %R", "1-1-1 21:00")?);
/// let part: CurrentTimeOfDay = now.time_of_day().ok_or("no times of day")?;
/// assert_eq!((part.previous_name(), part.name()), ("Day", "Night"));
/// assert_eq!(part.transition_progress(), 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentTimeOfDay<'a> {
    name: &'a str,
    position: u32,
    previous_name: &'a str,
    previous_position: u32,
    next_name: &'a str,
    next_start: Option<Timestamp>,
    micros_passed: u64,
    transition_micros: u64,
}

impl<'a> CurrentTimeOfDay<'a> {
    /// Returns the name of this time of day.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the position of this time of day in the calendar's list, from 1. Use it to pick a
    /// colour or a sound from a list of your own.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Returns the position of the time of day before this one, from 1, to pick the colour to blend
    /// from.
    pub const fn previous_position(&self) -> u32 {
        self.previous_position
    }

    /// Returns the name of the time of day before this one.
    pub const fn previous_name(&self) -> &'a str {
        self.previous_name
    }

    /// Returns the name of the time of day after this one.
    pub const fn next_name(&self) -> &'a str {
        self.next_name
    }

    /// Returns when the next time of day starts, or `None` if that is past [`Timestamp::MAX`].
    pub const fn next_start(&self) -> Option<Timestamp> {
        self.next_start
    }

    /// Returns how far this time of day has blended in. That is 0 at its start, and rises to 1 at
    /// the end of its [transition](TimeOfDay::transition). It is 1 from then on, or if there is no
    /// transition.
    pub const fn transition_progress(&self) -> f64 {
        if self.micros_passed >= self.transition_micros {
            return 1.0;
        }
        self.micros_passed as f64 / self.transition_micros as f64
    }
}

impl<'a> DateTime<'a> {
    /// Returns the named part of the day, such as dusk, or `None` if the calendar names none.
    pub fn time_of_day(&self) -> Option<CurrentTimeOfDay<'a>> {
        let calendar = self.model();
        if !calendar.sun_parts.is_empty() {
            return self.time_of_day_by_the_sun();
        }
        let parts = &calendar.day_parts;
        let (now, day) = (self.offset(), calendar.units.micros_per_day());
        let started = parts.partition_point(|part| part.starts <= now);
        let next = parts.get(started).or(parts.first())?;
        let back = |steps: usize| &parts[(started + 2 * parts.len() - steps) % parts.len()];
        let name = |part: &DayPart| calendar.definition.times_of_day[part.index].name.as_str();
        let until_next = (next.starts + day - now - 1) % day + 1;
        Some(CurrentTimeOfDay {
            name: name(back(1)),
            position: back(1).index as u32 + 1,
            previous_name: name(back(2)),
            previous_position: back(2).index as u32 + 1,
            next_name: name(next),
            next_start: self
                .timestamp()
                .checked_add(Micros::from_micros(until_next as i64)),
            micros_passed: (now + day - back(1).starts) % day,
            transition_micros: back(1).transition,
        })
    }

    fn time_of_day_by_the_sun(&self) -> Option<CurrentTimeOfDay<'a>> {
        let calendar = self.model();
        let now = SunMoment::of(calendar, self.timestamp());
        let (current, next) = (last_start(calendar, now)?, next_start(calendar, now)?);
        let previous = last_start(calendar, SunMoment(current.moment.0 - 1))?;
        let name = |start: Start| calendar.definition.times_of_day[start.index].name.as_str();
        Some(CurrentTimeOfDay {
            name: name(current),
            position: current.index as u32 + 1,
            previous_position: previous.index as u32 + 1,
            previous_name: name(previous),
            next_name: name(next),
            next_start: next.moment.timestamp(calendar),
            micros_passed: u64::try_from(now.0 - current.moment.0).unwrap_or(u64::MAX),
            transition_micros: current.transition,
        })
    }
}
