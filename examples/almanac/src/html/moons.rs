//! Drawn moons: a small one in each day, and a card with each moon's phases.

use std::f64::consts::TAU;

use clock_host::{CurrentMoon, DateTime, GameCalendar, Micros, MoonInfo};
use maud::{Markup, html};

use super::names::{dates, name};
use crate::wording::decimal;
use crate::year::Year;

/// How many shapes a moon goes through from new to new.
const SHAPES: usize = 32;
/// How many moons fit in a day's cell.
const MOST_IN_A_DAY: usize = 3;
/// How many full moons a card lists.
const MOST_DATES: usize = 60;
/// Hues in OKLCH that tell the moons apart.
const HUES: [u16; 6] = [90, 235, 20, 160, 310, 55];

pub(super) struct Moons<'a>(Vec<MoonInfo<'a>>);

/// A named phase, and how the moon looks on an average day of it.
struct Phase<'a> {
    position: u32,
    name: &'a str,
    fraction: f64,
}

impl<'a> Moons<'a> {
    pub(super) fn new(calendar: &'a GameCalendar) -> Self {
        Self(calendar.moons().collect())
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
                span { (drawing(index, 0.5)) (name(moon.name())) }
            }
            @if self.0.len() > MOST_IN_A_DAY {
                a href="#moons" { "All " (self.0.len()) " moons" }
            }
        }
    }

    /// The moons in a day's cell.
    pub(super) fn on(&self, day: DateTime<'_>) -> Markup {
        html! {
            @if !self.0.is_empty() {
                span.sky {
                    @for index in 0..self.0.len().min(MOST_IN_A_DAY) {
                        @if let Some(moon) = self.seen(index, day) { (drawing(index, moon.fraction())) }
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

    pub(super) fn section(&self, year: &Year<'_>) -> Markup {
        html! {
            @if !self.0.is_empty() {
                section id="moons" {
                    h2 { @if self.0.len() == 1 { "The moon" } @else { "The moons" } }
                    div.moons { @for index in 0..self.0.len() { (self.card(index, year)) } }
                }
            }
        }
    }

    /// A moon at the moment for which the day's phase is named, so that picture and name agree.
    fn seen<'d>(&self, index: usize, day: DateTime<'d>) -> Option<CurrentMoon<'d>> {
        let calendar = day.calendar();
        let mut moment = day.timestamp();
        if self.0[index].has_centred_phases() {
            let whole_day = Micros::from_secs(calendar.units().seconds_per_day() as i64);
            moment = moment.saturating_add(whole_day / 2);
        }
        calendar.date_time(moment).moons().nth(index)
    }

    fn card(&self, index: usize, year: &Year<'_>) -> Markup {
        let info = &self.0[index];
        let days = year.days.iter();
        let seen: Vec<_> = days.filter_map(|&day| self.seen(index, day)).collect();
        let phases = phases(&seen);
        let period = info.period().as_f64();

        // The game knows a full moon by its phase's name, so the dates go by that if there is one.
        let from_full = |fraction: f64| (fraction - 0.5).abs();
        let fullest = phases
            .iter()
            .filter(|phase| from_full(phase.fraction) < 0.25)
            .min_by(|a, b| from_full(a.fraction).total_cmp(&from_full(b.fraction)));
        let is_full = |day: &DateTime<'_>| {
            let moon = &seen[year.index_of(*day)];
            match fullest {
                Some(phase) => moon.phase_position() == Some(phase.position),
                None => (0.0..1.0).contains(&((moon.fraction() - 0.5).rem_euclid(1.0) * period)),
            }
        };
        let runs = year
            .days
            .chunk_by(|day, next| is_full(day) == is_full(next));
        let full: Vec<_> = runs.filter(|days| is_full(&days[0])).collect();
        html! {
            article.moon-card {
                div.title {
                    h3 { (name(info.name())) }
                    p { "New every " (decimal(period, 2)) @if period == 1.0 { " day" } @else { " days" } }
                }
                ul.phases {
                    @for phase in &phases { li { (drawing(index, phase.fraction)) (name(phase.name)) } }
                    @if phases.is_empty() {
                        @for eighth in 0..8 { li { (drawing(index, f64::from(eighth) / 8.0)) } }
                    }
                }
                // A faster moon may pass through full between one day's sighting and the next.
                @if !full.is_empty() && period >= 2.0 {
                    p.full {
                        b { (name(fullest.map_or("Full", |phase| phase.name))) }
                        @for days in full.iter().take(MOST_DATES) { " " span { (dates(days)) } }
                        @if full.len() > MOST_DATES { " and " (full.len() - MOST_DATES) " more" }
                    }
                }
            }
        }
    }
}

/// The phases that these sightings of one moon have, in the calendar's order.
fn phases<'a>(seen: &[CurrentMoon<'a>]) -> Vec<Phase<'a>> {
    let mut sorted = seen.to_vec();
    sorted.sort_by_key(CurrentMoon::phase_position);
    let groups = sorted.chunk_by(|a, b| a.phase_position() == b.phase_position());
    let phase = |group: &[CurrentMoon<'a>]| {
        // The mean is taken round a circle, since a phase may lie on both sides of the new moon.
        let angles = group.iter().map(|moon| moon.fraction() * TAU);
        let sine: f64 = angles.clone().map(f64::sin).sum();
        let cosine: f64 = angles.map(f64::cos).sum();
        Some(Phase {
            position: group[0].phase_position()?,
            name: group[0].phase_name()?,
            fraction: (sine.atan2(cosine) / TAU).rem_euclid(1.0),
        })
    };
    groups.filter_map(phase).collect()
}

fn drawing(index: usize, fraction: f64) -> Markup {
    let shape = (fraction * SHAPES as f64).round() as usize % SHAPES;
    html! {
        svg.moon style={ "--hue:" (HUES[index % HUES.len()]) } { use href={ "#moon" (shape) } {} }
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
