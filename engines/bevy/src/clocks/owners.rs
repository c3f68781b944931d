//! Which entity each event belongs to.

use std::collections::BTreeSet;
use std::iter;

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_platform::collections::hash_map::Entry;
use clock_host::{ClockId, ScheduledId};

/// This is kept with the clocks and not in a component, so that a load replaces it, and an entity
/// from before the load holds no id that now means another event.
#[derive(Debug, Default)]
pub(crate) struct Owners {
    events: EntityHashMap<Events>,
    /// Entities that have been given events, and may not yet have the hook that cancels them.
    pub(crate) unwatched: Vec<Entity>,
}

/// Most entities have one, which takes no allocation.
#[derive(Debug)]
struct Events {
    least: ScheduledId,
    others: BTreeSet<ScheduledId>,
}

impl Owners {
    pub(crate) fn add(&mut self, entity: Entity, id: ScheduledId) {
        match self.events.entry(entity) {
            Entry::Occupied(events) => {
                let Events { least, others } = events.into_mut();
                others.insert(id.max(*least));
                *least = id.min(*least);
            }
            Entry::Vacant(place) => {
                let others = BTreeSet::new();
                place.insert(Events { least: id, others });
                self.unwatched.push(entity);
            }
        }
    }

    pub(super) fn remove(&mut self, entity: Entity, id: ScheduledId) {
        if let Entry::Occupied(mut events) = self.events.entry(entity)
            && !events.get_mut().remove(id)
        {
            events.remove();
        }
    }

    pub(super) fn remove_entity(
        &mut self,
        entity: Entity,
    ) -> impl Iterator<Item = ScheduledId> + use<> {
        let events = self.events.remove(&entity).into_iter();
        events.flat_map(|events| iter::once(events.least).chain(events.others))
    }

    pub(super) fn remove_clock(&mut self, clock: ClockId) {
        self.events.retain(|_, events| {
            events.others.retain(|id| id.clock() != clock);
            events.least.clock() != clock || events.remove(events.least)
        });
    }

    pub(super) fn events_of(&self, entity: Entity) -> impl Iterator<Item = ScheduledId> {
        let events = self.events.get(&entity).into_iter();
        events
            .flat_map(|events| iter::once(&events.least).chain(&events.others))
            .copied()
    }
}

impl Events {
    /// Returns whether any is left.
    fn remove(&mut self, id: ScheduledId) -> bool {
        if id != self.least {
            self.others.remove(&id);
            return true;
        }
        let next = self.others.pop_first();
        next.map(|next| self.least = next).is_some()
    }
}
