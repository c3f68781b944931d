//! A moon's lengths are worked in 10⁻¹⁸ of a day, so the file's decimals stay exact.

use clock_calendar::limits;
use clock_host::Days;

use super::json::Json;
use crate::error::Error;

const PLACES: usize = 18;
pub(crate) const DAY: i128 = 10i128.pow(PLACES as u32);

/// A float prints as the shortest decimal that reads back to it, which is what the program wrote.
pub(crate) fn length(value: &Json<'_>) -> Result<i128, Error> {
    let number = value.number()?.unwrap_or(0.0);
    let text = number.to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    // Padding or cutting the fraction to `PLACES` digits multiplies by `DAY` with no float
    // arithmetic.
    let digits = format!("{whole}{fraction:0<PLACES$.PLACES$}");
    match digits.parse() {
        Ok(length) if number.abs() <= f64::from(limits::MOON_DAYS) => Ok(length),
        _ => Err(value.must_be(format_args!("within {} days of 0", limits::MOON_DAYS))),
    }
}

pub(crate) fn days(length: i128) -> Result<Days, Error> {
    Ok(format!("{length}e-{PLACES}").parse()?)
}
