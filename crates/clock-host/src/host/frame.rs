use core::time::Duration;

use clock_core::{Micros, Timestamp};

use super::clock_table::ClockId;
use super::drive_report::DriveReport;
use crate::error::Error;

/// Time that a host owes its clocks, to be run from event to event.
///
/// [`TimeHost::begin_process`](crate::TimeHost::begin_process) and its siblings make one, and move
/// no clock. [`next_event`](crate::TimeHost::next_event) or
/// [`run_until`](crate::TimeHost::run_until) then spends it, stopping at each event. So a handler
/// that changes a speed acts at its event's own moment, whatever the frame rate.
///
/// A frame is only time owed. Several may exist at once, dropping one loses its rest, and with the
/// `serde` feature it can be saved beside its host. So a game may keep the frame of a long absence,
/// and handle a few of its events in each drawn frame. A frame that obeys the host's pause ends if
/// you run it during a pause, so set such a frame aside until the host resumes.
///
/// A frame moves a clock in steps of one engine nanosecond or one microsecond of the host's game
/// time, whichever is longer. A frame with nothing due allocates nothing, and a long one costs in
/// proportion to the events that stop it.
///
/// # Examples
/// ```
/// use clock_host::{GameClock, Micros, Scheduler, TimeHost, Timestamp};
/// use std::time::Duration;
///
/// let mut host = TimeHost::new();
/// let world = host.add_clock("world", GameClock::default())?;
/// let mut agenda = Scheduler::new(host[world].calendar().clone());
/// agenda.schedule_at(Timestamp::EPOCH + Micros::from_secs(250), "bell");
///
/// let mut frame = host.begin_process(1.0)?;
/// host.next_event(&mut frame, world, &mut agenda)?;
/// assert_eq!(frame.left(), Duration::from_millis(750));
/// assert_eq!(frame.report().delta(), Micros::from_secs(250));
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "no clock moves until the frame is run with `next_event` or `run_until`"]
pub struct Frame {
    pub(crate) source: Source,
    pub(crate) left: Duration,
    pub(crate) report: DriveReport,
    /// Whether the caller has been told of the end, and so has had its chance to deliver backlogs.
    pub(crate) has_ended: bool,
}

/// Where a frame's time enters the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// Engine nanoseconds, subject to the host's pacing and pause.
    Engine,
    /// The same, whatever the host's pause.
    Absence,
    /// Whole microseconds of the host's time, whatever its pacing and pause.
    Host,
    /// The same, for as long as this clock needs to reach this moment.
    Until(ClockId, Timestamp),
}

impl Source {
    /// The least time that a frame can spend.
    pub(crate) const fn tick(self) -> Duration {
        match self {
            Self::Engine | Self::Absence => Duration::from_nanos(1),
            Self::Host | Self::Until(..) => Duration::from_micros(1),
        }
    }
}

impl Frame {
    /// A frame that owes nothing.
    pub(super) const STILL: Self = Self {
        source: Source::Engine,
        left: Duration::ZERO,
        report: DriveReport::STILL,
        has_ended: false,
    };

    /// A frame that owes `left`, after the hitch cap has cut off `dropped`.
    #[inline(always)]
    pub(super) const fn new(source: Source, left: Duration, dropped: Duration) -> Self {
        let report = DriveReport {
            advanced: true,
            delta: Micros::ZERO,
            dropped,
        };
        Self {
            source,
            left,
            report,
            has_ended: false,
        }
    }

    /// A frame of the host's game time.
    #[inline]
    pub(super) fn of_micros(micros: u64) -> Result<Self, Error> {
        i64::try_from(micros).map_err(|_| Error::overflow("the host's delta"))?;
        let left = Duration::from_micros(micros);
        Ok(Self::new(Source::Host, left, Duration::ZERO))
    }

    /// Returns the engine time that is still to be run. For a frame from
    /// [`begin_microseconds`](crate::TimeHost::begin_microseconds) or
    /// [`begin_until`](crate::TimeHost::begin_until), it is the host's game time.
    #[inline]
    pub const fn left(&self) -> Duration {
        self.left
    }

    /// Gives up the time that is left, as when wolves wake a sleeper. Go on with the loop, and it
    /// delivers the other events of this moment before it ends. Leaving the loop would keep those
    /// until the next frame.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{GameClock, Micros, Scheduler, TimeHost, Timestamp};
    ///
    /// let hour = |hour: i64| Timestamp::EPOCH + Micros::from_secs(hour * 3_600);
    /// let mut host = TimeHost::new();
    /// let world = host.add_clock("world", GameClock::default())?;
    /// let mut agenda = Scheduler::new(host[world].calendar().clone());
    /// agenda.schedule_at(hour(3), "wolves");
    ///
    /// let mut sleep = host.begin_until(world, hour(6))?;
    /// while let Some(_wolves) = host.next_event(&mut sleep, world, &mut agenda)? {
    ///     sleep.cancel();
    /// }
    /// assert_eq!(host[world].now(), hour(3));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub const fn cancel(&mut self) {
        self.left = Duration::ZERO;
        // Otherwise the time left would be worked out anew.
        if let Source::Until(..) = self.source {
            self.source = Source::Host;
        }
    }

    /// Returns what the frame has done so far.
    #[inline]
    pub const fn report(&self) -> DriveReport {
        self.report
    }
}
