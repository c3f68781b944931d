use core::ops::Range;

use clock_core::Timestamp;

use super::date_time::DateTime;
use crate::calendar::GameCalendar;
use crate::error::Error;

/// Columns for days that have no weekday to go by.
const PLAIN_COLUMNS: u32 = 7;

/// A month laid out in rows of one week, for a calendar UI. From [`GameCalendar::month_grid`].
///
/// # Examples
/// ```
/// use clock_calendar::GameCalendar;
///
/// let calendar = GameCalendar::gregorian();
/// let grid = calendar.month_grid(2024, 2)?;
/// let first_row: Vec<_> =
///     grid.cells().take(grid.columns()).map(|cell| cell.map(|day| day.day())).collect();
/// assert_eq!(first_row, [None, None, None, Some(1), Some(2), Some(3), Some(4)]);
/// assert_eq!(grid.rows(), 5);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MonthGrid<'a> {
    calendar: &'a GameCalendar,
    year: i64,
    first_part: usize,
    has_weekdays: bool,
    columns: u32,
}

/// The cells that one part of a month fills.
#[derive(Clone)]
struct Block {
    cells: Range<u32>,
    first_day: i64,
}

impl GameCalendar {
    /// Returns the grid of the month at position `month` in `year`. A month that the year lacks has
    /// no rows.
    ///
    /// Every part of a month in parts gives the same grid, of the whole month. There, days outside
    /// the week get rows of their own, so that all others stay under their weekdays.
    ///
    /// # Errors
    /// Returns an error if there is no such position, or no timestamp reaches `year`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let grid = calendar.month_grid(1, calendar.month_position("Summer")?)?;
    /// assert_eq!((grid.rows(), grid.columns()), (4, 7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn month_grid(&self, year: i64, month: u32) -> Result<MonthGrid<'_>, Error> {
        let (year, month) = (self.model.check_year(year)?, self.model.check_month(month)?);
        let (week, mut parts) = (self.model.week.as_ref(), year.shape.parts_of(month));
        Ok(MonthGrid {
            calendar: self,
            year: year.number,
            first_part: parts.start,
            has_weekdays: week.is_some() && parts.any(|part| year.shape.is_in_week(part)),
            columns: week.map_or(PLAIN_COLUMNS, |week| week.length()),
        })
    }
}

impl<'a> MonthGrid<'a> {
    /// Returns the number of cells in a row, which is the length of the week, or 7 in a calendar
    /// without one.
    pub const fn columns(&self) -> usize {
        self.columns as usize
    }

    /// Returns the number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        let filled = self.blocks().last().map_or(0, |block| block.cells.end);
        filled.div_ceil(self.columns) as usize
    }

    /// Returns whether the columns are weekdays. For a month outside the week they only wrap its
    /// days.
    pub const fn has_weekdays(&self) -> bool {
        self.has_weekdays
    }

    /// Returns every cell, row by row: the start of a day, or `None` for a blank. A day that no
    /// timestamp reaches is blank.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Option<DateTime<'a>>> + Clone + use<'a> {
        let (calendar, mut blocks) = (self.calendar, self.blocks().peekable());
        (0..self.rows() as u32 * self.columns).map(move |cell| {
            while blocks.next_if(|block| block.cells.end <= cell).is_some() {}
            let block = blocks.peek()?;
            let day = block.first_day + i64::from(cell.checked_sub(block.cells.start)?);
            let dial = &calendar.model.dial;
            let start = dial
                .join(day, 0)
                .or((day == dial.split(Timestamp::MIN).0).then_some(Timestamp::MIN))?;
            Some(calendar.date_time(start))
        })
    }

    /// A block for each part that has days, in order.
    fn blocks(&self) -> impl Iterator<Item = Block> + Clone + use<'a> {
        let (model, columns) = (&*self.calendar.model, self.columns);
        let year = model.cycle.year(self.year);
        let parts = year.shape.parts_of(self.first_part);
        let (mut next_cell, mut was_in_week) = (0u32, None);
        let present = parts.filter(move |&part| year.shape.month_days(part) > 0);
        present.map(move |part| {
            let week = model.week.as_ref();
            let weekday = week.and_then(|week| week.weekday(&year, part, 0));
            if was_in_week.replace(weekday.is_some()) != Some(weekday.is_some()) {
                next_cell = next_cell.next_multiple_of(columns) + weekday.unwrap_or(0);
            }
            let first_cell = next_cell;
            next_cell += year.shape.month_days(part);
            Block {
                cells: first_cell..next_cell,
                first_day: year.day_number(part, 0),
            }
        })
    }
}
