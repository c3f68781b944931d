//! From a world to a save.

use std::borrow::Cow;
use std::time::Duration;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_host::{Routine, Timekeeper};

use super::registry::Registry;
use super::v2::{ClocksV2, EntryV2};
use super::v3::{ExtrasV3, RoutineV3, WaitingV3};
use crate::clocks::Clocks;
use crate::current_settings::Today;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::growth::Growth;
use crate::growth::planting::growths;
use crate::ownership::is_gone;
use crate::routine::followers::followers;
use crate::routine::{Choice, RoutineFollower};

pub(super) fn capture(world: &World) -> Result<(ClocksV2, ExtrasV3), ClockError> {
    let clocks = world.get_resource::<Clocks>().ok_or(ClockError::NoClocks)?;
    let registry = Registry::of(world);
    // An entity that went before it got its hook still has events, which will never fire.
    let mut time = welcomed(world, clocks)?.try_map(|_, entry| match *entry {
        Entry::Event {
            entity,
            ref payload,
        } if !entity.is_some_and(|owner| is_gone(world, owner)) => {
            registry.write(entity, &**payload).map(EntryV2::Event)
        }
        Entry::Growth(entity) if world.get::<Growth>(entity).is_some() => {
            Ok(EntryV2::Growth(entity))
        }
        Entry::Routine(entity) if world.get::<RoutineFollower>(entity).is_some() => {
            Ok(EntryV2::Routine(entity))
        }
        _ => Ok(EntryV2::Nothing),
    })?;
    time.retain(|_, entry| *entry != EntryV2::Nothing);
    let fixed = world.get_resource::<Time<Fixed>>();
    let overstep = fixed.map_or(Duration::ZERO, Time::overstep);
    let extras = ExtrasV3 {
        last_jumps: clocks.tracks.last_jumps().collect(),
        waiting: waiting_followers(world, clocks, &time),
    };
    Ok((ClocksV2 { overstep, time }, extras))
}

/// The followers whose own routine is not in `time`.
fn waiting_followers(world: &World, clocks: &Clocks, time: &Timekeeper<EntryV2>) -> Vec<WaitingV3> {
    let routines = time.clocks().flat_map(|(clock, ..)| time.routines(clock));
    let saved: EntityHashSet = (routines.flatten())
        .filter_map(|routine| routine.payload().entity())
        .collect();
    followers(world)
        .filter(|(entity, _, following)| following.is_behind || !saved.contains(entity))
        .map(|(entity, follower, following)| WaitingV3 {
            entity,
            clock: following.clock_in(follower, clocks),
            routine: match &follower.routine {
                Choice::Given(routine) => RoutineV3::Given(Routine::clone(routine)),
                Choice::Named(name) => RoutineV3::Named(name.to_string()),
            },
        })
        .collect()
}

/// The timekeeper as it will be once the plugin has run, if the game has only just inserted it.
fn welcomed<'a>(
    world: &World,
    clocks: &'a Clocks,
) -> Result<Cow<'a, Timekeeper<Entry>>, ClockError> {
    let mut time = Cow::Borrowed(&clocks.time);
    if !clocks.is_new {
        return Ok(time);
    }
    if let Some(today) = world.get_resource::<Today>() {
        today.teach(time.to_mut())?;
    }
    for (entity, growth) in growths(world) {
        if growth.planted(clocks).is_none()
            && let Ok(seedling) = growth.seedling(clocks)
        {
            seedling.plant(time.to_mut(), entity)?;
        }
    }
    for (entity, follower, following) in followers(world) {
        if following.id_in(clocks).is_none() {
            // One that cannot be followed is reported when the plugin runs.
            _ = follower.join(time.to_mut(), following.clock_in(follower, clocks), entity);
        }
    }
    Ok(time)
}
