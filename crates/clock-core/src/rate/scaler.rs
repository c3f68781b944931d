use super::Rate;
use crate::divisor::Divisor;
use crate::error::{Error, check_span};
use crate::micros::Micros;

/// Multiplies a series of spans by a rate, and loses nothing between them.
///
/// Rounding each frame on its own makes a clock run slow, by an amount that depends on the frame
/// rate. A scaler carries the remainder, so its outputs add up to the exact total, rounded down.
///
/// # Examples
/// ```
/// use clock_core::{Micros, Rate, Scaler};
///
/// let mut third = Scaler::new(Rate::new(1, 3)?);
/// let tick = Micros::from_micros(1);
/// let total = third.scale(tick)? + third.scale(tick)? + third.scale(tick)?;
/// assert_eq!(total, tick);
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scaler {
    rate: Rate,
    denominator: Divisor,
    /// The carry is `remainder + aside / 2^64`, in units of 1/denominator, and at most one whole.
    /// A tick touches only `remainder`; `aside` holds what a change of rate left over.
    pub(crate) remainder: u64,
    pub(crate) aside: u64,
}

impl Scaler {
    /// Creates a scaler that multiplies by `rate`, and carries nothing yet.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate, Scaler};
    ///
    /// let mut hasted = Scaler::new(Rate::new(3, 2)?);
    /// assert_eq!(hasted.scale(Micros::from_millis(20))?, Micros::from_millis(30));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(rate: Rate) -> Self {
        Self {
            rate,
            denominator: Divisor::new(rate.denominator()),
            remainder: 0,
            aside: 0,
        }
    }

    /// Returns the current rate.
    #[inline]
    pub const fn rate(&self) -> Rate {
        self.rate
    }

    /// Changes the rate from now on. The fraction of a microsecond that is carried is kept, and
    /// rounded up by less than 2⁻⁶⁴ µs.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate, Scaler};
    ///
    /// let tick = Micros::from_micros(1);
    /// let mut scaler = Scaler::new(Rate::new(1, 2)?);
    /// assert_eq!(scaler.scale(tick)?, Micros::ZERO);
    /// scaler.set_rate(Rate::new(3, 2)?);
    /// assert_eq!(scaler.scale(tick)?, Micros::from_micros(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn set_rate(&mut self, rate: Rate) {
        if rate.denominator() == self.rate.denominator() {
            self.rate = rate;
            return;
        }
        *self = Self::carrying(self.fraction(), rate);
    }

    /// The carry in 2⁻⁶⁴ µs. Rounding up keeps a total that should be whole from falling just
    /// short, and so a microsecond low.
    #[inline]
    fn fraction(&self) -> u128 {
        let carry = (u128::from(self.remainder) << 64) + u128::from(self.aside);
        carry.div_ceil(self.rate.denominator().into())
    }

    #[inline]
    fn carrying(fraction: u128, rate: Rate) -> Self {
        let carry = fraction * u128::from(rate.denominator());
        Self {
            remainder: (carry >> 64) as u64,
            aside: carry as u64,
            ..Self::new(rate)
        }
    }

    /// Adds time that is scaled already, in 2⁻⁶⁴ µs, to the carry, and takes out the whole
    /// microseconds. On overflow it changes nothing.
    pub(crate) fn add_scaled(&mut self, scaled: u128) -> Option<Micros> {
        let sum = self.fraction().checked_add(scaled)?;
        let whole = i64::try_from(sum >> 64).ok()?;
        *self = Self::carrying((sum as u64).into(), self.rate);
        Some(Micros::from_micros(whole))
    }

    /// Returns `span` at the current rate, rounded down to a microsecond. The fraction that earlier
    /// calls left over is added first, and the new one is carried on.
    ///
    /// # Errors
    /// Returns an error if `span` is negative, or if the result does not fit.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate, Scaler};
    ///
    /// let mut slowed = Scaler::new(Rate::new(1, 3)?);
    /// let frame = Micros::from_millis(10);
    /// assert_eq!(slowed.scale(frame)?.as_micros(), 3_333);
    /// assert_eq!(slowed.scale(frame)?.as_micros(), 3_333);
    /// assert_eq!(slowed.scale(frame)?.as_micros(), 3_334);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn scale(&mut self, span: Micros) -> Result<Micros, Error> {
        let step = self
            .plan(check_span("span", span)?)
            .ok_or_else(|| Error::overflow("the scaled span"))?;
        Ok(self.commit(step))
    }

    /// The scaled amount and the new remainder, if 64 bits are enough to work them out.
    #[inline(always)]
    pub(crate) fn peek(&self, amount: u64) -> Option<(u64, u64)> {
        let product = amount
            .checked_mul(self.rate.numerator())?
            .checked_add(self.remainder)?;
        Some(self.denominator.div_rem(product))
    }

    /// The scaled amount and the new remainder, unless the amount passes 128 bits.
    #[inline(never)]
    pub(crate) fn peek_wide(&self, amount: u128) -> Option<(u128, u64)> {
        let numerator = u128::from(self.rate.numerator());
        let denominator = u128::from(self.rate.denominator());
        let rest = amount % denominator * numerator + u128::from(self.remainder);
        let scaled = (amount / denominator)
            .checked_mul(numerator)?
            .checked_add(rest / denominator)?;
        Some((scaled, (rest % denominator) as u64))
    }
}

/// A span that has been scaled, but whose remainder the scaler has not yet taken on.
#[derive(Clone, Copy, Debug)]
pub struct Scaled {
    span: Micros,
    remainder: u64,
}

impl Scaled {
    /// The scaled span.
    #[inline]
    pub const fn span(self) -> Micros {
        self.span
    }
}

/// [`Scaler::scale`] in two halves, so that a caller can still fail between them without a trace.
pub trait ScalerSteps {
    /// Scales `micros`, unless the result does not fit.
    fn plan(&self, micros: u64) -> Option<Scaled>;
    /// The same, but `None` also if the product needs more than 64 bits.
    fn plan_narrow(&self, micros: u64) -> Option<Scaled>;
    /// Takes a step that this scaler planned, and returns its span.
    fn commit(&mut self, step: Scaled) -> Micros;
    /// The inverse of `plan`: the least amount that scales to at least `wanted`, counting the
    /// carry. `None` if there is none within 128 bits.
    fn least_for(&self, wanted: u128) -> Option<u128>;
}

#[doc(hidden)]
impl ScalerSteps for Scaler {
    #[inline(always)]
    fn plan(&self, micros: u64) -> Option<Scaled> {
        let (scaled, remainder) = match self.peek(micros) {
            Some((scaled, remainder)) => (scaled.try_into().ok()?, remainder),
            None => self
                .peek_wide(micros.into())
                .and_then(|(scaled, rest)| Some((scaled.try_into().ok()?, rest)))?,
        };
        Some(Scaled {
            span: Micros::from_micros(scaled),
            remainder,
        })
    }

    #[inline(always)]
    fn plan_narrow(&self, micros: u64) -> Option<Scaled> {
        let (scaled, remainder) = match (self.rate.numerator(), self.rate.denominator()) {
            (whole, 1) => (micros.checked_mul(whole)?.checked_add(self.remainder)?, 0),
            _ => self.peek(micros)?,
        };
        Some(Scaled {
            span: Micros::from_micros(scaled.try_into().ok()?),
            remainder,
        })
    }

    #[inline]
    fn commit(&mut self, step: Scaled) -> Micros {
        self.remainder = step.remainder;
        step.span
    }

    #[inline]
    fn least_for(&self, wanted: u128) -> Option<u128> {
        let narrow = u64::try_from(wanted).ok();
        let product = narrow.and_then(|wanted| wanted.checked_mul(self.rate.denominator()));
        let Some(product) = product else {
            return self.least_for_wide(wanted);
        };
        match (
            product.saturating_sub(self.remainder),
            self.rate.numerator(),
        ) {
            (0, _) => Some(0),
            (_, 0) => None,
            (short, 1) => Some(short.into()),
            (short, numerator) => Some(short.div_ceil(numerator).into()),
        }
    }
}

impl Scaler {
    /// `least_for`, where `wanted` times the denominator passes 64 bits, and so any carry.
    fn least_for_wide(&self, wanted: u128) -> Option<u128> {
        let numerator = u128::from(self.rate.numerator());
        let denominator = u128::from(self.rate.denominator());
        let carried = u128::from(self.remainder);
        // This is (wanted × denominator − carried) / numerator, rounded up. Taking the whole
        // numerators out of `wanted` first keeps the product within 128 bits.
        let whole = wanted.checked_div(numerator)?.checked_mul(denominator)?;
        let rest = wanted % numerator * denominator;
        match rest.checked_sub(carried) {
            Some(short) => whole.checked_add(short.div_ceil(numerator)),
            None => Some(whole - (carried - rest) / numerator),
        }
    }
}

/// Normal speed.
impl Default for Scaler {
    fn default() -> Self {
        Self::new(Rate::ONE)
    }
}
