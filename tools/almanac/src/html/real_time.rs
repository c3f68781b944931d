//! How long the game's hours, days and seasons last for a player.

use std::collections::BTreeMap;

use clock_host::DateTime;
use maud::{Markup, html};

use super::names::name;
use super::seasons::Palette;
use crate::pace::Pace;
use crate::wording::{count, real_time};
use crate::year::Year;

pub(super) fn section(year: &Year<'_>, pace: &Pace, palette: &Palette) -> Markup {
    html! {
        section id="real-time" {
            h2 { "In real time" }
            @if let Some(day) = pace.day_seconds {
                (units(year, pace, day))
                (day_parts(pace, day))
                (seasons(year, palette, day))
            } @else {
                p { "This clock stands still, because its speed is 0." }
            }
        }
    }
}

fn units(year: &Year<'_>, pace: &Pace, day: f64) -> Markup {
    let hours = f64::from(year.calendar.units().hours_per_day());
    let week = year.calendar.weekday_names().len();
    html! {
        dl.figures.large {
            div {
                dt { @if pace.parts.len() > 1 { "An average hour" } @else { "An hour" } }
                dd { (real_time(day / hours)) }
            }
            div { dt { "A day" } dd { (real_time(day)) } }
            @if week > 0 { div { dt { "A week" } dd { (real_time(day * week as f64)) } } }
            div { dt { "This year" } dd { (real_time(day * f64::from(year.length))) } }
        }
    }
}

fn day_parts(pace: &Pace, day: f64) -> Markup {
    html! {
        @if pace.parts.len() > 1 {
            table.spans {
                caption { "The parts of a day" }
                @for part in &pace.parts {
                    @let seconds = day * part.share;
                    tr {
                        th scope="row" { (part.from) " to " (part.until) }
                        td.detail { (real_time(seconds / part.game_hours)) " an hour" }
                        (bar(part.share))
                        td { (real_time(seconds)) }
                    }
                }
            }
        }
    }
}

/// Each season's whole length, even if part of it lies in another year.
fn seasons(year: &Year<'_>, palette: &Palette, day: f64) -> Markup {
    // Of a season that comes twice, the later is kept, since it starts in this year.
    let firsts = year.season_runs().map(|days| &days[0]);
    let seasons: BTreeMap<_, _> = firsts
        .filter_map(DateTime::season)
        .map(|season| (season.position(), season))
        .collect();
    let longest = seasons.values().map(|season| season.days()).max();
    html! {
        @if let Some(longest) = longest {
            table.spans {
                caption { "The seasons" }
                @for &season in seasons.values() {
                    tr.season style=(palette.style(season)) {
                        th scope="row" { (name(season.name())) }
                        td.detail { (count(season.days().into(), "day")) }
                        (bar(f64::from(season.days()) / f64::from(longest)))
                        td { (real_time(day * f64::from(season.days()))) }
                    }
                }
            }
        }
    }
}

fn bar(fraction: f64) -> Markup {
    html! { td.bar { i style=(format!("width:{:.1}%", fraction * 100.0)) {} } }
}
