//! Drawn moons: a small one in each day, and a card with each moon's phases.

use std::f64::consts::TAU;

use anyhow::Result;
use clock_host::{DateTime, MoonInfo};
use maud::{Markup, html};

use super::names::{dates, name};
use super::phases::{Phase, phases};
use crate::moon_turns::turns_full;
use crate::size_limit::Budget;
use crate::wording::decimal;
use crate::year::Year;

/// How many shapes a moon goes through from new to new.
const SHAPES: usize = 32;
/// How many moons fit in a day's cell.
const MOST_IN_A_DAY: usize = 3;
/// How many full moons a card lists.
const MOST_DATES: usize = 200;
/// Hues in OKLCH that tell the moons apart.
const HUES: [u16; 6] = [90, 235, 20, 160, 310, 55];

pub(super) struct Moons<'a>(Vec<Moon<'a>>);

struct Moon<'a> {
    info: MoonInfo<'a>,
    /// One for each day of the year.
    sightings: Vec<Sighting>,
}

struct Sighting {
    /// The share of its period, at the moment for which the day's phase is named, so that picture
    /// and name agree.
    fraction: f64,
    phase_position: Option<u32>,
    turns_full: bool,
}

impl<'a> Moons<'a> {
    pub(super) fn new(year: &Year<'a>) -> Self {
        let infos = year.calendar.moons();
        let mut moons = Vec::from_iter(infos.map(|info| Moon {
            info,
            sightings: Vec::new(),
        }));
        for day in &year.days {
            for (seen, Moon { info, sightings }) in day.moons().zip(&mut moons) {
                let days_later = if info.has_centred_phases() { 0.5 } else { 0.0 };
                sightings.push(Sighting {
                    fraction: (seen.fraction() + days_later / info.period().as_f64()).fract(),
                    phase_position: seen.phase_position(),
                    turns_full: turns_full(&seen, info),
                });
            }
        }
        Self(moons)
    }

    /// The shapes that every drawn moon refers to.
    pub(super) fn shapes(&self) -> Markup {
        html! {
            @if !self.0.is_empty() {
                svg.shapes aria-hidden="true" {
                    @for shape in 0..SHAPES {
                        symbol id={ "moon" (shape) } viewBox="-11 -11 22 22" {
                            circle r="10" fill="var(--unlit)" {}
                            path d=(lit_part(shape as f64 / SHAPES as f64)) fill="var(--lit)" {}
                            circle r="10" fill="none" stroke="var(--rim)" stroke-width="var(--rim-width)" {}
                        }
                    }
                }
            }
        }
    }

    pub(super) fn legend(&self) -> Markup {
        html! {
            @for (index, moon) in self.0.iter().enumerate().take(MOST_IN_A_DAY) {
                span { (drawing(index, 0.5, false)) (name(moon.info.name())) }
            }
            @if !self.0.is_empty() { span { (drawing(0, 0.5, true)) "Exactly full that day" } }
            @if self.0.len() > MOST_IN_A_DAY {
                a href="#moons" { "All " (self.0.len()) " moons" }
            }
        }
    }

    /// The moons in the cell of the year's day with this index.
    pub(super) fn on(&self, day: usize) -> Markup {
        html! {
            @if !self.0.is_empty() {
                span.sky {
                    @for (index, moon) in self.0.iter().enumerate().take(MOST_IN_A_DAY) {
                        @let seen = &moon.sightings[day];
                        // A faster moon is full on most days, whatever its picture shows.
                        @let is_slow = moon.info.period().as_f64() >= 2.0;
                        (drawing(index, seen.fraction, seen.turns_full && is_slow))
                    }
                }
            }
        }
    }

    /// The names of the phases that [`on`](Self::on) draws.
    pub(super) fn phases_on(&self, day: DateTime<'_>) -> impl Iterator<Item = String> {
        let drawn = day.moons().take(MOST_IN_A_DAY);
        drawn.filter_map(|moon| Some(format!("{}: {}", moon.name(), moon.phase_name()?)))
    }

    pub(super) fn section(&self, year: &Year<'_>, budget: &Budget) -> Result<Markup> {
        if self.0.is_empty() {
            return Ok(html! {});
        }
        let stored = serde_json::to_value(year.calendar)?;
        Ok(html! {
            section id="moons" {
                h2 { @if self.0.len() == 1 { "The moon" } @else { "The moons" } }
                div.moons {
                    @for (index, moon) in self.0.iter().enumerate() {
                        @let phases = phases(&moon.info, &stored["moons"][index])?;
                        (budget.admit(moon.card(index, &phases, year))?)
                    }
                }
            }
        })
    }
}

impl Moon<'_> {
    fn card(&self, index: usize, phases: &[Phase<'_>], year: &Year<'_>) -> Markup {
        let period = self.info.period().as_f64();
        html! {
            article.moon-card {
                div.title {
                    h3 { (name(self.info.name())) }
                    p { "New every " (decimal(period, 2)) @if period == 1.0 { " day" } @else { " days" } }
                }
                ul.phases {
                    @for phase in phases { li { (drawing(index, phase.picture, false)) (name(phase.name)) } }
                    @if phases.is_empty() {
                        @for eighth in 0..8 { li { (drawing(index, f64::from(eighth) / 8.0, false)) } }
                    }
                }
                // The game knows a full moon by its phase's name, which lasts for days.
                @if let Some(full) = phases.iter().find(|phase| phase.is_full) {
                    (self.dates("full", name(full.name), year, |it| it.phase_position == Some(full.position)))
                }
                (self.dates("exact", html! { (drawing(index, 0.5, true)) "Exactly full" }, year, |it| it.turns_full))
                @if !self.info.has_centred_phases() && phases.iter().any(|phase| phase.is_full) {
                    p.detail { "A day is named for the phase in which it starts." }
                }
            }
        }
    }

    /// The runs of days that are wanted, under a title, or nothing if there are none.
    fn dates(
        &self,
        class: &str,
        title: Markup,
        year: &Year<'_>,
        is_wanted: impl Fn(&Sighting) -> bool,
    ) -> Markup {
        let is_wanted = |day: &DateTime<'_>| is_wanted(&self.sightings[year.index_of(*day)]);
        let runs = year
            .days
            .chunk_by(|day, next| is_wanted(day) == is_wanted(next));
        let runs: Vec<_> = runs.filter(|days| is_wanted(&days[0])).collect();
        html! {
            @if !runs.is_empty() {
                p.dates.(class) {
                    b { (title) }
                    @for days in runs.iter().take(MOST_DATES) { " " span { (dates(days)) } }
                    @if runs.len() > MOST_DATES { " and " (runs.len() - MOST_DATES) " more" }
                }
            }
        }
    }
}

/// One that `turns_full` in this day has a ring.
fn drawing(index: usize, fraction: f64, turns_full: bool) -> Markup {
    let shape = (fraction * SHAPES as f64).round() as usize % SHAPES;
    html! {
        svg.moon.ringed[turns_full] style={ "--hue:" (HUES[index % HUES.len()]) } { use href={ "#moon" (shape) } {} }
    }
}

/// The outline of the light on a disc of radius 10: down the lit limb, which is the right one while
/// the moon waxes, and back up the half ellipse that parts light from dark.
fn lit_part(fraction: f64) -> String {
    let bulge = 10.0 * (fraction * TAU).cos();
    let (is_waxing, is_crescent) = (fraction < 0.5, bulge > 0.0);
    format!(
        "M0-10A10 10 0 0 {} 0 10A{:.2} 10 0 0 {} 0-10z",
        u8::from(is_waxing),
        bulge.abs(),
        u8::from(is_waxing != is_crescent)
    )
}
