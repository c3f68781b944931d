use core::fmt;

use clock_core::Timestamp;

use super::Date;
use crate::calendar::GameCalendar;
use crate::calendar::compiled::Model;
use crate::calendar::definition::MonthDef;
use crate::day::hours_time::HoursTime;
use crate::year::cycle::Year;

/// The most that a share of a long stretch may be, since its last microseconds would round up to 1.
pub(crate) const ALMOST_ONE: f64 = 1f64.next_down();

/// A timestamp, read through a calendar: its date, time, season, moons and festivals.
///
/// It is a view to make when you need it: that allocates nothing, and costs the same in any year.
/// Store the [`Timestamp`]. It prints like `0012-03-09 06:00:00`; [`format`](Self::format) gives
/// any other form.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Timestamp};
///
/// let calendar = GameCalendar::gregorian();
/// let now = calendar.date_time(Timestamp::from_micros(1_000_000_000_000_000));
/// assert_eq!(now.to_string(), "2001-09-09 01:46:40");
/// assert_eq!(now.weekday_name(), Some("Sunday"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DateTime<'a> {
    timestamp: Timestamp,
    calendar: &'a GameCalendar,
    day_number: i64,
    /// Microseconds since the date began.
    offset: u64,
    date: Date,
}

impl GameCalendar {
    /// Returns the date and time at `timestamp`. Every timestamp has one, and reading it allocates
    /// nothing.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let now = calendar.date_time(Timestamp::EPOCH + calendar.units().days(30)?);
    /// assert_eq!((now.month_name(), now.day()), ("Summer", 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "get_datetime_dict_from_unix_time")]
    #[inline]
    pub fn date_time(&self, timestamp: Timestamp) -> DateTime<'_> {
        DateTime::new(self, timestamp)
    }
}

impl<'a> DateTime<'a> {
    #[inline]
    fn new(calendar: &'a GameCalendar, timestamp: Timestamp) -> Self {
        let (day_number, offset) = calendar.model.dial.split(timestamp);
        Self {
            timestamp,
            calendar,
            day_number,
            offset,
            date: calendar.model.cycle.date_of(day_number),
        }
    }

    /// The start of the date with this day number. It may lie just beyond the range of timestamps,
    /// where only its date is meaningful.
    #[inline]
    pub(crate) fn start_of(calendar: &'a GameCalendar, day_number: i64) -> Self {
        let model = &*calendar.model;
        let day_length = model.units.micros_per_day() as i64;
        let timestamp = Timestamp::from_micros(day_number.saturating_mul(day_length));
        Self {
            timestamp,
            calendar,
            day_number,
            offset: 0,
            date: model.cycle.date_of(day_number),
        }
    }

    /// Returns the moment as a timestamp. Store this in saves and deadlines.
    #[inline]
    pub const fn timestamp(&self) -> Timestamp {
        self.timestamp
    }

    /// Returns the calendar that the moment is read through.
    #[inline]
    pub const fn calendar(&self) -> &'a GameCalendar {
        self.calendar
    }

    /// Returns the year, month and day.
    #[inline]
    pub const fn date(&self) -> Date {
        self.date
    }

    /// Returns the hour, minute, second and microsecond.
    #[inline]
    pub fn time(&self) -> HoursTime {
        self.model().dial.face_at(self.offset)
    }

    /// Returns the year as a plain integer, whatever its era. Players see
    /// [`displayed_year`](Self::displayed_year).
    #[inline]
    pub const fn year(&self) -> i64 {
        self.date.year()
    }

    /// Returns the month's position in the calendar's list, from 1. Players see
    /// [`month_number`](Self::month_number).
    #[inline]
    pub const fn month(&self) -> u32 {
        self.date.month()
    }

    /// Returns the day of the month, from 1, or of the part if the month has several. Players see
    /// [`displayed_day`](Self::displayed_day).
    #[inline]
    pub const fn day(&self) -> u32 {
        self.date.day()
    }

    /// Returns the hour, from 0.
    #[inline]
    pub fn hour(&self) -> u32 {
        self.time().hour()
    }

    /// Returns the hour, but counts on past midnight until the date turns: from 6 to 29 in a
    /// calendar whose day starts at 6:00.
    pub fn extended_hour(&self) -> u64 {
        self.model().dial.extended_hour(self.offset)
    }

    /// Returns the minute, from 0.
    #[inline]
    pub fn minute(&self) -> u32 {
        self.time().minute()
    }

    /// Returns the second, from 0.
    #[inline]
    pub fn second(&self) -> u32 {
        self.time().second()
    }

    /// Returns the microsecond, from 0.
    #[inline]
    pub fn microsecond(&self) -> u32 {
        self.time().microsecond()
    }

    /// Returns the month's name.
    #[inline]
    pub fn month_name(&self) -> &'a str {
        &self.month_def().name
    }

    /// Returns the month's short name.
    pub fn month_abbreviation(&self) -> &'a str {
        &self.model().short_months[self.month_index()]
    }

    /// Returns the month's number for players, from 1. An intercalary month and an unnumbered part
    /// have none. Intercalary months and those absent this year are not counted.
    pub fn month_number(&self) -> Option<u32> {
        self.this_year().shape.month_number(self.month_index())
    }

    /// Returns the day of the month for players: [`day`](Self::day) plus the month's day offset. In
    /// a month in parts, the days of the numbered parts count on from one to the next.
    #[inline(always)]
    pub fn displayed_day(&self) -> u32 {
        (i64::from(self.shown_day()) + self.month_def().day_offset.0) as u32
    }

    /// Returns the day of the year, from 1.
    #[inline]
    pub fn day_of_year(&self) -> u32 {
        self.this_year().shape.month_start(self.month_index()) + self.day()
    }

    /// Returns the whole days since the epoch, which are negative before it. Two moments are on one
    /// date if they have the same number.
    #[inline]
    pub const fn day_number(&self) -> i64 {
        self.day_number
    }

    /// Returns the day of the week, from 1, or `None` if the day is outside the week.
    #[inline]
    pub fn weekday(&self) -> Option<u32> {
        let week = self.model().week.as_ref()?;
        let by_the_year = || week.weekday(&self.this_year(), self.month_index(), self.day() - 1);
        Some(
            week.weekday_by_count(self.day_number)
                .or_else(by_the_year)?
                + 1,
        )
    }

    /// Returns the weekday's name, or `None` if the day is outside the week.
    pub fn weekday_name(&self) -> Option<&'a str> {
        Some(
            &self.model().definition.weekdays[self.weekday()? as usize - 1]
                .0
                .name,
        )
    }

    /// Returns the weekday's short name, or `None` if the day is outside the week.
    pub fn weekday_abbreviation(&self) -> Option<&'a str> {
        Some(&self.model().short_weekdays[self.weekday()? as usize - 1])
    }

    /// Returns how far the clock face has come since midnight, from 0 towards 1.
    pub fn day_fraction(&self) -> f64 {
        let model = self.model();
        model.dial.since_midnight(self.offset) as f64 / model.units.micros_per_day() as f64
    }

    /// Returns the share of the year that has passed, from 0 towards 1.
    pub fn year_fraction(&self) -> f64 {
        let days = f64::from(self.this_year().shape.total().days);
        ((f64::from(self.day_of_year() - 1) + self.date_fraction()) / days).min(ALMOST_ONE)
    }

    /// Whether the day is a whole intercalary month or unnumbered part, which players know by its
    /// name alone.
    pub(crate) fn is_lone_day(&self) -> bool {
        let month = self.month_def();
        (month.intercalary || !month.numbered.0)
            && self.this_year().shape.shown_days(self.month_index()) == 1
    }

    /// The share of the date that has passed, from its start.
    pub(crate) fn date_fraction(&self) -> f64 {
        self.offset as f64 / self.model().units.micros_per_day() as f64
    }

    #[inline]
    pub(crate) fn model(&self) -> &'a Model {
        &self.calendar.model
    }

    #[inline]
    pub(crate) fn this_year(&self) -> Year<'a> {
        self.model().cycle.year(self.year())
    }

    #[inline]
    pub(crate) const fn month_index(&self) -> usize {
        self.month() as usize - 1
    }

    #[inline]
    pub(crate) const fn offset(&self) -> u64 {
        self.offset
    }

    #[inline]
    fn month_def(&self) -> &'a MonthDef {
        &self.model().definition.months[self.month_index()]
    }
}

impl fmt::Debug for DateTime<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DateTime({} {})", self.date, self.time())
    }
}
