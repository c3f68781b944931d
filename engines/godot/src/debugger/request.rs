//! What the tab asks of the game. Hosts and clocks go by their instance ids.

use clock_host::{CalendarError, CalendarUnits, EventId, Micros, Rate, Timestamp};
use godot::prelude::*;

use super::{in_use, overrides};
use crate::clock::GameClock;
use crate::fault::{Fault, Outcome, later};
use crate::host::TimeHost;
use crate::keeper::clock_state::Seated;
use crate::keeper::game::SharedGame;
use crate::keeper::waits::Sweep;
use crate::signals::Reach;
use crate::values::given_rate;
use crate::{clock_watch, dispatch};

type Unit = fn(CalendarUnits, i64) -> Result<Micros, CalendarError>;

#[derive(Clone, Copy)]
pub(super) enum Request {
    /// For everything that the tab shows, with the events of `clock`.
    Report {
        clock: i64,
        is_urgent: bool,
    },
    Change(Change),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Pause { host: i64, is_paused: bool },
    Speed { host: i64, speed: f64 },
    Skip { clock: i64, count: i64, unit: Unit },
    SkipToEvent { clock: i64, event: i64 },
}

impl Request {
    /// Reads the arguments of a capture. A malformed message gives `None`.
    pub(super) fn read(message: &[&Variant]) -> Option<Self> {
        let [name, values] = message else {
            return None;
        };
        let values: Vec<Variant> = values.try_to::<VarArray>().ok()?.iter_shared().collect();
        let [subject, value] = values.as_slice() else {
            return None;
        };
        let subject: i64 = subject.try_to().ok()?;
        let skip = |unit: Unit| {
            let count = value.try_to().ok().filter(|&count| count > 0)?;
            let clock = subject;
            Some(Change::Skip { clock, count, unit })
        };
        Some(Self::Change(match name.to_string().as_str() {
            "report" => {
                let (clock, is_urgent) = (subject, value.try_to().ok()?);
                return Some(Self::Report { clock, is_urgent });
            }
            "pause" => Change::Pause {
                host: subject,
                is_paused: value.try_to().ok()?,
            },
            "speed" => Change::Speed {
                host: subject,
                speed: value.try_to().ok()?,
            },
            "skip_minutes" => skip(CalendarUnits::minutes)?,
            "skip_hours" => skip(CalendarUnits::hours)?,
            "skip_days" => skip(CalendarUnits::days)?,
            "skip_to_event" => Change::SkipToEvent {
                clock: subject,
                event: value.try_to().ok()?,
            },
            _ => return None,
        }))
    }
}

impl Change {
    pub(super) fn make(self) -> Outcome {
        match self {
            Self::Pause { host, is_paused } => {
                let game = game_of(host)?;
                match is_paused {
                    true => game.lock().time.pause(overrides::PAUSE),
                    false => game.lock().time.resume(overrides::PAUSE),
                }
                Ok(())
            }
            Self::Speed { host, speed } => {
                let (game, rate) = (game_of(host)?, given_rate(speed)?);
                let mut game = game.lock();
                overrides::set_speed(game.owner.object, &mut game.time, rate);
                Ok(())
            }
            Self::Skip { clock, count, unit } => skip(clock, |clock| {
                later(clock.now(), unit(clock.clock().calendar().units(), count)?)
            }),
            Self::SkipToEvent { clock, event } => skip(clock, |clock| {
                let id = EventId::from_i64(event).map(|event| clock.scheduled(event));
                let event = id.and_then(|id| clock.time.event(id));
                let event = event.ok_or_else(|| Fault::argument("that event is over"))?;
                Ok(event.at().max(clock.now()))
            }),
        }
    }
}

fn game_of(host: i64) -> Outcome<SharedGame> {
    let host = in_use::find::<TimeHost>(&in_use::hosts(), host);
    let host = host.ok_or_else(|| Fault::argument("that host has been freed"))?;
    Ok(host.bind().game.clone())
}

/// A host's other clocks move too, as in a sleep. No time of the host's would move a clock whose
/// speed is 0, so that one moves alone.
fn skip(clock: i64, end_for: impl FnOnce(&Seated<'_>) -> Outcome<Timestamp>) -> Outcome {
    let clock = in_use::find::<GameClock>(&in_use::clocks(), clock);
    let clock = clock.ok_or_else(|| Fault::argument("that clock has been freed"))?;
    let place = clock.bind().running_place()?;
    place.game().begin();
    clock_watch::sweep_waits(&place, Sweep::Few);
    place.with(|clock| -> Outcome {
        let end = end_for(clock)?;
        if clock.clock().speed_multiplier() == Rate::ZERO {
            Ok(clock.time.skip_to(clock.id(), end)?)
        } else {
            Ok(clock.time.run_until(clock.id(), end)?)
        }
    })?;
    dispatch::run(place.game(), Reach::AllOwed)
}
