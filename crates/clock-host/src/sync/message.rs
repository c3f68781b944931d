//! What a server and its clients say to each other.

use alloc::string::String;
use alloc::vec::Vec;

use clock_core::{Micros, Rate, Timestamp};

use crate::clock::day_shares::DayShares;

/// A message from one [`ClockSync`](crate::ClockSync) to another, for the game to carry.
///
/// With the `serde` feature it goes in any format. It may be lost, repeated, delayed or overtaken.
/// It has no checksum or signature, so leave those to the connection.
///
/// # Examples
/// ```
/// use clock_host::{ClockSync, HostSettings, SyncMessage, Timekeeper};
/// use std::time::Duration;
///
/// let (mut time, mut sync) = (Timekeeper::<()>::new(&HostSettings::new())?, ClockSync::new());
/// sync.follow(1);
/// let _report = time.synchronize(&mut sync, Duration::ZERO)?;
/// let (to, message) = sync.next_message().ok_or("a client speaks first")?;
///
/// let bytes = postcard::to_allocvec(&message).map_err(|_| "it does not fit")?;
/// assert_eq!(postcard::from_bytes::<SyncMessage>(&bytes), Ok(message));
/// assert_eq!(to, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncMessage(pub(crate) Content);

impl SyncMessage {
    /// Returns whether to send it reliably, if you can. That is so for a peer's last message, and
    /// for one after each change, since a congested transport may drop all the others for seconds.
    pub const fn is_reliable(&self) -> bool {
        match &self.0 {
            Content::Request { .. } => false,
            Content::State(state) => state.sequence.is_multiple_of(2),
            Content::Goodbye { .. } => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Content {
    Request {
        id: u64,
    },
    State(State),
    /// A client's has no session.
    Goodbye {
        session: Option<u64>,
    },
}

/// All of a server's clocks at one moment. Each is whole in itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// Which time of leading it belongs to. Sequences and stretches count within that.
    pub(crate) session: u64,
    /// It rises with each message, and is even for one that is to go reliably.
    pub(crate) sequence: u64,
    /// The id of the request that has just reached the server.
    pub(crate) answers: Option<u64>,
    /// By the server's real time, as is the moment that the readings are for.
    pub(crate) sent: Micros,
    pub(crate) read: Micros,
    /// The host's time in each unit of real time, unless it is paused.
    pub(crate) pace: Rate,
    /// It is part of the pace already, and only for show.
    pub(crate) fast_forward: Rate,
    pub(crate) is_paused: bool,
    pub(crate) clocks: Vec<ClockState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClockState {
    pub(crate) name: String,
    /// Its fingerprint.
    pub(crate) calendar: u64,
    pub(crate) now: Timestamp,
    pub(crate) multiplier: Rate,
    pub(crate) is_paused: bool,
    pub(crate) day_shares: Option<DayShares>,
    pub(crate) last_jump: LastJump,
}

/// A clock's latest jump, load or start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LastJump {
    /// One more than that of the jump before it.
    pub(crate) number: u64,
    pub(crate) from: Timestamp,
    pub(crate) to: Timestamp,
}
