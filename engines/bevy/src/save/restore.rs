//! From a save to a world. Everything is read, checked and patched before the world is touched.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use clock_host::{ClockId, Report, RoutineId, TimeHost, Timekeeper};

use super::registry::Registry;
use super::v2::{ClocksV2, EntryV2};
use super::v3::{ExtrasV3, RoutineV3};
use crate::clocks::Clocks;
use crate::current_settings::Today;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::growth::Growth;
use crate::growth::planting::Mirrors;
use crate::jumps::announce;
use crate::ownership::watch_new_owners;
use crate::patches::ClocksPatched;
use crate::replacing::replace_game;
use crate::routine::RoutineFollower;
use crate::routine::followers::followers;

/// Bevy would run every fixed step of a longer one in its next frame.
const MOST_OVERSTEP: Duration = Duration::from_secs(24 * 3_600);

pub(super) fn restore(
    save: &ClocksV2,
    extras: &ExtrasV3,
    world: &mut World,
    entities: &EntityHashMap<Entity>,
) -> Result<(), ClockError> {
    if save.overstep > MOST_OVERSTEP {
        return Err(ClockError::invalid_save(
            "its overstep is above the limit of 24 hours",
        ));
    }
    let saved = read(save, world, entities)?;
    // One whose routine today's settings call off keeps its component, as in a running game.
    let new_followers = follower_components(&saved)?;
    let waiting = waiting_followers(extras, saved.main_id(), world, entities)?;
    let (mut clocks, report) = load(world, saved)?;
    for &(clock, passed) in &extras.last_jumps {
        clocks.tracks.set_last_jump(clock, passed);
    }
    for (_, id, follower) in &new_followers {
        follower.link.set(&clocks.game, *id);
    }
    let new_growths = components(&clocks)?;
    let Clocks { time, owners, .. } = &mut clocks;
    time.retain(|id, entry| {
        (entry.owner()).inspect(|&owner| owners.add(owner, id));
        true
    });

    let old_followers: Vec<Entity> = followers(world).map(|(entity, ..)| entity).collect();
    for entity in old_followers {
        if let Ok(mut follower) = world.get_entity_mut(entity) {
            follower.remove::<RoutineFollower>();
        }
    }
    replace_game(world, clocks, save.overstep);
    watch_new_owners(world);
    for (entity, growth) in new_growths {
        if let Ok(mut grower) = world.get_entity_mut(entity) {
            grower.insert(growth);
        }
    }
    // One that waits may have an earlier routine in force, so it comes after that one.
    let in_force = new_followers
        .into_iter()
        .map(|(entity, _, it)| (entity, it));
    for (entity, component) in in_force.chain(waiting) {
        if let Ok(mut follower) = world.get_entity_mut(entity) {
            follower.insert(component);
        }
    }
    announce(world, &report);
    if world.contains_resource::<Today>() {
        ClocksPatched::announce(world, &report, true);
    }
    Ok(())
}

/// Returns the saved game with the world's entities and types, and without what is left out.
fn read(
    save: &ClocksV2,
    world: &World,
    entities: &EntityHashMap<Entity>,
) -> Result<Timekeeper<Entry>, ClockError> {
    if save.time.clocks().len() == 0 {
        return Err(ClockError::invalid_save("it must have a clock"));
    }
    let registry = Registry::of(world);
    let map = |saved| map_entity(saved, world, entities);
    let mut time = save.time.try_map(|_, saved| {
        if matches!(saved, EntryV2::Event(event) if registry.is_dropped(&event.name)) {
            return Ok(Entry::Nothing);
        }
        let entity = saved.entity().map(map).transpose()?;
        Ok::<Entry, ClockError>(match (saved, entity) {
            _ if entity == Some(Entity::PLACEHOLDER) => Entry::Nothing,
            (EntryV2::Event(event), _) => {
                let payload = registry.read(event, entities)?;
                Entry::Event { entity, payload }
            }
            (EntryV2::Routine(_), Some(entity)) => Entry::Routine(entity),
            (_, Some(entity)) => Entry::Growth(entity),
            (_, None) => Entry::Nothing,
        })
    })?;
    time.retain(|_, entry| !matches!(entry, Entry::Nothing));
    Ok(time)
}

fn map_entity(
    saved: Entity,
    world: &World,
    entities: &EntityHashMap<Entity>,
) -> Result<Entity, ClockError> {
    let is_usable = |&entity: &Entity| {
        entity == Entity::PLACEHOLDER || world.entities().contains_spawned(entity)
    };
    let mapped = entities.get(&saved).copied().filter(is_usable);
    mapped.ok_or(ClockError::UnmappedEntity(saved))
}

/// Returns the clocks that the world is to have: `saved`, under today's settings and pauses.
fn load(world: &World, saved: Timekeeper<Entry>) -> Result<(Clocks, Report<Entry>), ClockError> {
    let mut time = Timekeeper::from(TimeHost::new());
    let pauses = world.get_resource::<Clocks>().map(Clocks::pauses);
    pauses
        .into_iter()
        .flatten()
        .for_each(|name| time.pause(name));

    let mut awaits_settings = false;
    let report = match world.get_resource::<Today>() {
        None => time.load_unpatched(saved)?,
        Some(today) if saved.remembers_settings() => time.load(saved, &today.whole)?,
        Some(today) => {
            // The release that wrote it replaced these only by an asset.
            awaits_settings = !today.is_asset;
            let pace = (saved.pacing(), saved.drive_mode(), saved.max_delta());
            let speeds = saved
                .clocks()
                .map(|(id, _, it)| (id, it.speed_multiplier()));
            let speeds: Vec<_> = speeds.collect();
            let report = time.load(saved, &today.stated)?;
            time.adopt_settings(&today.whole)?;
            if awaits_settings {
                time.set_pacing(pace.0);
                time.set_drive_mode(pace.1);
                time.set_max_delta(pace.2);
                for (id, speed) in speeds {
                    time.clock_mut(id)?.set_speed_multiplier(speed);
                }
            }
            report
        }
    };
    let mut clocks = Clocks::of(time);
    (clocks.is_new, clocks.awaits_settings) = (false, awaits_settings);
    Ok((clocks, report))
}

/// Returns the component of each growth, with its entity.
fn components(clocks: &Clocks) -> Result<Vec<(Entity, Growth)>, ClockError> {
    let (mut mirrors, mut growers) = (Mirrors::default(), EntityHashSet::new());
    let mut components: Vec<(Entity, Growth)> = Vec::new();
    for (clock, ..) in clocks.clocks() {
        for planted in clocks.time.growths(clock)? {
            let Entry::Growth(entity) = *planted.payload() else {
                return Err(ClockError::invalid_save("a growth has no entity"));
            };
            if !growers.insert(entity) {
                return Err(ClockError::invalid_save(format_args!(
                    "two growths are mapped to entity {entity}"
                )));
            }
            components.push((entity, mirrors.of(&planted, clocks)));
        }
    }
    Ok(components)
}

/// Returns the component of each routine, with its entity and its id. Equal routines are shared.
fn follower_components(
    time: &Timekeeper<Entry>,
) -> Result<Vec<(Entity, RoutineId, RoutineFollower)>, ClockError> {
    let (mut shared, mut entities) = (HashMap::new(), EntityHashSet::new());
    let mut components = Vec::new();
    for (clock, ..) in time.clocks() {
        for followed in time.routines(clock)? {
            let Entry::Routine(entity) = *followed.payload() else {
                return Err(ClockError::invalid_save("a routine has no entity"));
            };
            if !entities.insert(entity) {
                return Err(ClockError::invalid_save(format_args!(
                    "two routines are mapped to entity {entity}"
                )));
            }
            let mut follower = match followed.routine_name() {
                Some(name) => RoutineFollower::named(name),
                None => {
                    let routine = shared.entry(followed.routine());
                    let routine = routine.or_insert_with(|| Arc::new(followed.routine().clone()));
                    RoutineFollower::new(routine.clone())
                }
            };
            if clock != time.main_id() {
                follower = follower.on(clock);
            }
            components.push((entity, followed.id(), follower));
        }
    }
    Ok(components)
}

/// Returns each component whose routine was not in force, with its entity.
fn waiting_followers(
    extras: &ExtrasV3,
    main: ClockId,
    world: &World,
    entities: &EntityHashMap<Entity>,
) -> Result<Vec<(Entity, RoutineFollower)>, ClockError> {
    let mut components = Vec::new();
    for saved in &extras.waiting {
        let mut follower = match &saved.routine {
            RoutineV3::Given(routine) => RoutineFollower::new(routine.clone()),
            RoutineV3::Named(name) => RoutineFollower::named(name),
        };
        if saved.clock != main {
            follower = follower.on(saved.clock);
        }
        components.push((map_entity(saved.entity, world, entities)?, follower));
    }
    Ok(components)
}
