//! Turning the engine's frames into calls of the timekeeper.
//!
//! The host listens to the tree's signals. A script's `_process` would replace one of ours in
//! silence, and in an internal notification, a handler that frees the host aborts the engine.

use std::time::Duration;

use clock_host::{Delta, DriveMode, Follow, Micros, Timekeeper, Timestamp};
use godot::classes::{Engine, Time};
use godot::obj::Singleton;
use godot::prelude::*;

use super::TimeHost;
use crate::fault::{Outcome, attempt};
use crate::keeper::signal_cues::Cue;
use crate::signals::Reach;
use crate::values::callable;
use crate::values::enums::TimeSource;
use crate::{dispatch, edits};

/// How many events a frame emits after a runaway handler, so that the game still answers.
const MOST_EVENTS_WHILE_BEHIND: usize = 5_000;

impl TimeHost {
    /// Connects to the one signal that its mode needs. No time passes in the editor.
    pub(super) fn connect_to_tree(&mut self) {
        let (id, mode) = (self.base().instance_id(), self.mode());
        let name = match mode {
            _ if edits::is_in_editor() => return,
            DriveMode::Process => "process_frame",
            DriveMode::PhysicsProcess => "physics_frame",
            _ => return self.disconnect_from_tree(),
        };
        if (self.connection.as_ref()).is_some_and(|(signal, _)| signal.name() == name) {
            return;
        }
        self.disconnect_from_tree();
        let callable = callable("TimeHost frame", move || {
            if let Ok(host) = Gd::try_from_instance_id(id) {
                attempt("TimeHost", || Self::run_frame(host, mode));
            }
        });
        let signal = Signal::from_object_signal(&self.base().get_tree(), name);
        signal.connect(&callable);
        self.connection = Some((signal, callable));
        self.start_real_time();
    }

    pub(super) fn disconnect_from_tree(&mut self) {
        if let Some((signal, callable)) = self.connection.take() {
            signal.disconnect(&callable);
        }
    }

    pub(super) fn start_real_time(&mut self) {
        self.last_tick = Some(Time::singleton().get_ticks_usec());
    }

    fn run_frame(mut this: Gd<Self>, mode: DriveMode) -> Outcome {
        // An earlier listener of this very signal may have taken it out of the tree.
        if !this.is_inside_tree() || !this.can_process() {
            this.bind_mut().start_real_time();
            return Ok(());
        }
        let delta = match mode {
            DriveMode::Process => this.get_process_delta_time(),
            _ => this.get_physics_process_delta_time(),
        };
        let (game, was_behind) = {
            let mut host = this.bind_mut();
            host.refresh();
            host.note_frame(mode, delta)?;
            (host.game.clone(), host.is_behind)
        };
        let id = this.instance_id();
        let most = match was_behind {
            true => MOST_EVENTS_WHILE_BEHIND,
            false => usize::MAX,
        };
        let is_done = dispatch::run_at_most(Some((game, Reach::AllOwed)), most);
        let is_behind = match &is_done {
            Ok(is_done) => !is_done,
            Err(fault) => fault.is_runaway(),
        };
        if is_behind != was_behind
            && let Ok(mut host) = Gd::<Self>::try_from_instance_id(id)
        {
            host.bind_mut().is_behind = is_behind;
        }
        // Only the frame that falls behind reports it.
        if was_behind && is_behind {
            return Ok(());
        }
        is_done.map(drop)
    }

    fn note_frame(&mut self, mode: DriveMode, delta: f64) -> Outcome {
        // Its first frame may come before the chore that would note this.
        if !std::mem::replace(&mut self.has_had_frame, true) {
            self.game.lock().begin();
        }
        match self.source {
            TimeSource::Engine => {
                let time = &mut self.game.lock().time;
                let Some(cap) = time.max_delta() else {
                    return note(time, mode, delta);
                };
                // The cap is on real time, and the engine has already scaled its delta.
                let scaled = cap.as_secs_f64() * Engine::singleton().get_time_scale();
                time.set_max_delta(Duration::try_from_secs_f64(scaled).ok());
                let noted = note(time, mode, delta);
                time.set_max_delta(Some(cap));
                noted
            }
            TimeSource::Real => {
                let now = Time::singleton().get_ticks_usec();
                let passed = now.saturating_sub(self.last_tick.replace(now).unwrap_or(now));
                let time = &mut self.game.lock().time;
                note(time, mode, Duration::from_micros(passed))
            }
            TimeSource::SystemClock => match self.roster.members.first() {
                Some(first) => first.place.with(|clock| {
                    note(clock.time, mode, Duration::ZERO)?;
                    Ok(clock.time.keep_up_with(clock.id(), local_time())?)
                }),
                None => Ok(()),
            },
        }
    }

    /// Where the first clock begins a new game, if that is by the device's clock.
    pub(super) fn start_by_device(&self) -> Option<Timestamp> {
        let first = self.roster.members.first()?;
        (self.source == TimeSource::SystemClock && !first.clock.bind().has_start()).then(local_time)
    }

    /// Brings a first clock that has never moved to the device's time, and not through all the
    /// years since its epoch.
    pub(super) fn place_by_device(&self) {
        if let Some((now, first)) = self.start_by_device().zip(self.roster.members.first()) {
            attempt("TimeHost.time_source", || {
                first.place.with(|clock| {
                    if clock.seat.start.take() == Some(clock.now()) {
                        _ = (clock.time).jump_keeping(clock.id(), now, Follow::KeepRemaining)?;
                    }
                    Ok(())
                })
            });
        }
    }
}

fn note(time: &mut Timekeeper<Cue>, mode: DriveMode, delta: impl Delta) -> Outcome {
    match mode {
        DriveMode::Process => Ok(time.process(delta)?),
        _ => Ok(time.physics_process(delta)?),
    }
}

/// What a Gregorian clock reads when it shows the device's date and time.
fn local_time() -> Timestamp {
    let time = Time::singleton();
    let bias = time.get_time_zone_from_system().get("bias");
    let minutes: f64 = (bias.and_then(|bias| bias.try_to_relaxed().ok())).unwrap_or(0.0);
    let seconds = time.get_unix_time_from_system() + minutes * 60.0;
    Timestamp::EPOCH.saturating_add(Micros::from_micros((seconds * 1e6) as i64))
}
