use core::fmt;
use core::ops::{Add, Neg};

use clock_core::__private::text::{SecondFraction, pad};

/// A span as a sign, days, hours, minutes and seconds. Use it to show a span to players, or to give
/// one in a calendar's own units.
///
/// Write one as `4.hours()`, with [`ToSpan`](crate::ToSpan).
/// [`CalendarUnits::split`](crate::CalendarUnits::split) makes one from [`Micros`](crate::Micros),
/// and [`join`](crate::CalendarUnits::join) turns it back. It prints the parts that are not zero. A
/// precision keeps that many units, from the largest that is not zero, so a countdown does not jump
/// between units. With the feature `serde`, it is stored as it prints.
///
/// # Examples
/// ```
/// use clock_calendar::{CalendarUnits, Micros, ToSpan};
///
/// let parts = CalendarUnits::EARTH.split(Micros::from_millis(184_500_250));
/// assert_eq!(parts.to_string(), "2d 3h 15m 0.25s");
/// assert_eq!(format!("{parts:.2}"), "2d 3h");
/// assert_eq!(CalendarUnits::EARTH.join(90.minutes())?, Micros::from_secs(5_400));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpanParts {
    is_negative: bool,
    days: u64,
    hours: u32,
    minutes: u32,
    seconds: u32,
    microseconds: u32,
}

impl SpanParts {
    /// Creates a span forwards from its parts. Negate it for one backwards. A part may be larger
    /// than the next unit.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, SpanParts};
    ///
    /// let ten_hour_day = CalendarUnits::new(60, 60, 10)?;
    /// let brewing = SpanParts::new(1, 2, 0, 0);
    /// assert_eq!(ten_hour_day.join(brewing)?, ten_hour_day.hours(12)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(days: u64, hours: u32, minutes: u32, seconds: u32) -> Self {
        Self {
            is_negative: false,
            days,
            hours,
            minutes,
            seconds,
            microseconds: 0,
        }
    }

    /// Returns the same parts, with `microseconds` beyond the seconds.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::SpanParts;
    ///
    /// let lap = SpanParts::new(0, 0, 1, 12).with_microseconds(250_000);
    /// assert_eq!(lap.to_string(), "1m 12.25s");
    /// ```
    #[must_use]
    pub const fn with_microseconds(self, microseconds: u32) -> Self {
        Self {
            microseconds,
            ..self
        }
    }

    /// Returns whether the whole span runs backwards.
    pub const fn is_negative(self) -> bool {
        self.is_negative
    }

    /// Returns the whole days.
    pub const fn days(self) -> u64 {
        self.days
    }

    /// Returns the hours beyond the days.
    pub const fn hours(self) -> u32 {
        self.hours
    }

    /// Returns the minutes beyond the hours.
    pub const fn minutes(self) -> u32 {
        self.minutes
    }

    /// Returns the seconds beyond the minutes.
    pub const fn seconds(self) -> u32 {
        self.seconds
    }

    /// Returns the microseconds beyond the seconds.
    pub const fn microseconds(self) -> u32 {
        self.microseconds
    }

    /// Adds two spans part by part. Microseconds carry into seconds, but nothing else carries,
    /// since the other units differ from calendar to calendar.
    ///
    /// Returns `None` if a part overflows, or if the sum has parts in both directions, as a day
    /// less an hour has. For that, [`join`](crate::CalendarUnits::join) each span and subtract.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::ToSpan;
    ///
    /// assert_eq!(5.hours().checked_add(-2.hours()), Some(3.hours()));
    /// assert_eq!(1.days().checked_add(-2.hours()), None);
    /// ```
    #[must_use]
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (own, other) = (self.signed(), other.signed());
        Self::from_signed(core::array::from_fn(|part| own[part] + other[part]))
    }

    /// The days, hours, minutes, and the seconds as microseconds, each with the span's sign.
    #[inline]
    fn signed(self) -> [i128; 4] {
        let micros = i128::from(self.seconds) * 1_000_000 + i128::from(self.microseconds);
        let parts = [
            self.days.into(),
            self.hours.into(),
            self.minutes.into(),
            micros,
        ];
        parts.map(|part| if self.is_negative { -part } else { part })
    }

    /// The reverse of [`signed`](Self::signed), if the parts fit and agree in sign.
    #[inline]
    pub(super) fn from_signed(parts: [i128; 4]) -> Option<Self> {
        let is_negative = parts.iter().any(|&part| part < 0);
        if is_negative && parts.iter().any(|&part| part > 0) {
            return None;
        }
        let [days, hours, minutes, micros] = parts.map(i128::unsigned_abs);
        Some(Self {
            is_negative,
            days: days.try_into().ok()?,
            hours: hours.try_into().ok()?,
            minutes: minutes.try_into().ok()?,
            seconds: (micros / 1_000_000).try_into().ok()?,
            microseconds: (micros % 1_000_000) as u32,
        })
    }
}

/// Adds part by part, and panics where [`checked_add`](SpanParts::checked_add) gives `None`.
impl Add for SpanParts {
    type Output = Self;

    #[track_caller]
    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other)
            .expect("the sum of two spans must fit, and have all its parts in one direction")
    }
}

impl Neg for SpanParts {
    type Output = Self;
    fn neg(self) -> Self {
        Self {
            is_negative: !self.is_negative && self != Self::default(),
            ..self
        }
    }
}

impl fmt::Display for SpanParts {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = f.precision().unwrap_or(usize::MAX).max(1);
        // With a precision the reader wants a rough figure, so fractions of a second are left out.
        let fraction = if f.precision().is_some() {
            0
        } else {
            self.microseconds % 1_000_000
        };
        let seconds = u64::from(self.seconds) + u64::from(self.microseconds / 1_000_000);
        let parts: [(u64, u32, char); 4] = [
            (self.days, 0, 'd'),
            (self.hours.into(), 0, 'h'),
            (self.minutes.into(), 0, 'm'),
            (seconds, fraction, 's'),
        ];
        pad(f, |out| {
            let is_zero = |part: &&(u64, u32, char)| (part.0, part.1) == (0, 0);
            let mut present = parts
                .iter()
                .skip_while(is_zero)
                .take(shown)
                .filter(|part| !is_zero(part))
                .peekable();
            if present.peek().is_none() {
                return out.write_str("0s");
            }
            let mut lead = if self.is_negative { "-" } else { "" };
            for (count, fraction, unit) in present {
                write!(out, "{lead}{count}{}{unit}", SecondFraction(*fraction))?;
                lead = " ";
            }
            Ok(())
        })
    }
}
