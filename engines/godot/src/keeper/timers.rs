//! The waits of the `ClockTimer`s on a clock. They belong to the scene, so a load keeps them.

use clock_host::{ClockId, Micros, ScheduledId, Timekeeper, When};
use godot::obj::InstanceId;

use super::clock_state::Seated;
use super::signal_cues::{Cue, Timer};
use crate::fault::Outcome;

impl Seated<'_> {
    /// Has `timer` told after `left`, which remains of a wait of `whole`.
    pub(crate) fn set_timer(&mut self, timer: Timer, left: Micros, whole: Micros) -> Outcome {
        let when = When::after(left).on(self.id());
        let id = self.time.wait(when, Cue::Timeout(timer))?;
        self.seat
            .timers
            .insert(timer.node, (id.event(), whole, timer));
        Ok(())
    }

    pub(crate) fn timer_left(&self, timer: InstanceId) -> Micros {
        let found = self.seat.timers.get(&timer);
        found.map_or(Micros::ZERO, |it| left_of(self.time, self.scheduled(it.0)))
    }

    pub(crate) fn cancel_timer(&mut self, timer: InstanceId) {
        if let Some((event, ..)) = self.seat.timers.remove(&timer) {
            self.time.cancel(self.scheduled(event));
        }
    }

    /// Sets again the timers of the clock that a load has replaced. A new game starts their waits
    /// over.
    pub(super) fn bring_timers_over(
        &mut self,
        (old, old_id): (&Timekeeper<Cue>, ClockId),
        is_new_game: bool,
    ) {
        let mut timers: Vec<_> = self.seat.timers.drain().map(|(_, wait)| wait).collect();
        // The order of a new game's timeouts must not depend on the game before.
        timers
            .sort_unstable_by_key(|&(event, _, timer)| (is_new_game.then_some(timer.node), event));
        for (event, whole, timer) in timers {
            let left = match is_new_game {
                true => whole,
                false => left_of(old, ScheduledId::new(old_id, event)),
            };
            // A wait that ends past the last time that a clock can show never ends anyway.
            _ = self.set_timer(timer, left, whole);
        }
    }
}

fn left_of(time: &Timekeeper<Cue>, wait: ScheduledId) -> Micros {
    let now = time[wait.clock()].now();
    let due = time.due_at(wait).unwrap_or(now);
    due.saturating_since(now).max(Micros::ZERO)
}
