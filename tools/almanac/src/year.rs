//! The year that is shown: its months and days.

use anyhow::{Result, ensure};
use clock_host::{DateTime, GameCalendar, MonthGrid};

use crate::festivals::Festivals;

pub(crate) struct Year<'a> {
    pub(crate) calendar: &'a GameCalendar,
    /// In days. The first and last years that timestamps reach have fewer in `days`.
    pub(crate) length: u32,
    /// The whole months that have days this year.
    pub(crate) months: Vec<Month<'a>>,
    /// The start of each day. There is at least one.
    pub(crate) days: Vec<DateTime<'a>>,
    pub(crate) festivals: Festivals<'a>,
}

pub(crate) struct Month<'a> {
    pub(crate) name: &'a str,
    pub(crate) abbreviation: &'a str,
    pub(crate) grid: MonthGrid<'a>,
    /// There is at least one.
    pub(crate) days: Vec<DateTime<'a>>,
}

/// A line of a month's grid.
#[derive(Clone)]
pub(crate) enum Row<'a> {
    /// A cell for each column, which may be blank.
    Week(Vec<Option<DateTime<'a>>>),
    /// A day that has no weekday, in a month whose columns are weekdays.
    Outside(DateTime<'a>),
}

impl<'a> Year<'a> {
    pub(crate) fn new(calendar: &'a GameCalendar, number: i64) -> Result<Self> {
        // Every part of a month gives the whole month's grid.
        let grids = (1..)
            .zip(calendar.months())
            .filter(|(_, month)| !month.continues())
            .map(|(position, _)| calendar.month_grid(number, position))
            .collect::<Result<Vec<_>, _>>()?;
        let months: Vec<_> = grids.into_iter().filter_map(Month::new).collect();
        let days: Vec<_> = months.iter().flat_map(|it| &it.days).copied().collect();
        ensure!(!days.is_empty(), "no timestamp reaches year {number}");
        Ok(Self {
            calendar,
            length: calendar.days_in_year(number)?,
            festivals: Festivals::new(days[0], days[days.len() - 1])?,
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
        let days: Vec<_> = grid.cells().flatten().collect();
        // A month that opens with an unnumbered part is known by its numbered days.
        let named_for = days.iter().min_by_key(|day| day.month_number().is_none())?;
        Some(Self {
            name: named_for.month_name(),
            abbreviation: named_for.month_abbreviation(),
            grid,
            days,
        })
    }

    pub(crate) fn rows(&self) -> Vec<Row<'a>> {
        let cells: Vec<_> = self.grid.cells().collect();
        let mut rows = Vec::new();
        for week in cells.chunks(self.grid.columns()) {
            let mut days = week.iter().flatten().copied().peekable();
            match days.peek() {
                Some(day) if self.grid.has_weekdays() && day.weekday_name().is_none() => {
                    rows.extend(days.map(Row::Outside));
                }
                _ => rows.push(Row::Week(week.into())),
            }
        }
        rows
    }

    pub(crate) fn opens_with(&self, day: DateTime<'_>) -> bool {
        day.day_number() == self.days[0].day_number()
    }

    /// The number in a day's cell. A lone day within the month has none, since it would repeat one
    /// of the month's own.
    pub(crate) fn number_of(&self, day: DateTime<'_>) -> Option<String> {
        let is_lone = day.month_name() != self.name && is_known_by_name(day);
        (!is_lone).then(|| day.displayed_day().to_string())
    }

    /// The name of the part that starts on this day, if that is not the month's own.
    pub(crate) fn part_from(&self, day: DateTime<'a>) -> Option<&'a str> {
        Some(day.month_name()).filter(|name| day.day() == 1 && *name != self.name)
    }
}

/// Whether this is a lone day between or within months, which needs no number.
pub(crate) fn is_known_by_name(day: DateTime<'_>) -> bool {
    day.month_number().is_none() && day.calendar().days_in_month(day.year(), day.month()) == Ok(1)
}
