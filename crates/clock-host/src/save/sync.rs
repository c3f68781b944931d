//! The messages between a server and its clients. The structs are frozen, like those in `v1`.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use clock_calendar::__private::names::quote;
use clock_core::__private::save::{End, Wide, read_versioned};
use clock_core::{Micros, Rate, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::day_shares::DayShares;
use crate::sync::message::{ClockState, Content, LastJump, State, SyncMessage};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum SyncMessageSave<'a> {
    V1(SyncMessageV1<'a>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SyncMessageV1<'a> {
    /// The request that it is, or that it answers. With neither this nor a state, it is a goodbye.
    request: Option<Wide<u64>>,
    /// Only a server's have one.
    session: Option<Wide<u64>>,
    state: Option<StateV1<'a>>,
    end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StateV1<'a> {
    sequence: Wide<u64>,
    sent: Micros,
    read: Micros,
    pace: Rate,
    fast_forward: Rate,
    paused: bool,
    clocks: Vec<ClockStateV1<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockStateV1<'a> {
    name: Cow<'a, str>,
    calendar: Wide<u64>,
    now: Timestamp,
    speed: Rate,
    paused: bool,
    day_shares: Option<DayShares>,
    jumps: Wide<u64>,
    jumped_from: Timestamp,
    jumped_to: Timestamp,
}

impl Serialize for SyncMessage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (request, session, state) = match &self.0 {
            Content::Request { id } => (Some(*id), None, None),
            Content::State(it) => (it.answers, Some(it.session), Some(StateV1::save(it))),
            Content::Goodbye { session } => (None, *session, None),
        };
        let save = SyncMessageV1 {
            request: request.map(Wide),
            session: session.map(Wide),
            state,
            end: End::default(),
        };
        SyncMessageSave::V1(save).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SyncMessage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SyncMessageSave::V1(save) = read_versioned(deserializer)?;
        let (request, session) = (save.request.map(|it| it.0), save.session.map(|it| it.0));
        Ok(Self(match (request, session, save.state) {
            (Some(id), None, None) => Content::Request { id },
            (None, session, None) => Content::Goodbye { session },
            (answers, Some(session), Some(state)) => Content::State(state.load(session, answers)?),
            _ => {
                return Err(de::Error::custom(
                    "a message from a server must have a session and a state, unless it is a goodbye",
                ));
            }
        }))
    }
}

impl<'a> StateV1<'a> {
    fn save(state: &'a State) -> Self {
        let clocks = state.clocks.iter().map(|clock| ClockStateV1 {
            name: Cow::Borrowed(&clock.name),
            calendar: Wide(clock.calendar),
            now: clock.now,
            speed: clock.multiplier,
            paused: clock.is_paused,
            day_shares: clock.day_shares.clone(),
            jumps: Wide(clock.last_jump.number),
            jumped_from: clock.last_jump.from,
            jumped_to: clock.last_jump.to,
        });
        Self {
            sequence: Wide(state.sequence),
            sent: state.sent,
            read: state.read,
            pace: state.pace,
            fast_forward: state.fast_forward,
            paused: state.is_paused,
            clocks: clocks.collect(),
        }
    }

    fn load<E: de::Error>(self, session: u64, answers: Option<u64>) -> Result<State, E> {
        if self.sent.is_negative() || self.sent < self.read {
            return Err(E::custom("sent must be at least 0, and at least read"));
        }
        if let Some(clock) = self.clocks.iter().find(|it| it.now < it.jumped_to) {
            return Err(E::custom(format_args!(
                "clock {}: now must be at least jumped_to",
                quote(&clock.name)
            )));
        }
        let clocks = self.clocks.into_iter().map(|clock| ClockState {
            name: clock.name.into(),
            calendar: clock.calendar.0,
            now: clock.now,
            multiplier: clock.speed,
            is_paused: clock.paused,
            day_shares: clock.day_shares,
            last_jump: LastJump {
                number: clock.jumps.0,
                from: clock.jumped_from,
                to: clock.jumped_to,
            },
        });
        Ok(State {
            session,
            sequence: self.sequence.0,
            answers,
            sent: self.sent,
            read: self.read,
            pace: self.pace,
            fast_forward: self.fast_forward,
            is_paused: self.paused,
            clocks: clocks.collect(),
        })
    }
}
