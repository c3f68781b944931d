use clock_core::Timestamp;

use super::date_time::DateTime;
use crate::calendar::GameCalendar;
use crate::error::Error;

/// Columns for days that have no weekday to go by.
const PLAIN_COLUMNS: u32 = 7;

/// A month laid out in rows of one week, for a calendar UI. From [`GameCalendar::month_grid`].
///
/// ```
/// use clock_calendar::GameCalendar;
///
/// let calendar = GameCalendar::gregorian();
/// let grid = calendar.month_grid(2024, 2)?;
/// let first_row: Vec<_> = grid.cells().take(grid.columns()).map(|cell| cell.map(|day| day.day())).collect();
/// assert_eq!(first_row, [None, None, None, Some(1), Some(2), Some(3), Some(4)]);
/// assert_eq!(grid.rows(), 5);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MonthGrid<'a> {
    calendar: &'a GameCalendar,
    first_day: i64,
    days: u32,
    first_weekday: Option<u32>,
    columns: u32,
}

impl GameCalendar {
    /// The grid of the month at position `month` in `year`. A month that the year lacks has no
    /// rows.
    ///
    /// # Errors
    /// If there is no such position, or no timestamp reaches `year`.
    pub fn month_grid(&self, year: i64, month: u32) -> Result<MonthGrid<'_>, Error> {
        let (year, month) = (self.model.check_year(year)?, self.model.check_month(month)?);
        let week = self.model.week.as_ref();
        Ok(MonthGrid {
            calendar: self,
            first_day: year.day_number(month, 0),
            days: year.shape.month_days(month),
            first_weekday: week.and_then(|week| week.weekday(&year, month, 0)),
            columns: week.map_or(PLAIN_COLUMNS, |week| week.length()),
        })
    }
}

impl<'a> MonthGrid<'a> {
    /// The cells in a row: the length of the week, or 7 in a calendar without one.
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        (self.first_weekday.unwrap_or(0) + self.days).div_ceil(self.columns) as usize
    }

    /// Whether the columns are weekdays. For a month outside the week they only wrap its days.
    pub const fn has_weekdays(&self) -> bool {
        self.first_weekday.is_some()
    }

    /// Every cell, row by row: the start of a day, or `None` for a blank. A day that no timestamp
    /// reaches is blank.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<DateTime<'a>>> + Clone + use<'a> {
        let grid = *self;
        (0..self.rows() as u32 * self.columns).map(move |cell| {
            let day = cell
                .checked_sub(grid.first_weekday.unwrap_or(0))
                .filter(|&day| day < grid.days)?;
            let (dial, day) = (&grid.calendar.model.dial, grid.first_day + i64::from(day));
            let start = dial
                .join(day, 0)
                .or((day == dial.split(Timestamp::MIN).0).then_some(Timestamp::MIN))?;
            Some(grid.calendar.date_time(start))
        })
    }
}
