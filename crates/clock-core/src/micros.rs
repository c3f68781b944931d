use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::text::{SecondFraction, pad};

/// A signed span of time, in whole microseconds.
///
/// Integers add up the same on every platform, however long a game runs. Microseconds reach
/// ±292,277 years, where nanoseconds would last a 1000× clock 107 real days.
///
/// Operators panic on overflow in every build profile; each has a `checked_` form.
///
/// # Examples
/// ```
/// use clock_core::Micros;
///
/// const COOLDOWN: Micros = Micros::from_millis(1_500);
/// assert_eq!(COOLDOWN * 2, Micros::from_secs(3));
/// assert_eq!(COOLDOWN.to_string(), "1.5s");
/// assert_eq!(Micros::from_micros(-1) / 2, Micros::from_micros(-1)); // division floors
/// ```
#[doc(alias = "Duration")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Micros(i64);

impl Micros {
    /// A span of no time.
    pub const ZERO: Self = Self(0);
    /// The longest span backwards, which is about 292,277 years.
    pub const MIN: Self = Self(i64::MIN);
    /// The longest span forwards, which is about 292,277 years.
    pub const MAX: Self = Self(i64::MAX);

    /// Creates a span of `micros` microseconds. Every `i64` is a valid span.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// assert_eq!(Micros::from_micros(16_667).to_string(), "0.016667s");
    /// ```
    #[inline]
    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    /// Creates a span of `millis` milliseconds.
    ///
    /// # Panics
    /// Panics if the span does not fit. For a number from outside the program, use
    /// [`checked_from_millis`](Self::checked_from_millis).
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// const HIT_STOP: Micros = Micros::from_millis(80);
    /// assert_eq!(HIT_STOP.as_micros(), 80_000);
    /// ```
    #[inline]
    pub const fn from_millis(millis: i64) -> Self {
        Self::checked_from_millis(millis).expect("too many milliseconds for Micros")
    }

    /// Creates a span of `secs` seconds. Minutes, hours and days belong to a calendar, whose
    /// `CalendarUnits` makes spans of them.
    ///
    /// # Panics
    /// Panics if the span does not fit. For a number from outside the program, use
    /// [`checked_from_secs`](Self::checked_from_secs).
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// const RESPAWN: Micros = Micros::from_secs(30);
    /// assert_eq!(RESPAWN.as_millis(), 30_000);
    /// ```
    #[inline]
    pub const fn from_secs(secs: i64) -> Self {
        Self::checked_from_secs(secs).expect("too many seconds for Micros")
    }

    /// Returns a span of milliseconds, or `None` if it does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// assert_eq!(Micros::checked_from_millis(2_000), Some(Micros::from_secs(2)));
    /// assert_eq!(Micros::checked_from_millis(i64::MAX), None);
    /// ```
    #[inline]
    pub const fn checked_from_millis(millis: i64) -> Option<Self> {
        Self(1_000).checked_mul(millis)
    }

    /// Returns a span of seconds, or `None` if it does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// assert_eq!(Micros::checked_from_secs(2), Some(Micros::from_millis(2_000)));
    /// assert_eq!(Micros::checked_from_secs(i64::MAX), None);
    /// ```
    #[inline]
    pub const fn checked_from_secs(secs: i64) -> Option<Self> {
        Self(1_000_000).checked_mul(secs)
    }

    /// Returns the span in microseconds.
    #[inline]
    pub const fn as_micros(self) -> i64 {
        self.0
    }

    /// Returns the span in whole milliseconds, rounded down.
    #[inline]
    pub const fn as_millis(self) -> i64 {
        self.0.div_euclid(1_000)
    }

    /// Returns the span in whole seconds, rounded down.
    #[inline]
    pub const fn as_secs(self) -> i64 {
        self.0.div_euclid(1_000_000)
    }

    /// Returns the span in seconds, for drawing and physics. Keep totals in `Micros`, since sums of
    /// floats drift.
    #[inline]
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Returns the span in seconds, for drawing and physics. An `f32` cannot tell milliseconds
    /// apart past about four and a half hours, so convert deltas, and keep totals in `Micros`.
    #[inline]
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// Returns whether the span runs backwards.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// Returns the sum of two spans, or `None` if it does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let second = Micros::from_secs(1);
    /// assert_eq!(second.checked_add(second), Some(Micros::from_secs(2)));
    /// assert_eq!(Micros::MAX.checked_add(second), None);
    /// ```
    #[inline]
    pub const fn checked_add(self, other: Self) -> Option<Self> {
        Self::wrap(self.0.checked_add(other.0))
    }

    /// Returns this span less `other`, or `None` if that does not fit. The result may be negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let second = Micros::from_secs(1);
    /// assert_eq!(Micros::ZERO.checked_sub(second), Some(Micros::from_secs(-1)));
    /// assert_eq!(Micros::MIN.checked_sub(second), None);
    /// ```
    #[inline]
    pub const fn checked_sub(self, other: Self) -> Option<Self> {
        Self::wrap(self.0.checked_sub(other.0))
    }

    /// Returns the span `factor` times over, or `None` if that does not fit. To multiply by a
    /// fraction, use [`Rate::scale_floor`](crate::Rate::scale_floor).
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let smelting = Micros::from_secs(8);
    /// assert_eq!(smelting.checked_mul(64), Some(Micros::from_secs(512)));
    /// assert_eq!(smelting.checked_mul(i64::MAX), None);
    /// ```
    #[inline]
    pub const fn checked_mul(self, factor: i64) -> Option<Self> {
        Self::wrap(self.0.checked_mul(factor))
    }

    /// Returns the span divided by `divisor` and rounded down, or `None` if `divisor` is zero or
    /// the result does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let second = Micros::from_secs(1);
    /// assert_eq!(second.checked_div(60), Some(Micros::from_micros(16_666)));
    /// assert_eq!(second.checked_div(0), None);
    /// ```
    #[inline]
    pub const fn checked_div(self, divisor: i64) -> Option<Self> {
        let Some(truncated) = self.0.checked_div(divisor) else {
            return None;
        };
        let rounded_up = (self.0 % divisor).signum() == -divisor.signum();
        Some(Self(truncated - rounded_up as i64))
    }

    /// Returns the span with its sign changed, or `None` for [`MIN`](Self::MIN).
    #[inline]
    pub const fn checked_neg(self) -> Option<Self> {
        Self::wrap(self.0.checked_neg())
    }

    /// Returns the sum of two spans, or the nearer of [`MIN`](Self::MIN) and [`MAX`](Self::MAX) if
    /// it does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let endless_buff = Micros::MAX;
    /// assert_eq!(endless_buff.saturating_add(Micros::from_secs(10)), Micros::MAX);
    /// ```
    #[inline]
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// Returns this span less `other`, or the nearer of [`MIN`](Self::MIN) and [`MAX`](Self::MAX)
    /// if that does not fit. Spans are signed, so it does not stop at zero.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let left = Micros::from_secs(2).saturating_sub(Micros::from_secs(5));
    /// assert_eq!(left, Micros::from_secs(-3));
    /// assert_eq!(left.max(Micros::ZERO), Micros::ZERO);
    /// ```
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Returns the span `factor` times over, or the nearer of [`MIN`](Self::MIN) and
    /// [`MAX`](Self::MAX) if that does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Micros;
    ///
    /// let build_time = |level: u32| Micros::from_secs(10).saturating_mul(1 << level);
    /// assert_eq!(build_time(3), Micros::from_secs(80));
    /// assert_eq!(build_time(60), Micros::MAX);
    /// ```
    #[inline]
    pub const fn saturating_mul(self, factor: i64) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    #[inline]
    const fn wrap(micros: Option<i64>) -> Option<Self> {
        match micros {
            Some(micros) => Some(Self(micros)),
            None => None,
        }
    }
}

impl Add for Micros {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other).expect("overflow when adding spans")
    }
}

impl Sub for Micros {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.checked_sub(other)
            .expect("overflow when subtracting spans")
    }
}

impl Mul<i64> for Micros {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        self.checked_mul(factor)
            .expect("overflow when multiplying a span")
    }
}

impl Div<i64> for Micros {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i64) -> Self {
        self.checked_div(divisor)
            .expect("overflow or zero divisor when dividing a span")
    }
}

impl Neg for Micros {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.checked_neg().expect("overflow when negating a span")
    }
}

impl AddAssign for Micros {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Micros {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Micros {
    fn sum<I: Iterator<Item = Self>>(spans: I) -> Self {
        spans.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Micros> for Micros {
    fn sum<I: Iterator<Item = &'a Self>>(spans: I) -> Self {
        spans.copied().sum()
    }
}

/// Exact seconds, such as `1.5s` or `-0.000001s`.
impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative() { "-" } else { "" };
        let secs = self.0.unsigned_abs() / 1_000_000;
        let fraction = SecondFraction((self.0.unsigned_abs() % 1_000_000) as u32);
        pad(f, |out| write!(out, "{sign}{secs}{fraction}s"))
    }
}
