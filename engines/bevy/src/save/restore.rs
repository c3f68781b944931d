//! From a save to a world. Everything is read and checked before the world is touched.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_host::{ClockId, Pending, Stages};

use super::registry::Registry;
use super::v1::{ClocksV1, EntryV1, EventV1};
use crate::clocks::Clocks;
use crate::clocks::agenda::{Agenda, Delivery, Entry, Stretch, Timeline};
use crate::clocks::frames::{Delivering, OwedFrame};
use crate::error::ClockError;
use crate::events::Occurrence;
use crate::growth::Growth;
use crate::growth::planning::{growths, insert_planned};
use crate::ownership::watch_new_owners;
use crate::scheduled_id::ScheduledId;

/// Bevy would run every fixed step of a longer one in its next frame.
const MOST_OVERSTEP: Duration = Duration::from_secs(24 * 3_600);

pub(super) fn restore(
    save: &ClocksV1,
    world: &mut World,
    entities: &EntityHashMap<Entity>,
) -> Result<(), ClockError> {
    if save.overstep > MOST_OVERSTEP {
        return Err(invalid("its overstep is above the limit of 24 hours"));
    }
    let reader = Reader {
        world,
        entities,
        registry: Registry::of(world),
    };
    let new_growths = reader.growths(save)?;
    let frames = save.frames.iter().map(|saved| OwedFrame {
        frame: saved.frame.clone(),
        can_be_cancelled: saved.is_extra,
    });
    let mut clocks = Clocks {
        host: save.host.clone(),
        agenda: reader.agenda(save, &new_growths)?,
        frames: frames.collect(),
        delivering: None,
    };

    // Old growths go while the old clocks are there, so that their hooks cancel only old events.
    let old = world.get_resource::<Clocks>();
    let old_growths = old.map(|old| growths(world, old)).unwrap_or_default();
    let old_growers: Vec<Entity> = old_growths.into_iter().map(|(entity, _)| entity).collect();
    for entity in old_growers {
        if let Ok(mut grower) = world.get_entity_mut(entity) {
            grower.remove::<Growth>();
        }
    }
    match world.get_resource_mut::<Clocks>() {
        Some(mut old) => {
            // If an observer is loading, the loop that triggered it goes on with the loaded game.
            clocks.delivering = old.delivering.map(|_| Delivering::default());
            *old = clocks;
        }
        None => world.insert_resource(clocks),
    }
    if let Some(mut fixed) = world.get_resource_mut::<Time<Fixed>>() {
        fixed.discard_overstep(Duration::MAX);
        fixed.accumulate_overstep(save.overstep);
    }
    watch_new_owners(world);
    for (entity, growth) in new_growths {
        insert_planned(world, entity, growth);
    }
    #[cfg(feature = "asset")]
    crate::assets::patch_restored_game(world);
    Ok(())
}

fn invalid(reason: impl ToString) -> ClockError {
    ClockError::InvalidSave(reason.to_string())
}

struct Reader<'a> {
    world: &'a World,
    entities: &'a EntityHashMap<Entity>,
    registry: Registry,
}

impl Reader<'_> {
    /// Returns the entity that stands for a saved one, or the placeholder if it is left out.
    fn entity(&self, saved: Entity) -> Result<Entity, ClockError> {
        let is_usable = |&entity: &Entity| {
            entity == Entity::PLACEHOLDER || self.world.entities().contains_spawned(entity)
        };
        let mapped = self.entities.get(&saved).copied().filter(is_usable);
        mapped.ok_or(ClockError::UnmappedEntity(saved))
    }

    fn event(&self, saved: &EventV1) -> Result<Entry, ClockError> {
        Ok(Entry::Event {
            entity: saved.entity.map(|entity| self.entity(entity)).transpose()?,
            payload: self.registry.read(saved, self.entities)?,
        })
    }

    fn entry(&self, saved: Pending<'_, EntryV1>) -> Result<Entry, ClockError> {
        match *saved.payload() {
            EntryV1::Event(ref event) => self.event(event),
            EntryV1::Stage { entity, age } if age.is_negative() || saved.catch_up().is_some() => {
                Err(invalid(format_args!(
                    "a change of stage of entity {entity} repeats, or has a negative age"
                )))
            }
            EntryV1::Stage { entity, age } => {
                let entity = self.entity(entity)?;
                Ok(Entry::Stage { entity, age })
            }
        }
    }

    fn growths(&self, save: &ClocksV1) -> Result<Vec<(Entity, Growth)>, ClockError> {
        let lists: Vec<Arc<Stages>> = save.stages.iter().cloned().map(Arc::new).collect();
        let mut growths: Vec<(Entity, Growth)> = Vec::new();
        for saved in &save.growths {
            let entity = self.entity(saved.entity)?;
            let stages = lists.get(saved.stages as usize).ok_or_else(|| {
                invalid(format_args!(
                    "it lacks the stages of entity {}",
                    saved.entity
                ))
            })?;
            if entity != Entity::PLACEHOLDER {
                let growth = Growth::from_age(stages.clone(), saved.clock, saved.age.clone());
                growths.push((entity, growth));
            }
        }
        Ok(growths)
    }

    fn agenda(&self, save: &ClocksV1, growths: &[(Entity, Growth)]) -> Result<Agenda, ClockError> {
        let clock_ids = save.host.clocks().map(|(id, ..)| id);
        if save.timelines.is_empty() || !clock_ids.eq(save.timelines.iter().map(|line| line.clock))
        {
            return Err(invalid(
                "it must have a clock, and one timeline for each clock",
            ));
        }
        let mut agenda = Agenda::default();
        let mut clock_of: EntityHashMap<ClockId> = EntityHashMap::new();
        for (entity, growth) in growths {
            if clock_of.insert(*entity, growth.clock).is_some() {
                return Err(invalid(format_args!(
                    "two growths are mapped to entity {entity}"
                )));
            }
            agenda.growing.insert(*entity, None);
        }

        let is_kept = |entry: &Entry| entry.entity() != Some(Entity::PLACEHOLDER);
        for saved in &save.timelines {
            let clock = saved.clock;
            let mut events = saved.events.try_map(|event| self.entry(event))?;
            events.retain(|event| is_kept(event.payload()));
            for pending in events.pending() {
                let event = pending.id();
                index(
                    &mut agenda,
                    &clock_of,
                    ScheduledId { clock, event },
                    pending.payload(),
                )?;
            }
            let timeline = Timeline {
                events,
                origin: saved.origin,
                stretch: Stretch::new(save.host[clock].now()),
            };
            agenda.timelines.insert(clock, timeline);
        }
        for saved in &save.passed {
            if save.host.get(saved.id.clock).is_none() {
                return Err(invalid("an event that was jumped over has no clock"));
            }
            let entry = self.event(&saved.event)?;
            let occurrence = Occurrence {
                id: saved.id,
                at: saved.at,
                missed: saved.missed,
                entity: entry.entity(),
            };
            if is_kept(&entry) {
                agenda.unwatched.extend(entry.entity());
                agenda.passed.push_back(Delivery { occurrence, entry });
            }
        }
        Ok(agenda)
    }
}

/// Notes which entity a loaded event belongs to.
fn index(
    agenda: &mut Agenda,
    clock_of: &EntityHashMap<ClockId>,
    id: ScheduledId,
    entry: &Entry,
) -> Result<(), ClockError> {
    match *entry {
        Entry::Event { entity: None, .. } => {}
        Entry::Event {
            entity: Some(entity),
            ..
        } => agenda.own(entity, id),
        Entry::Stage { entity, .. } => {
            let earlier = agenda.growing.insert(entity, Some(id)).flatten();
            if earlier.is_some() || clock_of.get(&entity) != Some(&id.clock) {
                return Err(invalid(format_args!(
                    "a change of stage does not belong to the growth of entity {entity}"
                )));
            }
        }
    }
    Ok(())
}
