use core::time::Duration;

use super::Rate;
use super::scaler::{Scaler, ScalerSteps};
use crate::micros::Micros;

/// Turns engine time into scaled microseconds. It scales nanoseconds first and divides after,
/// keeping both remainders: dividing first would make a 1000× clock move in whole milliseconds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NanoScaler {
    pub(crate) scaler: Scaler,
    /// Scaled nanoseconds short of a whole microsecond.
    pub(crate) nanos: u32,
}

/// A step that is worked out but not yet taken, so that a caller can still fail without a trace.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    delta: Micros,
    remainder: u64,
    nanos: u32,
}

impl Planned {
    /// The scaled time of the step.
    #[inline]
    pub const fn delta(self) -> Micros {
        self.delta
    }
}

impl NanoScaler {
    /// A scaler that carries nothing yet.
    pub const fn new(rate: Rate) -> Self {
        Self {
            scaler: Scaler::new(rate),
            nanos: 0,
        }
    }

    /// The current rate.
    #[inline]
    pub const fn rate(&self) -> Rate {
        self.scaler.rate()
    }

    /// Changes the rate, keeping the carry.
    #[inline]
    pub fn set_rate(&mut self, rate: Rate) {
        self.scaler.set_rate(rate);
    }

    /// A step that moves nothing.
    #[inline]
    pub(crate) const fn plan_pause(&self) -> Planned {
        Planned {
            delta: Micros::ZERO,
            remainder: self.scaler.remainder,
            nanos: self.nanos,
        }
    }

    /// Works out the step for `delta`, unless it does not fit.
    #[inline(always)]
    pub fn plan(&self, delta: Duration) -> Option<Planned> {
        if let Some(planned) = self.plan_narrow(delta) {
            return Some(planned);
        }
        // Taken apart, so that the usual result need not pass through memory to join this one.
        let Planned {
            delta,
            remainder,
            nanos,
        } = self.plan_wide(delta)?;
        Some(Planned {
            delta,
            remainder,
            nanos,
        })
    }

    /// A step of `delta` that is not scaled, and leaves the carry as it is.
    #[inline]
    pub const fn plan_unscaled(&self, delta: Micros) -> Planned {
        Planned {
            delta,
            ..self.plan_pause()
        }
    }

    /// The inverse of [`plan`](Self::plan): the least delta that gives at least `wanted`, counting
    /// both carries. `None` if the rate is zero, or the delta is too long for a `Duration`.
    pub fn least_for(&self, wanted: Micros) -> Option<Duration> {
        let wanted_nanos = u128::from(wanted.as_micros().unsigned_abs()) * 1_000;
        let nanos = self
            .scaler
            .least_for(wanted_nanos.saturating_sub(self.nanos.into()))?;
        let secs = u64::try_from(nanos / 1_000_000_000).ok()?;
        Some(Duration::new(secs, (nanos % 1_000_000_000) as u32))
    }

    /// Takes a step that this scaler planned.
    #[inline]
    pub const fn commit(&mut self, planned: Planned) {
        self.scaler.remainder = planned.remainder;
        self.nanos = planned.nanos;
    }

    #[inline(always)]
    fn plan_narrow(&self, delta: Duration) -> Option<Planned> {
        if delta.as_secs() != 0 {
            return None;
        }
        let (scaled, remainder) = self.scaler.peek(delta.subsec_nanos().into())?;
        let nanos = scaled.checked_add(self.nanos.into())?;
        Some(Planned {
            delta: Micros::from_micros((nanos / 1_000) as i64),
            remainder,
            nanos: (nanos % 1_000) as u32,
        })
    }

    #[cold]
    fn plan_wide(&self, delta: Duration) -> Option<Planned> {
        let (scaled, remainder) = self.scaler.peek_wide(delta.as_nanos())?;
        let nanos = scaled.checked_add(self.nanos.into())?;
        let micros = i64::try_from(nanos / 1_000).ok()?;
        Some(Planned {
            delta: Micros::from_micros(micros),
            remainder,
            nanos: (nanos % 1_000) as u32,
        })
    }
}
