//! Which of its listed clocks a host may move.

use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::warn;
use crate::values::is_being_freed;

impl TimeHost {
    /// Takes in each listed clock that can run, and that no other host has a better claim to.
    pub(super) fn claim_clocks(&mut self) {
        crate::debugger::in_use::note_host(self.base().instance_id());
        if self.roster.was_edited_in_place() {
            // Another host may be waiting for a clock that has been dropped.
            edits::note();
            self.roster.seated_list = self.roster.list.duplicate_shallow();
        }
        let mut clocks = self.roster.listed();
        let (own_id, mut contested) = (self.base().instance_id(), Vec::new());
        let is_in_tree = self.base().is_inside_tree();
        {
            // A clock may report a fault, and a logger may then read this host.
            let _open = self.base_mut();
            clocks.retain(|clock| {
                let place = GameClock::place_of(clock);
                if let Some(other) = place.host().filter(|&host| host != own_id) {
                    if keeps_clock(other, clock, is_in_tree) {
                        contested.push(clock.clone());
                        return false;
                    }
                    edits::note();
                }
                !place.with(|clock| clock.seat.lacks_calendar)
            });
        }
        self.roster.seat(&self.game, clocks);
        // A host that is being replaced has lost its clocks rightly.
        contested.retain(|_| !is_being_freed(self.base().clone()));
        for clock in contested {
            if self.roster.warned_of.insert(clock.instance_id()) && !edits::is_in_editor() {
                let (label, _open) = (clock.bind().label(), self.base_mut());
                warn(format_args!(
                    "{label} is in the clocks of two hosts, and only the first of them moves it"
                ));
            }
        }
    }
}

/// Returns whether `host` keeps `clock` from another host, which may be in the tree.
fn keeps_clock(host: InstanceId, clock: &Gd<GameClock>, is_other_in_tree: bool) -> bool {
    let Ok(host) = Gd::<TimeHost>::try_from_instance_id(host) else {
        return false;
    };
    let node: Gd<Node> = host.clone().upcast();
    let is_leaving = !host.is_inside_tree() || is_being_freed(node);
    !(is_other_in_tree && is_leaving) && host.bind().roster.list.contains(clock)
}

/// A clock outlives its host, with all that is on it.
impl Drop for TimeHost {
    fn drop(&mut self) {
        for member in &self.roster.members {
            member.place.leave(&self.game);
        }
        edits::note();
    }
}
