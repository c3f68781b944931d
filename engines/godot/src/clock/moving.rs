//! Skipping, jumping and pausing.

use clock_host::Follow;
use godot::global::Error;
use godot::prelude::*;

use super::GameClock;
use crate::fault::{Fault, Outcome, error_code, given_span, given_time, later};
use crate::keeper::clock_location::Place;
use crate::keeper::clock_state::Seated;
use crate::keeper::waits::Sweep;
use crate::signals::Reach;
use crate::signals::emission::Emission;
use crate::values::text_list;
use crate::{clock_watch, dispatch};

#[godot_api(secondary)]
impl GameClock {
    /// Skips forwards by `microseconds` of its own time, whatever its speed and pauses, and emits
    /// every signal on the way. Other clocks do not move. A negative span is an error.
    #[func(gd_self)]
    fn advance_microseconds(this: Gd<Self>, microseconds: i64) -> Error {
        error_code("GameClock.advance_microseconds", || {
            let span = given_span(microseconds)?;
            let (place, ()) = Self::set_moving(&this, |clock| {
                later(clock.now(), span)?;
                Ok(clock.time.skip_by(clock.id(), span)?)
            })?;
            dispatch::run(place.game(), Reach::AllOwed)
        })
    }

    /// Skips forwards to the time `at`, whatever its speed and pauses, and emits every signal on
    /// the way. A handler can end the skip early with `interrupt`. A time in the past is an error.
    ///
    /// Other clocks do not move. For a night's sleep, which moves them all and tells you whether it
    /// was interrupted, use `TimeHost.sleep_until`.
    #[func(gd_self)]
    fn skip_to(this: Gd<Self>, at: i64) -> Error {
        error_code("GameClock.skip_to", || {
            let end = given_time(at)?;
            let (place, ()) = Self::set_moving(&this, |clock| {
                if end < clock.now() {
                    return Err(Fault::argument(format_args!(
                        "{at} is before the clock's time, {}. Use jump_to to go back",
                        clock.now().as_micros()
                    )));
                }
                Ok(clock.time.skip_to(clock.id(), end)?)
            })?;
            dispatch::run(place.game(), Reach::AllOwed)
        })
    }

    /// Ends this clock's `skip_to`, `advance_microseconds` or `TimeHost.sleep_until` that is under
    /// way, as when wolves wake the player. Call it from a handler. The other signals of that
    /// moment are still emitted, and later events stay pending.
    #[func]
    fn interrupt(&self) {
        (self.bare_place()).with(|clock| clock.time.interrupt_clock(clock.id()));
    }

    /// Teleports to the time `at`, forwards or backwards, and emits `jumped`. No time passes:
    /// nothing ages, a sleep or a skip ends, and repeating events go on from the new time.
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
            let (place, before) = Self::set_moving(&this, |clock| {
                let before = clock.now().as_micros();
                // Only a change of calendar has anything to report.
                _ = clock.time.jump_keeping(clock.id(), time, follow)?;
                clock.time.interrupt_clock(clock.id());
                Ok(before)
            })?;
            let jumped = Emission::new(place.object(), "jumped", vslice![before, at]);
            dispatch::announce([jumped], Some(place.game()))
        })
    }

    /// Holds this clock still under `name`, such as `"dialogue"`. It runs again when every name has
    /// been resumed. Pausing twice under one name is pausing once. These pauses are saved.
    #[func]
    fn pause(&self, name: String) {
        self.bare_place()
            .with(|clock| clock.clock_mut().pause(&name));
    }

    /// Releases the pause called `name`, if it is held.
    #[func]
    fn resume(&self, name: String) {
        self.bare_place()
            .with(|clock| clock.clock_mut().resume(&name));
    }

    /// Returns whether the clock itself holds a pause called `name`, or with no name, any pause.
    /// Its host may hold others.
    #[func]
    fn is_paused(&self, #[opt(default = "")] name: GString) -> bool {
        (self.bare_place())
            .with(|it| (it.clock().pauses()).any(|held| name.is_empty() || name == held))
    }

    /// Returns the names of the pauses that the clock itself holds, in alphabetical order.
    #[func]
    fn get_pauses(&self) -> PackedStringArray {
        self.bare_place()
            .with(|clock| text_list(clock.clock().pauses()))
    }
}

impl GameClock {
    fn set_moving<T>(
        this: &Gd<Self>,
        ask: impl FnOnce(&mut Seated<'_>) -> Outcome<T>,
    ) -> Outcome<(Place, T)> {
        let place = this.bind().running_place()?;
        place.game().begin();
        clock_watch::sweep_waits(&place, Sweep::Few);
        let answer = place.with(ask)?;
        Ok((place, answer))
    }
}
