//! Telling the game of a step.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use clock_host::{Fired, Timestamp};

use super::followers::Followers;
use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::events::write_and_trigger;

/// An entity's [`RoutineFollower`](crate::RoutineFollower) has begun a step. It triggers observers
/// as a [`Fired`](crate::Fired) does, in the same order with those, and is also written as a message.
///
/// However long a frame is, each step is announced, with its own time. It also comes, once, when
/// something else has put the entity in another step: another routine, a jump, a patch, a new game,
/// or the start of the clocks.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// fn rename(step: On<StepChanged>, mut commands: Commands) {
///     commands.entity(step.entity).insert(Name::new(format!("lamp, {}", step.name())));
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let day = [(HoursTime::new(6, 0, 0), "dark".into()), (HoursTime::new(19, 0, 0), "lit".into())];
/// let follower = RoutineFollower::new(Routine::new().on(DayFilter::new(), day));
/// let lamp = app.world_mut().spawn(follower).observe(rename).id();
/// app.world_mut().resource_mut::<Clocks>().run_for(6.hours())?;
/// app.update();
/// assert_eq!(app.world().get::<Name>(lamp), Some(&Name::new("lamp, dark")));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(EntityEvent, Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepChanged {
    /// The entity that follows the routine.
    pub entity: Entity,
    at: Timestamp,
    name: Arc<str>,
}

impl StepChanged {
    /// Returns when the entity came into the step, on its clock.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the step's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

pub(crate) fn announce_step(world: &mut World, entity: Entity, fired: &Fired<Entry>) {
    let known = world.get_resource_mut::<Followers>();
    let following = known.and_then(|known| known.into_inner().0.get_mut(&entity));
    let Some((following, name)) = following
        .filter(|it| it.id == fired.routine())
        .zip(fired.shared_name())
    else {
        // It went while the clocks were out of the world, so no hook could end it.
        world.resource_mut::<Clocks>().time.cancel(fired.id());
        return;
    };
    following.told = Some(name.clone());
    let (at, name) = (fired.at(), name.clone());
    write_and_trigger(world, StepChanged { entity, at, name });
}

/// Announces the step in force, unless that is the last that the entity knows of.
pub(super) fn announce_missed_step(world: &mut World, entity: Entity) {
    let missed = || {
        let following = world.get_resource::<Followers>()?.0.get(&entity)?;
        let clocks = world.get_resource::<Clocks>()?;
        let routine = following.routine_in(clocks)?;
        let step = Some(routine.step()).filter(|&step| following.told.as_deref() != Some(step))?;
        Some((clocks[routine.id().clock()].now(), Arc::<str>::from(step)))
    };
    let Some((at, name)) = missed() else {
        return;
    };
    if let Some(following) = world.resource_mut::<Followers>().0.get_mut(&entity) {
        following.told = Some(name.clone());
    }
    write_and_trigger(world, StepChanged { entity, at, name });
}
