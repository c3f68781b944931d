//! What a follower made of a message.

use clock_core::{Micros, Timestamp};

/// What [`ServerFollower::receive`](crate::ServerFollower::receive) did with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use = "a gap that is too large to steer is left for the game to close"]
pub enum Reception {
    /// The clock has the server's speed, pause and day shares, and will close any gap as it runs.
    Steering,
    /// The clock has the server's speed, pause and day shares, but is too far off to be steered.
    /// Each message reports this until the game advances the clock or makes it jump.
    TooFar(ClockGap),
    /// This message or a later one was received before, so nothing changed.
    Stale,
}

/// How far a client's clock is from its server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClockGap {
    pub(super) target: Timestamp,
    pub(super) size: Micros,
}

impl ClockGap {
    /// Returns what the server's clock is taken to read now, allowing for the message's way here.
    pub const fn target(self) -> Timestamp {
        self.target
    }

    /// Returns the game time from the client's reading to the [`target`](Self::target). It is
    /// negative if the client is ahead.
    pub const fn size(self) -> Micros {
        self.size
    }
}
