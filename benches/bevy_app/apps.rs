//! The apps that the rows start from.

use std::time::Duration;

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use clock_bevy::prelude::*;

use crate::table::{Side, Tally};

/// It is also Bevy's fixed step, so each frame has exactly one.
pub(crate) const FRAME: Duration = Duration::from_micros(15_625);
/// A game hour takes 16 frames.
pub(crate) const PACING: u32 = 14_400;
pub(crate) const FRAMES_IN_AN_HOUR: u32 = 16;
pub(crate) const HOUR: Duration = FRAME.saturating_mul(FRAMES_IN_AN_HOUR);

/// Every game has a system in `Update`, so no side is charged for starting that schedule.
pub(crate) fn bare() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Tally>()
        .add_systems(Update, || {});
    app
}

pub(crate) fn with_clocks() -> App {
    with_settings(HostSettings::new())
}

pub(crate) fn with_settings(settings: HostSettings) -> App {
    let plugin = ClockPlugin::default().with_settings(settings);
    let mut app = bare();
    app.add_plugins(plugin.with_pacing(ClockPacing::new(Rate::from(PACING))));
    app
}

/// Puts the app on one thread, since waking others costs more than most rows' work, and varies more.
/// Then runs Bevy's first frame, in which no time passes.
pub(crate) fn started(mut app: App) -> App {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app
}

pub(crate) fn play(app: &mut App, frames: u32) -> Result {
    (0..frames).for_each(|_| app.update());
    Ok(())
}

/// A side whose round is so many frames.
pub(crate) fn playing(app: App, frames: u32) -> Side {
    Side::new(started(app), move |app| play(app, frames))
}

/// A side whose round is one run of `system`, with its commands.
pub(crate) fn running<M>(app: App, system: impl IntoSystem<(), (), M> + 'static) -> Side {
    let mut app = started(app);
    let system = app.world_mut().register_system(system);
    Side::new(app, move |app| Ok(app.world_mut().run_system(system)?))
}

/// A side whose round runs `spawn`, and then despawns each entity that has a `C`.
pub(crate) fn spawning<C: Component, M>(
    app: App,
    spawn: impl IntoSystem<(), (), M> + 'static,
) -> Side {
    let mut app = started(app);
    let spawn = app.world_mut().register_system(spawn);
    Side::new(app, move |app| {
        app.world_mut().run_system(spawn)?;
        despawn_all::<C>(app)
    })
}

/// Despawns each entity that has a `C`, and tallies it.
pub(crate) fn despawn_all<C: Component>(app: &mut App) -> Result {
    let despawn =
        |all: Query<Entity, With<C>>, mut tally: ResMut<Tally>, mut commands: Commands| {
            for entity in &all {
                commands.entity(entity).despawn();
                tally.0 += 1;
            }
        };
    Ok(app.world_mut().run_system_cached(despawn)?)
}
