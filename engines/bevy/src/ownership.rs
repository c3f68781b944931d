//! Cancelling an entity's events when it goes.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::clocks::Clocks;

/// Marks an entity that has had events. It is only there for its hook.
#[derive(Component)]
#[component(storage = "SparseSet", on_discard = cancel_events)]
struct HasEvents;

fn cancel_events(mut world: DeferredWorld<'_>, context: HookContext) {
    if let Some(mut clocks) = world.get_resource_mut::<Clocks>() {
        clocks.cancel_events_of(context.entity);
    }
}

/// Gives the hook to entities that have just got events, and cancels the events of those that are
/// gone already. Scheduling cannot do this itself, since it has only the resource.
pub(crate) fn watch_new_owners(world: &mut World) {
    let clocks = world.get_resource_mut::<Clocks>();
    let Some(mut clocks) = clocks.filter(|clocks| !clocks.owners.unwatched.is_empty()) else {
        return;
    };
    let mut unhooked = Vec::new();
    for entity in std::mem::take(&mut clocks.owners.unwatched) {
        if let Ok(owner) = world.get_entity(entity) {
            unhooked.extend((!owner.contains::<HasEvents>()).then_some((entity, HasEvents)));
        } else if is_gone(world, entity) {
            let mut clocks = world.resource_mut::<Clocks>();
            clocks.cancel_events_of(entity);
        } else {
            // The command that spawns it is still to be applied.
            let mut clocks = world.resource_mut::<Clocks>();
            if clocks.events_of(entity).next().is_some() {
                clocks.owners.unwatched.push(entity);
            }
        }
    }
    world.insert_batch_if_new(unhooked);
}

/// Whether `entity` was despawned. One that is reserved but not yet spawned is not gone.
pub(crate) fn is_gone(world: &World, entity: Entity) -> bool {
    entity == Entity::PLACEHOLDER || !world.entities().contains(entity)
}
