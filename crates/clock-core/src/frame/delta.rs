use core::time::Duration;

use crate::error::{Error, Given, check_float, check_span};
use crate::float::Float;
use crate::micros::Micros;

/// A frame's length as an engine gives it: a [`Duration`], [`Micros`], or `f32` or `f64` seconds.
///
/// A float is taken at its exact value, and the *sum* of the floats is rounded to the nearest
/// nanosecond. Sixty `f64` frames of `1.0 / 60.0` make exactly one second. Sixty `f32` frames make
/// 52 ns more, because that is what the `f32` holds. NaN, infinite and negative deltas are errors.
///
/// This trait is sealed.
///
/// # Examples
/// ```
/// use clock_core::{Micros, TimeData};
/// use core::time::Duration;
///
/// let mut time = TimeData::new();
/// time.update(0.25_f32)?;
/// time.update(0.25_f64)?;
/// time.update(Duration::from_millis(250))?;
/// time.update(Micros::from_millis(250))?;
/// assert_eq!(time.time(), Micros::from_secs(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Delta: Copy + sealed::Sealed {}

mod sealed {
    use super::{DeltaRounder, Duration, Error};

    pub trait Sealed {
        fn round(self, rounder: DeltaRounder) -> Result<(Duration, DeltaRounder), Error>;
    }
}

impl Delta for Duration {}
impl sealed::Sealed for Duration {
    #[inline]
    fn round(self, rounder: DeltaRounder) -> Result<(Duration, DeltaRounder), Error> {
        Ok((self, rounder))
    }
}

impl Delta for Micros {}
impl sealed::Sealed for Micros {
    #[inline]
    fn round(self, rounder: DeltaRounder) -> Result<(Duration, DeltaRounder), Error> {
        Ok((Duration::from_micros(check_span("delta", self)?), rounder))
    }
}

impl Delta for f64 {}
impl sealed::Sealed for f64 {
    #[inline]
    fn round(self, rounder: DeltaRounder) -> Result<(Duration, DeltaRounder), Error> {
        rounder.round_secs(self)
    }
}

impl Delta for f32 {}
impl sealed::Sealed for f32 {
    #[inline]
    fn round(self, rounder: DeltaRounder) -> Result<(Duration, DeltaRounder), Error> {
        rounder.round_secs(self.into())
    }
}

/// Rounds a series of deltas to nanoseconds, so that their sum is the nearest one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeltaRounder {
    /// In units of 2^-64 ns. That holds every bit of an `f64` from half a microsecond up.
    pub(crate) residue: u64,
}

impl DeltaRounder {
    /// Starts half a nanosecond ahead, which turns rounding down into rounding to the nearest.
    pub const NEW: Self = Self { residue: 1 << 63 };

    /// `delta` in whole nanoseconds, and the rounder to use for the next one.
    ///
    /// # Errors
    /// If `delta` is negative, not finite, or too long for a `Duration`.
    #[inline]
    pub fn round(self, delta: impl Delta) -> Result<(Duration, Self), Error> {
        delta.round(self)
    }

    #[inline]
    fn round_secs(self, secs: f64) -> Result<(Duration, Self), Error> {
        // The usual frame is under a second, and skips the split into whole and part.
        if (0.0..1.0).contains(&secs) {
            return Ok(self.round_part_of_a_second(secs));
        }
        self.round_long(secs)
    }

    #[inline]
    fn round_part_of_a_second(self, secs: f64) -> (Duration, Self) {
        let (mantissa, exponent) = secs.mantissa_and_exponent();
        // mantissa × 2^exponent s is mantissa × 10^9 × 2^(exponent + 64) residue units, and
        // exponent ≤ -53.
        let units_times_a_power = (u128::from(mantissa) * 1_000_000_000) << 11;
        let units = units_times_a_power
            .checked_shr((-53 - exponent) as u32)
            .unwrap_or(0);
        let total = units + u128::from(self.residue);
        (
            Duration::new(0, (total >> 64) as u32),
            Self {
                residue: total as u64,
            },
        )
    }

    #[cold]
    fn round_long(self, secs: f64) -> Result<(Duration, Self), Error> {
        check_float("delta", secs)?;
        if secs >= u64::MAX as f64 {
            return Err(Error::out_of_range(
                "delta",
                Given::float(secs),
                "must be below 2^64 seconds",
            ));
        }
        let whole = secs as u64;
        let (part, rounder) = self.round_part_of_a_second(secs - whole as f64);
        Ok((Duration::from_secs(whole) + part, rounder))
    }
}

/// Splits `delta` at the hitch cap, into the time that counts and the time dropped.
#[inline]
pub fn cap_delta(delta: Duration, cap: Option<Duration>) -> (Duration, Duration) {
    match cap {
        Some(cap) if delta > cap => (cap, delta - cap),
        _ => (delta, Duration::ZERO),
    }
}
