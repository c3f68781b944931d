//! The seasons' colours, and the key to them.

use clock_host::{CurrentSeason, GameCalendar};
use maud::{Markup, html};

use super::names::{date, dates, name};
use crate::year::Year;

/// Hues in OKLCH, with the words that call for each. A calendar gives its seasons no colours.
const HUES: [(u16, &[&str]); 8] = [
    (145, &["spring"]),
    (92, &["summer"]),
    (42, &["autumn", "fall"]),
    (245, &["winter"]),
    (310, &[]),
    (190, &[]),
    (0, &[]),
    (278, &[]),
];

/// Seasons of a few days each would make the key longer than the year.
const MOST_IN_KEY: usize = 16;

/// A hue for each season.
pub(super) struct Palette(Vec<u16>);

impl Palette {
    /// A season with a familiar name gets its familiar colour, and the rest share out the others.
    pub(super) fn new(calendar: &GameCalendar) -> Self {
        let mut free = HUES.to_vec();
        let mut claim = |season: &str| {
            let season = season.to_lowercase();
            let is_named = |word: &&str| season.split_whitespace().any(|own| own == *word);
            let index = free
                .iter()
                .position(|(_, words)| words.iter().any(is_named))?;
            Some(free.remove(index).0)
        };
        let claimed: Vec<_> = calendar.season_names().map(&mut claim).collect();
        let mut spare = free.iter().map(|&(hue, _)| hue).cycle();
        let hues = claimed
            .into_iter()
            .filter_map(|hue| hue.or_else(|| spare.next()));
        Self(hues.collect())
    }

    /// The style that gives an element its season's colour.
    pub(super) fn style(&self, season: CurrentSeason<'_>) -> String {
        format!("--hue:{}", self.0[season.position() as usize - 1])
    }
}

pub(super) fn key(year: &Year<'_>, palette: &Palette) -> Markup {
    let mut runs: Vec<_> = year
        .season_runs()
        .filter_map(|days| Some((days[0].season()?, days)))
        .collect();
    // A season that runs through New Year is listed once, where it starts.
    if let [(first, _), .., (last, _)] = runs[..]
        && first.day() > 1
        && first.position() == last.position()
    {
        runs.remove(0);
    }
    html! {
        @if !runs.is_empty() {
            ul.seasons {
                @for &(season, days) in runs.iter().take(MOST_IN_KEY) {
                    li.season style=(palette.style(season)) {
                        b { (name(season.name())) } " "
                        @if season.day() == 1 && days.len() < season.days() as usize {
                            span { "from " (date(days[0])) }
                        } @else {
                            span { (dates(days)) }
                        }
                    }
                }
                @if runs.len() > MOST_IN_KEY { li { "and " (runs.len() - MOST_IN_KEY) " more" } }
            }
        }
    }
}
