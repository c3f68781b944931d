//! The months, each as a grid of days with its notes below.

use anyhow::Result;
use clock_host::{CurrentCycle, DateTime};
use maud::{Markup, html};

use super::moons::Moons;
use super::names::{name, steady_cycles};
use super::notes::{self, day_label, is_among};
use super::seasons::Palette;
use super::weekdays::Weekdays;
use crate::size_limit::Budget;
use crate::wording::count;
use crate::year::{Month, Row, Year};

/// How many festivals, and how many cycles, a day's tooltip names.
const MOST_IN_TOOLTIP: usize = 4;
/// A month of more rows is cut into tables, each under the weekdays, so that those stay in view.
const MOST_ROWS: usize = 10;
const ROWS_IN_TABLE: usize = 6;

pub(super) fn section(
    year: &Year<'_>,
    palette: &Palette,
    moons: &Moons<'_>,
    budget: &Budget,
) -> Result<Markup> {
    let sheet = Sheet {
        year,
        palette,
        moons,
        budget,
        weekdays: Weekdays::new(year.calendar, year.months[0].grid.columns()),
        yearly_cycles: steady_cycles(&year.days),
    };
    // A few days between two months would leave most of a place empty, so they share one with the
    // month before them, or at the start of the year with the month after.
    let mut has_month = false;
    let places = year.months.chunk_by(|month, next| {
        has_month |= !is_interlude(month);
        !has_month || is_interlude(next)
    });
    let is_long = |month: &Month<'_>| {
        month.grid.rows() > MOST_ROWS || month.days.len() > MOST_ROWS * sheet.weekdays.columns
    };
    Ok(html! {
        section id="months" {
            h2 { "The months" }
            p.legend {
                @if !year.festivals.is_empty() { span { i.festival-sign {} "Festival" } }
                (moons.legend())
            }
            (sheet.weekdays.key())
            div.months style={ "--columns:" (sheet.weekdays.columns) } {
                @for place in places {
                    div.place.long[place.iter().any(is_long)] { @for month in place { (sheet.month(month)?) } }
                }
            }
        }
    })
}

fn is_interlude(month: &Month<'_>) -> bool {
    month.grid.rows() == 1 && month.days.iter().all(|day| day.month_number().is_none())
}

struct Sheet<'a> {
    year: &'a Year<'a>,
    palette: &'a Palette,
    moons: &'a Moons<'a>,
    budget: &'a Budget,
    weekdays: Weekdays<'a>,
    /// The page's heading has these, so no month repeats them.
    yearly_cycles: Vec<CurrentCycle<'a>>,
}

/// Rows under one line of weekdays, with the index of the first of those.
type Table<'a> = (usize, Vec<Row<'a>>);

impl Sheet<'_> {
    fn month(&self, month: &Month<'_>) -> Result<Markup> {
        let days = &month.days;
        let is_lone = is_interlude(month) && days.len() == 1;
        let steady = steady_cycles(days);
        let is_outside_week =
            !month.grid.has_weekdays() && self.year.calendar.weekday_names().len() > 0;
        let title = html! {
            div.title {
                h3 { (name(month.name)) }
                p {
                    @for cycle in steady.iter().filter(|cycle| !is_among(cycle, &self.yearly_cycles)) {
                        (name(cycle.stage_name())) " · "
                    }
                    (count(days.len() as u64, "day"))
                    @if is_outside_week { ", outside the week" }
                    @if let Some(weekday) = days[0].weekday_name().filter(|_| is_lone) {
                        ", " (name(weekday))
                    }
                }
            }
        };
        let tables = match is_lone {
            true => vec![(0, vec![Row::Week(vec![Some(days[0])])])],
            false => self.tables(month),
        };
        Ok(html! {
            article.month.interlude[is_interlude(month)].lone[is_lone] {
                (self.budget.admit(title)?)
                div.grid {
                    @for (first, rows) in &tables {
                        @let has_weeks = rows.iter().any(|row| matches!(row, Row::Week(_)));
                        table aria-label=(month.name) {
                            @if month.grid.has_weekdays() && has_weeks && !is_lone {
                                (self.budget.admit(self.weekdays.heading(*first))?)
                            }
                            tbody { @for row in rows { (self.budget.admit(self.row(row, month, &steady))?) } }
                        }
                    }
                }
                ul.notes {
                    @for &day in days { (self.budget.admit(notes::events(day, month, self.year, self.palette))?) }
                }
                (notes::cycles(month, &steady, self.budget)?)
                (notes::sun(month))
            }
        })
    }

    fn tables<'m>(&self, month: &Month<'m>) -> Vec<Table<'m>> {
        let (rows, columns) = (month.rows(), self.weekdays.columns);
        if columns == month.grid.columns() {
            let mut size = rows.len();
            if size > MOST_ROWS {
                size = size.div_ceil(size.div_ceil(ROWS_IN_TABLE));
            }
            return rows.chunks(size).map(|rows| (0, rows.to_vec())).collect();
        }
        // Each fold of a long week has other weekdays.
        let mut tables = Vec::new();
        for row in rows {
            let Row::Week(cells) = row else {
                tables.push((0, vec![row]));
                continue;
            };
            let folds = cells.chunks(columns).enumerate();
            for (index, fold) in folds.filter(|(_, fold)| fold.iter().any(Option::is_some)) {
                let mut fold = fold.to_vec();
                fold.resize(columns, None);
                tables.push((index * columns, vec![Row::Week(fold)]));
            }
        }
        tables
    }

    fn row(&self, row: &Row<'_>, month: &Month<'_>, steady: &[CurrentCycle<'_>]) -> Markup {
        html! {
            tr {
                @match row {
                    Row::Week(cells) => @for cell in cells {
                        @if let Some(day) = cell { (self.day(*day, month, steady, false)) }
                        @else { td {} }
                    },
                    Row::Outside(day) => (self.day(*day, month, steady, true)),
                }
            }
        }
    }

    /// One that `is_outside` the week takes a whole row, so that it stands under no weekday.
    fn day(
        &self,
        day: DateTime<'_>,
        month: &Month<'_>,
        steady: &[CurrentCycle<'_>],
        is_outside: bool,
    ) -> Markup {
        let season = day.season();
        let festivals = Vec::from_iter(self.year.festivals.on(day).take(MOST_IN_TOOLTIP));
        html! {
            td.day.season[season.is_some()].festival[!festivals.is_empty()].outside[is_outside]
                colspan=[is_outside.then_some(self.weekdays.columns)]
                style=[season.map(|season| self.palette.style(season))]
                title=[self.tooltip(day, &festivals, steady)]
            {
                b { (day_label(day, month)) }
                (self.moons.on(self.year.index_of(day)))
                @if is_outside { " " i { "outside the week" } }
            }
        }
    }

    fn tooltip(
        &self,
        day: DateTime<'_>,
        festivals: &[&str],
        steady: &[CurrentCycle<'_>],
    ) -> Option<String> {
        let cycles = day
            .cycles()
            .filter(|cycle| !is_among(cycle, steady))
            .map(|cycle| format!("{}: {}", cycle.name(), cycle.stage_name()));
        let lines: Vec<_> = festivals
            .iter()
            .map(|&name| name.to_owned())
            .chain(day.season().map(|season| season.name().to_owned()))
            .chain(self.moons.phases_on(day))
            .chain(cycles.take(MOST_IN_TOOLTIP))
            .collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
