//! The scaled time under long eases, in binary arithmetic.
//!
//! Putting a product of fractions in lowest terms takes microseconds, and a minute's ease has
//! 60,000 steps. Here a step takes a few multiplications. The rate of a step depends only on where
//! the effects are, so the sum is the same however it is cut. Every rounding is upwards, as that of
//! a scaler's carry is, so a total that should be whole does not fall a microsecond short.

use core::hint::select_unpredictable;

use super::effect::Ramp;
use super::running::{Ease, Running, STEP};
use crate::divisor::high_half;
use crate::rate::Rate;
use crate::sort::sort_by;

/// The scaled time that `span` makes, in 2⁻⁶⁴ µs, unless that overflows.
///
/// There must be an effect, and no ease or hold may end inside `span`. `tree` has room for two
/// entries for each effect, and `curves` for one.
#[inline]
pub(super) fn area(
    effects: impl Iterator<Item = Running> + Clone,
    span: u64,
    tree: &mut [Factor],
    curves: &mut [Option<Curve>],
) -> Option<u128> {
    let holds_still = |it: Running| it.effect.rate == Rate::ZERO && it.ease().is_none();
    if effects.clone().any(holds_still) {
        return Some(0);
    }
    let (count, mut easing) = (effects.clone().count(), 0);
    // A binary tree of products, with its root at 1 and a leaf for each effect from `count` on.
    for (leaf, running) in (count..).zip(effects) {
        tree[leaf] = match running.ease() {
            Some(ease) => {
                easing += 1;
                (curves[easing - 1].insert(Curve::new(&running, ease, leaf))).value()
            }
            None => Factor::of(running.effect.rate),
        };
    }
    for node in (1..count).rev() {
        tree[node] = tree[2 * node].times(tree[2 * node + 1]);
    }

    // Each ease steps once in a millisecond, so they keep taking turns in this order.
    let curves = &mut curves[..easing];
    let step = |curve: &Option<Curve>| curve.map(|curve| curve.steps_at);
    sort_by(curves, |one, other| step(one) < step(other));
    let (mut rate, mut total, mut at, mut turn) = (tree[1], 0_u128, 0, 0);
    while at < span {
        let curve = curves.get_mut(turn).and_then(Option::as_mut);
        let until = curve.as_ref().map_or(span, |it| it.steps_at.min(span));
        if until > at {
            total = total.checked_add(rate.over(until - at)?)?;
            at = until;
        }
        if let Some(curve) = curve.filter(|_| at < span) {
            let (mut node, mut product) = (curve.leaf, curve.step());
            while node > 1 {
                tree[node] = product;
                (node, product) = (node / 2, product.times(tree[node ^ 1]));
            }
            rate = product;
        }
        turn = if turn + 1 < easing { turn + 1 } else { 0 };
    }
    Some(total)
}

/// `mantissa × 2^(exponent − 64)`. The mantissa's top bit is set.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    mantissa: u64,
    exponent: i32,
}

impl Factor {
    /// Normal speed.
    pub const ONE: Self = Self::new(1, 64);

    /// `mantissa` must not be zero.
    #[inline(always)]
    const fn new(mantissa: u64, exponent: i32) -> Self {
        let shift = mantissa.leading_zeros();
        Self {
            mantissa: mantissa << shift,
            exponent: exponent - shift as i32,
        }
    }

    fn of(rate: Rate) -> Self {
        let [over, under] = [rate.numerator(), rate.denominator()].map(|it| Self::new(it, 0));
        let quotient = (u128::from(over.mantissa) << 63).div_ceil(under.mantissa.into());
        Self::new(quotient as u64, 1 + over.exponent - under.exponent)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        let mantissa = high_half(self.mantissa, other.mantissa) + 1;
        let is_low = mantissa < 1 << 63;
        Self {
            mantissa: select_unpredictable(is_low, mantissa << 1, mantissa),
            exponent: self.exponent + other.exponent - is_low as i32,
        }
    }

    /// What `micros` make at this rate, in 2⁻⁶⁴ µs. It is rounded before it is multiplied, so that
    /// two parts of a step add up to the whole.
    #[inline(always)]
    fn over(self, micros: u64) -> Option<u128> {
        match self.exponent {
            ..0 => {
                let rate = self.mantissa.unbounded_shr(self.exponent.unsigned_abs()) + 1;
                Some(u128::from(rate) * u128::from(micros))
            }
            0..=64 => (u128::from(self.mantissa) << self.exponent).checked_mul(micros.into()),
            _ => None,
        }
    }
}

/// An ease, as a rise or a fall between the lesser and the greater of 1 and its effect's rate.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    ease: Ease,
    leaf: usize,
    /// When its next step begins, from the start of the span.
    steps_at: u64,
    ramp: Ramp,
    is_rising: bool,
    /// 2⁹⁶ over twice the ease's length.
    reciprocal: u128,
    /// Both are mantissas of `exponent`, and leave the top bit free.
    low: u64,
    height: u64,
    exponent: i32,
}

impl Curve {
    fn new(running: &Running, ease: Ease, leaf: usize) -> Self {
        let rate = running.effect.rate;
        let [low, high] = [rate.min(Rate::ONE), rate.max(Rate::ONE)]
            .map(|it| (u128::from(it.numerator()) << 64).div_ceil(it.denominator().into()));
        let exponent = 65 - high.leading_zeros();
        let [low, high] = [low, high].map(|it| it.div_ceil(1 << exponent) as u64);
        Self {
            ease,
            leaf,
            steps_at: ease.step_left(),
            ramp: running.effect.ramp,
            is_rising: ease.is_in == (rate > Rate::ONE),
            reciprocal: (1_u128 << 96).div_ceil((2 * ease.length).into()),
            low,
            height: high - low,
            exponent: exponent as i32,
        }
    }

    #[inline(always)]
    fn step(&mut self) -> Factor {
        self.ease.step_start += STEP;
        self.steps_at += STEP;
        self.value()
    }

    #[inline(always)]
    fn value(&self) -> Factor {
        let (done, whole) = self.ease.middle();
        // Each ramp is symmetric about its centre, so a fall is a rise, reversed.
        let risen = if self.is_rising { done } else { whole - done };
        let share = ((u128::from(risen) * self.reciprocal) >> 32) as u64 + 1;
        let weight = match self.ramp {
            Ramp::Linear => share,
            Ramp::Smooth => {
                let square = high_half(share, share);
                let cube = high_half(square, share);
                (square + 1).saturating_add(2 * (square + 1 - cube))
            }
        };
        Factor::new(self.low + high_half(self.height, weight) + 1, self.exponent)
    }
}
