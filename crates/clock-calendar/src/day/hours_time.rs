use alloc::format;
use core::fmt;
use core::str::FromStr;

use clock_core::__private::text::{SecondFraction, pad};

use crate::error::{Error, ErrorKind, quote};

/// A reading of the clock within a day. It is checked when a calendar uses it, since `19:75` is a
/// time in some.
///
/// # Examples
/// ```
/// use clock_calendar::HoursTime;
///
/// assert_eq!("6:30".parse::<HoursTime>()?, HoursTime::new(6, 30, 0));
/// assert_eq!(HoursTime::new(19, 75, 30).with_microsecond(250_000).to_string(), "19:75:30.25");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HoursTime {
    hour: u32,
    minute: u32,
    second: u32,
    microsecond: u32,
}

impl HoursTime {
    /// The time at which the clock face shows zero.
    pub const MIDNIGHT: Self = Self::new(0, 0, 0);

    /// Creates a time from its parts, each of which counts from 0. Nothing is checked until a
    /// calendar uses it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::HoursTime;
    ///
    /// assert_eq!(HoursTime::new(6, 30, 0).to_string(), "6:30");
    /// ```
    #[inline]
    pub const fn new(hour: u32, minute: u32, second: u32) -> Self {
        Self {
            hour,
            minute,
            second,
            microsecond: 0,
        }
    }

    /// Returns the same time, `microsecond` microseconds into its second. A calendar takes up to
    /// 999,999.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::HoursTime;
    ///
    /// let finish = HoursTime::new(14, 2, 9).with_microsecond(500_000);
    /// assert_eq!(finish.to_string(), "14:02:09.5");
    /// ```
    #[inline]
    #[must_use]
    pub const fn with_microsecond(self, microsecond: u32) -> Self {
        Self {
            microsecond,
            ..self
        }
    }

    #[inline]
    pub(crate) const fn with_hour(self, hour: u32) -> Self {
        Self { hour, ..self }
    }

    /// Returns the hour, from 0.
    #[inline]
    pub const fn hour(self) -> u32 {
        self.hour
    }

    /// Returns the minute, from 0.
    #[inline]
    pub const fn minute(self) -> u32 {
        self.minute
    }

    /// Returns the second, from 0.
    #[inline]
    pub const fn second(self) -> u32 {
        self.second
    }

    /// Returns the microsecond, from 0.
    #[inline]
    pub const fn microsecond(self) -> u32 {
        self.microsecond
    }
}

/// `6:00`, with seconds and their fraction only if there are any.
impl fmt::Display for HoursTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, |out| {
            write!(out, "{}:{:02}", self.hour, self.minute)?;
            match (self.second, self.microsecond) {
                (0, 0) => Ok(()),
                (second, micros @ ..1_000_000) => {
                    write!(out, ":{second:02}{}", SecondFraction(micros))
                }
                (second, too_many) => write!(out, ":{second:02} and {too_many} µs"),
            }
        })
    }
}

/// Reads `6:00`, `06:00:00` and `19:75:30.25`.
impl FromStr for HoursTime {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        read_time(text.trim()).ok_or_else(|| {
            if split_half_day(text).is_some() {
                let message = format!(
                    "{} has AM or PM, whose meaning depends on a calendar; count the hours from \
                     midnight, as in \"18:00\"",
                    quote(text)
                );
                return Error::new(ErrorKind::Parse, message);
            }
            let message = format!(
                "{} is not a time such as \"6:00\" or \"18:30:15.25\"",
                quote(text)
            );
            Error::new(ErrorKind::Parse, message)
        })
    }
}

/// The time in a text such as `6 AM` or `6:30 p.m.`, and whether it is after noon.
#[inline]
pub(super) fn split_half_day(text: &str) -> Option<(HoursTime, bool)> {
    let (time, half) = text.split_at(text.find(|letter: char| letter.is_ascii_alphabetic())?);
    let is_one_of = |words: [&str; 2]| {
        words
            .iter()
            .any(|word| word.eq_ignore_ascii_case(half.trim()))
    };
    let is_after_noon = is_one_of(["pm", "p.m."]);
    if !is_after_noon && !is_one_of(["am", "a.m."]) {
        return None;
    }
    let whole_hour = read_digits(time.trim()).map(|hour| HoursTime::new(hour, 0, 0));
    Some((
        whole_hour.or_else(|| read_time(time.trim()))?,
        is_after_noon,
    ))
}

#[inline]
fn read_time(text: &str) -> Option<HoursTime> {
    let (hour, rest) = text.split_once(':')?;
    let (minute, rest) = rest.split_once(':').unwrap_or((rest, "0"));
    let (second, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
    let time = HoursTime::new(
        read_digits(hour)?,
        read_digits(minute)?,
        read_digits(second)?,
    );
    Some(time.with_microsecond(read_fraction(fraction)?))
}

#[inline]
fn read_digits(text: &str) -> Option<u32> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().ok())?
}

/// The microseconds that the digits after a decimal point stand for, unless they are finer than
/// that.
#[inline]
pub(crate) fn read_fraction(digits: &str) -> Option<u32> {
    let (micros, finer) = digits.split_at_checked(digits.len().min(6))?;
    finer
        .bytes()
        .all(|byte| byte == b'0')
        .then_some(read_digits(micros)? * 10u32.pow(6 - micros.len() as u32))
}
