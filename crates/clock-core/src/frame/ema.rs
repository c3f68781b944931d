use crate::error::{Error, Given};
use crate::micros::Micros;
use crate::rate::Rate;

/// Bits kept below a microsecond. Without them the average stops short of a constant input.
pub(crate) const VALUE_BITS: u32 = 32;
/// Bits of the factor. Fewer than `VALUE_BITS`, so that even the smallest factor settles within a
/// quarter µs.
const WEIGHT_BITS: u32 = 30;

/// An exponential moving average of spans: `value += (sample − value) × factor`, starting from
/// zero.
///
/// It steadies a jittery delta for a camera or an FPS counter. The default factor is ¼, which
/// covers nine tenths of a change in eight frames.
///
/// # Examples
/// ```
/// use clock_core::{Ema, Micros};
///
/// let mut average = Ema::new(0.25)?;
/// for _ in 0..100 {
///     average.update(Micros::from_micros(16_667));
/// }
/// assert_eq!(average.value(), Micros::from_micros(16_667));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ema {
    pub(crate) factor: Rate,
    weight: u32,
    pub(crate) value: i128,
}

impl Ema {
    pub(crate) const DEFAULT: Self = Self::with_factor(Rate::constant(1, 4));

    /// Creates an average that starts at zero, and gives each new sample the share `factor`. A
    /// smaller factor is steadier and slower. It is applied in steps of 2⁻³⁰.
    ///
    /// # Errors
    /// Returns an error unless `factor` is above 0 and at most 1.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Ema, Micros};
    ///
    /// let mut ping = Ema::new(0.5)?;
    /// ping.update(Micros::from_millis(80));
    /// assert_eq!(ping.value(), Micros::from_millis(40));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(factor: f64) -> Result<Self, Error> {
        if !(factor > 0.0 && factor <= 1.0) {
            return Err(Error::out_of_range(
                "smooth factor",
                Given::float(factor),
                "must be above 0 and at most 1",
            ));
        }
        Ok(Self::with_factor(
            Rate::from_f64(factor)?.max(Rate::constant(1, u64::MAX)),
        ))
    }

    pub(crate) const fn with_factor(factor: Rate) -> Self {
        let weight =
            ((factor.numerator() as u128) << WEIGHT_BITS).div_ceil(factor.denominator() as u128);
        Self {
            factor,
            weight: weight as u32,
            value: 0,
        }
    }

    /// Returns the share that each new sample has in the average.
    pub const fn factor(&self) -> f64 {
        self.factor.as_f64()
    }

    /// Changes the share of each new sample, and keeps the average.
    ///
    /// # Errors
    /// Returns an error unless `factor` is above 0 and at most 1.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Ema, Micros};
    ///
    /// let mut ping = Ema::new(1.0)?; // The first sample is taken whole.
    /// ping.update(Micros::from_millis(80));
    /// ping.set_factor(0.25)?;
    /// ping.update(Micros::from_millis(120));
    /// assert_eq!(ping.value(), Micros::from_millis(90));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_factor(&mut self, factor: f64) -> Result<(), Error> {
        *self = Self {
            value: self.value,
            ..Self::new(factor)?
        };
        Ok(())
    }

    /// Moves the average towards `sample`, by the [factor](Self::factor)'s share of the gap.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Ema, Micros};
    ///
    /// let mut frame = Ema::new(0.5)?;
    /// frame.update(Micros::from_millis(16));
    /// frame.update(Micros::from_millis(16));
    /// assert_eq!(frame.value(), Micros::from_millis(12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn update(&mut self, sample: Micros) {
        let gap = ((sample.as_micros() as i128) << VALUE_BITS) - self.value;
        self.value += (gap * self.weight as i128) >> WEIGHT_BITS;
    }

    /// Returns the average, to the nearest microsecond.
    #[inline]
    pub const fn value(&self) -> Micros {
        Micros::from_micros(((self.value + (1 << (VALUE_BITS - 1))) >> VALUE_BITS) as i64)
    }

    /// Sets the average back to zero.
    pub const fn reset(&mut self) {
        self.value = 0;
    }
}

impl Default for Ema {
    fn default() -> Self {
        Self::DEFAULT
    }
}
