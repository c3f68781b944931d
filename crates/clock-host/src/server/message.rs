//! What a server tells its clients about a clock.

use clock_core::{Rate, Timestamp};

use crate::clock::day_shares::DayShares;
use crate::error::{Error, ErrorKind};
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, no_such_clock};

/// A server's clock at one moment: its reading, its speed, its day shares and whether it is paused.
///
/// Send one about once a second, and at each change, in any serde format. The client gives it to a
/// [`ServerFollower`](crate::ServerFollower), which has an example. Each message is whole in
/// itself, so none needs to be sent again. It does not hold the calendar, which both sides must
/// have already.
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
    /// serves all clocks and clients.
    ///
    /// # Errors
    /// Returns an error if `clock` was removed, or if the host's pacing times the clock's speed is
    /// 2⁶⁴ or more.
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
