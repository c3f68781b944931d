//! A whole year as text: a heading, the months side by side, and a legend.

mod columns;
mod grid;
pub(crate) mod lists;
mod marks;

use anyhow::Result;
use clock_host::DateTime;

use self::columns::{align_left, widest};
use self::grid::{CellWidth, Month};
use self::marks::LEGEND;
use crate::pace::Pace;
use crate::size_limit::Budget;
use crate::wording::{count, real_time};
use crate::year::Year;

const GUTTER: &str = "    ";

pub(crate) fn lines(
    year: &Year<'_>,
    pace: Option<&Pace>,
    every_phase: bool,
    width: usize,
) -> Result<Vec<String>> {
    let (calendar, budget) = (year.calendar, &Budget::default());
    let months: Vec<_> = year
        .months
        .iter()
        .map(|month| Month::new(month, year, every_phase, budget))
        .collect::<Result<_>>()?;
    let days = || months.iter().flat_map(|month| &month.days);
    let mut lines = vec![title(year.first_day()), measures(year)];
    lines.extend(pace.map(|pace| real_lengths(year, pace)));

    let cell = CellWidth::to_fit(calendar, &months);
    let grids: Vec<_> = months
        .iter()
        .map(|month| month.grid_lines(calendar, cell, budget))
        .collect::<Result<_>>()?;
    let notes: Vec<_> = months
        .iter()
        .map(|month| month.note_lines(cell, budget))
        .collect::<Result<_>>()?;
    let month_width = widest(grids.iter().chain(&notes).flatten());
    let across = (width.saturating_add(GUTTER.len()) / (month_width + GUTTER.len())).max(1);
    for (grids, notes) in grids.chunks(across).zip(notes.chunks(across)) {
        lines.extend(side_by_side(grids, month_width));
        lines.extend(side_by_side(notes, month_width));
    }

    let in_use = LEGEND
        .iter()
        .filter(|(sign, _)| days().any(|day| day.marks.signs.contains(*sign)));
    let legend: Vec<_> = in_use
        .map(|(sign, meaning)| format!("{sign} {meaning}"))
        .collect();
    if !legend.is_empty() {
        lines.extend([String::new(), legend.join(GUTTER)]);
    }
    Ok(lines)
}

fn title(day: DateTime<'_>) -> String {
    let parts = [
        Some(day.calendar().name().to_owned()).filter(|name| !name.is_empty()),
        Some(format!("Year {}", day.displayed_year())),
        day.era()
            .map(|era| format!("{} {}", era.name(), era.year())),
        day.year_name().map(str::to_owned),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" - ")
}

fn measures(year: &Year<'_>) -> String {
    let units = year.calendar.units();
    format!(
        "{} in {}; a day has {} of {} of {}",
        count(year.length.into(), "day"),
        count(year.months.len() as u64, "month"),
        count(units.hours_per_day().into(), "hour"),
        count(units.minutes_per_hour().into(), "minute"),
        count(units.seconds_per_minute(), "second"),
    )
}

fn real_lengths(year: &Year<'_>, pace: &Pace) -> String {
    match pace.day_seconds {
        Some(day) => format!(
            "In real time a day takes {}, and the year {}",
            real_time(day),
            real_time(day * f64::from(year.length))
        ),
        None => "The clock stands still: its speed is 0".into(),
    }
}

/// The blocks as columns under a blank line, or nothing if all are empty.
fn side_by_side(blocks: &[Vec<String>], width: usize) -> impl Iterator<Item = String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let line = move |row: usize| {
        // Only a block with another to its right is padded, since a month may be very wide.
        let mut text = String::new();
        for (column, block) in blocks.iter().enumerate() {
            let part = block.get(row).map_or("", String::as_str);
            if column + 1 < blocks.len() {
                text += &(align_left(part, width) + GUTTER);
            } else {
                text += part;
            }
        }
        text
    };
    (height > 0)
        .then(String::new)
        .into_iter()
        .chain((0..height).map(line))
}
