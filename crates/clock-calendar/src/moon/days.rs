use alloc::format;
use alloc::string::ToString;
use core::fmt;
use core::ops::Neg;
use core::str::FromStr;

use clock_core::__private::arithmetic::gcd;
use clock_core::__private::text::pad;
use clock_core::Rate;

use crate::error::{Error, ErrorKind, Locate, quote};

/// An exact number of days, perhaps a fraction, for a moon or a season.
///
/// With floats, a phase that should start on a given day comes a day late now and then.
///
/// # Examples
/// ```
/// use clock_calendar::Days;
///
/// assert_eq!("32/3".parse::<Days>()?, Days::new(32, 3)?);
/// assert_eq!(Days::from_f64(29.53059)?, Days::new(2_953_059, 100_000)?);
/// assert_eq!(Days::new(-1, 2)?.to_string(), "-0.5");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Days {
    pub(crate) is_negative: bool,
    pub(crate) size: Rate,
}

impl Days {
    /// Creates exactly `num / den` days. For a whole number, use `Days::from`.
    ///
    /// # Errors
    /// Returns an error if `den` is zero.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::Days;
    ///
    /// assert_eq!(Days::new(59, 2)?.as_f64(), 29.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(num: i64, den: u64) -> Result<Self, Error> {
        let size = Rate::new(num.unsigned_abs(), den)
            .map_err(|_| Error::out_of_range(den, "must be at least 1"));
        Ok(Self::signed(num < 0, size.at("denominator")?))
    }

    /// Returns the days that a designer meant by `days`: a simple fraction if one rounds to it, or
    /// else its decimal digits.
    ///
    /// # Errors
    /// Returns an error if `days` is NaN, or 2⁶⁴ or more either way.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::Days;
    ///
    /// assert_eq!(Days::from_f64(32.0 / 3.0)?, Days::new(32, 3)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_f64(days: f64) -> Result<Self, Error> {
        /// Longer denominators are accidents of rounding, and share no factors with a moon's other
        /// lengths.
        const SIMPLE: u64 = 100_000;
        let size = if days < 0.0 { -days } else { days };
        let simplest = Rate::from_f64(size).map_err(|error| {
            Error::new(Error::from(error).kind(), unreadable(&days.to_string()))
        })?;
        let size = if simplest.denominator() <= SIMPLE {
            simplest
        } else {
            size.to_string().parse()?
        };
        Ok(Self::signed(days < 0.0, size))
    }

    /// Returns the days as a float, for display.
    pub const fn as_f64(self) -> f64 {
        let size = self.size.as_f64();
        if self.is_negative { -size } else { size }
    }

    /// Refuses the length of a moon, phase or season unless it is above 0 and at most `limit`.
    #[inline]
    pub(crate) fn check_length(self, limit: u32) -> Result<(), Error> {
        if self.is_negative || self.size == Rate::ZERO || self.size > limit.into() {
            let rule = format!("must be above 0 and at most {limit}");
            return Err(Error::out_of_range(self, rule));
        }
        Ok(())
    }

    /// Refuses an offset that is further than `limit` from 0.
    #[inline]
    pub(crate) fn check_offset(self, limit: u32) -> Result<(), Error> {
        if self.size > limit.into() {
            let rule = format!("must be within {limit} of 0");
            return Err(Error::out_of_range(self, rule));
        }
        Ok(())
    }

    /// The fewest ticks in a day that measure these days as well as all that `ticks_per_day` does.
    pub(crate) fn refine(self, ticks_per_day: i128) -> Option<i128> {
        let denominator = self.size.denominator();
        let rest = (ticks_per_day % i128::from(denominator)) as u64;
        ticks_per_day.checked_mul((denominator / gcd(rest, denominator)).into())
    }

    /// These days in ticks, which must have been [refined](Self::refine) to measure them.
    pub(crate) fn in_ticks(self, ticks_per_day: i128) -> i128 {
        let ticks_per_part = ticks_per_day / i128::from(self.size.denominator());
        let size = i128::from(self.size.numerator()) * ticks_per_part;
        if self.is_negative { -size } else { size }
    }

    pub(crate) fn signed(is_negative: bool, size: Rate) -> Self {
        Self {
            is_negative: is_negative && size != Rate::ZERO,
            size,
        }
    }
}

fn unreadable(text: &str) -> Error {
    Error::new(
        ErrorKind::Parse,
        format_args!(
            "{} is not a number of days such as 28, 29.5 or \"32/3\"",
            quote(text)
        ),
    )
}

/// No days.
impl Default for Days {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<u32> for Days {
    fn from(days: u32) -> Self {
        Self::signed(false, days.into())
    }
}

impl Neg for Days {
    type Output = Self;
    fn neg(self) -> Self {
        Self::signed(!self.is_negative, self.size)
    }
}

/// Reads `28`, `29.53059`, `32/3` and `-0.5`.
impl FromStr for Days {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim();
        let size = trimmed
            .strip_prefix(['-', '+'])
            .unwrap_or(trimmed)
            .trim_start();
        // A rate may also have a sign of its own, or end in `x`.
        let is_bare = !size.starts_with('+')
            && size.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let size = size
            .parse()
            .ok()
            .filter(|_| is_bare)
            .ok_or_else(|| unreadable(text))?;
        Ok(Self::signed(trimmed.starts_with('-'), size))
    }
}

/// A decimal if a short one is exact, or else a fraction.
impl fmt::Display for Days {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative { "-" } else { "" };
        let (numerator, denominator) = (self.size.numerator(), self.size.denominator());
        pad(f, |out| {
            match (0..=18).find(|&places| 10u64.pow(places).is_multiple_of(denominator)) {
                None | Some(0) => write!(out, "{sign}{}", self.size),
                Some(places) => {
                    let digits = numerator % denominator * (10u64.pow(places) / denominator);
                    write!(
                        out,
                        "{sign}{}.{digits:0width$}",
                        numerator / denominator,
                        width = places as usize
                    )
                }
            }
        })
    }
}
