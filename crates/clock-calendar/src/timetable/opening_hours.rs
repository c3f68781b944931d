use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use clock_core::Timestamp;

use super::weekday_set::WeekdaySet;
use crate::calendar::GameCalendar;
use crate::day::hours_time::HoursTime;
use crate::error::{Error, ErrorKind};
use crate::names::NameRef;

/// A daily window, such as a shop's, on every day or on some weekdays. It is the one-window case of
/// a [`Timetable`](crate::Timetable).
///
/// The window includes its opening and not its closing. If it closes no later than it opens, it
/// runs past midnight, and belongs to the day on which it opens. Equal times make a window of one
/// whole day.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime, OpeningHours};
///
/// let calendar = GameCalendar::four_seasons();
/// let tavern = OpeningHours::new(&calendar, HoursTime::new(18, 0, 0), HoursTime::new(2, 0, 0))?
///     .only_on(["Friday"])?;
///
/// let saturday = |hour| calendar.timestamp(Date::new(1, 1, 6), HoursTime::new(hour, 0, 0));
/// assert!(tavern.is_open(saturday(1)?));
/// assert_eq!(tavern.next_closing(saturday(1)?), Some(saturday(2)?));
/// assert!(!tavern.is_open(saturday(20)?));
///
/// let until =
///     |hour| OpeningHours::new(&calendar, HoursTime::new(9, 0, 0), HoursTime::new(hour, 0, 0));
/// assert_eq!(until(24)?, until(0)?);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpeningHours {
    calendar: GameCalendar,
    /// Microseconds from the start of the date on which it opens.
    opens: u64,
    closes: u64,
    /// Both are `None` if it opens on every day.
    open_days: Option<WeekdaySet>,
    closed_days: Option<WeekdaySet>,
}

impl OpeningHours {
    /// Creates a window on every day of `calendar`, those outside the week too. It may close at the
    /// end of the day, as 24:00 on Earth.
    ///
    /// # Errors
    /// Returns an error if the calendar lacks either time.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, OpeningHours};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = OpeningHours::new(&calendar, HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))?;
    /// assert!(shop.is_open(calendar.parse("%F %R", "1-1-7 16:59")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        calendar: &GameCalendar,
        opens: HoursTime,
        closes: HoursTime,
    ) -> Result<Self, Error> {
        let Range {
            start: opens,
            end: closes,
        } = calendar.model.dial.window(opens, closes)?;
        Ok(Self {
            calendar: calendar.clone(),
            opens,
            closes,
            open_days: None,
            closed_days: None,
        })
    }

    /// Returns the same window, opening only on `weekdays`, and so not on days outside the week.
    ///
    /// # Errors
    /// Returns an error if a weekday is unknown or ambiguous, or none of them ever comes.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, OpeningHours, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let mornings =
    ///     OpeningHours::new(&calendar, HoursTime::new(8, 0, 0), HoursTime::new(12, 0, 0))?;
    /// let market = mornings.only_on(["Tuesday", "Friday"])?;
    /// assert_eq!(
    ///     market.next_opening(Timestamp::EPOCH),
    ///     Some(calendar.parse("%F %R", "1-1-2 8:00")?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn only_on(
        self,
        weekdays: impl IntoIterator<Item = impl Into<NameRef>>,
    ) -> Result<Self, Error> {
        let mut is_open: Vec<bool> = vec![false; self.calendar.weekday_names().len()];
        for weekday in weekdays {
            is_open[self.calendar.find_weekday(&weekday.into())?] = true;
        }
        let is_closed: Vec<bool> = is_open.iter().map(|is_open| !is_open).collect();
        let (open_days, closed_days) = (
            WeekdaySet::new(&is_open, false),
            Some(WeekdaySet::new(&is_closed, true)),
        );
        if open_days.first_from(&self.calendar.model, 0).is_none() {
            return Err(Error::new(
                ErrorKind::NeverOccurs,
                "it would never open: give a weekday that some day has",
            ));
        }
        Ok(Self {
            open_days: Some(open_days),
            closed_days,
            ..self
        })
    }

    /// Returns whether the window is open at `now`. It includes its opening and not its closing.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, OpeningHours};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let tavern =
    ///     OpeningHours::new(&calendar, HoursTime::new(18, 0, 0), HoursTime::new(2, 0, 0))?;
    /// assert!(tavern.is_open(calendar.parse("%F %R", "1-1-2 1:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_open(&self, now: Timestamp) -> bool {
        let day = self.first_day_reaching(self.closes, now);
        day < self.first_day_reaching(self.opens, now)
            && self
                .open_days
                .as_ref()
                .is_none_or(|days| days.contains(&self.calendar.model, day))
    }

    /// Returns the first moment after `after` at which the window goes from closed to open, or
    /// `None` if it never does.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, OpeningHours};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = OpeningHours::new(&calendar, HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))?;
    /// assert_eq!(
    ///     shop.next_opening(calendar.parse("%F %R", "1-1-1 18:00")?),
    ///     Some(calendar.parse("%F %R", "1-1-2 9:00")?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_opening(&self, after: Timestamp) -> Option<Timestamp> {
        let mut day = self.first_day_reaching(self.opens, after);
        if self.lasts_all_day() {
            day = self.first_closed_day(day - 1)?;
        }
        self.calendar
            .model
            .dial
            .join(self.first_open_day(day)?, self.opens)
    }

    /// Returns the first moment after `after` at which the window goes from open to closed, or
    /// `None` if it never does.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, OpeningHours};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = OpeningHours::new(&calendar, HoursTime::new(9, 0, 0), HoursTime::new(17, 0, 0))?;
    /// assert_eq!(
    ///     shop.next_closing(calendar.parse("%F %R", "1-1-1 10:00")?),
    ///     Some(calendar.parse("%F %R", "1-1-1 17:00")?)
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn next_closing(&self, after: Timestamp) -> Option<Timestamp> {
        let mut day = self.first_open_day(self.first_day_reaching(self.closes, after))?;
        if self.lasts_all_day() {
            day = self.first_closed_day(day)? - 1;
        }
        self.calendar.model.dial.join(day, self.closes)
    }

    /// Windows of a whole day join up, with no closing between them.
    fn lasts_all_day(&self) -> bool {
        self.closes - self.opens == self.calendar.units().micros_per_day()
    }

    /// The first day whose moment at `offset`, which may be in the next date, is later than `now`.
    fn first_day_reaching(&self, offset: u64, now: Timestamp) -> i64 {
        let day_length = self.calendar.units().micros_per_day();
        let dial = &self.calendar.model.dial;
        dial.first_day_after(now, offset % day_length) - (offset / day_length) as i64
    }

    fn first_open_day(&self, from: i64) -> Option<i64> {
        self.open_days.as_ref().map_or(Some(from), |days| {
            days.first_from(&self.calendar.model, from)
        })
    }

    fn first_closed_day(&self, from: i64) -> Option<i64> {
        self.closed_days
            .as_ref()?
            .first_from(&self.calendar.model, from)
    }
}
