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
/// ```
/// use clock_core::Micros;
///
/// const COOLDOWN: Micros = Micros::from_millis(1_500);
/// assert_eq!(COOLDOWN * 2, Micros::from_secs(3));
/// assert_eq!(COOLDOWN.to_string(), "1.5s");
/// assert_eq!(Micros::from_micros(-1) / 2, Micros::from_micros(-1)); // division floors
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Micros(i64);

impl Micros {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest span backwards.
    pub const MIN: Self = Self(i64::MIN);
    /// The longest span forwards.
    pub const MAX: Self = Self(i64::MAX);

    /// A span of microseconds.
    #[inline]
    pub const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    /// A span of milliseconds.
    ///
    /// # Panics
    /// If it does not fit. See [`checked_from_millis`](Self::checked_from_millis).
    #[inline]
    pub const fn from_millis(millis: i64) -> Self {
        Self::checked_from_millis(millis).expect("too many milliseconds for Micros")
    }

    /// A span of seconds.
    ///
    /// # Panics
    /// If it does not fit. See [`checked_from_secs`](Self::checked_from_secs).
    #[inline]
    pub const fn from_secs(secs: i64) -> Self {
        Self::checked_from_secs(secs).expect("too many seconds for Micros")
    }

    /// A span of milliseconds, or `None` if it does not fit.
    #[inline]
    pub const fn checked_from_millis(millis: i64) -> Option<Self> {
        Self(1_000).checked_mul(millis)
    }

    /// A span of seconds, or `None` if it does not fit.
    #[inline]
    pub const fn checked_from_secs(secs: i64) -> Option<Self> {
        Self(1_000_000).checked_mul(secs)
    }

    /// The span in microseconds.
    #[inline]
    pub const fn as_micros(self) -> i64 {
        self.0
    }

    /// The span in whole milliseconds, rounded down.
    #[inline]
    pub const fn as_millis(self) -> i64 {
        self.0.div_euclid(1_000)
    }

    /// The span in whole seconds, rounded down.
    #[inline]
    pub const fn as_secs(self) -> i64 {
        self.0.div_euclid(1_000_000)
    }

    /// The span in seconds, for drawing and physics. Keep totals in `Micros`.
    #[inline]
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The span in seconds, for drawing and physics. Keep totals in `Micros`.
    #[inline]
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// Whether the span runs backwards.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// The sum, or `None` on overflow.
    #[inline]
    pub const fn checked_add(self, other: Self) -> Option<Self> {
        Self::wrap(self.0.checked_add(other.0))
    }

    /// The difference, or `None` on overflow.
    #[inline]
    pub const fn checked_sub(self, other: Self) -> Option<Self> {
        Self::wrap(self.0.checked_sub(other.0))
    }

    /// The product, or `None` on overflow.
    #[inline]
    pub const fn checked_mul(self, factor: i64) -> Option<Self> {
        Self::wrap(self.0.checked_mul(factor))
    }

    /// The quotient, rounded down, or `None` on overflow or division by zero.
    #[inline]
    pub const fn checked_div(self, divisor: i64) -> Option<Self> {
        let Some(truncated) = self.0.checked_div(divisor) else {
            return None;
        };
        let rounded_up = (self.0 % divisor).signum() == -divisor.signum();
        Some(Self(truncated - rounded_up as i64))
    }

    /// The span the other way, or `None` for [`MIN`](Self::MIN).
    #[inline]
    pub const fn checked_neg(self) -> Option<Self> {
        Self::wrap(self.0.checked_neg())
    }

    /// The sum, clamped to the range of a span.
    #[inline]
    pub const fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The difference, clamped to the range of a span.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The product, clamped to the range of a span.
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
