//! The server's side: who is listening, what they were last told, and when to tell them again.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use super::course::Course;
use super::message::{Content, LastJump, State, SyncMessage};
use super::stretch::{Stretch, new_serial};

/// A change is repeated after this long, and then after twice as long each time.
const FIRST_REPEAT: Micros = Micros::from_millis(30);

/// The longest time between two repeats.
const LAST_REPEAT: Micros = Micros::from_millis(473);

/// A client that has not asked for this long is told no more. ENet may drop every request for 10 s.
const SILENCE: Micros = Micros::from_secs(30);

#[derive(Clone, Debug)]
pub(crate) struct Leader {
    pub(crate) session: u64,
    sequence: u64,
    clients: BTreeMap<u64, Client>,
    histories: BTreeMap<String, History>,
    /// The last that went to every client, with the course of each of its clocks.
    pub(crate) told: Option<(State, Vec<Course>)>,
    repeat_after: Micros,
}

/// Who is to be told of the server's clocks in a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Askers,
    All,
    /// This is for the first repeat of a change, so a stream of changes holds no reliable channel up.
    AllReliably,
}

#[derive(Clone, Debug)]
struct Client {
    /// Only the latest is answered, so a flood of them costs one message a frame.
    request: Option<u64>,
    asked_at: Micros,
}

/// What a clock was last seen to do.
#[derive(Clone, Debug)]
struct History {
    serial: u64,
    reading: Timestamp,
    last_jump: LastJump,
}

impl Leader {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            session: new_serial(),
            sequence: 0,
            clients: BTreeMap::new(),
            histories: BTreeMap::new(),
            told: None,
            repeat_after: FIRST_REPEAT,
        }
    }

    pub(crate) fn clients(&self) -> impl ExactSizeIterator<Item = u64> {
        self.clients.keys().copied()
    }

    #[inline]
    pub(super) fn receive(&mut self, from: u64, content: &Content, now: Micros) {
        match *content {
            Content::Request { id } => {
                let earlier = self.clients.get(&from).and_then(|client| client.request);
                let (request, asked_at) = (earlier.max(Some(id)), now);
                self.clients.insert(from, Client { request, asked_at });
            }
            Content::Goodbye { session: None } => _ = self.clients.remove(&from),
            _ => {}
        }
    }

    /// Notes where the clock called `name` is, and returns its last jump.
    #[inline]
    pub(crate) fn watch(&mut self, name: &str, stretch: Stretch, reading: Timestamp) -> LastJump {
        let Some(history) = self.histories.get_mut(name) else {
            let (serial, from, to) = (stretch.serial, reading, reading);
            let last_jump = LastJump {
                number: 0,
                from,
                to,
            };
            let history = History {
                serial,
                reading,
                last_jump,
            };
            self.histories.insert(name.into(), history);
            return last_jump;
        };
        let (from, to) = match stretch.before {
            // A clone has been put back.
            _ if stretch.serial == history.serial => {
                (history.reading, reading.min(history.reading))
            }
            Some((serial, end)) if serial == history.serial => (end, stretch.start),
            // So has one whose stretch is older, and what it has run through since is in the past.
            _ if stretch.serial < history.serial => (history.reading, reading),
            _ => (history.reading, stretch.start),
        };
        if from != to {
            let number = history.last_jump.number + 1;
            history.last_jump = LastJump { number, from, to };
        }
        (history.serial, history.reading) = (stretch.serial, reading);
        history.last_jump
    }

    /// Returns who is to be told now, if anyone is.
    #[inline]
    pub(crate) fn audience(&mut self, has_changed: bool, now: Micros) -> Option<Audience> {
        (self.clients).retain(|_, it| it.request.is_some() || now - it.asked_at < SILENCE);
        let is_due = |(told, _): &(State, _)| now - told.sent >= self.repeat_after;
        if has_changed {
            self.repeat_after = FIRST_REPEAT;
            return Some(Audience::All);
        }
        if self.told.as_ref().is_none_or(is_due) {
            let waited = self.repeat_after;
            self.repeat_after = waited.saturating_mul(2).min(LAST_REPEAT);
            return Some(match waited == FIRST_REPEAT {
                true => Audience::AllReliably,
                false => Audience::All,
            });
        }
        let is_asked = self.clients.values().any(|it| it.request.is_some());
        is_asked.then_some(Audience::Askers)
    }

    /// Sends `state` to the clients that have asked, or to all.
    #[inline]
    pub(crate) fn tell(
        &mut self,
        state: &State,
        audience: Audience,
        outbox: &mut VecDeque<(u64, SyncMessage)>,
    ) {
        self.sequence += 1;
        if self.sequence.is_multiple_of(2) != (audience == Audience::AllReliably) {
            self.sequence += 1;
        }
        for (&peer, client) in &mut self.clients {
            let answers = client.request.take();
            if audience != Audience::Askers || answers.is_some() {
                let state = State {
                    sequence: self.sequence,
                    answers,
                    ..state.clone()
                };
                outbox.push_back((peer, SyncMessage(Content::State(state))));
            }
        }
    }
}
