//! What a server tells its clients about a clock.

use clock_core::{Rate, Timestamp};

use crate::clock::day_shares::DayShares;
use crate::error::{Error, ErrorKind};
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, no_such_clock};

/// A server's clock at one moment: its reading, its speed, its day shares and whether it is paused.
///
/// Send one about once a second, and at each change, in any serde format. The client gives it to a
/// [`ServerFollower`](crate::ServerFollower). Each message is whole in itself, so none needs to be
/// sent again. It does not hold the calendar, which both sides must have already.
///
/// # Examples
/// ```
/// use core::time::Duration;
///
/// use clock_host::{ClockMessage, GameClock, Rate, ServerFollower, TimeHost};
///
/// let mut host = TimeHost::new(); // It runs at 1000×.
/// let world = host.add_clock("world", GameClock::default())?;
/// let mut client = host.clone();
/// host[world].set_speed_multiplier(Rate::from(3));
///
/// let message = ClockMessage::new(&host, world, 1)?;
/// let _ = ServerFollower::new(world).receive(&mut client, &message, Duration::ZERO)?;
/// assert_eq!(client[world].speed_multiplier(), Rate::from(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClockMessage {
    pub(crate) sequence: u64,
    pub(crate) now: Timestamp,
    /// Even time for each unit of real time: the host's pacing times the clock's multiplier.
    pub(crate) speed: Rate,
    /// By the host or by the clock.
    pub(crate) is_paused: bool,
    pub(crate) day_shares: Option<DayShares>,
}

impl ClockMessage {
    /// Describes `clock` of `host` as it is now. Drive the host up to the present first.
    ///
    /// `sequence` must be greater than that of each earlier message about this clock, so that a
    /// client can tell a late message from a new one. Numbers may be left out, so one counter
    /// serves all clocks and clients. A server that restarts may count from the start again.
    ///
    /// # Errors
    /// Returns an error if `clock` was removed, or if the host's pacing times the clock's speed is
    /// 2⁶⁴ or more.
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
    /// let first = ClockMessage::new(&host, world, 1)?;
    /// let second = ClockMessage::new(&host, world, 2)?;
    ///
    /// // The first message is overtaken on its way.
    /// assert_eq!(follower.receive(&mut client, &second, Duration::ZERO)?, Reception::Steering);
    /// assert_eq!(follower.receive(&mut client, &first, Duration::ZERO)?, Reception::Stale);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn new(host: &TimeHost, clock: ClockId, sequence: u64) -> Result<Self, Error> {
        let clock = host.get(clock).ok_or_else(|| no_such_clock(clock))?;
        let (pacing, multiplier) = (host.pacing().delta_multiplier(), clock.speed_multiplier());
        let speed = pacing.checked_mul(multiplier).ok_or_else(|| {
            Error::new(
                ErrorKind::Overflow,
                format_args!("the pacing {pacing} times the speed {multiplier} must be below 2^64"),
            )
        })?;
        Ok(Self {
            sequence,
            now: clock.now(),
            speed,
            is_paused: host.is_paused() || clock.is_paused(),
            day_shares: clock.day_shares().cloned(),
        })
    }

    pub(super) fn is_running(&self) -> bool {
        !self.is_paused && self.speed != Rate::ZERO
    }
}
