//! What stands under a month's grid: what starts on its days, its cycles, and its sun.

use std::collections::BTreeMap;

use anyhow::Result;
use clock_host::{CurrentCycle, DateTime};
use maud::{Markup, html};

use super::names::name;
use super::seasons::Palette;
use super::sky::{Daylight, clock};
use crate::size_limit::Budget;
use crate::year::{Month, Year, is_known_by_name};

/// The sun's times are given for days that are at most this far apart.
const MOST_DAYS_BETWEEN: usize = 30;

/// A lone day within a month has a star, since its number would repeat one of the month's own.
pub(super) fn day_label(day: DateTime<'_>, month: &Month<'_>) -> String {
    month.number_of(day).unwrap_or_else(|| "✶".into())
}

/// What starts on this day.
pub(super) fn events(
    day: DateTime<'_>,
    month: &Month<'_>,
    year: &Year<'_>,
    palette: &Palette,
) -> Markup {
    let yesterday = year.index_of(day).checked_sub(1);
    let yesterday = yesterday.map(|index| year.days[index]);
    let new_era = day
        .era()
        .filter(|era| yesterday.is_some_and(|day| day.era() != Some(*era)));
    let mut festivals = year.festivals.notes(day, month.opens_with(day));
    // The day's own name says as much.
    festivals
        .retain(|it| it.length.is_some() || it.name != day.month_name() || !is_known_by_name(day));
    let when = html! { b { (day_label(day, month)) } " " };
    html! {
        @if let Some(part) = month.part_from(day) { li { (when) span { (name(part)) } } }
        @if let Some(era) = new_era {
            li { (when) span { (name(era.name())) " begins" } }
        }
        @if let Some(season) = day.season().filter(|season| season.day() == 1) {
            li.season style=(palette.style(season)) {
                (when) span { (name(season.name())) " begins" }
            }
        }
        @for festival in &festivals {
            li.festival {
                (when) span {
                    (name(&festival.name))
                    @if let Some(length) = &festival.length { " " small { (length) } }
                }
            }
        }
    }
}

/// A stage of a cycle, and the first and last index of each run of a month's days that have it.
type Runs<'a> = (CurrentCycle<'a>, Vec<(usize, usize)>);

/// The days of each stage, for the cycles that are not `steady` through the month.
pub(super) fn cycles(
    month: &Month<'_>,
    steady: &[CurrentCycle<'_>],
    budget: &Budget,
) -> Result<Markup> {
    let mut stages: BTreeMap<(u32, u32), Runs<'_>> = BTreeMap::new();
    for (index, day) in month.days.iter().enumerate() {
        for cycle in day.cycles().filter(|cycle| !is_among(cycle, steady)) {
            let key = (cycle.position(), cycle.stage_position());
            let (_, runs) = stages.entry(key).or_insert((cycle, Vec::new()));
            match runs.last_mut() {
                Some((_, last)) if *last + 1 == index => *last = index,
                _ => runs.push((index, index)),
            }
        }
    }
    let mut stages: Vec<Runs<'_>> = stages.into_values().collect();
    stages.sort_by_key(|(cycle, runs)| (cycle.position(), runs[0]));
    let label = |index: usize| day_label(month.days[index], month);
    let stage = |(cycle, runs): &Runs<'_>| {
        let runs = runs.iter().map(|&(first, last)| match first == last {
            true => label(first),
            false => format!("{}–{}", label(first), label(last)),
        });
        budget.admit(html! { " " span { (name(cycle.stage_name())) " " small { (Vec::from_iter(runs).join(", ")) } } })
    };
    Ok(html! {
        @for stages in stages.chunk_by(|a, b| a.0.position() == b.0.position()) {
            p.cycle {
                (budget.admit(html! { b { (name(stages[0].0.name())) } })?)
                @for runs in stages { (stage(runs)?) }
            }
        }
    })
}

/// `cycles` are in the calendar's order.
pub(super) fn is_among(cycle: &CurrentCycle<'_>, cycles: &[CurrentCycle<'_>]) -> bool {
    cycles
        .binary_search_by_key(&cycle.position(), CurrentCycle::position)
        .is_ok()
}

/// The sun's times on the first, the middle and the last day, and where a polar day or night starts
/// or ends.
pub(super) fn sun(month: &Month<'_>) -> Markup {
    let days = &month.days;
    let step = days.len().div_ceil(2).min(MOST_DAYS_BETWEEN);
    let is_polar = |day: &DateTime<'_>| day.sunrise().is_none() && day.sunset().is_none();
    let is_shown = |(index, day): &(usize, &DateTime<'_>)| {
        index % step == 0 || index + 1 == days.len() || is_polar(day) != is_polar(&days[index - 1])
    };
    let shown = days.iter().enumerate().filter(is_shown);
    let mut lines: Vec<_> = shown
        .filter_map(|(_, &day)| Some((day, sun_words(day)?)))
        .collect();
    lines.dedup_by(|next, line| next.1 == line.1);
    let is_steady = lines.len() == 1
        && days
            .iter()
            .all(|&day| sun_words(day).as_ref() == Some(&lines[0].1));
    html! {
        @if !lines.is_empty() {
            ul.sun {
                @for (day, words) in &lines {
                    li { @if !is_steady { b { (day_label(*day, month)) } " " } span { (words) } }
                }
            }
        }
    }
}

fn sun_words(day: DateTime<'_>) -> Option<String> {
    Some(match (day.sunrise().map(clock), day.sunset().map(clock)) {
        (Some(rise), Some(set)) => format!("Sunrise {rise}, sunset {set}"),
        (Some(rise), None) => format!("Sunrise {rise}"),
        (None, Some(set)) => format!("Sunset {set}"),
        (None, None) if Daylight::on(day)? == Daylight::AllDay => "The sun stays up".into(),
        (None, None) => "The sun stays down".into(),
    })
}
