//! Which days and which hours: timetables, day filters and routines.

pub(crate) mod bound;
pub(crate) mod compiled_filter;
pub(crate) mod day_filter;
mod hidden_plans;
pub(crate) mod routine;
pub(crate) mod windows;

use alloc::vec::Vec;

use self::day_filter::{DayFilter, FilterDef};
use crate::calendar::table::table;
use crate::day::hours_time::HoursTime;

/// When something is open: some hours of some days.
///
/// A window includes its opening and not its closing. If it closes no later than it opens, it runs
/// into the next date, and belongs to the one on which it opens. Windows that touch or overlap are
/// one. With no hours a timetable is open all day, and with no filter it opens every day.
///
/// It is plain data that belongs to no calendar, and is checked when it meets one: in
/// [`bind`](Self::bind), or in a rule such as [`Recurrence::opens`](crate::Recurrence::opens). With
/// `serde` it is a table such as `{ hours = [["9:00", "17:00"]], days = { season = "Spring" } }`.
///
/// # Examples
/// ```
/// use clock_calendar::{DayFilter, GameCalendar, HoursTime, Timetable};
///
/// let calendar = GameCalendar::four_seasons();
/// let hour = |hour| HoursTime::new(hour, 0, 0);
/// let shop = Timetable::new()
///     .hours(hour(9), hour(12))
///     .hours(hour(13), hour(17))
///     .days(DayFilter::new().except(DayFilter::new().weekdays(["Wednesday"])))
///     .bind(&calendar)?;
///
/// let tuesday_evening = calendar.parse("%F %R", "1-1-2 18:00")?;
/// assert!(!shop.is_open(tuesday_evening));
/// assert_eq!(shop.next_opening(tuesday_evening), Some(calendar.parse("%F %R", "1-1-4 9:00")?));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Timetable(pub(crate) TimetableDef);

table! {
    #[derive(Default)]
    pub(crate) struct TimetableDef as "a timetable, such as { hours = [[\"9:00\", \"17:00\"]] }" {
        ; hours: Vec<(HoursTime, HoursTime)>, days: FilterDef
    }
}

impl Timetable {
    /// Returns the timetable that is always open.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a window. Either end may be the midnight that follows the date, as `24:00` on Earth,
    /// and equal times make a window of one whole day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let shop = Timetable::new()
    ///     .hours(HoursTime::new(9, 0, 0), HoursTime::new(12, 0, 0))
    ///     .hours(HoursTime::new(13, 0, 0), HoursTime::new(17, 0, 0))
    ///     .bind(&calendar)?;
    /// assert!(!shop.is_open(calendar.parse("%F %R", "1-1-1 12:30")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn hours(mut self, opens: HoursTime, closes: HoursTime) -> Self {
        self.0.hours.push((opens, closes));
        self
    }

    /// Opens only on the days that `filter` passes, in place of any earlier filter.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{DayFilter, GameCalendar, Timestamp, Timetable};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let cart = Timetable::new().days(DayFilter::new().weekdays(["Friday"])).bind(&calendar)?;
    /// assert_eq!(cart.next_opening(Timestamp::EPOCH), Some(calendar.parse("%F", "1-1-5")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn days(mut self, filter: DayFilter) -> Self {
        self.0.days = filter.0;
        self
    }
}
