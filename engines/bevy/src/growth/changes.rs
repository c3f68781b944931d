//! Watering, feeding and cutting back.

use bevy_ecs::prelude::*;
use clock_host::{Micros, Rate};

use super::Growth;
use super::planning::{insert_planned, next_after_leap, plan, planned_age};
use crate::clocks::Clocks;
use crate::clocks::frames::Reach;
use crate::commands::sealed::Sealed;
use crate::driving::deliver_unless_delivering;
use crate::error::ClockError;

/// Commands that change an entity's [`Growth`], as of its clock's [`moment`](Clocks::moment).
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
    fn add_age(&mut self, span: Micros) -> &mut Self;

    /// Sets the entity's age, as a harvest does. Only the stage that it lands in is announced, and
    /// only if that is not the one that it was in.
    fn set_age(&mut self, age: Micros) -> &mut Self;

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
}

impl GrowthCommandsExt for EntityCommands<'_> {
    fn set_growth_rate(&mut self, rate: Rate) -> &mut Self {
        queue(self, Change::Rate(rate))
    }

    fn add_age(&mut self, span: Micros) -> &mut Self {
        queue(self, Change::Add(span))
    }

    fn set_age(&mut self, age: Micros) -> &mut Self {
        queue(self, Change::Set(age))
    }

    fn set_stage(&mut self, name: impl Into<String>) -> &mut Self {
        queue(self, Change::Stage(name.into()))
    }
}

enum Change {
    Rate(Rate),
    Add(Micros),
    Set(Micros),
    Stage(String),
}

fn queue<'a, 'c>(
    commands: &'a mut EntityCommands<'c>,
    change: Change,
) -> &'a mut EntityCommands<'c> {
    let entity = commands.id();
    commands.commands().queue(move |world: &mut World| {
        apply(world, entity, change).with_severity(Severity::Error)
    });
    commands
}

fn apply(world: &mut World, entity: Entity, change: Change) -> Result<(), ClockError> {
    // A change makes the age forget its past. So if the clock was just skipped past some stages,
    // they are announced first, while their times are still known.
    if is_behind(world, entity) {
        deliver_unless_delivering(world, Reach::AlreadyDue)?;
    }
    let Ok(grower) = world.get_entity(entity) else {
        return Ok(());
    };
    let old = grower
        .get::<Growth>()
        .ok_or(ClockError::NotGrowing(entity))?;
    let clocks = world.get_resource::<Clocks>().ok_or(ClockError::NoClocks)?;
    let (now, units) = (old.moment(clocks)?, old.units(clocks)?);

    let mut new = old.clone();
    match &change {
        Change::Rate(rate) => new.age.set_rate(now, *rate)?,
        Change::Add(span) => new.age.add(now, *span)?,
        Change::Set(age) => new.age.set(now, *age)?,
        Change::Stage(name) => new.age.set(now, new.stages.start_of(name, units)?)?,
    }
    let grows_on = match change {
        Change::Rate(_) => true,
        Change::Add(span) => !span.is_negative(),
        Change::Set(_) | Change::Stage(_) => false,
    };
    let (planned, old_stage) = (planned_age(clocks, entity), old.stage(clocks)?);
    let next = if grows_on {
        planned.or(old_stage.next_change())
    } else {
        next_after_leap(planned, &old_stage, &new.stage(clocks)?)
    };
    plan(&mut world.resource_mut::<Clocks>(), entity, &new, next);
    insert_planned(world, entity, new);
    Ok(())
}

fn is_behind(world: &World, entity: Entity) -> bool {
    let check = |clocks: &Clocks| {
        let id = (*clocks.agenda.growing.get(&entity)?)?;
        Some(clocks.due_at(id)? < clocks.get(id.clock)?.now())
    };
    world.get_resource::<Clocks>().and_then(check) == Some(true)
}
