//! The title and the pause menu. Neither touches the clocks, which run only on the farm's screen.

use bevy::prelude::*;
use clock_bevy::prelude::*;

use crate::save::{load, save};
use crate::terminal::{Screen, Typed, say};

const TITLE: &str = "TURNIPS. Type new, load 1, load 2 or quit.";
const PAUSE_MENU: &str = "PAUSED. Type resume, save 1, save 2, load 1, load 2, new, title or quit.";

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), || say(TITLE))
        .add_systems(OnEnter(Screen::PauseMenu), || say(PAUSE_MENU))
        .add_observer(choose);
}

fn choose(
    typed: On<Typed>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let words: Vec<&str> = typed.0.split_whitespace().collect();
    match (screen.get(), words.as_slice()) {
        (Screen::Farm, _) => {}
        (_, ["new"]) => {
            commands.restart_clocks();
            next.set(Screen::Farm);
        }
        (_, ["load", slot @ ("1" | "2")]) => commands.run_system_cached_with(load, path_of(slot)),
        (Screen::Title, _) => say(TITLE),
        (_, ["save", slot @ ("1" | "2")]) => commands.run_system_cached_with(save, path_of(slot)),
        (_, ["resume"]) => next.set(Screen::Farm),
        (_, ["title"]) => next.set(Screen::Title),
        _ => say(PAUSE_MENU),
    }
}

fn path_of(slot: &str) -> String {
    format!("turnips-{slot}.json")
}
