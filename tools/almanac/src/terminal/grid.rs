//! One month as lines of text.

use anyhow::Result;
use clock_host::{DateTime, GameCalendar};

use super::columns::{align_left, align_right, centre, widest};
use super::marks::Marks;
use crate::size_limit::Budget;
use crate::year::{self, Row, Year};

/// The weekdays are repeated after this many rows, so that they stay in view.
const ROWS_UNDER_WEEKDAYS: usize = 20;

pub(super) struct Day {
    number: String,
    pub(super) marks: Marks,
}

pub(super) struct Month<'a> {
    month: &'a year::Month<'a>,
    pub(super) days: Vec<Day>,
}

/// The columns that a cell gives to its number and to its signs. They are the same all year, so
/// months line up.
#[derive(Clone, Copy)]
pub(super) struct CellWidth {
    number: usize,
    signs: usize,
}

impl CellWidth {
    pub(super) fn to_fit(calendar: &GameCalendar, months: &[Month<'_>]) -> Self {
        let days = || months.iter().flat_map(|month| &month.days);
        let signs = widest(days().map(|day| &day.marks.signs));
        let digits = widest(days().map(|day| &day.number));
        // A weekday's name may reach over the signs.
        Self {
            number: digits.max(widest(calendar.weekday_abbreviations()).saturating_sub(signs)),
            signs,
        }
    }

    fn cell(self, text: &str, signs: &str) -> String {
        align_left(
            &(align_right(text, self.number) + signs),
            self.number + self.signs,
        )
    }
}

impl<'a> Month<'a> {
    pub(super) fn new(
        month: &'a year::Month<'a>,
        year: &Year<'_>,
        every_phase: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let days = month.days.iter().map(|&day| {
            let marks = Marks::of(day, month, year, every_phase);
            budget.spend(
                marks
                    .notes
                    .iter()
                    .map(|note| note.len() + size_of::<String>())
                    .sum(),
            )?;
            let number = month.number_of(day).unwrap_or_else(|| "+".into());
            Ok(Day { number, marks })
        });
        Ok(Self {
            month,
            days: days.collect::<Result<_>>()?,
        })
    }

    fn day(&self, day: DateTime<'_>) -> &Day {
        &self.days[(day.day_number() - self.month.days[0].day_number()) as usize]
    }

    /// The title, the weekdays and a line for each week.
    pub(super) fn grid_lines(
        &self,
        calendar: &GameCalendar,
        width: CellWidth,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let grid = self.month.grid;
        let full_width = grid.columns() * (width.number + width.signs + 1) - 1;
        let heading = if grid.has_weekdays() {
            calendar
                .weekday_abbreviations()
                .map(|name| width.cell(name, ""))
                .collect::<Vec<_>>()
                .join(" ")
        } else if calendar.weekday_names().len() > 0 {
            centre("(outside the week)", full_width)
        } else {
            String::new()
        };
        let cell = |cell: &Option<DateTime<'_>>| match cell.map(|day| self.day(day)) {
            Some(day) => width.cell(&day.number, &day.marks.signs),
            None => width.cell("", ""),
        };
        let mut lines = vec![centre(self.month.name, full_width)];
        for (index, row) in self.month.rows().iter().enumerate() {
            if index == 0 || (grid.has_weekdays() && index % ROWS_UNDER_WEEKDAYS == 0) {
                budget.spend(heading.len())?;
                lines.push(heading.clone());
            }
            let line = match row {
                Row::Week(cells) => Vec::from_iter(cells.iter().map(cell)).join(" "),
                Row::Outside(day) => {
                    let Day { number, marks } = self.day(*day);
                    centre(
                        &format!("({number}{} outside the week)", marks.signs),
                        full_width,
                    )
                }
            };
            budget.spend(line.len())?;
            lines.push(line);
        }
        Ok(lines)
    }

    pub(super) fn note_lines(&self, width: CellWidth, budget: &Budget) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for day in &self.days {
            let number = align_right(&day.number, width.number);
            budget.spend(number.len() * day.marks.notes.len())?;
            lines.extend(day.marks.notes.iter().map(|note| number.clone() + note));
        }
        Ok(lines)
    }
}
