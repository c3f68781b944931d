//! What is known of each entity that has a `RoutineFollower`.
//!
//! It is kept apart from the component, since it must outlast the insertion of another.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use clock_host::{ClockId, FollowedRoutine, RoutineId};

use super::RoutineFollower;
use crate::clocks::Clocks;
use crate::clocks::game_identity::Game;
use crate::entry::Entry;

#[derive(Resource, Default)]
pub(crate) struct Followers(pub(super) EntityHashMap<Following>);

#[derive(Clone, Default)]
pub(crate) struct Following {
    /// The game in which its component's clock id was given, if there was one.
    pub(super) game: Option<Game>,
    /// What it follows, or last followed, in that game.
    pub(super) id: Option<RoutineId>,
    /// Whether that is an earlier routine, since its component's was refused.
    pub(crate) is_behind: bool,
    /// The last step that it was inserted in or told of.
    pub(super) told: Option<Arc<str>>,
}

impl Following {
    pub(super) fn is_in(&self, clocks: &Clocks) -> bool {
        self.game.as_ref().is_some_and(|it| it.is(&clocks.game))
    }

    pub(super) fn routine_in<'a>(&self, clocks: &'a Clocks) -> Option<FollowedRoutine<'a, Entry>> {
        let id = self.id.filter(|_| self.is_in(clocks))?;
        clocks.time.routine(id).ok()
    }

    pub(crate) fn id_in(&self, clocks: &Clocks) -> Option<RoutineId> {
        Some(self.routine_in(clocks)?.id())
    }

    pub(crate) fn clock_in(&self, follower: &RoutineFollower, clocks: &Clocks) -> ClockId {
        follower.clock_after(self.game.as_ref(), clocks)
    }
}

impl RoutineFollower {
    /// The timekeeper's routine that this stands for, if it is on an entity of this game.
    pub(super) fn followed<'a>(&self, clocks: &'a Clocks) -> Option<FollowedRoutine<'a, Entry>> {
        clocks.time.routine(self.link.id_in(&clocks.game)?).ok()
    }

    /// Its clock among `clocks`, if it was last in `game`.
    pub(super) fn clock_after(&self, game: Option<&Game>, clocks: &Clocks) -> ClockId {
        let clock = match game.filter(|game| !game.is(&clocks.game)) {
            Some(earlier) => (self.clock.and_then(|clock| earlier.last_reading(clock)))
                .and_then(|last| clocks.clock_id(&last.name)),
            None => self.clock,
        };
        clock.unwrap_or(clocks.main_id())
    }
}

/// Lists every component, those of disabled entities too, in the order in which they began.
pub(crate) fn followers(
    world: &World,
) -> impl Iterator<Item = (Entity, &RoutineFollower, Following)> {
    let (known, component) = (
        world.get_resource::<Followers>(),
        world.component_id::<RoutineFollower>(),
    );
    let archetypes = world.archetypes().iter();
    let archetypes = archetypes.filter(|it| component.is_some_and(|id| it.contains(id)));
    let entities = archetypes.flat_map(|archetype| archetype.entities());
    let mut all: Vec<_> = entities
        .filter_map(|entity| {
            let following = known.and_then(|known| known.0.get(&entity.id()).cloned());
            Some((
                entity.id(),
                world.get(entity.id())?,
                following.unwrap_or_default(),
            ))
        })
        .collect();
    all.sort_by_key(|(entity, _, it)| (it.id.is_none(), it.id, entity.index_u32()));
    all.into_iter()
}
