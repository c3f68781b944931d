//! What a follower made of a message.

use clock_core::{Micros, Timestamp};

/// What [`ServerFollower::receive`](crate::ServerFollower::receive) did with a message.
///
/// # Examples
/// ```
/// use core::time::Duration;
///
/// use clock_host::{ClockMessage, GameClock, Reception, ServerFollower, TimeHost};
///
/// let mut host = TimeHost::new(); // It runs at 1000×.
/// let world = host.add_clock("world", GameClock::default())?;
/// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
/// host.process(600.0)?; // The player joins ten minutes into the game.
///
/// let message = ClockMessage::new(&host, world, 1)?;
/// let reception = follower.receive(&mut client, &message, Duration::from_millis(80))?;
/// assert!(matches!(reception, Reception::TooFar(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use = "a gap that is too large to steer is left for the game to close"]
pub enum Reception {
    /// The clock has the server's speed, pause and day shares, and will close any gap as it runs.
    Steering,
    /// The clock has the server's speed, pause and day shares, but is too far off to be steered.
    /// Each message reports this until the game advances the clock or makes it jump.
    TooFar(ClockGap),
    /// This message or a later one was received before, so the clock did not change.
    Stale,
}

/// How far a client's clock is from its server's, from [`Reception::TooFar`].
///
/// # Examples
/// ```
/// use core::time::Duration;
///
/// use clock_host::{
///     ClockMessage, GameClock, Micros, Reception, ServerFollower, TimeHost, Timestamp,
/// };
///
/// let mut host = TimeHost::new(); // It runs at 1000×.
/// let world = host.add_clock("world", GameClock::default())?;
/// let (mut client, mut follower) = (host.clone(), ServerFollower::new(world));
/// client.process(5.0)?;
///
/// let message = ClockMessage::new(&host, world, 1)?;
/// let Reception::TooFar(gap) = follower.receive(&mut client, &message, Duration::ZERO)? else {
///     return Err("five seconds are too many to steer".into());
/// };
/// assert_eq!((gap.target(), gap.size()), (Timestamp::EPOCH, Micros::from_secs(-5_000)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
