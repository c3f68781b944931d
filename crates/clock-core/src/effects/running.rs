//! One effect on its way through its eases and its hold.

use super::effect::{Effect, Ramp};
use crate::error::Error;
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::fraction::Fraction;

/// An ease keeps one rate for this many microseconds at a time.
pub(super) const STEP: u64 = 1_000;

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

impl EffectId {
    /// Returns the id as an integer, for a script to hold.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Effect, EffectId, Rate, SpeedEffects};
    ///
    /// let mut effects: SpeedEffects = SpeedEffects::new();
    /// let number = effects.add(Effect::new(Rate::ZERO))?.as_i64();
    /// assert!(effects.release(EffectId::from_i64(number)));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub const fn as_i64(self) -> i64 {
        self.0 as i64
    }

    /// Returns the id that [`as_i64`](Self::as_i64) gave `number` for. Any other number names no
    /// effect.
    pub const fn from_i64(number: i64) -> Self {
        Self(number as u64)
    }
}

/// An effect, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Running {
    pub(crate) id: EffectId,
    /// It has passed [`Effect::check`]. A release replaces it with just an ease-out.
    pub(crate) effect: Effect,
    /// Microseconds since the start or the release. It stands still during an endless hold.
    pub(crate) elapsed: u64,
    pub(crate) is_released: bool,
}

enum Phase {
    Easing(Ease),
    /// `left` is `None` in an endless hold.
    Holding {
        left: Option<u64>,
    },
    Over,
}

/// The length of a span that is known not to be negative.
const fn length(span: Micros) -> u64 {
    span.as_micros().unsigned_abs()
}

impl Running {
    /// `effect` at its first moment.
    ///
    /// # Errors
    /// If one of its spans is negative, or an ease is too long.
    pub fn start(id: EffectId, effect: Effect) -> Result<Self, Error> {
        effect.check()?;
        Ok(Self {
            id,
            effect,
            ..Self::constant(Rate::ONE)
        })
    }

    /// A rate that never changes, to multiply effects by.
    pub const fn constant(rate: Rate) -> Self {
        Self {
            id: EffectId(0),
            effect: Effect::new(rate),
            elapsed: 0,
            is_released: false,
        }
    }

    /// The id that it was started with.
    pub const fn id(&self) -> EffectId {
        self.id
    }

    /// A rate that it never passes, since it stays between 1 and its own.
    pub fn peak(&self) -> Rate {
        self.effect.rate.max(Rate::ONE)
    }

    /// Where it is `micros` later, unless it is over by then.
    pub fn after(mut self, micros: u64) -> Option<Self> {
        self.elapsed = self.elapsed.saturating_add(micros);
        if self.effect.hold.is_none() {
            self.elapsed = self.elapsed.min(length(self.effect.ease_in));
        }
        Some(self).filter(|later| !later.is_over())
    }

    #[inline]
    fn phase(&self) -> Phase {
        let (ease_in, ease_out) = (length(self.effect.ease_in), length(self.effect.ease_out));
        let Some(held) = self.elapsed.checked_sub(ease_in) else {
            return Phase::Easing(Ease::at(self.elapsed, ease_in, true));
        };
        let Some(hold) = self.effect.hold.map(length) else {
            return Phase::Holding { left: None };
        };
        match held.checked_sub(hold) {
            None => Phase::Holding {
                left: Some(hold - held),
            },
            Some(eased) if eased < ease_out => Phase::Easing(Ease::at(eased, ease_out, false)),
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
            Phase::Holding { .. } => rate,
            Phase::Easing(ease) => {
                // Each ramp is symmetric about its centre, so the way out is the way in, reversed.
                let (done, whole) = ease.middle();
                let done = if ease.is_in { done } else { whole - done };
                part_way_to(rate, ramp, (done.into(), whole.into()))
            }
            Phase::Over => Rate::ONE,
        }
    }

    /// The microseconds until the rate next changes, if it ever does. It is never zero.
    #[inline]
    pub(super) fn steady_for(&self) -> Option<u64> {
        match self.phase() {
            Phase::Easing(ease) => Some(ease.step_left()),
            Phase::Holding { left } => left,
            Phase::Over => None,
        }
    }

    /// The microseconds until its ease or its hold ends, if that ever does.
    pub(super) fn phase_left(&self) -> Option<u64> {
        let in_ease = self.ease().map(|ease| ease.length - ease.elapsed);
        in_ease.or_else(|| self.steady_for())
    }

    pub(super) fn ease(&self) -> Option<Ease> {
        match self.phase() {
            Phase::Easing(ease) => Some(ease),
            _ => None,
        }
    }

    /// `None` unless it stops time, and ends by itself.
    pub(super) fn stop(&self) -> Option<Stop> {
        let effect = self.effect;
        let hold = effect.hold.filter(|_| effect.rate == Rate::ZERO)?;
        let (start, end) = (
            length(effect.ease_in),
            length(effect.ease_in) + length(hold),
        );
        let from_now = |moment: u64| moment.saturating_sub(self.elapsed);
        Some(Stop {
            starts_in: from_now(start),
            ends_in: from_now(end),
            is_over_in: from_now(end + length(effect.ease_out)),
        })
    }

    /// Lets `micros` pass, which must be at most [`phase_left`](Self::phase_left).
    #[inline]
    pub(super) fn advance(&mut self, micros: u64) {
        if self.effect.hold.is_some() || self.elapsed < length(self.effect.ease_in) {
            self.elapsed += micros;
        }
    }

    /// Starts its ease-out from the rate that it has now. Returns `false` if that was done before.
    pub fn release(&mut self) -> bool {
        if self.is_released {
            return false;
        }
        self.effect = Effect {
            rate: self.rate(),
            ease_in: Micros::ZERO,
            hold: Some(Micros::ZERO),
            ..self.effect
        };
        self.elapsed = 0;
        self.is_released = true;
        true
    }
}

/// How far an ease has come. Its steps are milliseconds, of which the last may be shorter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ease {
    pub(super) is_in: bool,
    pub(super) length: u64,
    pub(super) step_start: u64,
    elapsed: u64,
}

impl Ease {
    #[inline]
    const fn at(elapsed: u64, length: u64, is_in: bool) -> Self {
        Self {
            is_in,
            length,
            step_start: elapsed - elapsed % STEP,
            elapsed,
        }
    }

    #[inline(always)]
    fn step_end(self) -> u64 {
        self.length.min(self.step_start + STEP)
    }

    #[inline]
    pub(super) fn step_left(self) -> u64 {
        self.step_end() - self.elapsed
    }

    /// The share of the ease that lies before the middle of its step.
    #[inline(always)]
    pub(super) fn middle(self) -> (u64, u64) {
        (self.step_start + self.step_end(), 2 * self.length)
    }
}

/// The standstill that an effect will make, in microseconds from now.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) starts_in: u64,
    pub(super) ends_in: u64,
    /// After its ease-out.
    pub(super) is_over_in: u64,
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
