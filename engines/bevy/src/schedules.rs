//! Where in Bevy's frame the clocks run.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

/// The schedule in which the clocks run a drawn frame, between `First` and `PreUpdate`.
/// [`ClockSystems`] has an example.
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a label is written by its name")]
pub struct RunClocks;

/// The schedule in which the clocks run a fixed step, between `FixedFirst` and `FixedPreUpdate`.
/// They move there only in [`DriveMode::PhysicsProcess`](crate::DriveMode::PhysicsProcess).
#[derive(ScheduleLabel, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a label is written by its name")]
pub struct FixedRunClocks;

/// The systems that move the clocks and deliver their events, in [`RunClocks`] and in
/// [`FixedRunClocks`]. Order your own systems around them, or give them a run condition.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{ClockSystems, RunClocks};
///
/// #[derive(Resource)]
/// struct Playing;
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default())
///     .configure_sets(RunClocks, ClockSystems.run_if(resource_exists::<Playing>));
/// app.update();
/// app.update();
/// assert_eq!(app.world().resource::<Clocks>().main().now(), Timestamp::EPOCH);
/// ```
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a label is written by its name")]
pub struct ClockSystems;

/// The one system of [`ClockSystems`] that moves the clocks, for the others to come before.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MoveClocks;
