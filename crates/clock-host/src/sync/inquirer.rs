//! A client's side of the talk: when to ask, and which of the server's messages to believe.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use clock_core::Micros;

use super::message::{Content, State};
use super::offset::Offset;
use super::stretch::new_serial;

/// The time between requests until the offset has settled, and afterwards. They fit no frame rate,
/// so that requests arrive at all points of a server's frames.
const EAGER: Micros = Micros::from_millis(43);
const USUAL: Micros = Micros::from_millis(227);

/// The same for a server that does not answer, which may not be leading yet.
const SELDOM: Micros = Micros::from_secs(2);

/// After this many requests with no answer, a server is taken to be silent.
const PATIENCE: u32 = 20;

/// How many requests, and how many unread messages, are kept.
const MOST_KEPT: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inquirer {
    inbox: Vec<Content>,
    /// The id and the time of each request that may still be answered.
    asked: VecDeque<(u64, Micros)>,
    last_asked: Option<Micros>,
    unanswered: u32,
    /// When the latest state came.
    heard_at: Micros,
    pub(crate) latest: Option<State>,
    pub(crate) offset: Offset,
    pub(super) round_trip: Option<Micros>,
}

/// What the messages of one frame have brought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum News {
    None,
    State,
    /// The server has begun or ceased to lead, so nothing that was known of it holds.
    Session,
}

impl Inquirer {
    #[inline]
    pub(super) fn receive(&mut self, content: Content) {
        if self.inbox.len() == MOST_KEPT {
            self.inbox.remove(0);
        }
        self.inbox.push(content);
    }

    /// The newest state that has come and is still to be read, if it follows on from the latest.
    #[inline]
    pub(crate) fn unread(&self) -> Option<&State> {
        let latest = self.latest.as_ref()?;
        let states = self.inbox.iter().filter_map(|content| match content {
            Content::State(state) => Some(state),
            _ => None,
        });
        states
            .filter(|it| it.session == latest.session && it.sequence > latest.sequence)
            .max_by_key(|it| it.sequence)
    }

    /// Takes in the messages that have come, as having arrived `now`.
    #[inline]
    pub(crate) fn read(&mut self, now: Micros) -> News {
        let mut news = News::None;
        while !self.inbox.is_empty() {
            news = news.max(match self.inbox.remove(0) {
                Content::State(state) => self.read_state(state, now),
                Content::Goodbye {
                    session: Some(session),
                } => self.read_goodbye(session),
                _ => News::None,
            });
        }
        news
    }

    #[inline]
    fn read_goodbye(&mut self, session: u64) -> News {
        if self.latest.as_ref().is_some_and(|it| it.session != session) {
            return News::None;
        }
        // Only an answer begins a session, so what this has overtaken cannot begin it again.
        self.asked.clear();
        (self.latest, self.round_trip) = (None, None);
        News::Session
    }

    #[inline]
    fn read_state(&mut self, state: State, now: Micros) -> News {
        let request = self.asked.iter().position(|it| Some(it.0) == state.answers);
        let asked_at = request.and_then(|at| self.asked.remove(at)).map(|it| it.1);
        let mut news = News::State;
        match &self.latest {
            Some(latest) if latest.session == state.session && latest.sequence < state.sequence => {
            }
            // It was asked for after the latest came, so only a restart can make it look older.
            Some(_) if asked_at.is_some_and(|at| at >= self.heard_at) => news = News::Session,
            Some(latest) if latest.session == state.session && asked_at.is_some() => {
                news = News::None;
            }
            None if asked_at.is_some() => news = News::Session,
            _ => return News::None,
        }
        if news == News::Session {
            (self.offset, self.round_trip) = (Offset::default(), None);
        }
        if let Some(asked_at) = asked_at {
            let (sent, took) = (state.sent, now - asked_at);
            (self.offset).add(sent.saturating_sub(now), sent.saturating_sub(asked_at));
            let mean = self.round_trip.unwrap_or(took);
            self.round_trip = Some(mean + Micros::from_micros((took - mean).as_micros() / 8));
            self.unanswered = 0;
        }
        if news != News::None {
            (self.latest, self.heard_at) = (Some(state), now);
        }
        news
    }

    /// Returns a request, if one is due.
    #[inline]
    pub(crate) fn ask(&mut self, now: Micros) -> Option<Content> {
        let wait = match self.latest {
            None => EAGER
                .saturating_mul(1 << (self.unanswered / 2).min(8))
                .min(SELDOM),
            Some(_) if self.unanswered > PATIENCE => SELDOM,
            Some(_) if self.offset.is_settled() => USUAL,
            Some(_) => EAGER,
        };
        if self.last_asked.is_some_and(|at| now - at < wait) {
            return None;
        }
        if self.asked.len() == MOST_KEPT {
            self.asked.pop_front();
        }
        let id = new_serial();
        self.asked.push_back((id, now));
        (self.last_asked, self.unanswered) = (Some(now), self.unanswered.saturating_add(1));
        Some(Content::Request { id })
    }
}
