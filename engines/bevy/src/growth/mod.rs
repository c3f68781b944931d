//! Entities that age by stages.

pub(crate) mod changes;
pub(crate) mod planning;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use clock_host::{Age, CalendarUnits, ClockId, CurrentStage, Micros, Rate, Stages, Timestamp};

use crate::clocks::Clocks;
use crate::error::ClockError;
use crate::events::trigger_and_flush;

/// A component for something that ages by [`Stages`], such as a crop. It triggers [`StageChanged`]
/// at each change of stage.
///
/// It is never ticked or scanned: its age is worked out when asked for, and only its next change is
/// scheduled. That is why it is immutable. Change it with
/// [`GrowthCommandsExt`](crate::GrowthCommandsExt), or insert another. The stage that it is in when
/// it is inserted is not announced.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let cress = Stages::new([("seed", 4.hours())], "ripe")?;
/// let growth = Growth::new(cress, app.world().resource::<Clocks>());
/// let plant = app.world_mut().spawn(growth).id();
///
/// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(3_600))?;
/// app.update();
/// let growth = app.world().get::<Growth>(plant).ok_or("it has no growth")?;
/// let stage = growth.stage(app.world().resource::<Clocks>())?;
/// assert_eq!((stage.name(), stage.progress()), ("seed", 0.25));
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias("Stopwatch", "AgeingComponent"))]
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = planning::on_insert, on_discard = planning::on_discard)]
pub struct Growth {
    pub(crate) clock: ClockId,
    pub(crate) age: Age,
    pub(crate) stages: Arc<Stages>,
}

impl Growth {
    /// Returns a growth on the main clock that is of age zero at its [`moment`](Clocks::moment).
    /// Pass an `Arc<Stages>` to share one list among all of a kind.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// use std::sync::Arc;
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let wheat = Arc::new(Stages::new([("sprout", 4.days())], "ripe")?);
    /// let seedling = Growth::new(wheat.clone(), app.world().resource::<Clocks>());
    /// app.world_mut().spawn_batch(vec![seedling; 1_000]);
    /// assert_eq!(app.world_mut().query::<&Growth>().iter(app.world()).count(), 1_000);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn new(stages: impl Into<Arc<Stages>>, clocks: &Clocks) -> Self {
        let clock = clocks.main_id();
        let born = clocks.moment(clock).unwrap_or(clocks.main().now());
        Self::from_age(stages, clock, Age::new(born))
    }

    /// Returns a growth on any clock, from an [`Age`] that may have a head start or another rate.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::{Age, prelude::*};
    /// let clocks = Clocks::default();
    /// let (clock, now) = (clocks.main_id(), clocks.main().now());
    /// let mut age = Age::new(now);
    /// age.set(now, Micros::from_secs(90))?;
    /// let egg = Stages::new([("egg", 1.minutes())], "chick")?;
    /// assert_eq!(Growth::from_age(egg, clock, age).stage(&clocks)?.name(), "chick");
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn from_age(stages: impl Into<Arc<Stages>>, clock: ClockId, age: Age) -> Self {
        let stages = stages.into();
        Self { clock, age, stages }
    }

    /// Returns the clock that the growth ages on.
    pub const fn clock(&self) -> ClockId {
        self.clock
    }

    /// Returns how fast the growth ages, as a multiple of its clock's speed.
    pub const fn rate(&self) -> Rate {
        self.age.rate()
    }

    /// Returns the list of stages that the growth passes through.
    pub const fn stages(&self) -> &Arc<Stages> {
        &self.stages
    }

    /// Returns the growth's age at its clock's [`moment`](Clocks::moment), rounded down to a
    /// microsecond.
    ///
    /// # Errors
    /// Returns an error if its clock was removed, or if the age would pass 2⁶³ microseconds.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let cheese =
    ///     Growth::new(Stages::new([("young", 30.days())], "aged")?, &clocks);
    /// clocks.main_mut().advance(Micros::from_secs(90))?;
    /// assert_eq!(cheese.age(&clocks)?, Micros::from_secs(90));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn age(&self, clocks: &Clocks) -> Result<Micros, ClockError> {
        Ok(self.age.at(self.moment(clocks)?)?)
    }

    /// Returns the stage that the growth is in, with its name and the progress through it.
    ///
    /// # Errors
    /// Returns an error if [`age`](Self::age) does, or if the stages last more than 2⁶³
    /// microseconds in the units of its clock's calendar.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::new(clock_bevy::TimeHost::new())?;
    /// let egg =
    ///     Growth::new(Stages::new([("egg", 4.minutes())], "chick")?, &clocks);
    /// clocks.main_mut().advance(Micros::from_secs(60))?;
    /// assert_eq!(egg.stage(&clocks)?.progress(), 0.25);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    #[doc(alias = "fraction")]
    pub fn stage(&self, clocks: &Clocks) -> Result<CurrentStage<'_>, ClockError> {
        Ok(self.stages.at(self.age(clocks)?, self.units(clocks)?)?)
    }

    /// An age forgets its past, so an event from before its last change sees it as of that change.
    pub(crate) fn moment(&self, clocks: &Clocks) -> Result<Timestamp, ClockError> {
        Ok(clocks.moment(self.clock)?.max(self.age.last_change()))
    }

    pub(crate) fn units(&self, clocks: &Clocks) -> Result<CalendarUnits, ClockError> {
        Ok(clocks.clock(self.clock)?.calendar().units())
    }
}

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
    stages: Arc<Stages>,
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
        self.stages.names().nth(self.index).unwrap_or_default()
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

/// Announces the stage that begins at `age`. The next is scheduled first, so that an observer finds
/// the growth in order.
pub(crate) fn enter_stage(world: &mut World, entity: Entity, age: Micros, at: Timestamp) {
    let Some(growth) = world.get::<Growth>(entity).cloned() else {
        return;
    };
    let mut clocks = world.resource_mut::<Clocks>();
    let units = growth.units(&clocks);
    let stage = match units.and_then(|units| Ok(growth.stages.at(age, units)?)) {
        Ok(stage) => stage,
        Err(error) => return log::error!("entity {entity} has stopped growing: {error}"),
    };
    planning::plan(&mut clocks, entity, &growth, stage.next_change());
    let changed = StageChanged {
        entity,
        at,
        stages: growth.stages.clone(),
        index: stage.index(),
        loops: stage.loops(),
    };
    if let Some(mut messages) = world.get_resource_mut::<Messages<StageChanged>>() {
        messages.write(changed.clone());
    }
    trigger_and_flush(world, changed);
}
