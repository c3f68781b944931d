//! Which entity each event belongs to.

use std::collections::BTreeSet;

use bevy_ecs::entity::{Entity, EntityHashMap};
use clock_host::{ClockId, ScheduledId};

/// This is kept with the clocks and not in a component, so that a load replaces it, and an entity
/// from before the load holds no id that now means another event.
#[derive(Debug, Default)]
pub(crate) struct Owners {
    events: EntityHashMap<BTreeSet<ScheduledId>>,
    /// Entities that have been given events, and may not yet have the hook that cancels them.
    pub(crate) unwatched: Vec<Entity>,
}

impl Owners {
    pub(crate) fn add(&mut self, entity: Entity, id: ScheduledId) {
        let ids = self.events.entry(entity).or_default();
        if ids.is_empty() {
            self.unwatched.push(entity);
        }
        ids.insert(id);
    }

    pub(super) fn remove(&mut self, entity: Entity, id: ScheduledId) {
        if let Some(ids) = self.events.get_mut(&entity)
            && ids.remove(&id)
            && ids.is_empty()
        {
            self.events.remove(&entity);
        }
    }

    pub(super) fn remove_entity(&mut self, entity: Entity) -> BTreeSet<ScheduledId> {
        self.events.remove(&entity).unwrap_or_default()
    }

    pub(super) fn remove_clock(&mut self, clock: ClockId) {
        self.events.retain(|_, ids| {
            ids.retain(|id| id.clock() != clock);
            !ids.is_empty()
        });
    }

    pub(super) fn events_of(&self, entity: Entity) -> impl Iterator<Item = ScheduledId> {
        self.events.get(&entity).into_iter().flatten().copied()
    }
}
