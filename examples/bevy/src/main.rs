//! A week on a turnip farm, in the terminal. The rent is due on Sunday evening.

mod farm;
mod player;
mod save;

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use clock_bevy::HostSettings;
use clock_bevy::prelude::*;

fn main() -> Result {
    let settings = HostSettings::from_toml(include_str!("../time.toml"))?;
    App::new()
        // A game with a window has `DefaultPlugins` here.
        .add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_millis(20)))
        .add_plugins(ClockPlugin::default().with_settings(settings))
        .add_plugins((farm::plugin, player::plugin))
        .run();
    Ok(())
}
