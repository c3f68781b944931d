//! The days in which a moon is exactly new or full, for both the terminal and the web page.

use clock_host::{CurrentMoon, MoonInfo};

/// In days. It keeps a moment that is exactly the start of a day in that day, despite rounding.
const ROUNDING: f64 = 1e-9;

/// `moon` is as it is at the start of the day.
pub(crate) fn turns_new(moon: &CurrentMoon<'_>, info: &MoonInfo<'_>) -> bool {
    reaches(0.0, moon, info)
}

pub(crate) fn turns_full(moon: &CurrentMoon<'_>, info: &MoonInfo<'_>) -> bool {
    reaches(0.5, moon, info)
}

fn reaches(fraction: f64, moon: &CurrentMoon<'_>, info: &MoonInfo<'_>) -> bool {
    let period = info.period().as_f64();
    ((fraction - moon.fraction()) * period + ROUNDING).rem_euclid(period) < 1.0
}
