//! The year as a wheel, clockwise from the top: months outside, then seasons, then festivals.

use std::f64::consts::TAU;
use std::ops::Range;

use clock_host::DateTime;
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::seasons::Palette;
use crate::year::Year;

// Radii, in a picture that is 400 across.
const MONTH_RING: Range<f64> = 166.0..196.0;
const SEASON_RING: Range<f64> = 118.0..156.0;
const FESTIVAL_RING: f64 = 103.0;

/// About how wide one letter of a label is.
const LETTER_WIDTH: f64 = 7.6;
/// With more days than this, their ticks would run together.
const MOST_TICKS: usize = 500;

pub(super) fn figure(year: &Year<'_>, palette: &Palette) -> Markup {
    let length = year.days.len() as f64;
    let turns = |days: &[DateTime<'_>]| {
        let start = year.index_of(days[0]) as f64;
        start / length..(start + days.len() as f64) / length
    };
    let number = year.first_day().displayed_year().to_string();
    let number_size = (280 / number.len()).min(64);
    html! {
        svg.wheel viewBox="-200 -200 400 400" role="img" aria-label="The year as a wheel" {
            @for (index, month) in year.months.iter().enumerate() {
                @let days = &month.days;
                @let names = [month.name, month.abbreviation];
                path.month-arc d=(sector(&MONTH_RING, turns(days))) { title { (month.name) } }
                (label(&format!("month{index}"), &names, &MONTH_RING, turns(days)))
            }
            @if year.days.len() <= MOST_TICKS { path.ticks d=(ticks(year.days.len())) {} }
            @for (index, days) in year.season_runs().enumerate() {
                @if let Some(season) = days[0].season() {
                    g.season style=(palette.style(season)) {
                        path d=(sector(&SEASON_RING, turns(days))) { title { (season.name()) } }
                        (label(&format!("season{index}"), &[season.name()], &SEASON_RING, turns(days)))
                    }
                }
            }
            circle.track r=(FESTIVAL_RING) {}
            @for (index, &day) in year.days.iter().enumerate() {
                @if let Some(festival) = year.festivals.notes(day, false).first() {
                    @let (x, y) = point(FESTIVAL_RING, (index as f64 + 0.5) / length);
                    path.festival-mark d=(format!("M{x:.1} {y:.1}m0-6 5 6-5 6-5-6z")) {
                        title { (festival.name) }
                    }
                }
            }
            text.caption y="-34" { "YEAR" }
            text.number y="10" font-size=(number_size) { (number) }
        }
    }
}

fn point(radius: f64, turn: f64) -> (f64, f64) {
    let (sine, cosine) = (turn * TAU).sin_cos();
    (radius * sine, -radius * cosine)
}

/// The start of an arc and the way along it. It is in two halves, since SVG cannot draw a whole
/// circle as one arc.
fn arc(radius: f64, from: f64, to: f64) -> String {
    let is_clockwise = u8::from(to > from);
    let [start, middle, end] = [from, from.midpoint(to), to].map(|turn| {
        let (x, y) = point(radius, turn);
        format!("{x:.2} {y:.2}")
    });
    let curve = format!("A{radius} {radius} 0 0 {is_clockwise}");
    format!("{start}{curve} {middle}{curve} {end}")
}

fn sector(ring: &Range<f64>, turns: Range<f64>) -> String {
    let outer = arc(ring.end, turns.start, turns.end);
    let inner = arc(ring.start, turns.end, turns.start);
    format!("M{outer}L{inner}z")
}

fn ticks(days: usize) -> String {
    let tick = |day: usize| {
        let turn = (day as f64 + 0.5) / days as f64;
        let (x, y) = point(SEASON_RING.end + 3.0, turn);
        let (dx, dy) = point(4.0, turn);
        format!("M{x:.1} {y:.1}l{dx:.1} {dy:.1}")
    };
    (0..days).map(tick).collect()
}

/// Writes the first of `texts` that fits along the middle of a sector.
fn label(id: &str, texts: &[&str], ring: &Range<f64>, turns: Range<f64>) -> Markup {
    let radius = ring.start.midpoint(ring.end);
    let room = (turns.end - turns.start) * TAU * radius - LETTER_WIDTH;
    let fitting = texts
        .iter()
        .find(|text| text.width() as f64 * LETTER_WIDTH <= room);
    // Text in the lower half runs the other way, so that it is not upside down.
    let path = if (0.25..0.75).contains(&turns.start.midpoint(turns.end)) {
        arc(radius, turns.end, turns.start)
    } else {
        arc(radius, turns.start, turns.end)
    };
    html! {
        @if let Some(text) = fitting {
            defs { path id=(id) d={ "M" (path) } {} }
            text dy="0.35em" { textPath href={ "#" (id) } startOffset="50%" { (text) } }
        }
    }
}
