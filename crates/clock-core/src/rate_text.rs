//! Rates as people write them.

use core::fmt;
use core::str::FromStr;

use crate::error::Given;
use crate::{Error, ErrorKind, Rate};

const MALFORMED: Error =
    Error::new(ErrorKind::Parse, "a rate", Given::Nothing, "must be written like 1000, 0.5, 1/3 or 2x");
const TOO_LARGE: Error = Error::out_of_range("a rate", Given::Nothing, "must be below 2^64");

/// `1000` or `600/7`, which parses back to the same rate.
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => write!(f, "{}", self.numerator()),
            denominator => write!(f, "{}/{denominator}", self.numerator()),
        }
    }
}

/// Reads `1000`, `0.5`, `1e-3`, `1/3` and `2x`. A decimal is taken exactly, or rounded like a product if it is
/// too long to hold.
impl FromStr for Rate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let text = text.strip_suffix(['x', 'X', '×']).unwrap_or(text);
        let Some((top, bottom)) = text.split_once('/') else {
            return decimal(text);
        };
        let (top, bottom) = (decimal(top)?, decimal(bottom)?);
        top.checked_mul(Self::new(bottom.denominator(), bottom.numerator())?).ok_or(TOO_LARGE)
    }
}

fn decimal(text: &str) -> Result<Rate, Error> {
    /// The most decimal digits that always fit in a `u128`.
    const DIGITS: u32 = 38;

    let text = text.trim();
    if text.starts_with('-') {
        return Err(Error::negative("a rate", Given::Nothing));
    }
    let text = text.strip_prefix('+').unwrap_or(text);
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.is_empty() && fraction.is_empty() {
        return Err(MALFORMED);
    }
    let mut exponent = i64::from(exponent.parse::<i32>().map_err(|_| MALFORMED)?) - fraction.len() as i64;
    let mut digits: u128 = 0;
    for character in whole.chars().chain(fraction.chars()) {
        let digit = character.to_digit(10).ok_or(MALFORMED)?;
        if digits < 10u128.pow(DIGITS - 1) {
            digits = digits * 10 + u128::from(digit);
        } else {
            exponent += 1;
        }
    }
    let power = |exponent: i64| 10u128.pow(exponent.clamp(0, DIGITS.into()) as u32);
    let places_past_the_limit = -exponent - i64::from(DIGITS);
    let numerator = (digits / power(places_past_the_limit)).checked_mul(power(exponent)).ok_or(TOO_LARGE)?;
    Rate::rounded((numerator, power(-exponent))).ok_or(TOO_LARGE)
}
