//! A reflected view of each routine that is followed.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

use super::views::View;
use crate::clocks::Clocks;
use crate::error::ClockError;
use crate::routine::RoutineFollower;

/// Where an entity's [`RoutineFollower`] is now, in plain fields. The
/// [`ClockInspectorPlugin`](crate::ClockInspectorPlugin) keeps it as it keeps an
/// [`InspectedGrowth`](crate::InspectedGrowth).
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspectorPlugin, InspectedRoutine};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// let guard = Routine::new().on(DayFilter::new(), [(HoursTime::new(18, 0, 0), "gate".into())]);
/// let guard = app.world_mut().spawn(RoutineFollower::new(guard)).id();
/// app.update();
/// let view = app.world().get::<InspectedRoutine>(guard).ok_or("it is not shown")?;
/// assert_eq!((view.step.as_str(), view.progress), ("gate", 0.25));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component)]
#[type_path = "clock_bevy"]
#[non_exhaustive]
pub struct InspectedRoutine {
    /// The name of the step that it is in.
    pub step: String,
    /// How far it is through that step, from 0 to 1.
    pub progress: f64,
    /// The name of the next step.
    pub next_step: String,
    /// The date and time at which that begins.
    pub next_change: String,
}

impl View for InspectedRoutine {
    type Subject = RoutineFollower;

    fn of(follower: &RoutineFollower, clocks: &Clocks) -> Result<Self, ClockError> {
        let step = follower.step(clocks)?;
        let calendar = clocks.clock(follower.clock(clocks))?.calendar();
        let next_change = step
            .next_change()
            .map(|at| calendar.date_time(at).to_string());
        Ok(Self {
            step: step.name().into(),
            progress: step.progress(),
            next_step: step.next_step().unwrap_or_default().into(),
            next_change: next_change.unwrap_or_default(),
        })
    }
}
