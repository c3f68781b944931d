//! The year that is shown: its months and days.

use anyhow::{Result, ensure};
use clock_host::{DateTime, GameCalendar, MonthGrid};

pub(crate) struct Year<'a> {
    pub(crate) calendar: &'a GameCalendar,
    /// In days. The first and last years that timestamps reach have fewer in `days`.
    pub(crate) length: u32,
    /// The whole months that have days this year.
    pub(crate) months: Vec<Month<'a>>,
    /// The start of each day. There is at least one.
    pub(crate) days: Vec<DateTime<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Month<'a> {
    pub(crate) name: &'a str,
    pub(crate) grid: MonthGrid<'a>,
}

impl<'a> Year<'a> {
    pub(crate) fn new(calendar: &'a GameCalendar, number: i64) -> Result<Self> {
        let mut grids = (1..=calendar.month_names().len() as u32)
            .map(|position| calendar.month_grid(number, position))
            .collect::<Result<Vec<_>, _>>()?;
        // Every part of a month gives the whole month's grid.
        grids.dedup();
        let months: Vec<_> = grids.into_iter().filter_map(Month::new).collect();
        let days: Vec<_> = months.iter().flat_map(Month::days).collect();
        ensure!(!days.is_empty(), "no timestamp reaches year {number}");
        Ok(Self {
            calendar,
            length: calendar.days_in_year(number)?,
            months,
            days,
        })
    }

    pub(crate) fn first_day(&self) -> DateTime<'a> {
        self.days[0]
    }

    /// Returns the index of one of this year's days in `days`.
    pub(crate) fn index_of(&self, day: DateTime<'_>) -> usize {
        (day.day_number() - self.first_day().day_number()) as usize
    }

    /// Splits the days wherever the season changes or starts again.
    pub(crate) fn season_runs(&self) -> impl Iterator<Item = &[DateTime<'a>]> {
        self.days
            .chunk_by(|day, next| match (day.season(), next.season()) {
                (_, Some(season)) => season.day() > 1,
                (before, None) => before.is_none(),
            })
    }
}

impl<'a> Month<'a> {
    /// `None` if this year lacks the month.
    fn new(grid: MonthGrid<'a>) -> Option<Self> {
        // A month that opens with an unnumbered part is known by its numbered days.
        let days = grid.cells().flatten();
        let named_for = days.min_by_key(|day| day.month_number().is_none())?;
        let name = named_for.month_name();
        Some(Self { name, grid })
    }

    pub(crate) fn days(&self) -> impl Iterator<Item = DateTime<'a>> + Clone + use<'a> {
        self.grid.cells().flatten()
    }
}
