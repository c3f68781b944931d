//! Watering, feeding and cutting back.

use bevy_ecs::prelude::*;
use clock_host::{GrowthMut, Rate, Span, StagesRef};

use super::Growth;
use super::planting::refresh_growth;
use crate::clocks::Clocks;
use crate::commands::queue;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::new_clocks::welcome_new_clocks;
use crate::sealed::Sealed;

/// Commands that change an entity's [`Growth`], as of its clock's reading.
///
/// If the entity has no `Growth`, or its age would be negative or overflow, nothing changes and the
/// error goes to Bevy's error handler. If the entity is gone, the command does nothing.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let world = app.world_mut();
/// let cress = Stages::new([("seed", 4.hours())], "ripe")?;
/// let growth = Growth::new(cress, world.resource::<Clocks>());
/// let mut commands = world.commands();
/// let plant =
///     commands.spawn(growth).add_age(Micros::from_secs(60)).set_growth_rate(Rate::ZERO).id();
/// world.flush();
///
/// world.resource_mut::<Clocks>().run_for(Micros::from_secs(86_400))?;
/// app.update();
/// let growth = app.world().get::<Growth>(plant).ok_or("it has no growth")?;
/// assert_eq!(growth.age(app.world().resource::<Clocks>())?, Micros::from_secs(60));
/// # Ok::<(), BevyError>(())
/// ```
pub trait GrowthCommandsExt: Sealed {
    /// Sets how fast the entity ages from now on, as a multiple of its clock's speed. `Rate::ZERO`
    /// stops it, as for a dry crop.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// # let mut app = App::new();
    /// # app.add_plugins(ClockPlugin::default());
    /// # let world = app.world_mut();
    /// let wheat = Stages::new([("sprout", 4.days())], "ripe")?;
    /// let growth = Growth::new(wheat, world.resource::<Clocks>());
    /// let crop = world.commands().spawn(growth).set_growth_rate(Rate::ZERO).id();
    /// world.flush();
    /// assert_eq!(world.get::<Growth>(crop).map(Growth::rate), Some(Rate::ZERO));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn set_growth_rate(&mut self, rate: Rate) -> &mut Self;

    /// Adds `span` to the entity's age, as fertiliser does. Each stage that it passes is announced.
    /// A negative span sets it back, as [`set_age`](Self::set_age) does.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// # let mut app = App::new();
    /// # app.add_plugins(ClockPlugin::default());
    /// # let world = app.world_mut();
    /// let wheat = Stages::new([("sprout", 1.hours())], "ripe")?;
    /// let growth = Growth::new(wheat, world.resource::<Clocks>());
    /// let crop = world.commands().spawn(growth).add_age(Micros::from_secs(3_600)).id();
    /// world.flush();
    /// let growth = world.get::<Growth>(crop).ok_or("it does not grow")?;
    /// assert_eq!(growth.stage(world.resource())?.name(), "ripe");
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn add_age(&mut self, span: impl Into<Span>) -> &mut Self;

    /// Sets the entity's age, as a harvest does. Only the stage that it lands in is announced, and
    /// only if that is not the one that it was in.
    fn set_age(&mut self, age: impl Into<Span>) -> &mut Self;

    /// Sets the entity's age to the start of the stage with this name, as
    /// [`set_age`](Self::set_age) does. It is an error if there is no such stage.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// # let mut app = App::new();
    /// # app.add_plugins(ClockPlugin::default());
    /// # let world = app.world_mut();
    /// let wheat = Stages::new([("sprout", 1.hours())], "ripe")?;
    /// let growth = Growth::new(wheat, world.resource::<Clocks>());
    /// let crop = world.commands().spawn(growth).set_stage("ripe").id();
    /// world.flush();
    /// let growth = world.get::<Growth>(crop).ok_or("it does not grow")?;
    /// assert_eq!(growth.age(world.resource())?, Micros::from_secs(3_600));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn set_stage(&mut self, name: impl Into<String>) -> &mut Self;

    /// Gives the entity other stages, or those with a name in the settings, as a patch does. It
    /// keeps its age, and does not go back a stage. Those that its age has now passed come at once.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// # let mut app = App::new();
    /// # app.add_plugins(ClockPlugin::default());
    /// # let world = app.world_mut();
    /// let wheat = |days: u32| Stages::new([("sprout", days.days())], "ripe");
    /// let growth = Growth::new(wheat(4)?, world.resource::<Clocks>());
    /// let crop = world.commands().spawn(growth).add_age(3.days()).set_stages(wheat(2)?).id();
    /// world.flush();
    /// let growth = world.get::<Growth>(crop).ok_or("it does not grow")?;
    /// assert_eq!(growth.stage(world.resource())?.name(), "ripe");
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn set_stages(&mut self, stages: impl Into<StagesRef>) -> &mut Self;
}

impl GrowthCommandsExt for EntityCommands<'_> {
    fn set_growth_rate(&mut self, rate: Rate) -> &mut Self {
        tend(self, move |growth| {
            growth.set_rate(rate);
            Ok(())
        })
    }

    fn add_age(&mut self, span: impl Into<Span>) -> &mut Self {
        let span = span.into();
        tend(self, move |growth| growth.add_age(span))
    }

    fn set_age(&mut self, age: impl Into<Span>) -> &mut Self {
        let age = age.into();
        tend(self, move |growth| growth.set_age(age))
    }

    fn set_stage(&mut self, name: impl Into<String>) -> &mut Self {
        let name = name.into();
        tend(self, move |growth| growth.set_stage(&name))
    }

    fn set_stages(&mut self, stages: impl Into<StagesRef>) -> &mut Self {
        let stages = stages.into();
        tend(self, move |growth| growth.set_stages(stages))
    }
}

fn tend<'a, 'c>(
    commands: &'a mut EntityCommands<'c>,
    change: impl FnOnce(&mut GrowthMut<'_, Entry>) -> Result<(), clock_host::Error> + Send + 'static,
) -> &'a mut EntityCommands<'c> {
    let entity = commands.id();
    queue(&mut commands.commands(), move |world| {
        apply(world, entity, change)
    });
    commands
}

fn apply(
    world: &mut World,
    entity: Entity,
    change: impl FnOnce(&mut GrowthMut<'_, Entry>) -> Result<(), clock_host::Error>,
) -> Result<(), ClockError> {
    welcome_new_clocks(world)?;
    let Ok(grower) = world.get_entity(entity) else {
        return Ok(());
    };
    let growth = grower.get::<Growth>();
    let growth = growth.ok_or(ClockError::NotGrowing(entity))?;
    let clocks = world.get_resource::<Clocks>().ok_or(ClockError::NoClocks)?;
    clocks.clock(growth.clock())?;
    let id = growth.planted(clocks).map(|planted| planted.id());
    let id = id.ok_or(ClockError::NotGrowing(entity))?;
    change(&mut world.resource_mut::<Clocks>().time.growth_mut(id)?)?;
    refresh_growth(world, entity);
    Ok(())
}
