//! Seasons, with their sunrises and sunsets.

use clock_calendar::__private::names::quote;
use clock_host::{CalendarBuilder, Season};

use super::source;
use super::source::Source;
use super::structure::Structure;
use super::sun::{self, Dated};
use crate::assembly::clock_times::time_after;
use crate::error::Error;
use crate::input::names::DistinctNames;
use crate::place::Place;
use crate::report::Report;

/// A month and a day, from 0.
type Start = (usize, u32);

pub(super) fn add(
    mut builder: CalendarBuilder,
    source: &Source<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let mut starts: Vec<(Option<Start>, _)> = Vec::new();
    let mut sun_times: Vec<[i64; 2]> = Vec::new();
    for (index, table) in source.seasons.iter().enumerate() {
        let stated = (
            source.month_index(&table.get("startingMonth"))?,
            source.day_index(&table.get("startingDay"))?,
        );
        let this_year = first_steady_day(structure, stated);
        // Of two that come to start together, the one that sorts later is seen. One pushed past New
        // Year sorts first.
        starts.push((
            this_year.or_else(|| first_steady_day(structure, (0, 0))),
            (this_year.is_some(), stated, index),
        ));
        sun_times.push([
            table.get("sunriseTime").integer_or(0)?,
            table.get("sunsetTime").integer_or(0)?,
        ]);
    }
    let has_sun = sun_times.iter().any(|times| *times != [0, 0]);

    let mut kept: Vec<(Season, Dated)> = Vec::new();
    let mut names = DistinctNames::default();
    for (table, &(start, rank @ (_, stated, index))) in source.seasons.iter().zip(&starts) {
        let name = source::name(table, &format!("Season {}", index + 1), report)?;
        let is_hidden = starts
            .iter()
            .any(|&(other, other_rank)| other == start && other_rank > rank);
        let Some((month, day)) = start.filter(|_| !is_hidden) else {
            let message = format!(
                "{} was left out: it has no first day of its own in every year",
                quote(&name)
            );
            report.warn(&Place::NONE, &table.path, message);
            continue;
        };
        let name = names.claim(&name, &Place::NONE, &table.path, report);
        if stated != (month as i64, day.into()) {
            let (name, month) = (
                quote(&name),
                quote(
                    structure
                        .calendar
                        .month_names()
                        .nth(month)
                        .unwrap_or_default(),
                ),
            );
            let message = format!(
                "{name} now starts on day {} of {month}, as not every year has its day",
                day + 1
            );
            report.warn(&Place::NONE, &table.path, message);
        }
        let times = if has_sun {
            sun::times_of(table, structure, report)?
        } else {
            [None; 2]
        };
        kept.push((
            Season::new(name, month as u32 + 1, day + 1),
            ((month, day), times),
        ));
    }
    if !kept.is_empty() {
        report.change(
            &Place::NONE,
            "seasons",
            "seasons",
            format_args!("{} in all", kept.len()),
        );
    }

    let pauses =
        structure.has_days_outside_week && sun_times.iter().any(|times| *times != sun_times[0]);
    let key = "seasons.sunriseTime, seasons.sunsetTime";
    let dated: Vec<Dated> = kept.iter().map(|(_, dated)| *dated).collect();
    if pauses && let Some(list) = sun::list_with_pauses(dated, structure) {
        report.change(
            &Place::NONE,
            key,
            "sun",
            "they hold on days outside the week",
        );
        builder = list.into_iter().fold(builder, CalendarBuilder::sun);
        return Ok(kept
            .into_iter()
            .fold(builder, |builder, (season, _)| builder.season(season)));
    }
    if pauses {
        let message = "they now move on days outside the week too, so between seasons' first days they differ a little";
        report.warn(&Place::NONE, key, message);
    }
    let time = |seconds| time_after(structure.calendar.units(), seconds);
    for (mut season, (_, [rise, set])) in kept {
        if let Some(seconds) = rise {
            season = season.sunrise(time(seconds));
        }
        if let Some(seconds) = set {
            season = season.sunset(time(seconds));
        }
        builder = builder.season(season);
    }
    Ok(builder)
}

/// The first day from this one to the year's end that every year has.
fn first_steady_day(structure: &Structure, (first_month, first_day): (i64, i64)) -> Option<Start> {
    (first_month.max(0) as usize..structure.month_count()).find_map(|month| {
        let day = if month as i64 == first_month {
            first_day.max(0)
        } else {
            0
        };
        (day < structure.fewest_days(month).into()).then_some((month, day as u32))
    })
}
