//! Seasons that may overlap or leave gaps, as ones that start on a day that every year has.

use std::collections::BTreeMap;

use clock_calendar::__private::names::quote;
use clock_host::{HoursTime, Season, SunTimes};

use super::draft::Draft;
use super::layout::Layout;
use super::shape::{Anchor, Day};
use super::ticks::days;
use crate::error::Error;
use crate::input::names::DistinctNames;

/// The days that a file gives to one season.
pub(crate) struct Span {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) start: Day,
    /// The day after its last.
    pub(crate) end: Day,
    /// Whether it runs from `start` past New Year to `end`.
    pub(crate) wraps: bool,
}

impl Span {
    fn covers(&self, day: Day) -> bool {
        if self.wraps {
            day >= self.start || day < self.end
        } else {
            day >= self.start && day < self.end
        }
    }
}

/// A stretch of the year in one season, or in none.
#[derive(Clone, Copy)]
struct Run {
    day: Day,
    /// Its first day that every year has.
    anchor: Anchor,
    /// The first of the spans that have its name.
    season: Option<usize>,
}

/// A day is in the first of `spans` that covers it. Neighbours with one name become one season.
pub(crate) fn add_dated(draft: &mut Draft, layout: &Layout, key: &str, spans: &[Span]) {
    let runs = runs(layout, spans);
    let mut seasons: Vec<(usize, Season)> = Vec::new();
    let mut taken = DistinctNames::default();
    for (run, next) in runs.iter().zip(runs.iter().cycle().skip(1)) {
        let Some(index) = run.season else { continue };
        let span = &spans[index];
        let name = draft.claim(&mut taken, &span.name, &span.key);
        let mut season = Season::new(&name, run.anchor.month(), run.anchor.day());
        let mut is_exact = runs.len() == 1 || layout.always_follows(run.day, run.anchor, 0);
        if next.season.is_none()
            && let Some(last) = layout.steady_before(next.day)
        {
            season = season.ends(last.month(), last.day());
            is_exact &= layout.always_follows(next.day, last, 1);
        }
        if !is_exact {
            warn_of_leap_days(draft, &span.key, &name);
        }
        seasons.push((index, season));
    }
    for span in spans {
        if seasons
            .iter()
            .all(|(index, _)| spans[*index].name != span.name)
        {
            draft.leave_out(
                &span.key,
                &span.name,
                "it has no day of its own in every year",
            );
        }
    }
    seasons.sort_by_key(|(index, _)| *index);
    add_all(
        draft,
        key,
        seasons.into_iter().map(|(_, season)| season).collect(),
    );
}

pub(crate) fn warn_of_leap_days(draft: &mut Draft, key: &str, name: &str) {
    let message = format_args!(
        "leap days move an end of {}; it now keeps to one day, so some years differ",
        quote(name)
    );
    draft.warn(key, message);
}

/// In the order of the year, with no two alike in a row, even across New Year.
fn runs(layout: &Layout, spans: &[Span]) -> Vec<Run> {
    let ends = spans.iter().flat_map(|span| [span.start, span.end]);
    let mut cuts: Vec<Day> = ends.chain([Day::NEW_YEAR]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let anchors: Vec<Option<Anchor>> = cuts.iter().map(|&cut| layout.steady_from(cut)).collect();
    let mut runs: Vec<Run> = Vec::new();
    for (index, &day) in cuts.iter().enumerate() {
        // A stretch of leap days alone shares its anchor with the next, and joins the one before.
        let next = anchors.get(index + 1).copied().flatten();
        let Some(anchor) = anchors[index].filter(|&anchor| Some(anchor) != next) else {
            continue;
        };
        let covering = spans.iter().find(|span| span.covers(day));
        let season =
            covering.and_then(|found| spans.iter().position(|span| span.name == found.name));
        runs.push(Run {
            day,
            anchor,
            season,
        });
    }
    let before = runs.last().into_iter().chain(&runs);
    let changes = runs
        .iter()
        .zip(before)
        .filter(|(run, before)| run.season != before.season);
    let changes: Vec<Run> = changes.map(|(run, _)| *run).collect();
    if !changes.is_empty() {
        return changes;
    }
    // One season fills the year, and still has a first day.
    let is_start = |run: &&Run| {
        run.season
            .is_some_and(|index| spans[index].start == run.day)
    };
    runs.iter()
        .find(is_start)
        .or(runs.first())
        .copied()
        .into_iter()
        .collect()
}

/// A season that takes no notice of the year.
pub(crate) struct Lasting {
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) ticks: i128,
    pub(crate) sun: Option<[HoursTime; 2]>,
}

/// Lays `list` end to end from `offset` ticks after timestamp 0.
pub(crate) fn add_lasting(
    draft: &mut Draft,
    key: &str,
    list: &[Lasting],
    offset: i128,
) -> Result<(), Error> {
    let mut seasons: Vec<Season> = Vec::new();
    let mut taken = DistinctNames::default();
    for entry in list {
        if entry.ticks <= 0 {
            draft.leave_out(&entry.key, &entry.name, "it has no day of its own");
            continue;
        }
        let name = draft.claim(&mut taken, &entry.name, &entry.key);
        let season = Season::lasting(name, days(entry.ticks)?);
        seasons.push(match entry.sun {
            Some([rise, set]) => season.sunrise(rise).sunset(set),
            None => season,
        });
    }
    if !seasons.is_empty() {
        let offset = days(offset)?;
        draft.edit(|builder| builder.season_offset_days(offset));
    }
    add_all(draft, key, seasons);
    Ok(())
}

fn add_all(draft: &mut Draft, key: &str, seasons: Vec<Season>) {
    if !seasons.is_empty() {
        draft.change(key, "seasons", format_args!("{} in all", seasons.len()));
    }
    for season in seasons {
        draft.edit(|builder| builder.season(season));
    }
}

/// Adds a sunrise and a sunset for each day, or for the next that every year has. Of two that come
/// to share a day, the later in the list counts.
pub(crate) fn add_sun(
    draft: &mut Draft,
    layout: &Layout,
    key: &str,
    list: &[(Day, [HoursTime; 2])],
) {
    let anchor_of = |day| {
        layout
            .steady_from(day)
            .or_else(|| layout.steady_from(Day::NEW_YEAR))
    };
    let entries: BTreeMap<Anchor, [HoursTime; 2]> = list
        .iter()
        .filter_map(|&(day, times)| Some((anchor_of(day)?, times)))
        .collect();
    if !entries.is_empty() {
        draft.change(
            key,
            "sun",
            format_args!("times for {} days of the year", entries.len()),
        );
    } else if !list.is_empty() {
        draft.warn(key, "the sun was left out, since no day is in every year");
    }
    for (anchor, [rise, set]) in entries {
        draft.edit(|builder| builder.sun(SunTimes::new(anchor.month(), anchor.day(), rise, set)));
    }
}
