//! Telling the game of a change of stage.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use clock_host::{Fired, Timestamp};

use super::Growth;
use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::events::write_and_trigger;

/// An entity's [`Growth`] has entered a stage. It triggers observers as a [`Fired`](crate::Fired)
/// does, in the same order with those, and is also written as a message.
///
/// However long a frame is, each stage is announced, with its own time.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// fn rot(stage: On<StageChanged>, mut commands: Commands) {
///     if stage.name() == "rotten" {
///         commands.entity(stage.entity).despawn();
///     }
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let stages = Stages::new([("fresh", 1.hours())], "rotten")?;
/// let growth = Growth::new(stages, app.world().resource::<Clocks>());
/// let fish = app.world_mut().spawn(growth).observe(rot).id();
/// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(3_600))?;
/// app.update();
/// assert!(app.world().get_entity(fish).is_err());
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(EntityEvent, Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageChanged {
    /// The entity that has grown.
    pub entity: Entity,
    at: Timestamp,
    name: Arc<str>,
    index: usize,
    loops: u64,
}

impl StageChanged {
    /// Returns when the stage was entered, on the growth's clock.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the stage's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the stage's place in its list, counted from 0.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// Returns how often a looping list has gone back to an earlier stage.
    pub const fn loops(&self) -> u64 {
        self.loops
    }
}

pub(crate) fn announce_stage(world: &mut World, entity: Entity, fired: &Fired<Entry>) {
    let stage = fired.shared_name().zip(fired.stage_index());
    let Some((name, index)) = stage.filter(|_| world.get::<Growth>(entity).is_some()) else {
        // It went while the clocks were out of the world, so no hook could end it.
        world.resource_mut::<Clocks>().time.cancel(fired.id());
        return;
    };
    let changed = StageChanged {
        entity,
        at: fired.at(),
        name: name.clone(),
        index,
        loops: fired.loops(),
    };
    write_and_trigger(world, changed);
}
