//! What any number of effects make of one span together.

use super::binary_sum::{Curve, Factor, area};
use super::running::Running;
use crate::micros::Micros;
use crate::rate::Rate;

/// A span as effects scale it.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// In 2⁻⁶⁴ µs, rounded up.
    scaled: u128,
    mean_rate: Rate,
}

impl Overlap {
    /// The result, if no effect changes its rate inside `span` and it does not overflow.
    #[inline]
    pub fn steady(effects: &[Running], span: u64) -> Option<Self> {
        let mut mean_rate = Rate::ONE;
        for running in effects {
            if running.steady_for().is_some_and(|left| left < span) {
                return None;
            }
            mean_rate = match mean_rate {
                Rate::ONE => running.rate(),
                so_far => so_far.checked_mul(running.rate())?,
            };
        }
        let scaled = times(u128::from(span) << 64, mean_rate)?;
        Some(Self { scaled, mean_rate })
    }

    /// The result for a span that is not zero, unless it overflows. `tree` is room for two entries
    /// for each effect, and `curves` for one.
    pub fn changing(
        effects: &[Running],
        span: u64,
        tree: &mut [Factor],
        curves: &mut [Option<Curve>],
    ) -> Option<Self> {
        let (mut at, mut scaled) = (0, 0_u128);
        while at < span {
            let running = effects.iter().filter_map(|running| running.after(at));
            let ends = running.clone().filter_map(|running| running.phase_left());
            let length = ends.fold(span - at, u64::min);
            scaled = scaled.checked_add(match running.clone().next() {
                Some(_) => area(running, length, tree, curves)?,
                None => u128::from(length) << 64,
            })?;
            at += length;
        }
        let mean_rate = Rate::rounded((scaled.checked_div(span.into())?, 1 << 64))?;
        Some(Self { scaled, mean_rate })
    }

    /// The scaled span over the span. It is exact where the rate was steady.
    #[inline]
    pub const fn mean_rate(self) -> Rate {
        self.mean_rate
    }

    /// The whole microseconds that the scaled span makes at `rate` with `carry`, and the new carry,
    /// both carries being in 2⁻⁶⁴ µs.
    #[inline]
    pub fn whole_micros(self, rate: Rate, carry: u64) -> Option<(Micros, u64)> {
        let sum = times(self.scaled, rate)?.checked_add(carry.into())?;
        let whole = i64::try_from(sum >> 64).ok()?;
        Some((Micros::from_micros(whole), sum as u64))
    }
}

/// Rounds up, so that a total that should be whole does not fall a microsecond short.
#[inline]
fn times(amount: u128, rate: Rate) -> Option<u128> {
    let (over, under) = (u128::from(rate.numerator()), u128::from(rate.denominator()));
    if under == 1 {
        return amount.checked_mul(over);
    }
    if let Some(product) = amount.checked_mul(over) {
        return Some(product.div_ceil(under));
    }
    let rest = (amount % under * over).div_ceil(under);
    (amount / under).checked_mul(over)?.checked_add(rest)
}
