//! Dates: as plain parts, as a view of a timestamp, and moved or laid out.

mod arithmetic;
pub(crate) mod date_time;
pub(crate) mod difference;
pub(crate) mod month_grid;
pub(crate) mod nearest;
pub(crate) mod stretch;
pub(crate) mod whole_month;

use core::fmt;

use clock_core::__private::text::pad;

/// A year, month and day. It is checked when a calendar uses it.
///
/// `month` is the position in the calendar's list of months, from 1. It counts intercalary months
/// and those absent that year, so it means the same month in every year. Each part of a month in
/// parts has a position of its own, and its own days from 1. Years are plain integers, with a year
/// 0.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime};
///
/// let calendar = GameCalendar::four_seasons();
/// let birthday = Date::new(3, calendar.month_position("Fall")?, 16);
/// let morning = calendar.timestamp(birthday, HoursTime::new(6, 0, 0))?;
/// assert_eq!(calendar.date_time(morning).date(), birthday);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: i64,
    month: u32,
    day: u32,
}

impl Date {
    /// Creates a date from its parts, of which `month` and `day` count from 1. Nothing is checked
    /// until a calendar uses it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime};
    ///
    /// let date = Date::new(1, 2, 30);
    /// assert!(GameCalendar::gregorian().timestamp(date, HoursTime::MIDNIGHT).is_err());
    /// assert_eq!(date.day(), 30);
    /// ```
    #[inline]
    pub const fn new(year: i64, month: u32, day: u32) -> Self {
        Self { year, month, day }
    }

    /// Returns the year.
    #[inline]
    pub const fn year(self) -> i64 {
        self.year
    }

    /// Returns the month's position, from 1.
    #[inline]
    pub const fn month(self) -> u32 {
        self.month
    }

    /// Returns the day of the month, from 1.
    #[inline]
    pub const fn day(self) -> u32 {
        self.day
    }
}

/// Such as `0012-03-09`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.year < 0 { "-" } else { "" };
        pad(f, |out| {
            write!(
                out,
                "{sign}{:04}-{:02}-{:02}",
                self.year.unsigned_abs(),
                self.month,
                self.day
            )
        })
    }
}

/// What to do when a month lacks the day asked for, such as the 31st of April.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, MissingDay};
///
/// let calendar = GameCalendar::gregorian();
/// let signed = calendar.date_time(calendar.parse("%F", "2025-03-31")?);
/// assert_eq!(signed.add_months(1, MissingDay::Clamp)?.date(), Date::new(2025, 4, 30));
/// assert_eq!(signed.add_months(1, MissingDay::Skip)?.date(), Date::new(2025, 5, 31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MissingDay {
    /// Use the month's last day.
    #[default]
    Clamp,
    /// Go on to a month that has the day.
    Skip,
}
