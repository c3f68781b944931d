//! Speeds as exact fractions, and spans scaled by them.

pub(crate) mod fraction;
pub(crate) mod nano_scaler;
pub(crate) mod scaler;
mod text;

use core::cmp::Ordering;
use core::ops::{Mul, MulAssign};

use crate::error::{Error, Given, check_float};
use crate::float::Float;
use crate::micros::Micros;
use crate::rate::fraction::{Fraction, gcd, narrow, simplest_near};

/// A speed: an exact fraction in lowest terms, never negative.
///
/// A float cannot hold 7/10 or 600/7, so a clock run by one drifts from the speed that its designer
/// chose. The default is [`ONE`](Self::ONE), normal speed.
///
/// # Examples
/// ```
/// use clock_core::Rate;
///
/// const SLOW_MOTION: Rate = Rate::constant(1, 4);
/// assert_eq!(Rate::from_f64(0.25)?, SLOW_MOTION);
/// assert_eq!("1/3".parse::<Rate>()? * "3x".parse()?, Rate::ONE);
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rate {
    numerator: u64,
    denominator: u64,
}

impl Rate {
    /// The rate at which time stands still.
    pub const ZERO: Self = Self::constant(0, 1);
    /// The rate of normal speed.
    pub const ONE: Self = Self::constant(1, 1);
    /// The fastest rate, 2⁶⁴ − 1.
    pub const MAX: Self = Self::constant(u64::MAX, 1);

    /// Creates the rate `num / den`, reduced to lowest terms. For a whole number, use `Rate::from`.
    ///
    /// # Errors
    /// Returns an error if `den` is zero.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// let rate = Rate::new(86_400, 1_200)?; // A day in twenty minutes.
    /// assert_eq!(rate, Rate::from(72));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(num: u64, den: u64) -> Result<Self, Error> {
        if den == 0 {
            return Err(Error::out_of_range(
                "a rate's denominator",
                Given::Count(0),
                "must be at least 1",
            ));
        }
        let common = gcd(num, den);
        Ok(Self {
            numerator: num / common,
            denominator: den / common,
        })
    }

    /// Creates the rate `num / den`, for literals and `const` items.
    ///
    /// # Panics
    /// Panics if `den` is zero. [`new`](Self::new) returns an error instead.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// const HASTE: Rate = Rate::constant(3, 2);
    /// assert_eq!(HASTE.as_f64(), 1.5);
    /// ```
    pub const fn constant(num: u64, den: u64) -> Self {
        match Self::new(num, den) {
            Ok(rate) => rate,
            Err(_) => panic!("a rate's denominator must be at least 1"),
        }
    }

    /// Returns the simplest fraction that rounds to `value`, so `0.7` is exactly 7/10. A value
    /// below 2⁻⁶⁴, as at the end of a fade, becomes zero.
    ///
    /// # Errors
    /// Returns an error if `value` is NaN, negative, or 2⁶⁴ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// assert_eq!(Rate::from_f64(0.1)?, Rate::new(1, 10)?);
    /// assert_eq!(Rate::from_f64(1.0 / 3.0)?, Rate::new(1, 3)?);
    /// assert_eq!(Rate::from_f64(1e-300)?, Rate::ZERO);
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    #[inline]
    pub fn from_f64(value: f64) -> Result<Self, Error> {
        Self::from_float(value)
    }

    /// Returns the simplest fraction that rounds to `value` as an `f32`, so `0.7_f32` is exactly
    /// 7/10. Use it for a slider's value, which would keep its error if it were widened to `f64`
    /// first.
    ///
    /// # Errors
    /// Returns an error if `value` is NaN, negative, or 2⁶⁴ or more.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// assert_eq!(Rate::from_f32(0.7)?, Rate::new(7, 10)?);
    /// assert!(Rate::from_f32(-1.0).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn from_f32(value: f32) -> Result<Self, Error> {
        Self::from_float(value)
    }

    #[inline]
    fn from_float(float: impl Float) -> Result<Self, Error> {
        let (value, (mantissa, exponent)) = (float.into(), float.mantissa_and_exponent());
        // Nearly every speed is such a float, whose parts can be worked on in 64 bits.
        if value > 0.0 && (-62..0).contains(&exponent) {
            let (numerator, denominator) = simplest_near(mantissa, exponent.unsigned_abs().into());
            return Ok(Self {
                numerator: numerator as u64,
                denominator: denominator as u64,
            });
        }
        Self::from_extreme_float(value, mantissa, exponent)
    }

    /// `value` is `mantissa × 2^exponent`, and may be negative, zero, tiny, huge or no number.
    #[cold]
    fn from_extreme_float(value: f64, mantissa: u64, exponent: i16) -> Result<Self, Error> {
        const TWO_TO_THE_64: f64 = u64::MAX as f64;
        check_float("rate", value)?;
        let too_large = || Error::out_of_range("rate", Given::float(value), "must be below 2^64");
        if value >= TWO_TO_THE_64 {
            return Err(too_large());
        }
        if value * TWO_TO_THE_64 < 1.0 {
            return Ok(Self::ZERO);
        }
        if exponent >= 0 {
            return Self::new(mantissa << exponent, 1);
        }
        Self::rounded(simplest_near(
            u128::from(mantissa),
            exponent.unsigned_abs().into(),
        ))
        .ok_or_else(too_large)
    }

    /// `fraction` if it fits, or else one very near it. `None` if it is 2^64 or more.
    pub(crate) const fn rounded(fraction: Fraction) -> Option<Self> {
        match narrow(fraction) {
            Some((numerator, denominator)) => Some(Self {
                numerator,
                denominator,
            }),
            None => None,
        }
    }

    /// Returns the top of the reduced fraction.
    #[inline]
    pub const fn numerator(self) -> u64 {
        self.numerator
    }

    /// Returns the bottom of the reduced fraction, which is at least 1.
    #[inline]
    pub const fn denominator(self) -> u64 {
        self.denominator
    }

    /// Returns the rate as a float, for display and sliders.
    #[inline]
    pub const fn as_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// Returns the product of two rates, or `None` if it is 2⁶⁴ or more.
    ///
    /// It is exact if its reduced parts fit in 64 bits. Otherwise it is rounded, by less than one
    /// part in 2⁶³ for a product above 1, and by less than 2⁻⁶³ below that.
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// let (haste, slow) = (Rate::new(3, 2)?, Rate::new(2, 3)?);
    /// assert_eq!(haste.checked_mul(slow), Some(Rate::ONE));
    /// assert_eq!(haste.checked_mul(Rate::MAX), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn checked_mul(self, other: Self) -> Option<Self> {
        Self::rounded((
            self.numerator as u128 * other.numerator as u128,
            self.denominator as u128 * other.denominator as u128,
        ))
    }

    /// Returns the product, rounded as by [`checked_mul`](Self::checked_mul) and clamped to
    /// [`MAX`](Self::MAX).
    ///
    /// # Examples
    /// ```
    /// use clock_core::Rate;
    ///
    /// let boosts = [Rate::from(2), Rate::new(5, 4)?];
    /// assert_eq!(boosts.into_iter().fold(Rate::ONE, Rate::saturating_mul), Rate::new(5, 2)?);
    /// assert_eq!(Rate::MAX.saturating_mul(Rate::from(2)), Rate::MAX);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn saturating_mul(self, other: Self) -> Self {
        match self.checked_mul(other) {
            Some(product) => product,
            None => Self::MAX,
        }
    }

    /// Returns `span` multiplied by this rate and rounded down, or `None` if that does not fit.
    ///
    /// This is for a single span. A series of them needs a [`Scaler`](crate::Scaler), which keeps
    /// what rounding leaves over.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate};
    ///
    /// assert_eq!(
    ///     Rate::new(1, 3)?.scale_floor(Micros::from_micros(10)),
    ///     Some(Micros::from_micros(3))
    /// );
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn scale_floor(self, span: Micros) -> Option<Micros> {
        let product = i128::from(span.as_micros()) * i128::from(self.numerator());
        let scaled = product.div_euclid(self.denominator().into());
        i64::try_from(scaled).ok().map(Micros::from_micros)
    }
}

impl Default for Rate {
    fn default() -> Self {
        Self::ONE
    }
}

/// A whole multiple of normal speed.
// A second integer type here would stop `Rate::from(2)` from compiling. The same goes for the
// layers above.
impl From<u32> for Rate {
    fn from(multiple: u32) -> Self {
        Self {
            numerator: multiple.into(),
            denominator: 1,
        }
    }
}

/// Panics where [`Rate::checked_mul`] gives `None`.
impl Mul for Rate {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        self.checked_mul(other)
            .expect("overflow when multiplying rates")
    }
}

impl MulAssign for Rate {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Ord for Rate {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.numerator) * u128::from(b.denominator);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Rate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
