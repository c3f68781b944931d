//! Averaging the gaps that messages show.
//!
//! A message shows the gap wrongly by however much its way here differed from half its round trip.
//! The clock's unspent correction is what earlier messages make of the same gap, so the average
//! needs to remember only how much they weigh.

use clock_core::Micros;

/// Allows for each side having been driven up to a frame ago.
const FRAME_SLACK: Micros = Micros::from_millis(20);

/// The average is over about this many messages.
const LENGTH: u64 = 8;

/// The gap that one message shows, in microseconds of even time.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) gap: i128,
    /// The most by which `gap` can be wrong.
    pub(super) margin: i128,
    /// The same margin in real time, which is at most about half a minute.
    pub(super) real_margin: Micros,
}

/// The most real time by which a message that took `one_way` by estimate can mislead.
pub(super) const fn real_margin(one_way: Micros) -> Micros {
    one_way.saturating_add(FRAME_SLACK)
}

/// The weight of the messages so far. The default has seen none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Average {
    pub(crate) weight: u64,
}

impl Average {
    /// The weight that endless messages with no delay approach.
    #[cfg(feature = "serde")]
    pub(crate) const MAX_WEIGHT: u64 = LENGTH * weight_of(FRAME_SLACK);

    /// Takes in `sample`, and returns the new estimate of a gap that was thought to be `expected`.
    pub(super) fn add(&mut self, expected: i128, sample: Sample) -> i128 {
        let surprise = sample.gap - expected;
        // No delay explains this, so a clock was held or moved, and the past says nothing.
        if surprise.abs() > sample.margin {
            *self = Self::default();
        }
        let weight = weight_of(sample.real_margin);
        self.weight = self.weight * (LENGTH - 1) / LENGTH + weight;
        expected + surprise * i128::from(weight) / i128::from(self.weight)
    }
}

/// Inverse to the square of the margin, so that a message that was held up counts for little. The
/// scale leaves the slowest a weight above 1,000.
const fn weight_of(real_margin: Micros) -> u64 {
    (1 << 60) / real_margin.as_micros().unsigned_abs().pow(2)
}
