//! The class `ClockTimer`.

use clock_host::{EventId, Micros};
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::alarms::Alarm;
use super::governed::SCOPE_CHANGED;
use super::seconds::given_seconds;
use super::times::SharedTimes;
use super::{nesting, ticking};
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome, attempt};
use crate::keeper::clock_location::Place;
use crate::keeper::signal_cues::Timer;
use crate::values::names::name;
use crate::values::warning_list;
use crate::{clock_watch, edits};

/// What `start` is given to keep the wait time, as in Godot's `Timer`.
const SAME_WAIT: f64 = -1.0;

#[derive(Default)]
enum State {
    #[default]
    Stopped,
    /// It has been started, and has this much left, but something keeps it from counting.
    Held(Micros),
    OnClock(Place),
    InScope(SharedTimes, EventId),
}

/// A timer like Godot's `Timer`, in game seconds or in the seconds of its `TimeScope`.
///
/// It loses no overshoot, so a thousand waits of 0.1 take exactly 100, and a long frame emits every
/// timeout that lies in it. With no clock and no scope, it counts the engine's seconds.
///
/// It is not saved with its clock. Across a load or a jump it keeps the time that it had left, and a
/// `TimeHost.restart` starts its wait again.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ClockTimer {
    /// The clock whose seconds it counts. Each timeout then comes at its own moment, also in a sleep
    /// or a skip, and the timer stands still when the clock does, whatever the tree's pause. If this
    /// changes, it keeps the seconds that it has left.
    #[export]
    #[var(set = set_clock)]
    clock: Option<Gd<GameClock>>,
    /// The seconds from a start or a timeout to the next timeout. A change applies from the next
    /// wait on.
    #[export(range = (0.001, 4096.0, 0.001, or_greater, exp, suffix = "s"))]
    #[var(set = set_wait_time)]
    #[init(val = 1.0)]
    wait_time: f64,
    /// Makes it stop at its timeout. Otherwise it starts again.
    #[export]
    #[var(set = set_one_shot)]
    one_shot: bool,
    /// Makes it start when it becomes ready.
    #[export]
    autostart: bool,
    /// Holds it where it is, also through a call of `start`.
    #[var(set = set_paused)]
    paused: bool,
    /// The seconds until the next timeout, or 0 if it is stopped.
    #[var(get = get_time_left, no_set)]
    time_left: PhantomVar<f64>,

    state: State,
    /// The whole of the present wait.
    wait: Micros,
    /// Godot's own answer is still true while the node is told that it leaves.
    is_in_game: bool,
    has_ticks: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for ClockTimer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !edits::is_in_editor() => {
                self.is_in_game = true;
                self.go_on();
            }
            NodeNotification::READY if self.is_in_game && self.autostart && self.is_stopped() => {
                self.start(SAME_WAIT);
            }
            NodeNotification::EXIT_TREE => {
                self.is_in_game = false;
                self.go_on();
            }
            NodeNotification::PAUSED
            | NodeNotification::UNPAUSED
            | NodeNotification::Unknown(SCOPE_CHANGED)
                if self.clock.is_none() =>
            {
                self.go_on();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if let Some(clock) = &self.clock {
            if clock.is_local_to_scene() {
                warnings.push(
                    "Its clock is local to the scene, so it will be a copy that no TimeHost moves."
                        .into(),
                );
            }
            if self.wait_time < 1.0 && !self.one_shot {
                warnings.push(
                    "With a clock, wait_time is in game seconds. At the usual speed of 1000×, this \
                     is over a thousand timeouts in each real second."
                        .into(),
                );
            }
        }
        warning_list(&warnings)
    }
}

#[godot_api]
impl ClockTimer {
    /// Emitted when a wait is over. A timer that a handler starts counts from that very moment, if it
    /// goes by the same clock or scope.
    #[signal]
    fn timeout();

    /// Starts a wait of `wait_time`, in place of any that is under way. A `time_sec` above 0 sets
    /// `wait_time` first. Outside the tree, the timer holds still until it enters.
    #[func]
    fn start(&mut self, #[opt(default = SAME_WAIT)] time_sec: f64) {
        let seconds = match time_sec {
            SAME_WAIT | 0.0 => self.wait_time,
            _ => time_sec,
        };
        let started = given_wait("time_sec", seconds).and_then(|wait| {
            (self.wait_time, self.wait) = (seconds, wait);
            self.count(wait)
        });
        self.report("ClockTimer.start", started);
    }

    /// Stops it, with no timeout.
    #[func]
    fn stop(&mut self) {
        match std::mem::take(&mut self.state) {
            State::OnClock(place) => {
                let id = self.base().instance_id();
                place.with(|clock| clock.cancel_timer(id));
            }
            State::InScope(times, alarm) => times.lock().alarms.cancel(alarm),
            State::Stopped | State::Held(_) => {}
        }
    }

    /// Returns whether it has not been started, has been stopped, or is a one-shot that has timed
    /// out. A paused timer is not stopped.
    #[func]
    fn is_stopped(&self) -> bool {
        matches!(self.state, State::Stopped)
    }

    #[func]
    fn get_time_left(&self) -> f64 {
        self.left().unwrap_or_default().as_secs_f64()
    }

    #[func]
    fn set_clock(&mut self, clock: Option<Gd<GameClock>>) {
        if clock != self.clock {
            self.clock = clock;
            self.go_on();
            self.update_warnings();
        }
    }

    #[func]
    fn set_wait_time(&mut self, wait_time: f64) {
        let set = given_wait("wait_time", wait_time).map(|_| self.wait_time = wait_time);
        self.report("ClockTimer.wait_time", set);
        self.update_warnings();
    }

    #[func]
    fn set_one_shot(&mut self, one_shot: bool) {
        self.one_shot = one_shot;
        self.update_warnings();
    }

    #[func]
    fn set_paused(&mut self, paused: bool) {
        if paused != std::mem::replace(&mut self.paused, paused) {
            self.go_on();
        }
    }

    /// Returns `paused`, as Godot's `Timer` does.
    #[func]
    fn is_paused(&self) -> bool {
        self.paused
    }
}

impl ClockTimer {
    fn left(&self) -> Option<Micros> {
        match &self.state {
            State::Stopped => None,
            State::Held(left) => Some(*left),
            State::OnClock(place) => {
                let id = self.base().instance_id();
                Some(place.with(|clock| clock.timer_left(id)))
            }
            State::InScope(times, alarm) => Some(times.lock().alarms.left(*alarm)),
        }
    }

    /// The time that it would count now if it had no clock, unless something holds it.
    fn scope_times(&self) -> Option<SharedTimes> {
        let is_free = self.is_in_game && !self.paused && self.clock.is_none();
        let node = Some(self.base().clone()).filter(|node| is_free && node.can_process())?;
        let scope = nesting::around(&node).next();
        Some(scope.map_or_else(|| SharedTimes::of_engine().clone(), |it| it.times))
    }

    /// Takes what is left of its wait to wherever it now counts.
    fn go_on(&mut self) {
        self.keep_ticks_going();
        let is_there = matches!(&self.state, State::InScope(times, _)
            if self.scope_times().is_some_and(|now| now.is(times)));
        if let Some(left) = self.left().filter(|_| !is_there) {
            let counted = self.count(left);
            self.report("ClockTimer", counted);
        }
    }

    fn count(&mut self, left: Micros) -> Outcome {
        self.stop();
        let (node, time_out) = (self.base().instance_id(), Self::time_out);
        let timer = Timer { node, time_out };
        let clock = (self.clock.as_ref()).filter(|_| self.is_in_game && !self.paused);
        self.state = if let Some(place) = clock.map(GameClock::place_of) {
            place.with(|clock| clock.set_timer(timer, left, self.wait))?;
            clock_watch::expect_to_move(&place);
            State::OnClock(place)
        } else if let Some(times) = self.scope_times() {
            let alarm = times.lock().alarms.set(left, Alarm::Timer(timer));
            State::InScope(times, alarm)
        } else {
            State::Held(left)
        };
        Ok(())
    }

    /// Only a timer with no clock needs the ticks of the scopes.
    fn keep_ticks_going(&mut self) {
        let needs_ticks = self.is_in_game && self.clock.is_none();
        match (
            std::mem::replace(&mut self.has_ticks, needs_ticks),
            needs_ticks,
        ) {
            (false, true) => ticking::add_user(&mut self.base_mut()),
            (true, false) => ticking::remove_user(),
            _ => {}
        }
    }

    fn update_warnings(&mut self) {
        if edits::is_in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn time_out(id: InstanceId) {
        let Ok(mut this) = Gd::<Self>::try_from_instance_id(id) else {
            return;
        };
        {
            let mut timer = this.bind_mut();
            match timer.one_shot {
                true => timer.stop(),
                false => timer.start(SAME_WAIT),
            }
        }
        // A handler may free the node, which `Gd<Self>` does not bear.
        this.upcast::<Object>().emit_signal(&name("timeout"), &[]);
    }

    fn report(&mut self, call: &str, outcome: Outcome) {
        if outcome.is_err() {
            let _open = self.base_mut();
            attempt(call, || outcome);
        }
    }
}

fn given_wait(name: &str, seconds: f64) -> Outcome<Micros> {
    match given_seconds(name, seconds)? {
        Micros::ZERO => Err(Fault::argument(format_args!(
            "{name} is {seconds:?}, but must be at least a microsecond"
        ))),
        wait => Ok(wait),
    }
}
