//! Time that scripts give a host: turns, steps, sleeps and time away. Also its pauses.

use std::time::Duration;

use clock_host::Timekeeper;
use godot::global::Error;
use godot::prelude::*;

use super::TimeHost;
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome, attempt, error_code, given_span, given_time};
use crate::keeper::clock_location::Place;
use crate::keeper::game::SharedGame;
use crate::keeper::signal_cues::Cue;
use crate::keeper::waits::{End, WaitSignal};
use crate::signals::Reach;
use crate::values::text_list;
use crate::{clock_watch, dispatch};

#[godot_api(secondary)]
impl TimeHost {
    /// Lets `microseconds` of the host's game time pass, as for a turn, and emits every signal on
    /// the way. It acts in any mode, and whatever the host's pacing, fast-forward and pauses. Each
    /// clock's own speed and pauses do apply. A negative span is an error.
    #[func(gd_self)]
    fn drive_microseconds(this: Gd<Self>, microseconds: i64) -> Error {
        Self::drive(this, "TimeHost.drive_microseconds", |time| {
            Ok(time.run_for(given_span(microseconds)?)?)
        })
    }

    /// Lets `seconds` of real time pass, and emits every signal on the way. Use it for a loop of
    /// your own. It acts in any mode, and `max_delta` does not limit it. The pacing, the
    /// fast-forward and the host's pauses apply.
    #[func(gd_self)]
    fn drive_engine_delta(this: Gd<Self>, seconds: f64) -> Error {
        Self::drive(this, "TimeHost.drive_engine_delta", |time| {
            Ok(time.run_engine_delta(seconds)?)
        })
    }

    /// Lets time pass until `clock` reads `at`, as for a night's sleep, and emits every signal on
    /// the way. Await it: the result is true if the sleep lasted until `at`, and false if
    /// `GameClock.interrupt`, a jump or a speed of 0 ended it early. It works in a handler too.
    ///
    /// Every clock moves, each at its own speed and under its own pauses, but no pause holds the
    /// sleeper. It gives false with an error if this host does not move the clock, the clock's
    /// speed is 0, or `at` has passed. After a load or a restart, the `await` never ends.
    #[func(gd_self)]
    fn sleep_until(this: Gd<Self>, clock: Option<Gd<GameClock>>, at: i64) -> Variant {
        let slept = attempt("TimeHost.sleep_until", || {
            let (game, place) = Self::game_with(this, clock)?;
            game.begin();
            let (until, (wait, signal)) = (given_time(at)?, WaitSignal::new(place.object()));
            let cue = Cue::Woke(wait.ticket);
            place.with(|it| it.time.sleep_until(it.id(), until, cue))?;
            if dispatch::is_in_handler() {
                clock_watch::keep_wait(&place, wait, End::Waking);
                dispatch::run(game, Reach::AllOwed)?;
                return Ok(signal.to_variant());
            }
            // The sleep is over before the script can await it, and `await` passes a value on.
            let (ran, whole) = dispatch::sleep(game, wait.ticket);
            if whole.is_none() {
                clock_watch::keep_wait(&place, wait, End::Waking);
            }
            ran?;
            Ok(whole.map_or_else(|| signal.to_variant(), |whole| whole.to_variant()))
        });
        slept.unwrap_or_else(|| false.to_variant())
    }

    /// Await this in a handler, to go on when all the other handlers of the present moment have
    /// run, and before time goes on. That is the place for an autosave. Outside a handler there is
    /// nothing to wait for, so the `await` ends at once.
    #[func(gd_self)]
    fn settled(this: Gd<Self>) -> Variant {
        if !dispatch::is_in_handler() {
            return Variant::nil();
        }
        let game = this.bind().game.clone();
        let (wait, signal) = WaitSignal::new(this.instance_id());
        game.lock().settling.push_back(wait);
        attempt("TimeHost.settled", || dispatch::run(game, Reach::Present));
        signal.to_variant()
    }

    /// Notes that the game is running at `unix_time`, which is usually
    /// `Time.get_unix_time_from_system()`. Call it just before `save_state`, so that
    /// `run_time_away` knows when the player left. The record never moves back.
    #[func]
    fn see_wall_clock(&self, unix_time: f64) -> Error {
        error_code("TimeHost.see_wall_clock", || {
            let wall_clock = real_time("unix_time", unix_time)?;
            self.game.lock().time.see_wall_clock(wall_clock);
            Ok(())
        })
    }

    /// Lets the player's absence pass, and emits every signal on the way. That is the real time
    /// from the latest `see_wall_clock` to `unix_time`, but at most `most_seconds`. Turning the
    /// device's clock forward, back and forward again pays only once.
    ///
    /// The pacing applies, and the fast-forward and the host's pauses do not. If the game has seen
    /// no wall clock yet, no time passes.
    #[func(gd_self)]
    fn run_time_away(this: Gd<Self>, unix_time: f64, most_seconds: f64) -> Error {
        Self::drive(this, "TimeHost.run_time_away", |time| {
            let most = real_time("most_seconds", most_seconds)?;
            Ok(time.run_time_away(real_time("unix_time", unix_time)?, most)?)
        })
    }

    /// Lets an absence of `seconds` pass as `run_time_away` does, but at most `most_seconds`. Use
    /// it when your server says how long the player was away. Negative `seconds` count as none.
    #[func(gd_self)]
    fn drive_time_away(this: Gd<Self>, seconds: f64, most_seconds: f64) -> Error {
        Self::drive(this, "TimeHost.drive_time_away", |time| {
            let away = real_time("seconds", if seconds < 0.0 { 0.0 } else { seconds })?;
            Ok(time.run_time_away_for(away.min(real_time("most_seconds", most_seconds)?))?)
        })
    }

    /// Returns the real seconds until `clock` reads `at`, if no speed or pause changes, as for a
    /// countdown. It is 0 if that time has come, and `INF` while the clock stands still. It takes
    /// no account of `Engine.time_scale`. A clock that this host does not move is an error.
    #[func(gd_self)]
    fn real_time_until(this: Gd<Self>, clock: Option<Gd<GameClock>>, at: i64) -> f64 {
        let wait = attempt("TimeHost.real_time_until", || {
            let ((_, place), at) = (Self::game_with(this, clock)?, given_time(at)?);
            Ok(place.with(|clock| clock.time.real_time_until(clock.id(), at)))
        });
        (wait.flatten()).map_or(f64::INFINITY, |wait| wait.as_secs_f64())
    }

    /// Holds all its clocks still under `name`, such as `"menu"`. They run again when every name
    /// has been resumed. Pausing twice under one name is pausing once.
    ///
    /// These pauses belong to the running program, so a load or a restart leaves them as they are.
    #[func]
    fn pause(&self, name: String) {
        self.game.lock().time.pause(&name);
    }

    /// Releases the pause called `name`, if it is held.
    #[func]
    fn resume(&self, name: String) {
        self.game.lock().time.resume(&name);
    }

    /// Returns whether the host holds a pause called `name`, or with no name, any pause. The
    /// tree's pause is not one of these.
    #[func]
    fn is_paused(&self, #[opt(default = "")] name: GString) -> bool {
        (self.game.lock().time.pauses()).any(|held| name.is_empty() || name == held)
    }

    /// Returns the names of the pauses that the host holds, in alphabetical order.
    #[func]
    fn get_pauses(&self) -> PackedStringArray {
        text_list(self.game.lock().time.pauses())
    }
}

impl TimeHost {
    fn drive(
        mut this: Gd<Self>,
        call: &str,
        ask: impl FnOnce(&mut Timekeeper<Cue>) -> Outcome,
    ) -> Error {
        error_code(call, || {
            let game = this.bind_mut().running_game();
            ask(&mut game.lock().time)?;
            dispatch::run(game, Reach::AllOwed)
        })
    }

    fn game_with(mut this: Gd<Self>, clock: Option<Gd<GameClock>>) -> Outcome<(SharedGame, Place)> {
        let clock = clock.ok_or_else(|| Fault::argument("the clock is null"))?;
        this.bind_mut().become_ready();
        let game = this.bind().game.clone();
        let place = clock.bind().running_place()?;
        if !place.game().is(&game) {
            let label = clock.bind().label();
            return Err(Fault::argument(format_args!(
                "{label} is not one that this host moves"
            )));
        }
        Ok((game, place))
    }
}

fn real_time(name: &str, seconds: f64) -> Outcome<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|error| Fault::argument(error).within(name))
}
