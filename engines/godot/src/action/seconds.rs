//! Spans that scripts give in seconds.

use clock_host::Micros;

use crate::fault::{Fault, Outcome};

/// About 31,700 years, which leaves room to add it to any time that a game reaches.
const MOST_SECONDS: f64 = 1e12;

/// Reads the span called `name`, to the nearest microsecond.
pub(super) fn given_seconds(name: &str, seconds: f64) -> Outcome<Micros> {
    if !(0.0..=MOST_SECONDS).contains(&seconds) {
        return Err(Fault::argument(format_args!(
            "{name} is {seconds:?}, but must be a number of seconds from 0 to {MOST_SECONDS:e}"
        )));
    }
    Ok(Micros::from_micros((seconds * 1e6).round() as i64))
}
