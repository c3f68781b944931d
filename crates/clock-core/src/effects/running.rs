//! One effect on its way through its eases and its hold.

use super::effect::{Effect, Ramp};
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::fraction::Fraction;

/// An ease keeps one rate for this many microseconds at a time.
const STEP: u64 = 1_000;

/// Names an effect that was added to a [`SpeedEffects`](crate::SpeedEffects).
///
/// One `SpeedEffects` never gives the same id twice, so it is safe to keep an id after its effect
/// has ended. An id stays valid in clones and saves, but means nothing to any other `SpeedEffects`.
///
/// # Examples
/// ```
/// use clock_core::{Effect, EffectId, Rate, SpeedEffects};
///
/// let mut effects: SpeedEffects = SpeedEffects::new();
/// let aiming: EffectId = effects.add(Effect::new(Rate::new(1, 4)?))?;
/// assert!(effects.release(aiming));
/// assert!(!effects.release(aiming)); // It has ended, so this does nothing.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EffectId(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Running {
    pub(crate) id: EffectId,
    /// It has passed [`Effect::check`]. A release replaces it with just an ease-out.
    pub(crate) effect: Effect,
    /// Microseconds since the start or the release. It stands still during an endless hold.
    pub(crate) elapsed: u64,
    pub(crate) is_released: bool,
}

enum Phase {
    EasingIn(EaseStep),
    /// `left` is `None` in an endless hold.
    Holding {
        left: Option<u64>,
    },
    EasingOut(EaseStep),
    Over,
}

/// The length of a span that is known not to be negative.
const fn length(span: Micros) -> u64 {
    span.as_micros().unsigned_abs()
}

impl Running {
    #[inline]
    fn phase(&self) -> Phase {
        let (ease_in, ease_out) = (length(self.effect.ease_in), length(self.effect.ease_out));
        let Some(held) = self.elapsed.checked_sub(ease_in) else {
            return Phase::EasingIn(EaseStep::at(self.elapsed, ease_in));
        };
        let Some(hold) = self.effect.hold.map(length) else {
            return Phase::Holding { left: None };
        };
        match held.checked_sub(hold) {
            None => Phase::Holding {
                left: Some(hold - held),
            },
            Some(eased) if eased < ease_out => Phase::EasingOut(EaseStep::at(eased, ease_out)),
            Some(_) => Phase::Over,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase(), Phase::Over)
    }

    /// The rate of the next microsecond.
    pub(super) fn rate(&self) -> Rate {
        let Effect { rate, ramp, .. } = self.effect;
        match self.phase() {
            Phase::EasingIn(step) => part_way_to(rate, ramp, step.middle),
            Phase::Holding { .. } => rate,
            Phase::EasingOut(step) => {
                // Each ramp is symmetric about its centre, so the way out is the way in, reversed.
                let (done, whole) = step.middle;
                part_way_to(rate, ramp, (whole - done, whole))
            }
            Phase::Over => Rate::ONE,
        }
    }

    /// The microseconds until the rate next changes, if it ever does. It is never zero.
    #[inline]
    pub(super) fn steady_for(&self) -> Option<u64> {
        match self.phase() {
            Phase::EasingIn(step) | Phase::EasingOut(step) => Some(step.left),
            Phase::Holding { left } => left,
            Phase::Over => None,
        }
    }

    /// Lets `micros` pass, which must be at most [`steady_for`](Self::steady_for).
    #[inline]
    pub(super) fn advance(&mut self, micros: u64) {
        if self.steady_for().is_some() {
            self.elapsed += micros;
        }
    }

    pub(super) fn release(&mut self) {
        self.effect = Effect {
            rate: self.rate(),
            ease_in: Micros::ZERO,
            hold: Some(Micros::ZERO),
            ..self.effect
        };
        self.elapsed = 0;
        self.is_released = true;
    }
}

/// One millisecond of an ease, or the shorter piece at its end.
struct EaseStep {
    /// The share of the ease that lies before the middle of this step.
    middle: Fraction,
    left: u64,
}

impl EaseStep {
    #[inline]
    fn at(elapsed: u64, ease: u64) -> Self {
        let start = elapsed - elapsed % STEP;
        let end = ease.min(start + STEP);
        Self {
            middle: ((start + end).into(), (2 * ease).into()),
            left: end - elapsed,
        }
    }
}

/// The value of a ramp from 1 to `rate`, at the share `done / whole` of its length.
fn part_way_to(rate: Rate, ramp: Ramp, (done, whole): Fraction) -> Rate {
    // The limit on an ease keeps `whole` below 2^27. Its cube may pass 64 bits, so it is narrowed.
    let (weight, total) = match ramp {
        Ramp::Linear => (done, whole),
        Ramp::Smooth => {
            let curve = (done * done * (3 * whole - 2 * done), whole.pow(3));
            parts(Rate::rounded(curve).unwrap_or(Rate::ONE))
        }
    };
    // This is a weighted mean of 1 and `rate`. Its parts are at most `total` times a part of
    // `rate`, so they fit in 128 bits, and its value is one that a rate can hold.
    let (numerator, denominator) = parts(rate);
    let mean = (
        weight * numerator + (total - weight) * denominator,
        total * denominator,
    );
    Rate::rounded(mean).unwrap_or(rate)
}

fn parts(rate: Rate) -> Fraction {
    (rate.numerator().into(), rate.denominator().into())
}
