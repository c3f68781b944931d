//! What a timekeeper needs of a clock: to stop it within a step, and to drive it through a pause.
//!
//! A fast clock moves several microseconds in one of its host's. It is *driven* to the end of that
//! step, and *shows* the moments within it one by one.

use clock_core::{Micros, Timestamp};

use super::GameClock;

impl GameClock {
    /// Where its last step ended.
    #[inline(always)]
    pub(crate) const fn driven(&self) -> Timestamp {
        // Loading checks that the sum fits.
        Timestamp::from_micros(self.now.as_micros().wrapping_add(self.held.as_micros()))
    }

    /// Makes the clock read `moment`, which lies within its last step.
    #[inline]
    pub(crate) fn show(&mut self, moment: Timestamp) {
        let moved = moment.saturating_since(self.now);
        self.held -= moved;
        self.delta = self.delta.saturating_add(moved).max(Micros::ZERO);
        self.now = moment;
    }

    /// Gives up the rest of its last step, since the time that it was part of has ended.
    pub(crate) fn drop_held(&mut self) {
        if self.held != Micros::ZERO {
            self.held = Micros::ZERO;
            self.speed.anchor_at(self.now);
        }
    }

    /// Whether it is sure to be driven to less than `stop` after `host_time`, whatever its pauses.
    #[inline(always)]
    pub(crate) fn surely_runs_short_of(&self, stop: Timestamp, host_time: Micros) -> bool {
        (self.speed).surely_stays_before(self.driven(), stop, host_time)
    }

    /// Where `host_time` would drive it, whatever its pauses. `None` if that overflows.
    #[inline(always)]
    pub(crate) fn driven_after(&self, host_time: Micros) -> Option<Timestamp> {
        self.speed.plan(self.driven(), host_time)
    }

    /// The least host time that drives it to `target`, whatever its pauses.
    #[inline]
    pub(crate) fn host_time_to_drive_to(&self, target: Timestamp) -> Option<Micros> {
        if target <= self.driven() {
            return Some(Micros::ZERO);
        }
        self.speed.host_time_until(self.driven(), target)
    }

    /// Lets `host_time` pass if the clock then still reads less than `stop`, and returns whether it
    /// does. It holds nothing back.
    #[inline(always)]
    pub(crate) fn drive_short_of(&mut self, stop: Timestamp, host_time: Micros) -> bool {
        if self.is_paused() {
            return true;
        }
        let moved = self.speed.drive_short_of(&mut self.now, stop, host_time);
        moved.is_some_and(|moved| {
            self.delta = self.delta.saturating_add(moved);
            true
        })
    }

    /// The same, but it also refuses if the clock is paused or the step is not a plain one.
    #[inline(always)]
    pub(crate) fn run_plainly_short_of(&mut self, stop: Timestamp, host_time: Micros) -> bool {
        !self.is_paused()
            && (self.speed)
                .drive_plainly_short_of(&mut self.now, stop, host_time)
                .map(|moved| self.delta = self.delta.saturating_add(moved))
                .is_some()
    }

    /// Lets `host_time` pass, whatever its pauses. It holds nothing back, and must not overflow.
    #[inline(always)]
    pub(crate) fn run(&mut self, host_time: Micros) {
        if let Some(moved) = self.speed.drive(&mut self.now, host_time) {
            self.delta = self.delta.saturating_add(moved);
        }
    }
}
