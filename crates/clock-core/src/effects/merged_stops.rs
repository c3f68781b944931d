//! Making room when more hit-stops come than there are slots.
//!
//! Time stands still for as long as any stop lasts, so all the stops that have no slot are one
//! number: the longest time that any of them has left.

use super::SpeedEffects;
use super::running::{Running, Stop};

impl<const N: usize> SpeedEffects<N> {
    /// Takes in `new`, for which there is no slot, by merging it or another stop. Returns `false`,
    /// and changes nothing, if none can be merged. The caller brings the scaler up to date.
    pub(super) fn merge_a_stop(&mut self, new: Running) -> bool {
        let stops = || {
            let all = self.running().chain([&new]).enumerate();
            all.filter_map(|(index, running)| Some((index, running.stop()?)))
        };
        let can_merge = |&(index, stop): &(usize, Stop)| {
            !stop.has_ease()
                || stops().any(|(other, cover)| other != index && cover.stands_in_for(stop))
        };
        let first_to_go = |(_, stop): &(usize, Stop)| (stop.has_ease(), stop.is_over_in);
        let Some((index, stop)) = stops().filter(can_merge).min_by_key(first_to_go) else {
            return false;
        };
        if stop.starts_in == 0 {
            self.merged_stop = self.merged_stop.max(stop.ends_in);
        }
        if index < N {
            self.slots[index..].rotate_left(1);
            self.slots[N - 1] = Some(new);
        }
        true
    }
}

impl Stop {
    const fn has_ease(self) -> bool {
        self.starts_in > 0 || self.is_over_in > self.ends_in
    }

    /// Whether time stops, goes on and is back to normal at the same moments without the eases of
    /// `other`. A standstill that has begun is kept by merging, so only a later one needs cover.
    const fn stands_in_for(self, other: Self) -> bool {
        let covers = self.starts_in <= other.starts_in && self.ends_in >= other.ends_in;
        (other.starts_in == 0 || covers) && self.is_over_in >= other.is_over_in
    }
}
