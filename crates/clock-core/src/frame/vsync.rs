use core::time::Duration;

use crate::error::{Error, ErrorKind, Given};
use crate::frame::delta::{Delta, DeltaRounder};
use crate::rate::Rate;

const NANOS_PER_SEC: u128 = 1_000_000_000;
/// A delta this close to a multiple of the refresh period is snapped to it.
const NEAR_NANOS: i64 = 1_000_000;
/// Jitter that can be snapped at all stays well within this, so only a real drift reaches it.
pub(crate) const MAX_OWED_NANOS: i64 = 4_000_000;

/// Takes the jitter out of the deltas of a game that runs with vsync.
///
/// The display shows frames at an even beat, but the game measures them a little early or late. If
/// its [`FixedStep`](crate::FixedStep) has the display's rate, some frames then run no step and
/// others two. Pass each delta through [`snap`](Self::snap) first, and every frame runs one.
///
/// A delta within 1 ms of one or more refresh periods becomes exactly that long, and the difference
/// is owed. At most 4 ms is owed either way, and anything more is paid in the same frame. A delta
/// that is not snapped pays back up to 1 ms. So no time is lost, even if the refresh rate is wrong,
/// and no delta changes by more than 1 ms.
///
/// # Examples
/// ```
/// use clock_core::{FixedStep, Rate, TimeData, VsyncSnap};
///
/// let mut vsync = VsyncSnap::new(Rate::from(60))?;
/// let (mut time, mut fixed) = (TimeData::new(), FixedStep::from_hz(60)?);
/// for measured in [0.0164, 0.0171, 0.0162, 0.0169] {
///     time.update(vsync.snap(measured)?)?;
///     assert_eq!(fixed.advance(time.delta())?.len(), 1);
/// }
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias("delta_smoothing", "physics_jitter_fix"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VsyncSnap {
    pub(crate) refresh_rate: Rate,
    pub(crate) rounder: DeltaRounder,
    /// What rounding the snapped deltas down has left over, in parts of a nanosecond. There are as
    /// many parts in one as the refresh rate's numerator, which makes a period a whole number.
    pub(crate) phase: u64,
    pub(crate) owed_nanos: i64,
}

impl VsyncSnap {
    /// Returns a snapper for a display that refreshes `refresh_rate` times a second. Give the exact
    /// fraction if you have it: "59.94 Hz" is 60,000/1,001.
    ///
    /// # Errors
    /// Returns an error if the rate is below 1 Hz. Some platforms report 0 for an unknown rate.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Rate, VsyncSnap};
    /// use core::time::Duration;
    ///
    /// let mut vsync = VsyncSnap::new(Rate::new(60_000, 1_001)?)?;
    /// assert_eq!(vsync.snap(0.017)?, Duration::from_nanos(16_683_333));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(refresh_rate: Rate) -> Result<Self, Error> {
        if refresh_rate < Rate::ONE {
            return Err(Error::out_of_range(
                "the refresh rate",
                Given::float(refresh_rate.as_f64()),
                "must be at least 1 Hz",
            ));
        }
        Ok(Self {
            refresh_rate,
            rounder: DeltaRounder::NEW,
            phase: 0,
            owed_nanos: 0,
        })
    }

    /// Returns the display's refreshes in a second.
    pub const fn refresh_rate(&self) -> Rate {
        self.refresh_rate
    }

    /// Changes the refresh rate, as when the window moves to another display. What is owed stays
    /// owed, and setting the same rate changes nothing.
    ///
    /// # Errors
    /// Returns an error if the rate is below 1 Hz.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Rate, VsyncSnap};
    /// use core::time::Duration;
    ///
    /// let mut vsync = VsyncSnap::new(Rate::from(60))?;
    /// vsync.set_refresh_rate(Rate::from(100))?;
    /// assert_eq!(vsync.snap(0.0104)?, Duration::from_millis(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_refresh_rate(&mut self, refresh_rate: Rate) -> Result<(), Error> {
        if refresh_rate != self.refresh_rate {
            *self = Self {
                rounder: self.rounder,
                owed_nanos: self.owed_nanos,
                ..Self::new(refresh_rate)?
            };
        }
        Ok(())
    }

    /// Returns the delta to use in place of the measured `delta`.
    ///
    /// A period is seldom a whole number of nanoseconds, so the result is rounded down and the rest
    /// is carried. Sixty snapped frames at 60 Hz make exactly one second.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative or not finite, or if the result does not fit in a
    /// `Duration`.
    ///
    /// # Examples
    /// ```
    /// use core::time::Duration;
    ///
    /// use clock_core::{Rate, VsyncSnap};
    ///
    /// let mut vsync = VsyncSnap::new(Rate::from(50))?;
    /// assert_eq!(vsync.snap(0.0403)?, Duration::from_millis(40));
    /// // This frame is too far off the beat to be snapped, and pays back the 0.3 ms.
    /// assert_eq!(vsync.snap(0.025)?, Duration::from_micros(25_300));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn snap(&mut self, delta: impl Delta) -> Result<Duration, Error> {
        let (delta, rounder) = self.rounder.round(delta)?;
        let (wanted, phase) = match self.parts_to_near_multiple(delta) {
            Some(parts) => {
                let parts = parts + i128::from(self.phase);
                let per_nano = i128::from(self.refresh_rate.numerator());
                (
                    parts.div_euclid(per_nano) as i64,
                    parts.rem_euclid(per_nano) as u64,
                )
            }
            None => {
                // Paying no more than the delta's own length keeps it from going below zero.
                let most = delta.as_nanos().min(NEAR_NANOS as u128) as i64;
                (self.owed_nanos.clamp(-most, most), self.phase)
            }
        };
        // The bound can only shrink the change, so the result lies between `delta` and what was
        // wanted, and neither is negative.
        let owed_nanos = (self.owed_nanos - wanted).clamp(-MAX_OWED_NANOS, MAX_OWED_NANOS);
        let change = self.owed_nanos - owed_nanos;
        let size = Duration::from_nanos(change.unsigned_abs());
        let snapped = if change < 0 {
            delta - size
        } else {
            delta.checked_add(size).ok_or_else(|| {
                let rule = "would reach the limit of 2^64 seconds";
                Error::new(
                    ErrorKind::Overflow,
                    "the snapped delta",
                    Given::Nothing,
                    rule,
                )
            })?
        };
        (self.rounder, self.phase, self.owed_nanos) = (rounder, phase, owed_nanos);
        Ok(snapped)
    }

    /// What to add to `delta` to reach the nearest multiple of the period, in the parts that
    /// `phase` counts. It is `None` if that multiple is zero, or is not near.
    fn parts_to_near_multiple(&self, delta: Duration) -> Option<i128> {
        let refreshes = u128::from(self.refresh_rate.numerator());
        let secs = u128::from(self.refresh_rate.denominator());
        let period = secs * NANOS_PER_SEC;

        // Whole periods are taken out of the seconds first, so that any delta fits in 128 bits.
        let in_secs = u128::from(delta.as_secs()) * refreshes % secs * NANOS_PER_SEC;
        let in_nanos = u128::from(delta.subsec_nanos()) * refreshes;
        if delta.as_secs() == 0 && 2 * in_nanos < period {
            return None;
        }
        let past = (in_secs + in_nanos) % period;
        let parts = if 2 * past < period {
            -(past as i128)
        } else {
            (period - past) as i128
        };
        (parts.unsigned_abs() <= NEAR_NANOS as u128 * refreshes).then_some(parts)
    }
}
