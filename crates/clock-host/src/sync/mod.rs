//! Keeping all the clocks of a client's timekeeper with a server's. This folder holds the talk and
//! the policy, and the timekeeper carries them out.

pub(crate) mod course;
pub(crate) mod hand_driving;
pub(crate) mod inquirer;
pub(crate) mod leader;
pub(crate) mod message;
mod offset;
pub(crate) mod stretch;
pub(crate) mod track;

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

use clock_calendar::ClockPacing;
use clock_core::{Micros, Rate};

use self::hand_driving::DriveWatch;
use self::inquirer::Inquirer;
use self::leader::Leader;
use self::message::{Content, SyncMessage};
use self::track::Track;
use crate::error::Error;
use crate::server::follower::saturating_micros;

/// One peer's end of an online game, which either leads or follows. It opens no connection.
///
/// In each frame, give it the messages that have come, pass it to
/// [`Timekeeper::synchronize`](crate::Timekeeper::synchronize), and send the messages that it then
/// has. Peers are known by whatever numbers your transport gives them. It belongs to the running
/// program, so it is not saved, and it goes on through a load or a new game.
///
/// # Examples
/// ```
/// use clock_host::{ClockSync, HostSettings, Timekeeper, ToSpan};
/// use std::time::Duration;
///
/// let mut server = Timekeeper::<()>::new(&HostSettings::new())?;
/// let mut client = server.clone();
/// server.run_for(3.days())?;
/// while server.next_event()?.is_some() {}
///
/// let (mut leader, mut follower) = (ClockSync::new(), ClockSync::new());
/// leader.lead();
/// follower.follow(1);
/// for _frame in 0..2 {
///     let _report = client.synchronize(&mut follower, Duration::ZERO)?;
///     while let Some((_to, message)) = follower.next_message() {
///         leader.receive(2, message);
///     }
///     let _report = server.synchronize(&mut leader, Duration::ZERO)?;
///     while let Some((_to, message)) = leader.next_message() {
///         follower.receive(1, message);
///     }
/// }
/// assert!(follower.is_following());
/// assert_eq!(client.main().now(), server.main().now());
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ClockSync {
    pub(crate) role: Role,
    pub(crate) outbox: VecDeque<(u64, SyncMessage)>,
    pub(crate) frame: Frame,
    /// When its clocks last ran with another peer's, as they still do when the lead changes hands.
    pub(crate) in_step_at: Option<Micros>,
    /// Whether a timekeeper has the speeds and pauses of a server, and must be given its own back.
    pub(crate) is_imposing: bool,
    /// The error that the game has been told of.
    pub(crate) fault: Option<Error>,
}

#[derive(Clone, Debug)]
pub(crate) enum Role {
    Alone,
    Leading(Box<Leader>),
    Following(Box<Follower>),
}

#[derive(Clone, Debug)]
pub(crate) struct Follower {
    pub(crate) server: u64,
    pub(crate) inquirer: Inquirer,
    pub(crate) tracks: Vec<Track>,
    /// Whether the tracks were made from an earlier message than the latest.
    pub(crate) is_outdated: bool,
}

/// How this peer's real time passes, and reaches its clocks.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) now: Micros,
    pub(crate) time_scale: Rate,
    lag: Micros,
    pub(crate) drive: DriveWatch,
}

impl Frame {
    /// The real time up to which the clocks have run.
    pub(crate) const fn present(&self) -> Micros {
        self.now.saturating_sub(self.lag)
    }

    /// The pacing of frame time at which a host runs at `pace` in real time.
    pub(crate) fn pacing_for(&self, pace: Rate) -> ClockPacing {
        // Making up for a slow engine would take the clocks far ahead as soon as it sped up.
        let scale = self.time_scale.max(Rate::ONE);
        let slowness = Rate::constant(scale.denominator(), scale.numerator());
        ClockPacing::new(pace.saturating_mul(slowness))
    }
}

impl ClockSync {
    /// Makes one that neither leads nor follows.
    #[inline]
    pub fn new() -> Self {
        Self {
            role: Role::Alone,
            outbox: VecDeque::new(),
            frame: Frame {
                now: Micros::ZERO,
                time_scale: Rate::ONE,
                lag: Micros::ZERO,
                drive: DriveWatch::default(),
            },
            in_step_at: None,
            is_imposing: false,
            fault: None,
        }
    }

    /// Makes this peer the server, whose clocks lead those of every peer that asks. If it leads
    /// already, nothing changes.
    #[inline]
    pub fn lead(&mut self) {
        if !matches!(self.role, Role::Leading(_)) {
            self.take_role(Role::Leading(Box::new(Leader::new())));
        }
    }

    /// Makes this peer a client of the peer `server`, and ignores messages from any other. If it
    /// follows that one already, nothing changes.
    #[inline]
    pub fn follow(&mut self, server: u64) {
        if !matches!(&self.role, Role::Following(it) if it.server == server) {
            self.take_role(Role::Following(Box::new(Follower {
                server,
                inquirer: Inquirer::default(),
                tracks: Vec::new(),
                is_outdated: false,
            })));
        }
    }

    /// Ends its leading or following, as when the connection ends, and leaves a last message for
    /// each peer. The next [`synchronize`](crate::Timekeeper::synchronize) gives a client its own
    /// speeds back, and releases the server's pauses.
    #[inline]
    pub fn stop(&mut self) {
        self.take_role(Role::Alone);
        self.in_step_at = None;
    }

    /// Takes a message from the peer `from`. The next
    /// [`synchronize`](crate::Timekeeper::synchronize) acts on it, if it is one for this peer's role.
    #[inline]
    pub fn receive(&mut self, from: u64, message: SyncMessage) {
        match &mut self.role {
            Role::Leading(leader) => leader.receive(from, &message.0, self.frame.now),
            Role::Following(it) if it.server == from => it.inquirer.receive(message.0),
            _ => {}
        }
    }

    /// Returns the next message to send, and the peer that it is for. Call it until it gives `None`.
    pub fn next_message(&mut self) -> Option<(u64, SyncMessage)> {
        self.outbox.pop_front()
    }

    /// Returns whether it has heard from its server, and the clocks follow that.
    pub fn is_following(&self) -> bool {
        matches!(&self.role, Role::Following(it) if !it.tracks.is_empty())
    }

    /// Returns the recent real time from a client's request to its answer, once there has been one.
    pub fn round_trip(&self) -> Option<Duration> {
        let Role::Following(follower) = &self.role else {
            return None;
        };
        let micros = follower.inquirer.round_trip?.as_micros();
        Some(Duration::from_micros(micros.unsigned_abs()))
    }

    /// Sets how much frame time the timekeeper is given in each unit of real time, for an engine
    /// that scales its deltas. It is 1 to begin with. Zero counts as a pause of the host.
    pub const fn set_time_scale(&mut self, time_scale: Rate) {
        self.frame.time_scale = time_scale;
    }

    /// Sets how much real time has passed that the timekeeper has not been given yet, as between
    /// two fixed steps. It is zero to begin with.
    pub fn set_lag(&mut self, lag: Duration) {
        self.frame.lag = saturating_micros(lag);
    }

    #[inline]
    fn take_role(&mut self, role: Role) {
        let goodbye = |peer: u64, session| (peer, SyncMessage(Content::Goodbye { session }));
        match core::mem::replace(&mut self.role, role) {
            Role::Leading(leader) => {
                let goodbyes = (leader.clients()).map(|peer| goodbye(peer, Some(leader.session)));
                self.outbox.extend(goodbyes);
            }
            Role::Following(follower) if follower.inquirer.latest.is_some() => {
                self.outbox.push_back(goodbye(follower.server, None));
            }
            _ => {}
        }
        self.fault = None;
    }
}

impl Default for ClockSync {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
