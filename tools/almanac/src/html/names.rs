//! Names and dates as they are written on the page.

use clock_host::{CurrentCycle, DateTime};
use maud::{Markup, html};

use crate::year::is_known_by_name;

/// Generously, the width in `rem` of a letter of the page's smallest type.
pub(super) const LETTER_WIDTH: f64 = 0.56;

/// Sets a user's text apart, so that one written from right to left does not reorder its
/// neighbours.
pub(super) fn name(text: &str) -> Markup {
    html! { bdi { (text) } }
}

/// A day of the year, such as "Thaw 12".
pub(super) fn date(day: DateTime<'_>) -> Markup {
    html! {
        (name(day.month_name()))
        @if !is_known_by_name(day) { "\u{a0}" (day.displayed_day()) }
    }
}

/// The first and last of some days in a row, such as "Thaw 12–15".
pub(super) fn dates(days: &[DateTime<'_>]) -> Markup {
    html! {
        @match *days {
            [] => {}
            [day] => (date(day)),
            [first, .., last] => {
                (date(first))
                @if first.month() == last.month() { "–" (last.displayed_day()) }
                @else { " – " (date(last)) }
            }
        }
    }
}

/// The cycles that stay at one stage through all of `days`.
pub(super) fn steady_cycles<'a>(days: &[DateTime<'a>]) -> Vec<CurrentCycle<'a>> {
    let mut steady = Vec::from_iter(days.first().into_iter().flat_map(DateTime::cycles));
    let stage = |cycle: &CurrentCycle<'_>| (cycle.position(), cycle.stage_position());
    for day in days {
        let today: Vec<_> = day.cycles().map(|cycle| stage(&cycle)).collect();
        steady.retain(|cycle| today.binary_search(&stage(cycle)).is_ok());
    }
    steady
}
