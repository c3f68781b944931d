//! Turns the floats that old files hold into exact values.

use clock_host::{Micros, Rate};

use crate::error::Error;
use crate::place::Place;
use crate::report::Report;

/// The whole number that `number` is, if a float can tell it from its neighbours.
pub(crate) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
}

/// The nearest whole microsecond, or the end of the range.
pub(crate) fn micros(seconds: f64) -> Micros {
    Micros::from_micros((seconds * 1e6).round() as i64)
}

/// The simplest fraction that rounds to `value`. Messages call it `key`.
pub(crate) fn rate(
    value: f64,
    place: &Place,
    key: &str,
    report: &mut Report,
) -> Result<Rate, Error> {
    let rate = Rate::from_f64(value).map_err(|error| Error::from(error).during(key).at(place))?;
    if rate == Rate::ZERO && value != 0.0 {
        report.warn(
            place,
            key,
            format_args!("{value:e} is too small to hold, and became 0"),
        );
    }
    Ok(rate)
}
