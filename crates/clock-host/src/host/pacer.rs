//! How engine time turns into a host's time, and back.

use core::time::Duration;

use clock_calendar::ClockPacing;
use clock_core::__private::driving::NanoScaler;
pub(crate) use clock_core::__private::driving::Planned as HostStep;
use clock_core::Micros;

/// A host's pacing, with the part of a microsecond that it carries from step to step.
///
/// It comes after the rounding of a float and the hitch cap, and before each clock's own speed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pacer {
    /// Open to saves, which store it.
    pub(crate) scaler: NanoScaler,
}

impl Pacer {
    pub(super) const fn new(pacing: ClockPacing) -> Self {
        Self {
            scaler: NanoScaler::new(pacing.delta_multiplier()),
        }
    }

    pub(super) const fn pacing(&self) -> ClockPacing {
        ClockPacing::new(self.scaler.rate())
    }

    /// Changes the pacing, keeping the carry.
    pub(crate) fn set_pacing(&mut self, pacing: ClockPacing) {
        self.scaler.set_rate(pacing.delta_multiplier());
    }

    /// Works out the host time that `engine_time` makes, unless it does not fit.
    #[inline(always)]
    pub(crate) fn plan(&self, engine_time: Duration) -> Option<HostStep> {
        self.scaler.plan(engine_time)
    }

    /// Takes on the carry of the step that was last planned.
    #[inline(always)]
    pub(crate) const fn commit(&mut self, step: HostStep) {
        self.scaler.commit(step);
    }

    /// A step of `host_time` that passes the pacing by.
    #[inline(always)]
    pub(super) const fn plan_unpaced(&self, host_time: Micros) -> HostStep {
        self.scaler.plan_unscaled(host_time)
    }

    /// The inverse of [`plan`](Self::plan): the least engine time that makes `host_time`, counting
    /// the carry. `None` if the pacing is zero, or the result does not fit.
    pub(crate) fn engine_time_for(&self, host_time: Micros) -> Option<Duration> {
        self.scaler.least_for(host_time)
    }
}
