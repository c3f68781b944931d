//! Which clocks a host lists, and which of those it has in its timekeeper.

use std::collections::HashSet;

use godot::builtin::AnyArray;
use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;
use crate::edits;
use crate::fault::{Outcome, attempt, warn};
use crate::keeper::game::{SharedGame, names_for};
use crate::keeper::place::Place;
use crate::values::containers::lenient_container;
use crate::values::wrong_type;

lenient_container! {
    /// Any `Array`, which the editor knows as an `Array[GameClock]`.
    ClockList(AnyArray) shown as Array<Option<Gd<GameClock>>>
}

/// A clock that the host moves, under its name in the timekeeper.
pub(super) struct Member {
    pub(super) clock: Gd<GameClock>,
    pub(super) place: Place,
    name: String,
}

#[derive(Default)]
pub(super) struct Roster {
    /// The property `clocks`, which scripts may edit in place.
    pub(super) list: Array<Option<Gd<GameClock>>>,
    /// A copy of the list from which the members were found.
    seated_list: Array<Option<Gd<GameClock>>>,
    pub(super) members: Vec<Member>,
    /// The clocks that another host was found to move.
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

    /// Makes `wanted` the clocks of `game`. Those that keep their names and their order stay put.
    fn seat(&mut self, game: &SharedGame, wanted: Vec<Gd<GameClock>>) {
        let names = names_for(wanted.iter().map(|clock| clock.bind().id()));
        let mut wanted = wanted.into_iter().zip(names).peekable();
        for member in std::mem::take(&mut self.members) {
            let is_next = |(clock, name): &(_, _)| *clock == member.clock && *name == member.name;
            if member.place.game().is(game) && wanted.next_if(is_next).is_some() {
                self.members.push(member);
            } else {
                member.place.leave(game);
            }
        }
        for (clock, name) in wanted {
            let place = GameClock::place_of(&clock);
            if attempt("TimeHost.clocks", || place.move_to(game, &name)).is_some() {
                self.members.push(Member { clock, place, name });
            }
        }
    }
}

impl TimeHost {
    /// Takes in each listed clock that can run, and that no other host has a better claim to.
    pub(super) fn claim_clocks(&mut self) {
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
    let is_leaving = !host.is_inside_tree() || crate::values::is_being_freed(node);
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
