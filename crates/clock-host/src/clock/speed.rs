//! How a host's time turns into a clock's reading, and back.
//!
//! A new way for a clock to run is added here, to the step, its quick check and its inverse
//! together, and to the follower's estimate of a server's reading. Pauses are the clock's own
//! affair.

use alloc::boxed::Box;

use clock_core::__private::driving::{Scaled, ScalerSteps};
use clock_core::{Micros, Rate, Scaler, Timestamp};

use super::adjustments::Adjustments;
use super::steering::Steering;
use super::uneven_day::UnevenDay;

/// A clock's speed, with the part of a microsecond that it carries from step to step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Speed {
    /// Open to saves, which store it.
    pub(crate) scaler: Scaler,
    /// Turns what the scaler gives, which is even time, into the reading. It is never empty, so
    /// clocks that run alike are equal.
    adjustments: Option<Box<Adjustments>>,
}

impl Speed {
    #[cfg(feature = "serde")]
    pub(crate) fn new(
        scaler: Scaler,
        steering: Option<Steering>,
        uneven_day: Option<UnevenDay>,
    ) -> Self {
        let mut speed = Self {
            scaler,
            adjustments: None,
        };
        speed.set_steering(steering);
        speed.set_uneven_day(uneven_day);
        speed
    }

    /// The speed as a multiple of the host's.
    #[inline]
    pub(super) const fn multiplier(&self) -> Rate {
        self.scaler.rate()
    }

    /// Changes the multiplier, keeping the carry.
    pub(super) fn set_multiplier(&mut self, rate: Rate) {
        self.scaler.set_rate(rate);
    }

    pub(crate) fn uneven_day(&self) -> Option<&UnevenDay> {
        self.adjustments.as_ref()?.uneven_day.as_ref()
    }

    pub(super) fn set_uneven_day(&mut self, day: Option<UnevenDay>) {
        if day.is_some() || self.adjustments.is_some() {
            self.edit_adjustments(|adjustments| adjustments.uneven_day = day);
        }
    }

    pub(crate) fn steering(&self) -> Option<Steering> {
        self.adjustments.as_ref()?.steering
    }

    fn set_steering(&mut self, steering: Option<Steering>) {
        if steering.is_some() || self.adjustments.is_some() {
            self.edit_adjustments(|adjustments| adjustments.steering = steering);
        }
    }

    /// The microseconds of even time that are still to be gained, or if negative lost.
    pub(crate) fn correction(&self) -> i64 {
        self.steering().map_or(0, |steering| steering.budget)
    }

    /// Replaces the correction. The carry is kept, or a slow clock that is steered often would
    /// never earn a whole microsecond.
    pub(crate) fn steer(&mut self, budget: i64, share: Rate) {
        let earlier = self.steering().filter(|earlier| earlier.share == share);
        let carry = earlier.map_or(0, |earlier| earlier.carry);
        self.set_steering((budget != 0).then_some(Steering {
            budget,
            share,
            carry,
        }));
    }

    /// Allocates only if there are no adjustments yet.
    #[inline(never)]
    fn edit_adjustments(&mut self, edit: impl FnOnce(&mut Adjustments)) {
        let adjustments = self.adjustments.get_or_insert_default();
        edit(adjustments);
        if adjustments.is_empty() {
            self.adjustments = None;
        }
    }

    /// Works out where `host_time`, which is not negative, takes a clock that reads `now`. `None`
    /// if the reading would overflow.
    #[inline(always)]
    pub(super) fn plan(&self, now: Timestamp, host_time: Micros) -> Option<Timestamp> {
        let scaled = self.scaler.plan(host_time.as_micros() as u64)?.span();
        now.checked_add(match &self.adjustments {
            None => scaled,
            Some(adjustments) => adjustments.plan(scaled)?.0,
        })
    }

    /// Takes the step that [`plan`](Self::plan) works out, and returns how far `now` moved.
    /// After `None`, nothing has changed.
    #[inline(always)]
    pub(super) fn drive(&mut self, now: &mut Timestamp, host_time: Micros) -> Option<Micros> {
        let scaled = self.scaler.plan(host_time.as_micros() as u64)?;
        if self.adjustments.is_some() {
            return self.drive_adjusted(now, scaled);
        }
        *now = now.checked_add(scaled.span())?;
        Some(self.scaler.commit(scaled))
    }

    /// The same, but only if `now` stays before `stop`.
    #[inline(always)]
    pub(super) fn drive_short_of(
        &mut self,
        now: &mut Timestamp,
        stop: Timestamp,
        host_time: Micros,
    ) -> Option<Micros> {
        let scaled = self.scaler.plan(host_time.as_micros() as u64)?;
        if let Some(adjustments) = &self.adjustments {
            let (moved, _) = adjustments.plan(scaled.span())?;
            now.checked_add(moved).filter(|&reading| reading < stop)?;
            return self.drive_adjusted(now, scaled);
        }
        *now = (now.checked_add(scaled.span())).filter(|&reading| reading < stop)?;
        Some(self.scaler.commit(scaled))
    }

    /// The same, but only with no adjustments and within 64 bits.
    #[inline(always)]
    pub(super) fn drive_plainly_short_of(
        &mut self,
        now: &mut Timestamp,
        stop: Timestamp,
        host_time: Micros,
    ) -> Option<Micros> {
        let scaled = self.scaler.plan_narrow(host_time.as_micros() as u64);
        let scaled = scaled.filter(|_| self.adjustments.is_none())?;
        *now = (now.checked_add(scaled.span())).filter(|&reading| reading < stop)?;
        Some(self.scaler.commit(scaled))
    }

    #[cold]
    fn drive_adjusted(&mut self, now: &mut Timestamp, scaled: Scaled) -> Option<Micros> {
        let (moved, progress) = self.adjustments.as_ref()?.plan(scaled.span())?;
        *now = now.checked_add(moved)?;
        let scaled = self.scaler.commit(scaled);
        self.edit_adjustments(move |adjustments| adjustments.commit(scaled, progress));
        Some(moved)
    }

    /// Notes that the clock has been put at `now`, without the time between being driven. That ends
    /// a correction, which was measured from the old reading.
    pub(super) fn restart_at(&mut self, now: Timestamp) {
        if self.adjustments.is_some() {
            self.set_steering(None);
            self.anchor_at(now);
        }
    }

    /// Notes that the clock's last step ended at `now`, a little short. A correction goes on.
    pub(super) fn anchor_at(&mut self, now: Timestamp) {
        let adjustments = self.adjustments.as_mut();
        if let Some(day) = adjustments.and_then(|adjustments| adjustments.uneven_day.as_mut()) {
            day.anchor_at(now);
        }
    }

    /// Whether [`plan`](Self::plan) is sure to succeed, judged without its division. After `false`
    /// it may still do so.
    #[inline]
    pub(super) fn surely_fits(&self, now: Timestamp, host_time: Micros) -> bool {
        const HALF_THE_RANGE: i64 = 1 << 62;
        now.as_micros() < HALF_THE_RANGE
            && self.surely_moves_at_most(HALF_THE_RANGE as u64, host_time)
    }

    /// Whether [`plan`](Self::plan) is sure to give less than `stop`, judged in the same way.
    #[inline(always)]
    pub(super) fn surely_stays_before(
        &self,
        now: Timestamp,
        stop: Timestamp,
        host_time: Micros,
    ) -> bool {
        now < stop
            && self.surely_moves_at_most(stop.as_micros().abs_diff(now.as_micros()) - 1, host_time)
    }

    /// The division is left out, or else made a multiplication of the other side. The carry adds at
    /// most 1, which the strict comparison allows for.
    #[inline(always)]
    fn surely_moves_at_most(&self, micros: u64, host_time: Micros) -> bool {
        let host_micros = host_time.as_micros() as u64;
        let longest = host_micros.checked_mul(self.multiplier().numerator());
        let undivided = || micros.saturating_mul(self.multiplier().denominator());
        self.adjustments.is_none() && longest.is_some_and(|it| it < micros || it < undivided())
    }

    /// The inverse of [`plan`](Self::plan): the least host time that takes a clock from `now` to
    /// the later reading `target`, counting every carry. `None` if the speed is zero, or either
    /// span does not fit.
    pub(super) fn host_time_until(&self, now: Timestamp, target: Timestamp) -> Option<Micros> {
        let distance = target.checked_since(now)?.as_micros().unsigned_abs();
        let scaled = match &self.adjustments {
            None => distance.into(),
            Some(adjustments) => adjustments.least_for(distance),
        };
        let host_time = self.scaler.least_for(scaled)?;
        i64::try_from(host_time).ok().map(Micros::from_micros)
    }
}
