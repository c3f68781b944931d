//! A reflected view of each time scope.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

use super::views::View;
use crate::action::scope::TimeScope;
use crate::clocks::Clocks;
use crate::error::ClockError;

/// How an entity's [`TimeScope`] runs now, in plain fields. The
/// [`ClockInspectorPlugin`](crate::ClockInspectorPlugin) keeps it as it keeps an
/// [`InspectedGrowth`](crate::InspectedGrowth).
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockInspectorPlugin, InspectedScope};
///
/// let mut app = App::new();
/// app.add_plugins((ClockPlugin::default(), ClockInspectorPlugin::default()));
/// let snail = app.world_mut().spawn(TimeScope::with_scale(Rate::new(1, 4)?)?).id();
/// app.update();
/// let view = app.world().get::<InspectedScope>(snail).ok_or("it is not shown")?;
/// assert_eq!((view.time_scale, view.effects), (0.25, 0));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component)]
#[type_path = "clock_bevy"]
#[non_exhaustive]
pub struct InspectedScope {
    /// Its own scale.
    pub time_scale: f64,
    /// How many effects of its own are running.
    pub effects: usize,
    /// How fast it ran in this frame, with its effects and the scopes around it.
    pub pace: f64,
    /// How many seconds of its own time have passed.
    pub seconds: f64,
}

impl View for InspectedScope {
    type Subject = TimeScope;

    fn of(scope: &TimeScope, _: &Clocks) -> Result<Self, ClockError> {
        Ok(Self {
            time_scale: scope.time_scale().as_f64(),
            effects: scope.effects.len(),
            pace: scope.time.pace().as_f64(),
            seconds: scope.time().as_secs_f64(),
        })
    }
}
