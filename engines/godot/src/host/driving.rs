//! Running a host's frames from signal to signal.

use std::time::Duration;

use clock_host::{Frame, LastSeen, Micros, Timestamp};
use godot::global::Error;
use godot::prelude::*;

use super::TimeHost;
use super::roster::Seat;
use crate::clock::signals;
use crate::dispatch::{self, Delivery, Work};
use crate::fault::{Fault, Outcome, error_code, given_span};

#[godot_api(secondary)]
impl TimeHost {
    /// Lets `microseconds` of the host's game time pass, as for a turn, and emits every signal on
    /// the way. It acts in any mode, and whatever the host's pacing and pauses. Each clock's own
    /// speed and pauses do apply. A negative span is an error.
    #[func(gd_self)]
    fn drive_microseconds(this: Gd<Self>, microseconds: i64) -> Error {
        error_code("TimeHost.drive_microseconds", || {
            let span = given_span(microseconds)?.as_micros().unsigned_abs();
            Self::drive(this, |host| Ok(host.begin_microseconds(span)?))
        })
    }

    /// Lets `seconds` of real time pass, and emits every signal on the way. Use it for a loop of
    /// your own. It acts in any mode, and `max_delta` does not limit it. The pacing and the host's
    /// pauses apply.
    #[func(gd_self)]
    fn drive_engine_delta(this: Gd<Self>, seconds: f64) -> Error {
        error_code("TimeHost.drive_engine_delta", || {
            Self::drive(this, |host| Ok(host.begin_engine_delta(seconds)?))
        })
    }

    /// Lets the real `seconds` for which the player was away pass, but at most `most_seconds`, and
    /// emits every signal on the way. The pacing applies, but the host's pauses do not, so it works
    /// on a game that was saved from a menu. Negative `seconds` count as none, since a device's
    /// clock can be set back.
    #[func(gd_self)]
    fn drive_time_away(this: Gd<Self>, seconds: f64, most_seconds: f64) -> Error {
        error_code("TimeHost.drive_time_away", || {
            let real_time =
                |seconds: f64| Duration::try_from_secs_f64(seconds).map_err(Fault::argument);
            let away = real_time(if seconds < 0.0 { 0.0 } else { seconds })?;
            let most = real_time(most_seconds).map_err(|fault| fault.within("most_seconds"))?;
            let mut last_seen = LastSeen::new(Duration::ZERO);
            Self::drive(this, |host| {
                Ok(host.begin_time_away(&mut last_seen, away, most))
            })
        })
    }

    /// Holds all its clocks still under `name`, such as `"menu"`. They run again when every name
    /// has been resumed. Pausing twice under one name is pausing once.
    #[func]
    fn pause(&mut self, name: String) {
        self.host.pause(&name);
    }

    /// Releases the pause called `name`, if it is held.
    #[func]
    fn resume(&mut self, name: String) {
        self.host.resume(&name);
    }

    /// Returns whether the host holds a pause called `name`, or with no name, any pause. The
    /// tree's pause is not one of these.
    #[func]
    fn is_paused(&self, #[opt(default = "")] name: GString) -> bool {
        self.host
            .pauses()
            .any(|held| name.is_empty() || name == held)
    }
}

impl TimeHost {
    fn drive(
        mut this: Gd<Self>,
        begin: impl FnOnce(&mut clock_host::TimeHost) -> Outcome<Frame>,
    ) -> Outcome {
        this.bind_mut().owe(begin)?;
        dispatch::run(Work::Host(this.instance_id()))
    }

    pub(super) fn owe(
        &mut self,
        begin: impl FnOnce(&mut clock_host::TimeHost) -> Outcome<Frame>,
    ) -> Outcome {
        let frame = begin(&mut self.host)?;
        if !frame.left().is_zero() {
            self.owed.push_back(frame);
        }
        Ok(())
    }

    pub(crate) fn next_delivery(&mut self) -> Outcome<Option<Delivery>> {
        Ok(self.run_to_next_signal()?.and_then(|seat| {
            let notice = seat.timeline.lock().take_notice()?;
            Some((seat.clock.clone(), notice))
        }))
    }

    /// Runs the frames that it owes until a clock has a signal to emit, and returns the first such.
    pub(super) fn run_to_next_signal(&mut self) -> Outcome<Option<&Seat>> {
        self.refresh();
        loop {
            // Every clock is brought up to date, since a handler may read any of them.
            let mut first_due = None;
            for (position, seat) in self.roster.seats.iter().enumerate() {
                let mut timeline = seat.timeline.lock();
                timeline.prepare(&signals::listeners(&seat.clock));
                if timeline.has_notice() {
                    first_due = first_due.or(Some(position));
                }
            }
            if let Some(position) = first_due {
                return Ok(self.roster.seats.get(position));
            }
            let Some(mut frame) = self.owed.pop_front() else {
                return Ok(None);
            };
            // A frame that fails would fail again, so it is not put back.
            self.run_to_next_stop(&mut frame)?;
            if !frame.left().is_zero() {
                self.owed.push_front(frame);
            }
        }
    }

    fn run_to_next_stop(&mut self, frame: &mut Frame) -> Outcome {
        let left = frame.left();
        self.roster.lend(&mut self.host, |host, lent| {
            let stops = lent.iter().map(|(seat, timeline)| {
                // The frame counts either real time or the host's. To ask too often is harmless.
                let is_in_reach = |time: Timestamp| {
                    let in_host_time = |way: Micros| way.as_micros().unsigned_abs().into();
                    let host_way: Option<u128> =
                        host[seat.id].host_time_until(time).map(in_host_time);
                    host_way.is_some_and(|way| way <= left.as_micros())
                        || host
                            .real_time_until(seat.id, time)
                            .is_some_and(|way| way <= left)
                };
                let stop = timeline.next_stop(is_in_reach, &signals::listeners(&seat.clock));
                (seat.id, stop)
            });
            let stops: Vec<_> = stops.collect();
            host.run_until(frame, stops)
        })?;
        Ok(())
    }
}
