//! How a host's time turns into a clock's reading, and back.
//!
//! Nothing else in the crate knows how the two relate, so a new way for a clock to run is added
//! here, to the step, its quick check and its inverse together. Pauses are the clock's own affair.

use clock_calendar::ClockPacing;
use clock_core::__private::driving::{Scaled, ScalerSteps};
use clock_core::{Micros, Rate, Scaler, Timestamp};

/// A clock's speed, with the part of a microsecond that it carries from step to step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Speed {
    /// Open to saves, which store it.
    pub(crate) scaler: Scaler,
}

/// A step that is worked out but not yet taken, so that a caller can still fail without a trace.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlannedStep {
    scaled: Scaled,
    reading: Timestamp,
}

impl PlannedStep {
    /// The clock's reading after the step.
    #[inline(always)]
    pub(super) const fn reading(self) -> Timestamp {
        self.reading
    }
}

impl Speed {
    /// The speed as a multiple of the host's.
    #[inline]
    pub(super) const fn multiplier(&self) -> Rate {
        self.scaler.rate()
    }

    /// Changes the multiplier, keeping the carry.
    pub(super) fn set_multiplier(&mut self, rate: Rate) {
        self.scaler.set_rate(rate);
    }

    /// Works out where `host_time`, which is not negative, takes a clock that reads `now`. `None`
    /// if the reading would overflow.
    #[inline(always)]
    pub(super) fn plan(&self, now: Timestamp, host_time: Micros) -> Option<PlannedStep> {
        let scaled = self.scaler.plan(host_time.as_micros() as u64)?;
        let reading = now.checked_add(scaled.span())?;
        Some(PlannedStep { scaled, reading })
    }

    /// Takes on the carry of the step that was last planned, and returns how far the reading moves.
    #[inline(always)]
    pub(super) fn commit(&mut self, step: PlannedStep) -> Micros {
        self.scaler.commit(step.scaled)
    }

    /// Whether [`plan`](Self::plan) is sure to succeed, judged without its division. After `false`
    /// it may still do so.
    #[inline]
    pub(super) fn surely_fits(&self, now: Timestamp, host_time: Micros) -> bool {
        // Leaving out the division can only make the step look longer. The carry adds at most 1,
        // which the strict comparison allows for.
        let host_micros = host_time.as_micros().unsigned_abs();
        let longest = host_micros.checked_mul(self.multiplier().numerator());
        let room = (i64::MAX - now.as_micros().max(0)) as u64;
        longest.is_some_and(|longest| longest < room)
    }

    /// The inverse of [`plan`](Self::plan): host time that takes a clock from `now` to the later
    /// reading `target`. `None` if the speed is zero, or either span does not fit.
    ///
    /// It leaves out the carry, so it is always enough, but not always the least that would do.
    pub(super) fn host_time_until(&self, now: Timestamp, target: Timestamp) -> Option<Micros> {
        let distance = target.checked_since(now)?;
        let host_time = ClockPacing::new(self.multiplier()).real_time(distance)?;
        // A clock is driven in whole microseconds of its host's time.
        let micros = host_time.as_nanos().div_ceil(1_000);
        i64::try_from(micros).ok().map(Micros::from_micros)
    }
}
