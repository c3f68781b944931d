//! The timekeeper's listeners that stand for the app's `GameTick` schedules.

use bevy_ecs::schedule::{InternedScheduleLabel, Schedules};
use clock_host::{Error, Fired, Micros, Recurrence, ScheduledId, Timekeeper};

use crate::entry::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tick {
    pub(crate) label: InternedScheduleLabel,
    pub(crate) period: Micros,
}

#[derive(Debug)]
pub(crate) struct Listening {
    /// Whether the app's schedules, or the units of the calendar, may have changed.
    pub(crate) is_stale: bool,
    /// In the order in which those of one moment run.
    ticks: Vec<Tick>,
    /// Whether the listeners are still those of other ticks.
    has_changed: bool,
    listeners: Vec<ScheduledId>,
    refused: Vec<InternedScheduleLabel>,
}

impl Listening {
    pub(super) const fn new() -> Self {
        Self {
            is_stale: true,
            ticks: Vec::new(),
            has_changed: false,
            listeners: Vec::new(),
            refused: Vec::new(),
        }
    }

    /// Notices a schedule that has come or gone, of which Bevy gives no word. `count` is how many
    /// the caller last saw, which differs from place to place, since those that run are left out.
    pub(crate) fn is_outdated(&self, schedules: &Schedules, count: &mut usize) -> bool {
        let before = std::mem::replace(count, count_schedules(schedules));
        let is_gone = |tick: &Tick| !schedules.contains(tick.label);
        before != *count || self.ticks.iter().any(is_gone)
    }

    pub(crate) const fn has_ticks(&self) -> bool {
        !self.ticks.is_empty()
    }

    pub(crate) fn want(&mut self, ticks: Vec<Tick>) {
        self.has_changed |= ticks != self.ticks;
        (self.ticks, self.is_stale) = (ticks, false);
    }

    /// Logs why a schedule cannot run, once in a game.
    pub(crate) fn refuse(&mut self, label: InternedScheduleLabel, reason: &str) {
        if !self.refused.contains(&label) {
            self.refused.push(label);
            log::error!("the schedule {label:?} never runs: {reason}");
        }
    }

    /// Pulls the next event of `time`, with a listener for each tick.
    #[inline]
    pub(crate) fn next_event(
        &mut self,
        time: &mut Timekeeper<Entry>,
    ) -> Result<Option<Fired<Entry>>, Error> {
        if self.has_changed {
            // Listeners that are made anew in the middle of a moment would hear of it again.
            if !self.listeners.is_empty()
                && let Some(fired) = time.finish_moment(|_, _| true)?
            {
                return Ok(Some(fired));
            }
            self.listen_anew(time);
        }
        time.next_event()
    }

    fn listen_anew(&mut self, time: &mut Timekeeper<Entry>) {
        self.has_changed = false;
        for id in self.listeners.drain(..) {
            time.cancel(id);
        }
        for Tick { label, period } in self.ticks.clone() {
            let (rule, entry) = (Recurrence::every(period), Entry::Tick { label, period });
            match time.listen_to_rule(time.main_id(), rule, entry) {
                Ok(id) => self.listeners.push(id),
                Err(error) => self.refuse(label, &error.to_string()),
            }
        }
    }
}

/// The map knows its length, so this visits no schedule.
pub(crate) fn count_schedules(schedules: &Schedules) -> usize {
    schedules.iter().size_hint().0
}
