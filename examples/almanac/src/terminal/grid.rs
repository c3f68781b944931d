//! One month as lines of text.

use clock_host::{DateTime, GameCalendar, MonthGrid};

use super::columns::{align_left, align_right, centre, widest};
use super::marks::Marks;
use crate::year;

pub(super) struct Day<'a> {
    pub(super) start: DateTime<'a>,
    pub(super) marks: Marks,
}

pub(super) struct Month<'a> {
    name: &'a str,
    grid: MonthGrid<'a>,
    cells: Vec<Option<Day<'a>>>,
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
        let days = || months.iter().flat_map(Month::days);
        let signs = widest(days().map(|day| &day.marks.signs));
        let digits = widest(days().map(|day| day.start.displayed_day().to_string()));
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
    pub(super) fn new(month: &year::Month<'a>, every_phase: bool) -> Self {
        let year::Month { name, grid } = *month;
        let cells = grid.cells().map(|cell| {
            cell.map(|start| Day {
                start,
                marks: Marks::of(start, every_phase),
            })
        });
        Self {
            name,
            grid,
            cells: cells.collect(),
        }
    }

    pub(super) fn days(&self) -> impl Iterator<Item = &Day<'a>> {
        self.cells.iter().flatten()
    }

    /// The title, the weekdays and a line for each week.
    pub(super) fn grid_lines(&self, calendar: &GameCalendar, width: CellWidth) -> Vec<String> {
        let full_width = self.grid.columns() * (width.number + width.signs + 1) - 1;
        let heading = if self.grid.has_weekdays() {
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
        let cell = |cell: &Option<Day<'_>>| match cell {
            Some(day) => width.cell(&day.start.displayed_day().to_string(), &day.marks.signs),
            None => width.cell("", ""),
        };
        let weeks = self
            .cells
            .chunks(self.grid.columns())
            .map(|week| week.iter().map(cell).collect::<Vec<_>>());
        [centre(self.name, full_width), heading]
            .into_iter()
            .chain(weeks.map(|week| week.join(" ")))
            .collect()
    }

    pub(super) fn note_lines(&self, width: CellWidth) -> Vec<String> {
        let number =
            |day: &Day<'_>| align_right(&day.start.displayed_day().to_string(), width.number);
        self.days()
            .flat_map(|day| day.marks.notes.iter().map(move |note| number(day) + note))
            .collect()
    }
}
