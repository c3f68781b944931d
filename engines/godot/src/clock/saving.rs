//! Saving and loading one clock.

use godot::global::Error;
use godot::prelude::*;

use super::GameClock;
use crate::dispatch;
use crate::fault::{attempt, error_code};
use crate::save::Save;

#[godot_api(secondary)]
impl GameClock {
    /// Returns all of its state as text: its time, speed, day shares, pauses and events, and the
    /// growths that have an id. For a clock in a host, use `TimeHost.save_state` instead. If the
    /// clock stands still for a faulty calendar, this gives an empty string with an error.
    #[func]
    fn save_state(&self) -> GString {
        dispatch::check_for_waiting_handlers("GameClock.save_state");
        attempt("GameClock.save_state", || {
            let place = self.running_place()?;
            let snapshot = place.with_game(|game, position| game.save_clock(position))?;
            Save::GameClockV2(Box::new(snapshot)).write()
        })
        .unwrap_or_default()
    }

    /// Loads the text from `save_state`, and emits `state_loaded`. The save's events replace those
    /// that are pending. A damaged save is an error, and changes nothing.
    ///
    /// A patch reaches the save as it does in `TimeHost.load_state`.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, text: GString) -> Error {
        error_code("GameClock.load_state", || {
            let (saved, origin) = Save::read_clock(&text)?;
            let (place, label) = {
                let clock = this.bind();
                clock.require_sound_calendar()?;
                (clock.running_place()?, clock.label())
            };
            let loaded = place.with_game(|game, at| game.load_clock(at, saved, origin))?;
            this.bind_mut().show_loaded_shares();
            dispatch::announce_load(loaded, &label, None)
        })
    }
}
