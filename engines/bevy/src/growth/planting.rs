//! Keeping one growth in the timekeeper for each `Growth` component, and the component a mirror of it.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use clock_host::{Age, ClockId, GrowthId, GrowthRef, Stages, StagesRef, Timekeeper};

use super::Growth;
use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::link::{Link, Standing};

/// All that the timekeeper needs to take a growth on.
pub(crate) struct Seedling {
    clock: ClockId,
    age: Age,
    stages: StagesRef,
}

impl Seedling {
    pub(crate) fn plant(
        self,
        time: &mut Timekeeper<Entry>,
        entity: Entity,
    ) -> Result<GrowthId, ClockError> {
        Ok(time.grow_from(self.clock, self.stages, self.age, Entry::Growth(entity))?)
    }
}

impl Growth {
    pub(super) fn on_insert(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
        let Some((growth, clocks)) = world
            .get::<Self>(entity)
            .zip(world.get_resource::<Clocks>())
        else {
            return;
        };
        let standing = growth.link.standing(&clocks.game);
        let is_ours = |planted: GrowthRef<'_, Entry>| matches!(*planted.payload(), Entry::Growth(grower) if grower == entity);
        if matches!(standing, Standing::Linked(id) if clocks.time.growth(id).is_ok_and(is_ours)) {
            return;
        }
        // It may come from another game, and so have another clock and age now, or have been made
        // before a patch of its named stages.
        let named = growth.named_stages(clocks);
        let is_outdated = !matches!(standing, Standing::New)
            || named.is_some_and(|(_, stages)| *stages != *growth.stages);
        let place = growth.place_from(&standing, clocks);
        let seedling = place.map(|place| growth.seedling_at(place, named));
        let mut clocks = world.resource_mut::<Clocks>();
        match seedling.and_then(|seedling| seedling.plant(&mut clocks.time, entity)) {
            Ok(id) => {
                if let Some(growth) = world.get::<Self>(entity) {
                    growth.link.set(&world.resource::<Clocks>().game, id);
                }
                if is_outdated {
                    let refresh = move |world: &mut World| refresh_growth(world, entity);
                    world.commands().queue(refresh);
                }
            }
            Err(error) => log::error!("entity {entity} cannot grow: {error}"),
        }
    }

    pub(super) fn on_discard(mut world: DeferredWorld<'_>, context: HookContext) {
        let found = world
            .get::<Self>(context.entity)
            .zip(world.get_resource::<Clocks>());
        if let Some(id) = found.and_then(|(growth, clocks)| growth.link.id_in(&clocks.game)) {
            world.resource_mut::<Clocks>().time.cancel(id);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn seedling(&self, clocks: &Clocks) -> Result<Seedling, ClockError> {
        Ok(self.seedling_at(self.place_in(clocks)?, self.named_stages(clocks)))
    }

    fn seedling_at(
        &self,
        (clock, age): (ClockId, Age),
        named: Option<(&str, &Stages)>,
    ) -> Seedling {
        let stages = named.map_or_else(|| (&*self.stages).into(), |(name, _)| name.into());
        Seedling { clock, age, stages }
    }

    /// Its name, if the settings of `clocks` have that, and the stages that they give it.
    fn named_stages<'a>(&'a self, clocks: &'a Clocks) -> Option<(&'a str, &'a Stages)> {
        let name = self.name.as_deref()?;
        Some((name, clocks.time.named_stages(name).ok()?))
    }

    fn mirrors(&self, planted: &GrowthRef<'_, Entry>) -> bool {
        (self.clock, &self.age) == (planted.id().clock(), planted.exact_age())
            && (&*self.stages, self.name.as_deref()) == (planted.stages(), planted.stages_name())
    }
}

/// Makes components for the timekeeper's growths. Those of one kind share their stages.
#[derive(Default)]
pub(crate) struct Mirrors<'a>(HashMap<&'a Stages, Arc<Stages>>);

impl<'a> Mirrors<'a> {
    pub(crate) fn of(&mut self, planted: &GrowthRef<'a, Entry>, clocks: &Clocks) -> Growth {
        let stages = self.0.entry(planted.stages());
        let stages = stages.or_insert_with(|| Arc::new(planted.stages().clone()));
        mirror(planted, stages.clone(), clocks)
    }

    /// What is to replace `old`, if that is out of date.
    fn renew(&mut self, old: &Growth, clocks: &'a Clocks) -> Option<Growth> {
        let planted = old.planted(clocks).filter(|it| !old.mirrors(it))?;
        Some(match *old.stages == *planted.stages() {
            true => mirror(&planted, old.stages.clone(), clocks),
            false => self.of(&planted, clocks),
        })
    }
}

fn mirror(planted: &GrowthRef<'_, Entry>, stages: Arc<Stages>, clocks: &Clocks) -> Growth {
    Growth {
        clock: planted.id().clock(),
        age: planted.exact_age().clone(),
        stages,
        name: planted.stages_name().map(Arc::from),
        link: Link::new(&clocks.game, Some(planted.id())),
    }
}

/// Brings one component up to date, after its growth was changed.
pub(super) fn refresh_growth(world: &mut World, entity: Entity) {
    let found = world.get::<Growth>(entity).zip(world.get_resource());
    if let Some(new) = found.and_then(|(old, clocks)| Mirrors::default().renew(old, clocks)) {
        replace(world, entity, new);
    }
}

/// Brings every component up to date, after a jump or a patch.
pub(crate) fn refresh_growths(world: &mut World) {
    let (clocks, mut mirrors) = (world.resource::<Clocks>(), Mirrors::default());
    let renew = |(entity, old)| Some((entity, mirrors.renew(old, clocks)?));
    let renewed: Vec<(Entity, Growth)> = growths(world).into_iter().filter_map(renew).collect();
    for (entity, new) in renewed {
        replace(world, entity, new);
    }
}

/// Puts `new` in place of the component that stands for the same growth, and lets that go on.
fn replace(world: &mut World, entity: Entity, new: Growth) {
    // An observer of an earlier insertion may have despawned or resown it.
    let old = world.get::<Growth>(entity);
    if let Some(old) = old.filter(|old| old.link.id() == new.link.id()) {
        old.link.clear();
        world.entity_mut(entity).insert(new);
    }
}

/// Plants the growths that were there before the clocks, by inserting each anew.
pub(crate) fn adopt_growths(world: &mut World) {
    let clocks = world.resource::<Clocks>();
    let carry = |(entity, growth): (Entity, &Growth)| {
        let (clock, age) = growth.place_in(clocks).ok()?;
        let carried = Growth {
            clock,
            age,
            ..growth.clone()
        };
        growth
            .planted(clocks)
            .is_none()
            .then_some((entity, carried))
    };
    let orphans: Vec<(Entity, Growth)> = growths(world).into_iter().filter_map(carry).collect();
    for (entity, growth) in orphans {
        if let Ok(mut grower) = world.get_entity_mut(entity) {
            grower.insert(growth);
        }
    }
}

/// Lists every component, those of disabled entities too, in the order of planting.
pub(crate) fn growths(world: &World) -> Vec<(Entity, &Growth)> {
    let component = world.component_id::<Growth>();
    let archetypes = world.archetypes().iter();
    let growers = archetypes.filter(|archetype| component.is_some_and(|id| archetype.contains(id)));
    let entities = growers.flat_map(|archetype| archetype.entities());
    let mut all: Vec<(Entity, &Growth)> = entities
        .filter_map(|entity| Some((entity.id(), world.get(entity.id())?)))
        .collect();
    all.sort_by_cached_key(|&(entity, growth)| (growth.link.id(), entity));
    all
}
