//! Entities that follow a routine.

pub(crate) mod current_step;
pub(crate) mod followers;
pub(crate) mod joining;
pub(crate) mod step_changed;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use clock_host::{ClockId, Routine, RoutineId, RoutineRef, Timekeeper};

use crate::entry::Entry;
use crate::link::Link;

/// A component for someone who follows a [`Routine`], such as a villager. It triggers
/// [`StepChanged`](crate::StepChanged) at each step but the one that it is inserted in.
///
/// It is never ticked or scanned: only its next step is scheduled. That is why it is immutable. To
/// change the routine, as for rain, insert another. It needs no clocks to be made, so it may be
/// spawned while the settings are still loading, and it stays through a new game.
///
/// If the settings lack its routine, or that does not fit its clock's calendar, an error is logged.
/// The entity goes on by the routine that it had, if any, until a patch mends that.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// let day = [(HoursTime::new(5, 0, 0), "bakery".into()), (HoursTime::new(15, 0, 0), "home".into())];
/// let routine = Routine::new().on(DayFilter::new(), day);
/// let baker = app.world_mut().spawn(RoutineFollower::new(routine)).id();
///
/// app.world_mut().resource_mut::<Clocks>().run_for(10.hours())?;
/// app.update();
/// let follower = app.world().get::<RoutineFollower>(baker).ok_or("it has no routine")?;
/// let step = follower.step(app.world().resource())?;
/// assert_eq!((step.name(), step.progress(), step.next_step()), ("bakery", 0.5, Some("home")));
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias("RoutineComponent", "schedule"))]
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = RoutineFollower::on_insert)]
#[component(on_discard = RoutineFollower::on_discard, on_remove = RoutineFollower::on_remove)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, PartialEq),
    type_path = "clock_bevy"
)]
pub struct RoutineFollower {
    /// `None` for the main one.
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Option<ClockId>>))]
    clock: Option<ClockId>,
    #[cfg_attr(feature = "reflect", reflect(remote = crate::reflected::Reflected<Choice>))]
    pub(crate) routine: Choice,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    pub(crate) link: Link<RoutineId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "reflect",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub(crate) enum Choice {
    Given(Arc<Routine<String>>),
    Named(Arc<str>),
}

impl RoutineFollower {
    /// Returns a follower of `routine` on the main clock. Pass an `Arc` to share one routine among
    /// all of a kind.
    pub fn new(routine: impl Into<Arc<Routine<String>>>) -> Self {
        Self::of(Choice::Given(routine.into()))
    }

    /// Returns a follower of the routine that has this name in the settings. A patch of that reaches
    /// it, in a running game and in a save.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// assert_eq!(RoutineFollower::named("baker").name(), Some("baker"));
    /// ```
    pub fn named(name: &str) -> Self {
        Self::of(Choice::Named(name.into()))
    }

    /// Has it go by `clock` in place of the main one. In a new game, it goes by the clock of the
    /// same name, or else by the main one.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let dream = clocks.add_clock("dream", GameClock::default())?;
    /// assert_eq!(RoutineFollower::named("ghost").on(dream).clock(&clocks), dream);
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    #[must_use]
    pub fn on(self, clock: ClockId) -> Self {
        Self {
            clock: Some(clock),
            ..Self::of(self.routine)
        }
    }

    /// Returns the name that its routine has in the settings, if it was made with that.
    pub fn name(&self) -> Option<&str> {
        match &self.routine {
            Choice::Given(_) => None,
            Choice::Named(name) => Some(name),
        }
    }

    fn of(routine: Choice) -> Self {
        Self {
            clock: None,
            routine,
            link: Link::default(),
        }
    }

    fn routine_ref(&self) -> RoutineRef {
        match &self.routine {
            Choice::Given(routine) => (&**routine).into(),
            Choice::Named(name) => (&**name).into(),
        }
    }

    pub(crate) fn join(
        &self,
        time: &mut Timekeeper<Entry>,
        clock: ClockId,
        entity: Entity,
    ) -> Result<RoutineId, clock_host::Error> {
        time.follow_routine(clock, self.routine_ref(), Entry::Routine(entity))
    }
}
