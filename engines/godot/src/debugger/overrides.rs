//! The tab's pause and speed, and keeping them out of the game's saves.

use std::collections::BTreeMap;
use std::sync::Mutex;

use clock_host::{Rate, Timekeeper};
use godot::obj::InstanceId;

use crate::values::locked;

/// The name of the tab's pause, which a game is unlikely to use for one of its own.
pub(super) const PAUSE: &str = "Godot's debugger";

struct Speeds {
    by_game: Rate,
    by_tab: Rate,
}

/// Each host whose fast-forward the tab has set.
static SPEEDS: Mutex<BTreeMap<InstanceId, Speeds>> = Mutex::new(BTreeMap::new());

pub(super) fn set_speed<E>(host: InstanceId, time: &mut Timekeeper<E>, by_tab: Rate) {
    let by_game = games_own_speed(host, time.own_fast_forward());
    locked(&SPEEDS).insert(host, Speeds { by_game, by_tab });
    time.set_fast_forward(by_tab);
}

/// Makes a copy of the timekeeper of `host` as the game itself has left it.
pub(crate) fn take_back<E>(host: InstanceId, copy: &mut Timekeeper<E>) {
    copy.resume(PAUSE);
    copy.set_fast_forward(games_own_speed(host, copy.own_fast_forward()));
}

/// A speed other than the tab's is one that the game has set since.
fn games_own_speed(host: InstanceId, present: Rate) -> Rate {
    let mut speeds = locked(&SPEEDS);
    speeds.retain(|&other, speeds| other != host || speeds.by_tab == present);
    speeds.get(&host).map_or(present, |speeds| speeds.by_game)
}
