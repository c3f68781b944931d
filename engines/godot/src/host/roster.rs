//! Which clocks a host lists, and which of those it has in its timekeeper.

use std::collections::HashSet;

use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::clock::GameClock;
use crate::fault::{Outcome, attempt};
use crate::keeper::clock_location::Place;
use crate::keeper::game::{SharedGame, names_for};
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
    pub(super) seated_list: Array<Option<Gd<GameClock>>>,
    pub(super) members: Vec<Member>,
    /// The clocks that another host was found to move.
    pub(super) warned_of: HashSet<InstanceId>,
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
    pub(super) fn seat(&mut self, game: &SharedGame, wanted: Vec<Gd<GameClock>>) {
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
