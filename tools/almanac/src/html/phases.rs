//! Which picture stands for each of a moon's phases, and which phase is the full moon.

use anyhow::Result;
use clock_host::{Days, MoonInfo};
use serde_json::Value;

/// The usual names, without "moon", and the share of the period that each speaks of.
const USUAL: [(&str, f64); 9] = [
    ("new", 0.0),
    ("waxing crescent", 0.125),
    ("first quarter", 0.25),
    ("waxing gibbous", 0.375),
    ("full", FULL),
    ("waning gibbous", 0.625),
    ("last quarter", 0.75),
    ("third quarter", 0.75),
    ("waning crescent", 0.875),
];
const FULL: f64 = 0.5;
/// How far from its usual place a phase may lie, and still be drawn by its name.
const NEAR: f64 = 0.2;
/// Lengths are often rounded, so a phase that starts this little after full is taken to hold it.
const ROUNDING: f64 = 0.001;

pub(super) struct Phase<'a> {
    /// In the moon's list, from 1.
    pub(super) position: u32,
    pub(super) name: &'a str,
    /// The share of the period at which it is drawn.
    pub(super) picture: f64,
    pub(super) is_full: bool,
}

/// The phases that the moon reaches. `stored` is its entry in the calendar's stored form, whose keys
/// never change, and which alone has their lengths.
pub(super) fn phases<'a>(moon: &MoonInfo<'a>, stored: &Value) -> Result<Vec<Phase<'a>>> {
    let mut lengths = vec![1.0 / 8.0; moon.phase_names().len()];
    for (length, phase) in lengths
        .iter_mut()
        .zip(stored["phases"].as_array().into_iter().flatten())
    {
        let days: Days = serde_json::from_value(phase["days"].clone())?;
        *length = days.as_f64() / moon.period().as_f64();
    }
    let lead = match lengths.first() {
        Some(first) if moon.has_centred_phases() => first / 2.0,
        _ => 0.0,
    };

    let (mut phases, mut start) = (Vec::new(), 0.0);
    let (mut named_full, mut holder) = (None, None);
    for ((position, name), length) in (1..).zip(moon.phase_names()).zip(lengths) {
        if start >= 1.0 {
            break;
        }
        let end = f64::min(start + length, 1.0);
        let middle = (start.midpoint(end) - lead).rem_euclid(1.0);
        let words = name.trim().to_lowercase();
        let words = words.trim_end_matches(" moon");
        let usual = USUAL
            .iter()
            .find(|usual| usual.0 == words)
            .map(|usual| usual.1);
        let usual = usual.filter(|usual| distance(*usual, middle) <= NEAR);
        // Such a name speaks of the way to or from a turn, and not of the turn itself.
        let is_between = words.contains("waxing") || words.contains("waning");
        if usual == Some(FULL) {
            named_full = Some(phases.len());
        }
        if position > 1 && !is_between && (start..end).contains(&(FULL + lead + ROUNDING)) {
            holder = Some(phases.len());
        }
        let is_new = position == 1 && !is_between;
        phases.push(Phase {
            position,
            name,
            picture: usual.unwrap_or(if is_new { 0.0 } else { middle }),
            is_full: false,
        });
        start = end;
    }
    if let Some(index) = named_full.or(holder) {
        (phases[index].picture, phases[index].is_full) = (FULL, true);
    }
    Ok(phases)
}

/// The shorter way round between two shares of the period.
fn distance(a: f64, b: f64) -> f64 {
    let ahead = (a - b).rem_euclid(1.0);
    ahead.min(1.0 - ahead)
}
