//! A week on a turnip farm, in the terminal. The rent is due on Sunday evening.

mod farm;
mod menus;
mod player;
mod save;
mod terminal;

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use clock_bevy::prelude::*;

use crate::terminal::Screen;

fn main() -> Result {
    let settings = HostSettings::from_toml(include_str!("../time.toml"))?;
    let frames = ScheduleRunnerPlugin::run_loop(Duration::from_millis(20));
    App::new()
        // A game with a window has `DefaultPlugins` here.
        .add_plugins((MinimalPlugins.set(frames), StatesPlugin))
        .add_plugins(
            ClockPlugin::default()
                .with_settings(settings)
                .run_in_state(Screen::Farm),
        )
        .add_plugins((
            terminal::plugin,
            menus::plugin,
            farm::plugin,
            player::plugin,
        ))
        .run();
    Ok(())
}
