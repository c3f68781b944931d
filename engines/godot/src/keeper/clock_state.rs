//! What Godot keeps beside one clock of a timekeeper. It goes along when the clock moves.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use clock_host::{
    ClockId, ClockMut, ClockPacing, DayShares, DriveMode, EventId, GameClock, Micros, Rate,
    ScheduledId, Stages, Timekeeper, Timestamp,
};
use godot::obj::InstanceId;
use rustc_hash::FxHashMap;

use super::file_rules::FileRules;
use super::followers::Followers;
use super::growth_owners::Plots;
use super::last_load::LastLoad;
use super::signal_cues::{BOUNDARIES, Cue, Timer};
use super::waits::{End, Sweep, WaitSignal, Waits};

/// The values that a host had when it became ready.
#[derive(Clone, Copy, Default)]
pub(crate) struct HostDesign {
    pub(crate) pacing: ClockPacing,
    pub(crate) drive_mode: DriveMode,
    pub(crate) max_delta: Option<Duration>,
}

/// The values that a clock had when its host became ready, or else when it first ran.
#[derive(Clone)]
pub(crate) struct Design {
    pub(crate) speed: Rate,
    pub(crate) day_shares: Option<DayShares>,
}

impl Design {
    pub(crate) fn of(clock: &GameClock) -> Self {
        Self {
            speed: clock.speed_multiplier(),
            day_shares: clock.day_shares().cloned(),
        }
    }
}

pub(crate) struct Seat {
    pub(crate) id: ClockId,
    /// The `GameClock` resource.
    pub(crate) object: InstanceId,
    /// `None` until the clock has been run, by a host or by a script.
    pub(crate) design: Option<Design>,
    /// Where `start` put the clock. `None` once something else has put it elsewhere.
    pub(crate) start: Option<Timestamp>,
    /// Its calendar is faulty, and it has run on no other, so it stands still.
    pub(crate) lacks_calendar: bool,
    /// For each boundary and for `event_due`, the last pull that asked whether it is heard, and the
    /// answer.
    pub(crate) heard: [Cell<(u64, bool)>; BOUNDARIES.len() + 1],
    /// The frame in which a script first read its date, if that was before it ran.
    pub(crate) first_shown: Option<u64>,
    pub(crate) named_stages: BTreeMap<String, Stages>,
    pub(crate) plots: Plots,
    pub(crate) file_rules: FileRules,
    pub(crate) last_load: LastLoad,
    pub(crate) followers: Followers,
    pub(crate) waits: Waits,
    /// The event and the whole wait of each `ClockTimer` that runs on it.
    pub(super) timers: FxHashMap<InstanceId, (EventId, Micros, Timer)>,
}

/// Seats are in the order of their ids, unless a load has brought another.
pub(crate) fn position_by_id(seats: &[Seat], id: ClockId) -> Option<usize> {
    let sorted = seats.binary_search_by_key(&id, |seat| seat.id).ok();
    sorted.or_else(|| seats.iter().position(|seat| seat.id == id))
}

/// A clock in its timekeeper.
pub(crate) struct Seated<'a> {
    pub(crate) time: &'a mut Timekeeper<Cue>,
    pub(crate) seat: &'a mut Seat,
}

impl Seated<'_> {
    pub(crate) const fn id(&self) -> ClockId {
        self.seat.id
    }

    pub(crate) fn clock(&self) -> &GameClock {
        &self.time[self.seat.id]
    }

    pub(crate) fn clock_mut(&mut self) -> ClockMut<'_, Cue> {
        (self.time.clock_mut(self.seat.id)).expect("a seat's clock is in its timekeeper")
    }

    pub(crate) const fn has_run(&self) -> bool {
        self.seat.design.is_some()
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.clock().now()
    }

    pub(crate) const fn scheduled(&self, event: EventId) -> ScheduledId {
        ScheduledId::new(self.seat.id, event)
    }

    /// Notes that the clock runs, so that later changes to it are the game's.
    pub(crate) fn begin(&mut self) {
        if !self.has_run() {
            self.seat.design = Some(Design::of(self.clock()));
        }
    }

    /// Cancels waits whose waiters have gone, and returns their signals.
    pub(crate) fn sweep_waits(&mut self, sweep: Sweep) -> Vec<WaitSignal> {
        let gone = self.seat.waits.sweep(sweep);
        for &(_, end) in &gone {
            if let End::Event(event) = end {
                self.time.cancel(self.scheduled(event));
            }
        }
        gone.into_iter().map(|(signal, _)| signal).collect()
    }
}
