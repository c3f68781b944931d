//! Saves of the time that a timekeeper owes. The structs are frozen, like those in `v1`.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use clock_core::__private::save::Whole;
use clock_core::{Micros, Rate};
use serde::{Deserialize, Serialize, de};

use super::frame::DurationV1;
use crate::ids::ScheduledId;
use crate::timekeeper::Timekeeper;
use crate::timekeeper::owed::{Debt, MOST_DEPTH, Owed, RealTime, Source, Time};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Source", rename_all = "snake_case")]
enum SourceV1 {
    Frames,
    Steps,
    Absence,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RealTimeV1 {
    #[serde(with = "SourceV1")]
    source: Source,
    left: DurationV1,
    paced: Micros,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TimeV1 {
    Real(RealTimeV1),
    Turn(Micros),
    Sleep(ScheduledId),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DebtV1 {
    depth: Whole<u32>,
    time: TimeV1,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwedV1 {
    asked: Whole<u32>,
    queue: Vec<DebtV1>,
    frames: RealTimeV1,
}

impl RealTimeV1 {
    fn save(real: RealTime) -> Self {
        Self {
            source: real.source,
            left: DurationV1::save(real.left),
            paced: real.paced,
        }
    }

    fn load<E: de::Error>(self) -> Result<RealTime, E> {
        Ok(RealTime {
            source: self.source,
            left: self.left.load("the time owed")?,
            paced: forwards(self.paced)?,
        })
    }
}

impl OwedV1 {
    pub(super) fn save(owed: &Owed) -> Self {
        let (queue, asked, frames) = owed.state();
        let queue = queue.iter().map(|debt| DebtV1 {
            depth: Whole(debt.depth),
            time: match debt.time {
                Time::Real(real) => TimeV1::Real(RealTimeV1::save(real)),
                Time::Turn(left) => TimeV1::Turn(left),
                Time::Sleep(id) => TimeV1::Sleep(id),
            },
        });
        Self {
            asked: Whole(asked as u32),
            queue: queue.collect(),
            frames: RealTimeV1::save(frames),
        }
    }

    pub(super) fn load<E: de::Error>(self) -> Result<Owed, E> {
        let load = |saved: DebtV1| {
            let time = match saved.time {
                TimeV1::Real(real) => Time::Real(real.load()?),
                TimeV1::Turn(left) => Time::Turn(forwards(left)?),
                TimeV1::Sleep(id) => Time::Sleep(id),
            };
            match saved.depth {
                Whole(depth @ ..=MOST_DEPTH) => Ok(Debt { time, depth }),
                _ => Err(E::custom(format_args!(
                    "the time owed nests over {MOST_DEPTH} deep"
                ))),
            }
        };
        let owed = Owed {
            queue: self.queue.into_iter().map(load).collect::<Result<_, E>>()?,
            asked: self.asked.0 as usize,
            frames: self.frames.load()?,
        };
        let mut asked = owed.queue.iter().take(owed.asked);
        if owed.asked > owed.queue.len() || asked.any(|debt| debt.time.is_frame_time()) {
            return Err(E::custom(
                "owed.asked counts time that no handler can have asked for",
            ));
        }
        if owed.frames.source == Source::Absence {
            return Err(E::custom(
                "owed.frames holds time away, but must hold frame time",
            ));
        }
        Ok(owed)
    }
}

fn forwards<E: de::Error>(span: Micros) -> Result<Micros, E> {
    if span.is_negative() {
        return Err(E::custom(format_args!(
            "the time owed is {span}, but must not be negative"
        )));
    }
    Ok(span)
}

/// Refuses a save unless each sleep that has yet to end is owed its time once, and can end.
pub(super) fn check_sleeps<P, E: de::Error>(time: &Timekeeper<P>) -> Result<(), E> {
    let refuse = |id: ScheduledId, fault: &str| {
        let (sleep, clock) = (id.event().0, id.clock().0);
        Err(E::custom(format_args!(
            "sleep {sleep} of clock {clock} {fault}"
        )))
    };
    let mut owed: BTreeSet<ScheduledId> = BTreeSet::new();
    for debt in time.owed.iter() {
        if let Time::Sleep(id) = debt
            && !owed.insert(id)
        {
            return refuse(id, "is owed its time twice");
        }
    }
    for ((_, _, clock), agenda) in time.clocks().zip(time.agendas()) {
        for (id, sleep) in agenda.sleeps.iter() {
            let (id, has_ended) = (agenda.id(id), sleep.until <= clock.now);
            let is_owed = owed.remove(&id);
            if is_owed && sleep.is_early {
                return refuse(id, "has ended early, but is still owed time");
            }
            if !has_ended && !is_owed {
                return refuse(id, "has not ended, but is owed no time");
            }
            if !has_ended && !sleep.is_skip && clock.speed_multiplier() == Rate::ZERO {
                return refuse(id, "would never end, since the clock's speed is 0");
            }
        }
    }
    owed.first().map_or(Ok(()), |&id| {
        refuse(id, "is owed time, but is not in the save")
    })
}
