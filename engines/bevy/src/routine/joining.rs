//! Keeping one routine in the timekeeper for each `RoutineFollower`.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use clock_host::RoutineId;

use super::RoutineFollower;
use super::followers::{Followers, Following, followers};
use super::step_changed::announce_missed_step;
use crate::clocks::Clocks;
use crate::error::ClockError;

impl RoutineFollower {
    pub(super) fn on_insert(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let Some(known) = world.get_resource::<Followers>() else {
            return;
        };
        let following = known.0.get(&entity).cloned();
        let (is_first, mut following) = (following.is_none(), following.unwrap_or_default());
        if let Some((follower, clocks)) = world
            .get::<Self>(entity)
            .zip(world.get_resource::<Clocks>())
        {
            let (loaded, is_new) = (follower.link.id_in(&clocks.game), clocks.is_new);
            // A component that was taken off an entity is not linked, so this one comes from a load.
            if loaded.is_some() {
                (following.game, following.id) = (Some(clocks.game.clone()), loaded);
            } else if let Err(error) = follow(&mut world, entity, &mut following, is_first) {
                // New clocks may still lack their settings, and try again before they run.
                if !is_new {
                    report(entity, &error);
                }
            }
            if is_first {
                let followed = following.routine_in(world.resource());
                following.told = followed.map(|it| it.step().into());
            }
        }
        world
            .resource_mut::<Followers>()
            .0
            .insert(entity, following);
    }

    pub(super) fn on_discard(world: DeferredWorld<'_>, context: HookContext) {
        if let Some(follower) = world.get::<Self>(context.entity) {
            follower.link.clear();
        }
    }

    pub(super) fn on_remove(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let known = world.get_resource_mut::<Followers>();
        let following = known.and_then(|mut known| known.0.remove(&entity));
        let found = following.zip(world.get_resource::<Clocks>());
        if let Some(id) = found.and_then(|(following, clocks)| following.id_in(clocks)) {
            world.resource_mut::<Clocks>().time.cancel(id);
        }
    }
}

fn report(entity: Entity, error: &ClockError) {
    log::error!("entity {entity} cannot follow its routine: {error}");
}

/// Puts the routine of the entity's component in force, or else leaves the one that it has.
fn follow(
    world: &mut DeferredWorld<'_>,
    entity: Entity,
    following: &mut Following,
    is_first: bool,
) -> Result<(), ClockError> {
    let Some(follower) = world.get::<RoutineFollower>(entity).cloned() else {
        return Ok(());
    };
    let clocks = world.resource_mut::<Clocks>().into_inner();
    let old = following.id_in(clocks);
    let new = take_on(&follower, clocks, entity, old);
    following.id = new.as_ref().ok().copied().or(old);
    (following.game, following.is_behind) = (Some(clocks.game.clone()), new.is_err());
    if let Some((follower, id)) = world.get::<RoutineFollower>(entity).zip(following.id) {
        follower.link.set(&world.resource::<Clocks>().game, id);
    }
    // The timekeeper tells only of a routine's steps after its first, and an entity is not told of the
    // step in which it gets its first follower.
    if following.id != old && !is_first {
        let announce = move |world: &mut World| announce_missed_step(world, entity);
        world.commands().queue(announce);
    }
    new.map(drop)
}

fn take_on(
    follower: &RoutineFollower,
    clocks: &mut Clocks,
    entity: Entity,
    old: Option<RoutineId>,
) -> Result<RoutineId, ClockError> {
    let clock = follower.clock(clocks);
    clocks.clock(clock)?;
    if let Some(old) = old.filter(|old| old.clock() == clock) {
        clocks.time.set_routine(old, follower.routine_ref())?;
        return Ok(old);
    }
    let id = follower.join(&mut clocks.time, clock, entity)?;
    old.map(|old| clocks.time.cancel(old));
    Ok(id)
}

/// Has new clocks take on the followers that were there before them.
pub(crate) fn adopt_followers(world: &mut World) {
    for (entity, error) in catch_up(world) {
        report(entity, &error);
    }
}

/// Tries again, after a patch, the routines that were refused or called off.
pub(crate) fn retry_followers(world: &mut World) {
    // Each has been reported once.
    catch_up(world);
}

/// Follows each routine that is not in force, and returns the refusals.
fn catch_up(world: &mut World) -> Vec<(Entity, ClockError)> {
    let Some(clocks) = world.get_resource::<Clocks>() else {
        return Vec::new();
    };
    let waiting = followers(world).filter(|(.., it)| it.is_behind || it.id_in(clocks).is_none());
    let waiting: Vec<Entity> = waiting.map(|(entity, ..)| entity).collect();
    world.init_resource::<Followers>();
    let refused = |entity| Some((entity, resume(world, entity).err()?));
    let refusals = waiting.into_iter().filter_map(refused).collect();
    world.flush();
    refusals
}

fn resume(world: &mut World, entity: Entity) -> Result<(), ClockError> {
    // An observer of an earlier insertion may have removed either.
    let found = world.get::<RoutineFollower>(entity);
    let Some((follower, clocks)) = found.zip(world.get_resource::<Clocks>()) else {
        return Ok(());
    };
    let known = world.resource::<Followers>().0.get(&entity);
    let mut following = known.cloned().unwrap_or_default();
    let clock = following.clock_in(follower, clocks);
    if follower.clock.is_some_and(|old| old != clock) {
        let moved = follower.clone().on(clock);
        world.entity_mut(entity).insert(moved);
        return Ok(());
    }
    let followed = follow(&mut world.into(), entity, &mut following, false);
    world
        .resource_mut::<Followers>()
        .0
        .insert(entity, following);
    followed
}
