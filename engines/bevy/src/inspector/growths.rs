//! A reflected view of each growth.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

use super::views::View;
use crate::clocks::Clocks;
use crate::error::ClockError;
use crate::growth::Growth;

/// Where an entity's [`Growth`] is now, in plain fields. The
/// [`ClockInspectorPlugin`](crate::ClockInspectorPlugin) keeps one beside each `Growth`, since that
/// stores no stage or age. Edits are undone. Of more than 1,000 growths, 1,000 are updated in each
/// frame, by turns.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspectorPlugin, InspectedGrowth};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// let cress = Growth::new(Stages::new([("seed", 4.hours())], "ripe")?, app.world().resource());
/// let crop = app.world_mut().spawn(cress).id();
/// app.world_mut().resource_mut::<Clocks>().run_for(1.hours())?;
/// app.update();
/// let view = app.world().get::<InspectedGrowth>(crop).ok_or("it is not shown")?;
/// assert_eq!((view.stage.as_str(), view.progress), ("seed", 0.25));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component)]
#[type_path = "clock_bevy"]
#[non_exhaustive]
pub struct InspectedGrowth {
    /// The name of the stage that it is in.
    pub stage: String,
    /// How far it is through that stage, from 0 to 1.
    pub progress: f64,
    /// Its age in its calendar's units, such as `2d 4h`.
    pub age: String,
    /// How fast it ages, as a multiple of its clock's speed.
    pub rate: f64,
}

impl View for InspectedGrowth {
    type Subject = Growth;

    fn of(growth: &Growth, clocks: &Clocks) -> Result<Self, ClockError> {
        let stage = growth.stage(clocks)?;
        let units = clocks.clock(growth.clock())?.calendar().units();
        Ok(Self {
            stage: stage.name().into(),
            progress: stage.progress(),
            age: units.split(growth.age(clocks)?).to_string(),
            rate: growth.rate().as_f64(),
        })
    }
}
