//! Seasons that may overlap or leave gaps, as ones that start on a day that every year has.

use std::collections::{BTreeMap, BTreeSet};

use clock_calendar::__private::names::quote;
use clock_host::{HoursTime, Season};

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

/// A day on which the file's season may change, and the season from then on.
type Cut = (Day, Option<usize>);

/// A day is in the first of `spans` that covers it. Neighbours with one name become one season.
pub(crate) fn add_dated(draft: &mut Draft, layout: &Layout, key: &str, spans: &[Span]) {
    let cuts = cuts(spans);
    let runs = runs(layout, spans, &cuts);
    let mut seasons: Vec<(usize, Season)> = Vec::new();
    let mut taken = DistinctNames::default();
    for (run, next) in runs.iter().zip(runs.iter().cycle().skip(1)) {
        let Some(index) = run.season else { continue };
        let span = &spans[index];
        let name = draft.claim(&mut taken, &span.name, &span.key);
        let mut season = Season::new(&name, run.anchor.month(), run.anchor.day());
        if next.season.is_none()
            && let Some(last) = layout.steady_before(next.day)
        {
            season = season.ends(last.month(), last.day());
        }
        seasons.push((index, season));
    }
    for index in inexact_seasons(layout, &cuts, &runs) {
        if seasons.iter().any(|(kept, _)| *kept == index) {
            warn_of_leap_days(draft, &spans[index].key, &spans[index].name);
        }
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
    let message = format!(
        "leap days move an end of {}; it now keeps to one day, so some years differ",
        quote(name)
    );
    draft.warn(key, message);
}

/// Both modules for Foundry end a season with its month's last common-year day, and so leave the
/// leap day after that in no season. That is an oversight, which an import mends.
pub(crate) fn report_kept_leap_day(draft: &mut Draft, key: &str, name: &str) {
    let message = format!(
        "{} has the leap day at its end, which the module leaves in no season",
        quote(name)
    );
    draft.change(key, "seasons", message);
}

/// In the order of the year. A season is the first of the spans that have its name.
fn cuts(spans: &[Span]) -> Vec<Cut> {
    let ends = spans.iter().flat_map(|span| [span.start, span.end]);
    let days: BTreeSet<Day> = ends.chain([Day::NEW_YEAR]).collect();
    let season_on = |day: Day| {
        let found = spans.iter().find(|span| span.covers(day))?;
        spans.iter().position(|span| span.name == found.name)
    };
    days.into_iter().map(|day| (day, season_on(day))).collect()
}

/// The seasons that gain or lose a day in some kind of year, by keeping to days that every year
/// has.
fn inexact_seasons(layout: &Layout, cuts: &[Cut], runs: &[Run]) -> BTreeSet<usize> {
    // A gap starts the day after the last of the season before it.
    let first_day = |run: &Run| match run.season {
        Some(_) => Some((run.anchor, 0)),
        None => Some((layout.steady_before(run.day)?, 1)),
    };
    let first_days: Vec<_> = runs
        .iter()
        .map(|run| (first_day(run), run.season))
        .collect();
    let mut inexact = BTreeSet::new();
    for shape in &layout.shapes {
        // By day of the year. Of two changes on one day, the later counts.
        let stated: BTreeMap<u32, Option<usize>> = cuts
            .iter()
            .map(|&(day, season)| (shape.first_from(day), season))
            .collect();
        let mut kept: BTreeMap<u32, Option<usize>> = BTreeMap::new();
        for &(first_day, season) in &first_days {
            let day = first_day.and_then(|(anchor, wait)| Some(shape.day_of(anchor)? + wait));
            kept.extend(day.map(|day| (day % shape.days(), season)));
        }
        for &day in stated
            .keys()
            .chain(kept.keys())
            .filter(|&&day| day < shape.days())
        {
            let [theirs, ours] = [&stated, &kept].map(|changes| {
                let latest = changes.range(..=day).next_back();
                latest
                    .or(changes.last_key_value())
                    .and_then(|(_, &season)| season)
            });
            // A leap day that the file leaves in no season is an oversight, which this mends.
            if theirs.is_some() && theirs != ours {
                inexact.extend(theirs);
            }
        }
    }
    inexact
}

/// In the order of the year, with no two alike in a row, even across New Year.
fn runs(layout: &Layout, spans: &[Span], cuts: &[Cut]) -> Vec<Run> {
    let anchors: Vec<Option<Anchor>> = cuts.iter().map(|cut| layout.steady_from(cut.0)).collect();
    let mut runs: Vec<Run> = Vec::new();
    for (index, &(day, season)) in cuts.iter().enumerate() {
        // A stretch of leap days alone shares its anchor with the next, and joins the one before.
        let next = anchors.get(index + 1).copied().flatten();
        if let Some(anchor) = anchors[index].filter(|&anchor| Some(anchor) != next) {
            runs.push(Run {
                day,
                anchor,
                season,
            });
        }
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
