//! Saving and loading one clock, and asking what a patch did in its last load.

use godot::global::Error;
use godot::prelude::*;

use super::GameClock;
use crate::dispatch;
use crate::fault::{NO_TIME, attempt, error_code, given_time, time_or_none};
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

    /// Returns the events that the last load of this clock or its host called off, because their
    /// rules name something that the calendar no longer has, or can no longer occur. Each is a
    /// dictionary with the event's `id`, `name` and `payload`, and the `reason` as text. Call it
    /// after the load or on `state_loaded`, and schedule again those that should go on.
    #[func]
    fn get_called_off(&self) -> Array<VarDictionary> {
        let events = (self.bare_place()).with(|clock| clock.seat.last_load.called_off.clone());
        let described = events.iter().map(|ended| {
            let mut details = VarDictionary::new();
            details.set("id", ended.id.as_i64());
            details.set("name", &ended.event.name);
            details.set("payload", &ended.event.payload.value());
            details.set("reason", ended.reason.as_str());
            details
        });
        described.collect()
    }

    /// Takes a timestamp that you stored beside the save that was last loaded, and returns the
    /// timestamp of the same date and time in today's calendar. The two differ only if a patch has
    /// changed the calendar. A date that is now lacking becomes the nearest, as an event's does.
    /// `NO_TIME` stays `NO_TIME`.
    #[func]
    fn timestamp_from_save(&self, saved: i64) -> i64 {
        if saved == NO_TIME {
            return NO_TIME;
        }
        time_or_none(attempt("GameClock.timestamp_from_save", || {
            (self.bare_place()).with(|clock| clock.seat.last_load.moved(given_time(saved)?))
        }))
    }
}
