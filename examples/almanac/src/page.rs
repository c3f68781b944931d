//! A whole year: a heading, the months side by side, and a legend.

use clock_calendar::{DateTime, Error, GameCalendar};

use crate::grid::{CellWidth, Month};
use crate::marks::LEGEND;
use crate::text::{align_left, count, widest};

const GUTTER: &str = "    ";

pub(crate) fn year(
    calendar: &GameCalendar,
    year: i64,
    every_phase: bool,
    width: usize,
) -> Result<Vec<String>, Error> {
    let mut grids = (1..=calendar.month_names().len() as u32)
        .map(|position| calendar.month_grid(year, position))
        .collect::<Result<Vec<_>, _>>()?;
    // Every part of a month gives the whole month's grid.
    grids.dedup();
    let months: Vec<_> = grids
        .into_iter()
        .filter_map(|grid| Month::new(grid, every_phase))
        .collect();
    let days = || months.iter().flat_map(Month::days);
    let mut lines = Vec::from_iter(days().next().map(|day| title(day.start)));
    lines.push(measures(calendar, year, months.len())?);

    let cell = CellWidth::to_fit(calendar, &months);
    let grids: Vec<_> = months
        .iter()
        .map(|month| month.grid_lines(calendar, cell))
        .collect();
    let notes: Vec<_> = months.iter().map(|month| month.note_lines(cell)).collect();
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

fn measures(calendar: &GameCalendar, year: i64, months: usize) -> Result<String, Error> {
    let units = calendar.units();
    Ok(format!(
        "{} in {}; a day has {} of {} of {}",
        count(calendar.days_in_year(year)?.into(), "day"),
        count(months as u64, "month"),
        count(units.hours_per_day().into(), "hour"),
        count(units.minutes_per_hour().into(), "minute"),
        count(units.seconds_per_minute(), "second"),
    ))
}

/// The blocks as columns under a blank line, or nothing if all are empty.
fn side_by_side(blocks: &[Vec<String>], width: usize) -> impl Iterator<Item = String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let line = move |row: usize| {
        let parts = blocks
            .iter()
            .map(|block| align_left(block.get(row).map_or("", String::as_str), width));
        parts.collect::<Vec<_>>().join(GUTTER)
    };
    (height > 0)
        .then(String::new)
        .into_iter()
        .chain((0..height).map(line))
}
