//! Skipping, jumping and pausing.

use clock_host::Follow;
use godot::global::Error;
use godot::prelude::*;

use super::GameClock;
use crate::dispatch::{self, Work};
use crate::fault::{Fault, error_code, given_span, given_time};

#[godot_api(secondary)]
impl GameClock {
    /// Skips forwards by `microseconds` of its own time, whatever its speed and pauses, and emits
    /// every signal on the way. Other clocks do not move. A negative span is an error.
    #[func(gd_self)]
    fn advance_microseconds(this: Gd<Self>, microseconds: i64) -> Error {
        error_code("GameClock.advance_microseconds", || {
            let span = given_span(microseconds)?;
            Self::timeline_of(&this).lock().skip_by(span)?;
            dispatch::run(Work::Clock(this))
        })
    }

    /// Skips forwards to the time `at`, as for a night's sleep, and emits every signal on the way.
    /// A handler can end the skip early with `interrupt`. A time in the past is an error.
    #[func(gd_self)]
    fn skip_to(this: Gd<Self>, at: i64) -> Error {
        error_code("GameClock.skip_to", || {
            let end = given_time(at)?;
            let timeline = Self::timeline_of(&this);
            let now = timeline.lock().now();
            if end < now {
                return Err(Fault::argument(format_args!(
                    "{at} is before the clock's time, {}. Use jump_to to go back",
                    now.as_micros()
                )));
            }
            timeline.lock().skip_to(end);
            dispatch::run(Work::Clock(this))
        })
    }

    /// Ends the `skip_to` or `advance_microseconds` that is under way, as when wolves wake the
    /// player. Call it from a handler. The other signals of that moment are still emitted, and
    /// later events stay pending.
    #[func]
    fn interrupt(&mut self) {
        self.timeline.lock().interrupt();
    }

    /// Teleports to the time `at`, forwards or backwards, and emits `jumped`. No time passes:
    /// nothing ages, and repeating events go on from the new time.
    ///
    /// Other events keep their dates, so those that were jumped over are emitted on arrival. With
    /// `keep_remaining`, they keep the time that they had left instead.
    #[func(gd_self)]
    fn jump_to(this: Gd<Self>, at: i64, #[opt(default = false)] keep_remaining: bool) -> Error {
        error_code("GameClock.jump_to", || {
            let time = given_time(at)?;
            let follow = if keep_remaining {
                Follow::KeepRemaining
            } else {
                Follow::KeepDate
            };
            let timeline = Self::timeline_of(&this);
            let before = timeline.lock().now().as_micros();
            timeline.lock().jump_to(time, follow)?;
            this.clone().emit_signal("jumped", vslice![before, at]);
            dispatch::run(Work::Clock(this))
        })
    }

    /// Holds this clock still under `name`, such as `"dialogue"`. It runs again when every name has
    /// been resumed. Pausing twice under one name is pausing once.
    #[func]
    fn pause(&mut self, name: String) {
        self.timeline.lock().clock.pause(&name);
    }

    /// Releases the pause called `name`, if it is held.
    #[func]
    fn resume(&mut self, name: String) {
        self.timeline.lock().clock.resume(&name);
    }

    /// Returns whether the clock itself holds a pause called `name`, or with no name, any pause.
    /// Its host may hold others.
    #[func]
    fn is_paused(&self, #[opt(default = "")] name: GString) -> bool {
        let timeline = self.timeline.lock();
        timeline
            .clock
            .pauses()
            .any(|held| name.is_empty() || name == held)
    }
}
