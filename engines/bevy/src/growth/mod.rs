//! Entities that age by stages.

pub(crate) mod commands;
pub(crate) mod planting;
pub(crate) mod stage_changed;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use clock_host::{Age, ClockId, CurrentStage, GrowthId, GrowthRef, Micros, Rate, Stages};

use crate::clocks::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;
use crate::link::{Link, Standing};

/// A component for something that ages by [`Stages`], such as a crop. It triggers
/// [`StageChanged`](crate::StageChanged) at each change of stage.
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
#[component(immutable, on_insert = Growth::on_insert, on_discard = Growth::on_discard)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, PartialEq),
    type_path = "clock_bevy"
)]
pub struct Growth {
    // While it is on an entity, these mirror the timekeeper's growth, so that a clone can stand alone.
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<ClockId>))]
    clock: ClockId,
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Age>))]
    age: Age,
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Arc<Stages>>))]
    stages: Arc<Stages>,
    /// What the settings call the stages.
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Option<Arc<str>>>))]
    name: Option<Arc<str>>,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    link: Link<GrowthId>,
}

impl Growth {
    /// Returns a growth on the main clock that is of age zero now.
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
        Self {
            // Commands may start another game before it is inserted, where this reading means nothing.
            link: Link::new(&clocks.game, None),
            ..Self::from_age(stages, clocks.main_id(), Age::new(clocks.main().now()))
        }
    }

    /// Returns a growth as [`new`](Self::new) does, with the stages that have this name in the
    /// settings. A patch of those reaches it, in a running game and in a save: it keeps its age, and
    /// never goes back a stage.
    ///
    /// # Errors
    /// Returns an error if the settings have no stages of this name.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut settings = clock_bevy::HostSettings::new();
    /// settings.add_stages("wheat", Stages::new([("sprout", 4.days())], "ripe")?)?;
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default().with_settings(settings));
    ///
    /// let clocks = app.world().resource::<Clocks>();
    /// assert_eq!(Growth::named("wheat", clocks)?.stage(clocks)?.name(), "sprout");
    /// assert!(Growth::named("rye", clocks).is_err());
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn named(name: &str, clocks: &Clocks) -> Result<Self, ClockError> {
        Ok(Self {
            name: Some(name.into()),
            ..Self::new(clocks.time.named_stages(name)?.clone(), clocks)
        })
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
        Self {
            clock,
            age,
            stages: stages.into(),
            name: None,
            link: Link::default(),
        }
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

    /// Returns the growth's age, rounded down to a microsecond.
    ///
    /// # Errors
    /// Returns an error if its clock was removed. For a growth that is on no entity, it is also an
    /// error if the age would pass 2⁶³ microseconds.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let cheese = Growth::new(Stages::new([("young", 30.days())], "aged")?, app.world().resource());
    /// app.world_mut().resource_mut::<Clocks>().run_for(Micros::from_secs(90))?;
    /// app.update();
    /// assert_eq!(cheese.age(app.world().resource())?, Micros::from_secs(90));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn age(&self, clocks: &Clocks) -> Result<Micros, ClockError> {
        if let Some(planted) = self.planted(clocks) {
            return Ok(planted.age());
        }
        let (clock, age) = self.place_in(clocks)?;
        Ok(age.at(clocks[clock].now().max(age.last_change()))?)
    }

    /// Returns the stage that the growth is in, with its name and the progress through it.
    ///
    /// # Errors
    /// Returns an error if [`age`](Self::age) does, or if the stages last more than 2⁶³
    /// microseconds in the units of its clock's calendar.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let egg = Growth::new(Stages::new([("egg", 4.minutes())], "chick")?, app.world().resource());
    /// app.world_mut().resource_mut::<Clocks>().run_for(1.minutes())?;
    /// app.update();
    /// assert_eq!(egg.stage(app.world().resource())?.progress(), 0.25);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    #[doc(alias = "fraction")]
    pub fn stage<'a>(&'a self, clocks: &'a Clocks) -> Result<CurrentStage<'a>, ClockError> {
        if let Some(planted) = self.planted(clocks) {
            return Ok(planted.stage());
        }
        let units = clocks[self.place_in(clocks)?.0].calendar().units();
        Ok(self.stages.at(self.age(clocks)?, units)?)
    }

    /// The timekeeper's growth that this stands for, if it is on an entity of this game.
    pub(crate) fn planted<'a>(&self, clocks: &'a Clocks) -> Option<GrowthRef<'a, Entry>> {
        clocks.time.growth(self.link.id_in(&clocks.game)?).ok()
    }

    /// The clock and the age with which it joins `clocks`. If it grew in an earlier game, it goes on
    /// from where that stopped, on the clock of the same name or else on the main one.
    fn place_in(&self, clocks: &Clocks) -> Result<(ClockId, Age), ClockError> {
        self.place_from(&self.link.standing(&clocks.game), clocks)
    }

    fn place_from(
        &self,
        standing: &Standing<GrowthId>,
        clocks: &Clocks,
    ) -> Result<(ClockId, Age), ClockError> {
        let mut age = self.age.clone();
        let last = match standing {
            Standing::Earlier(game) => game.last_reading(self.clock),
            _ => None,
        };
        let Some(last) = last else {
            return clocks.clock(self.clock).map(|_| (self.clock, age));
        };
        let clock = clocks.clock_id(&last.name).unwrap_or(clocks.main_id());
        age.shift(last.time.max(age.last_change()), clocks[clock].now())?;
        Ok((clock, age))
    }
}
