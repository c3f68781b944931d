//! Fractions of a day as whole ticks, so that the lengths of phases and seasons add up exactly.

use clock_host::Days;

use crate::error::Error;
use crate::input::json::Json;
use crate::input::lengths;

/// The ticks in a day. At twelve places any sum that a calendar accepts is still exact as `Days`,
/// and what is rounded off a float's last digits moves no date.
pub(crate) const DAY: i128 = 1_000_000_000_000;

const FINER: i128 = lengths::DAY / DAY;

/// The days in `value`, or 0 if it is absent.
pub(crate) fn ticks(value: &Json<'_>) -> Result<i128, Error> {
    Ok((lengths::length(value)? + FINER / 2).div_euclid(FINER))
}

/// The nearest tick to a number of days that a program works out in floats.
pub(crate) fn nearest(days: f64) -> i128 {
    days.trunc() as i128 * DAY + (days.fract() * DAY as f64).round() as i128
}

pub(crate) fn days(ticks: i128) -> Result<Days, Error> {
    lengths::days(ticks * FINER)
}

/// `ticks`, rounded up to a multiple of `step`.
pub(crate) fn round_up(ticks: i128, step: i128) -> i128 {
    ticks + (-ticks).rem_euclid(step)
}

pub(crate) fn gcd(mut one: i128, mut other: i128) -> i128 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}
