//! How far a server's real time is ahead of a client's.
//!
//! No message arrives before it is sent. So a request puts a ceiling over the offset, and its answer
//! puts a floor under it. The offset is taken to lie midway between those of the quickest messages,
//! so that a message that was held up does no harm. Floors and ceilings come and go in pairs, so that
//! a line that becomes slower both ways moves both at once.

use alloc::collections::VecDeque;

use clock_core::__private::sorting::sort;
use clock_core::Micros;

/// How many floors, and how many ceilings, are remembered.
const LENGTH: usize = 32;

/// One bound in this many is passed over, since a frame that stalls makes a message look quick.
const OUTLIER_IN: usize = 8;

/// After this many round trips in a row that rule the estimate out, the older ones are forgotten.
const STRIKES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Offset {
    floors: VecDeque<Micros>,
    ceilings: VecDeque<Micros>,
    strikes: usize,
    estimate: Micros,
}

impl Offset {
    pub(crate) const fn estimate(&self) -> Micros {
        self.estimate
    }

    /// Whether it rests on enough round trips that more are no longer urgent.
    pub(super) fn is_settled(&self) -> bool {
        self.ceilings.len() >= LENGTH / 2
    }

    #[inline]
    pub(super) fn add(&mut self, floor: Micros, ceiling: Micros) {
        push(&mut self.floors, floor);
        push(&mut self.ceilings, ceiling);
        let fits = (floor..=ceiling).contains(&self.estimate);
        self.strikes = if fits { 0 } else { self.strikes + 1 };
        if self.strikes == STRIKES {
            self.strikes = 0;
            for bounds in [&mut self.floors, &mut self.ceilings] {
                bounds.drain(..bounds.len().saturating_sub(STRIKES));
            }
        }
        let floor = ranked(&self.floors, |length| length - 1 - length / OUTLIER_IN);
        let ceiling = ranked(&self.ceilings, |length| length / OUTLIER_IN);
        if let Some((floor, ceiling)) = floor.zip(ceiling) {
            self.estimate = Micros::from_micros(floor.midpoint(ceiling));
        }
    }
}

fn push(bounds: &mut VecDeque<Micros>, bound: Micros) {
    if bounds.len() == LENGTH {
        bounds.pop_front();
    }
    bounds.push_back(bound);
}

/// The bound that has the place which `place` gives for their number, counting from the least.
fn ranked(bounds: &VecDeque<Micros>, place: impl Fn(usize) -> usize) -> Option<i64> {
    let mut room = [0; LENGTH];
    let sorted = room.get_mut(..bounds.len()).filter(|it| !it.is_empty())?;
    for (slot, bound) in sorted.iter_mut().zip(bounds) {
        *slot = bound.as_micros();
    }
    sort(sorted);
    Some(sorted[place(sorted.len())])
}
