//! One year of a calendar, in the form from which the Inspector's grid is drawn.

use clock_host::{DateTime, GameCalendar, Recurrence, Timestamp};
use godot::prelude::*;

use crate::values::text_list;

/// The grid shows no further months once it has so many months or days.
const MOST_MONTHS: usize = 48;
const MOST_DAYS: usize = 2_000;

pub(super) fn describe(calendar: &GameCalendar, year: i64) -> VarDictionary {
    let (mut months, mut days_shown, mut last_start) = (VarArray::new(), 0, None);
    let mut has_festival = festival_finder(calendar);
    for position in 1..=calendar.month_names().len() as u32 {
        let Ok(grid) = calendar.month_grid(year, position) else {
            continue;
        };
        let Some(first) = grid.cells().flatten().next() else {
            continue;
        };
        // Each part of a month gives the whole of it.
        if last_start.replace(first.timestamp()) == Some(first.timestamp()) {
            continue;
        }
        if months.len() == MOST_MONTHS || days_shown >= MOST_DAYS {
            break;
        }
        let cells = grid
            .cells()
            .enumerate()
            .filter_map(|(cell, day)| Some((cell, day?)));
        let days: Vec<(usize, DateTime<'_>)> = cells.take(MOST_DAYS - days_shown).collect();
        days_shown += days.len();
        let each = |number: fn(&(usize, DateTime<'_>)) -> i64| {
            days.iter().map(number).collect::<PackedInt64Array>()
        };
        let festivals = days.iter().map(|(_, day)| i64::from(has_festival(day)));
        months.push(&vdict! {
            "name" => first.month_name(),
            "columns" => grid.columns() as i64,
            "has_weekdays" => grid.has_weekdays(),
            "cells" => &each(|(cell, _)| *cell as i64),
            "numbers" => &each(|(_, day)| day.displayed_day().into()),
            "starts" => &each(|(_, day)| day.timestamp().as_micros()),
            "seasons" => &each(|(_, day)| day.season().map_or(0, |it| it.position().into())),
            "festivals" => &festivals.collect::<PackedInt64Array>(),
        });
    }
    vdict! {
        "months" => &months,
        "days" => calendar.days_in_year(year).unwrap_or(0),
        "days_shown" => days_shown as i64,
        "weekdays" => &text_list(calendar.weekday_abbreviations()),
    }
}

/// Tells whether a day has a festival. A day with none costs a look at every festival, so the days
/// from it until the next one starts are not looked at.
fn festival_finder(calendar: &GameCalendar) -> impl FnMut(&DateTime<'_>) -> bool {
    let mut quiet = Timestamp::MIN..Timestamp::MIN;
    move |day| {
        let start = day.timestamp();
        if quiet.contains(&start) {
            return false;
        }
        let has_one = day.festivals().next().is_some();
        if !has_one && let Ok(next) = calendar.next_occurrence(&Recurrence::any_festival(), start) {
            quiet = start..next.unwrap_or(Timestamp::MAX);
        }
        has_one
    }
}
