//! Keeping one event scheduled for each growth: that of the next stage to be announced.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use clock_host::{CurrentStage, Micros};

use super::Growth;
use crate::clocks::Clocks;
use crate::clocks::agenda::Entry;
use crate::scheduled_id::ScheduledId;

pub(super) fn on_insert(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let growth = world.get::<Growth>(entity).cloned();
    let (Some(growth), Some(mut clocks)) = (growth, world.get_resource_mut::<Clocks>()) else {
        return;
    };
    if clocks
        .agenda
        .replanned
        .take_if(|kept| *kept == entity)
        .is_some()
    {
        return;
    }
    let next = growth.stage(&clocks).map(|stage| stage.next_change());
    let next = next.unwrap_or_else(|error| {
        log::error!("entity {entity} cannot grow: {error}");
        None
    });
    plan(&mut clocks, entity, &growth, next);
}

pub(super) fn on_discard(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(mut clocks) = world.get_resource_mut::<Clocks>()
        && clocks.agenda.replanned != Some(entity)
    {
        unplan(&mut clocks, entity);
    }
}

/// Schedules the stage that begins at the age `next`, in place of any that was scheduled. If the
/// growth is that old already, it is due at the growth's last change.
pub(crate) fn plan(clocks: &mut Clocks, entity: Entity, growth: &Growth, next: Option<Micros>) {
    unplan(clocks, entity);
    let clock = growth.clock;
    let id = next.and_then(|age| {
        let at = growth.age.when(age)?;
        let events = clocks.scheduler(clock).ok()?;
        let event = events.schedule_at(at, Entry::Stage { entity, age });
        Some(ScheduledId { clock, event })
    });
    clocks.agenda.growing.insert(entity, id);
}

pub(crate) fn unplan(clocks: &mut Clocks, entity: Entity) {
    if let Some(id) = clocks.agenda.growing.remove(&entity).flatten() {
        clocks.agenda.remove(id);
    }
}

/// Returns the age at which the next stage to be announced begins, if one is scheduled. It is one
/// that the growth has passed already, if time was added to it or its clock was skipped.
pub(crate) fn planned_age(clocks: &Clocks, entity: Entity) -> Option<Micros> {
    let id = (*clocks.agenda.growing.get(&entity)?)?;
    match *clocks.agenda.get(id)?.payload() {
        Entry::Stage { age, .. } => Some(age),
        Entry::Event { .. } => None,
    }
}

/// Returns the age to announce next, for a growth that was put into `new` without growing there.
/// `new` itself is announced, unless the game knows it to be in that stage already.
pub(crate) fn next_after_leap(
    planned: Option<Micros>,
    old: &CurrentStage<'_>,
    new: &CurrentStage<'_>,
) -> Option<Micros> {
    let was_announced = planned.is_none_or(|age| age > old.started());
    if was_announced && (old.index(), old.loops()) == (new.index(), new.loops()) {
        new.next_change()
    } else {
        Some(new.started())
    }
}

/// Gives `entity` a growth whose stage event is in place already, so that the hooks leave it.
pub(crate) fn insert_planned(world: &mut World, entity: Entity, growth: Growth) {
    if world.entities().contains_spawned(entity) {
        world.resource_mut::<Clocks>().agenda.replanned = Some(entity);
        world.entity_mut(entity).insert(growth);
    } else {
        unplan(&mut world.resource_mut::<Clocks>(), entity);
    }
}

/// Lists every growth, disabled ones too, in an order that a load keeps for those with an event.
pub(crate) fn growths<'w>(world: &'w World, clocks: &Clocks) -> Vec<(Entity, &'w Growth)> {
    let growing = clocks.agenda.growing.iter();
    let mut order: Vec<_> = growing.map(|(&entity, &id)| (id, entity)).collect();
    order.sort_unstable();
    let entities = order.into_iter().map(|(_, entity)| entity);
    entities
        .filter_map(|entity| Some((entity, world.get::<Growth>(entity)?)))
        .collect()
}
