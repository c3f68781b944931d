//! The phases of a moon that no day is ever named for. Ages are in its orbit's ticks.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::calendar::compiled::Model;
use crate::error::quote;
use crate::moon::orbit::Orbit;

/// For each such phase of the moon with this index, the moon's key at fault and what to say of it.
#[inline]
pub(super) fn missing_phases(model: &Model, index: usize) -> Vec<(String, String)> {
    let (moon, orbit) = (&model.definition.moons[index], &model.orbits[index]);
    let reached = ages_between_resets(model, orbit);
    // Days are whole, so every day's age is the offset plus a multiple of this.
    let step = common_divisor(orbit.ticks_per_day, orbit.period);
    let mut faults = Vec::new();
    for (phase, name) in moon.phase_names().enumerate() {
        let (ages, name) = (ages_of(orbit, phase), quote(name));
        let to_first_day = (orbit.offset - ages.start).rem_euclid(step);
        let is_reached = |reached: &Range<i128>| {
            // A rule fires within a day of a phase's start, even if the phase is over by then.
            let end = ages.end.max(ages.start + orbit.ticks_per_day);
            overlap(&(ages.start..end), reached, orbit.period)
        };
        if ages.is_empty() {
            let predicate = format!(
                "is {name}, which never occurs, since the phases before it fill the period of {} \
                 days; shorten them, or raise period_days",
                moon.period_days
            );
            faults.push((format!("phases[{phase}]"), predicate));
        } else if !reached.as_ref().is_none_or(is_reached) {
            let predicate = format!(
                "always resets the moon before it reaches {name}; raise or remove it, or lower \
                 period_days"
            );
            faults.push(("reset_every".into(), predicate));
        } else if moon.phases.is_some() && ages.start + to_first_day >= ages.end {
            // A fast moon skips some of the usual phases too, but its author never asked for them.
            let predicate = format!(
                "is {name}, which always falls between one day and the next, so no day is named \
                 for it; make it at least a day long, or remove it"
            );
            faults.push((format!("phases[{phase}]"), predicate));
        }
    }
    faults
}

/// The ages that are in `phase`. The first phase also has those past the last, as ages below zero.
fn ages_of(orbit: &Orbit, phase: usize) -> Range<i128> {
    let end_of = |phase: usize| orbit.phase_ends[phase].min(orbit.period);
    let start = match phase.checked_sub(1) {
        Some(previous) => end_of(previous),
        None => end_of(orbit.phase_ends.len() - 1) - orbit.period,
    };
    start..end_of(phase)
}

/// For a moon that resets, a range that holds every age which it passes through, before that wraps
/// round the period. It takes all years to be the longest, so it may be too wide but never too
/// narrow.
fn ages_between_resets(model: &Model, orbit: &Orbit) -> Option<Range<i128>> {
    let years = orbit.reset_every?;
    let (mut most_before, mut most_after, mut longest_year) = (0, 0, 0);
    for shape in model.cycle.shapes.iter() {
        let days = i64::from(shape.total().days);
        let new_day = i64::from(shape.month_start(orbit.new_on.month) + orbit.new_on.day);
        most_before = most_before.max(new_day);
        most_after = most_after.max(days - new_day);
        longest_year = longest_year.max(days);
    }
    let age_on = |day: i64| i128::from(day) * orbit.ticks_per_day + orbit.offset;
    let last_day = most_after - 1 + (years - 1) * longest_year;
    Some(age_on(-most_before)..age_on(last_day) + 1)
}

/// Whether two ranges, neither of them empty, meet on a circle of length `period`.
fn overlap(a: &Range<i128>, b: &Range<i128>, period: i128) -> bool {
    let holds_start_of = |range: &Range<i128>, other: &Range<i128>| {
        (other.start - range.start).rem_euclid(period) < range.end - range.start
    };
    holds_start_of(a, b) || holds_start_of(b, a)
}

/// Euclid's algorithm, since ticks do not fit the 64 bits of the shared one.
fn common_divisor(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
