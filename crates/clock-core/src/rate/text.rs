//! Rates as people write them.

use core::fmt;
use core::str::FromStr;

use super::Rate;
use crate::error::{Error, ErrorKind, Given};
use crate::text::pad;

const MALFORMED: Error = Error::new(
    ErrorKind::Parse,
    "a rate",
    Given::Nothing,
    "must be written like 1000, 0.5, 1/3 or 2x",
);
const TOO_LARGE: Error = Error::out_of_range("a rate", Given::Nothing, "must be below 2^64");

/// `1000` or `600/7`, which parses back to the same rate.
impl fmt::Display for Rate {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| match self.denominator() {
            1 => write!(out, "{}", self.numerator()),
            denominator => write!(out, "{}/{denominator}", self.numerator()),
        })
    }
}

/// Reads `1000`, `0.5`, `1e-3`, `1/3` and `2x`. A decimal is taken exactly, or rounded like a
/// product if it is too long to hold.
impl FromStr for Rate {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let text = text.strip_suffix(['x', 'X', '×']).unwrap_or(text);
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        let (top, bottom) = (Decimal::parse(top)?, Decimal::parse(bottom)?);
        if top.digits == 0 || bottom.digits == 0 {
            return Self::new(0, (bottom.digits != 0).into());
        }
        // Only the quotient has to fit a rate, so the parts are brought to one unit rather than
        // rounded apart.
        let unit = top.finest_unit().max(bottom.finest_unit());
        Self::rounded((top.in_units_of(unit), bottom.in_units_of(unit))).ok_or(TOO_LARGE)
    }
}

/// `digits × 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    exponent: i64,
}

impl Decimal {
    /// The most decimal digits that always fit in a `u128`.
    const DIGITS: u32 = 38;

    #[inline]
    fn parse(text: &str) -> Result<Self, Error> {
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
        let mut exponent =
            i64::from(exponent.parse::<i32>().map_err(|_| MALFORMED)?) - fraction.len() as i64;
        let mut digits: u128 = 0;
        for character in whole.chars().chain(fraction.chars()) {
            let digit = character.to_digit(10).ok_or(MALFORMED)?;
            if digits < 10u128.pow(Self::DIGITS - 1) {
                digits = digits * 10 + u128::from(digit);
            } else {
                exponent += 1;
            }
        }
        Ok(Self { digits, exponent })
    }

    /// The lowest power of ten in which this number, unless it is zero, can still be counted.
    fn finest_unit(self) -> i64 {
        self.exponent - i64::from(Self::DIGITS - 1 - self.digits.ilog10())
    }

    /// How many whole `10^unit` it holds.
    fn in_units_of(self, unit: i64) -> u128 {
        let power = |exponent: i64| 10u128.pow(exponent.clamp(0, Self::DIGITS.into()) as u32);
        self.digits * power(self.exponent - unit) / power(unit - self.exponent)
    }
}
