//! Which clocks a host lists, and which of those it drives.
//!
//! A clock is a resource that lives without a host, so it owns its state. The library's host has a
//! stand-in for each, and borrows the real one while it runs.

use std::collections::HashSet;
use std::mem;
use std::sync::MutexGuard;

use clock_host::ClockId;
use godot::builtin::AnyArray;
use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::{Outcome, warn};
use crate::timeline::{SharedTimeline, Timeline};
use crate::values::wrong_type;

/// A clock that the host drives.
pub(super) struct Seat {
    /// Its stand-in.
    pub(super) id: ClockId,
    pub(super) clock: Gd<GameClock>,
    pub(super) timeline: SharedTimeline,
}

#[derive(Default)]
pub(super) struct Roster {
    /// The property `clocks`, which scripts may edit in place.
    pub(super) list: Array<Option<Gd<GameClock>>>,
    /// A copy of the list from which the seats were made.
    seated_list: Array<Option<Gd<GameClock>>>,
    pub(super) seats: Vec<Seat>,
    /// The clocks that another host was found to drive.
    warned_of: HashSet<InstanceId>,
}

impl Roster {
    pub(super) fn set_list(&mut self, list: AnyArray) -> Outcome {
        self.list = match list.try_cast_array() {
            Ok(typed) => typed,
            Err(untyped) => untyped
                .iter_shared()
                .map(|entry| {
                    entry
                        .try_to()
                        .map_err(|_| wrong_type(&entry, "a GameClock"))
                })
                .collect::<Outcome<_>>()?,
        };
        Ok(())
    }

    /// Each clock of the list, once.
    pub(super) fn listed(&self) -> Vec<Gd<GameClock>> {
        let mut seen = HashSet::new();
        let clocks = self.list.iter_shared().flatten();
        clocks
            .filter(|clock| seen.insert(clock.instance_id()))
            .collect()
    }

    pub(super) fn was_edited_in_place(&self) -> bool {
        self.list != self.seated_list
    }

    /// Puts the real clocks into `host` for the length of `work`.
    pub(super) fn lend<T>(
        &self,
        host: &mut clock_host::TimeHost,
        work: impl FnOnce(&mut clock_host::TimeHost, &[(&Seat, MutexGuard<'_, Timeline>)]) -> T,
    ) -> T {
        let mut lent: Vec<_> = self
            .seats
            .iter()
            .map(|seat| (seat, seat.timeline.lock()))
            .collect();
        for (seat, timeline) in &mut lent {
            mem::swap(&mut host[seat.id], &mut timeline.clock);
        }
        let result = work(host, &lent);
        for (seat, timeline) in &mut lent {
            mem::swap(&mut host[seat.id], &mut timeline.clock);
        }
        result
    }
}

impl TimeHost {
    /// Seats each listed clock that no other host has a better claim to, with its settings applied.
    pub(super) fn claim_clocks(&mut self) {
        if self.roster.was_edited_in_place() {
            // Another host may be waiting for a clock that has been dropped.
            edits::note();
            self.roster.seated_list = self.roster.list.duplicate_shallow();
        }
        let mut clocks = self.roster.listed();
        clocks.retain_mut(|clock| self.claim(clock));
        let ids = fit_stand_ins(&mut self.host, clocks.len());
        let seat = |(id, clock)| Seat {
            id,
            timeline: GameClock::timeline_of(&clock),
            clock,
        };
        self.roster.seats = ids.into_iter().zip(clocks).map(seat).collect();
    }

    fn claim(&mut self, clock: &mut Gd<GameClock>) -> bool {
        let own_id = self.base().instance_id();
        let driver_id = clock.bind().driver;
        if driver_id == Some(own_id) {
            return true;
        }
        let driver = driver_id.and_then(|id| Gd::<Self>::try_from_instance_id(id).ok());
        if let Some(driver) = driver {
            let is_outranked = self.base().is_inside_tree() && !driver.is_inside_tree();
            if !is_outranked && driver.bind().roster.list.contains(&*clock) {
                if self.roster.warned_of.insert(clock.instance_id()) && !edits::is_in_editor() {
                    warn(format_args!(
                        "{} is in the clocks of two hosts, and only the first of them moves it",
                        clock.bind().label()
                    ));
                }
                return false;
            }
            edits::note();
        }
        clock.bind_mut().driver = Some(own_id);
        true
    }
}

/// Gives `host` exactly `count` clocks, and returns their ids. It keeps those that it has, so that
/// a loaded host saves as the same text.
fn fit_stand_ins(host: &mut clock_host::TimeHost, count: usize) -> Vec<ClockId> {
    let mut ids: Vec<ClockId> = host.clocks().map(|(id, ..)| id).collect();
    for spare in ids.split_off(count.min(ids.len())) {
        host.remove_clock(spare);
    }
    // Only a save that was edited can have taken one of these names.
    let names = (ids.len()..)
        .take(2 * count)
        .map(|position| position.to_string());
    let added = names.filter_map(|name| host.add_clock(&name, Default::default()).ok());
    let missing = count - ids.len();
    ids.extend(added.take(missing));
    ids
}
