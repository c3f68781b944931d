//! What a load, a patch or a jump has to tell the game.

use alloc::vec::Vec;
use core::fmt;

use clock_calendar::{DateTime, GameCalendar};
use clock_core::Timestamp;

use crate::clock::jump::Jump;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;

/// What a [load](crate::Timekeeper::load), a [patch](crate::Timekeeper::patch) or a
/// [jump](crate::Timekeeper::jump) could not keep as it was.
///
/// # Examples
/// ```
/// use clock_host::{HostSettings, Recurrence, Report, Timekeeper, When};
///
/// let mut time = Timekeeper::new(&HostSettings::from_toml(
///     "clocks = [{ name = 'world', calendar = 'four_seasons', start = { day = 28 } }]",
/// )?)?;
/// time.schedule(When::each(Recurrence::season("Winter")), "snow")?;
///
/// let report: Report<&str> = time.patch(&HostSettings::from_toml(
///     "calendars.mars.months = [{ name = 'Dust', days = 21 }]
///      clocks = [{ name = 'world', calendar = 'mars' }]",
/// )?)?;
/// assert_eq!(*report.called_off()[0].payload(), "snow");
/// let moved = &report.moved_dates()[0];
/// assert_eq!((moved.id(), moved.before().day(), moved.after().day()), (None, 28, 21));
/// assert_eq!(report.jumps()[0].0, time.main_id());
/// # Ok::<(), clock_host::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "it lists the events that will never come, and the dates that have moved"]
pub struct Report<E> {
    called_off: Vec<CalledOff<E>>,
    moved_dates: Vec<MovedDate>,
    pub(crate) jumps: Vec<(ClockId, Jump)>,
}

impl<E> Report<E> {
    pub(crate) const fn new() -> Self {
        Self {
            called_off: Vec::new(),
            moved_dates: Vec::new(),
            jumps: Vec::new(),
        }
    }

    pub(crate) fn call_off(&mut self, called_off: CalledOff<E>) {
        self.called_off.push(called_off);
    }

    pub(crate) fn note_moved_date(&mut self, moved: MovedDate) {
        self.moved_dates.push(moved);
    }

    /// Returns the events and routines that name something that is gone, and so have ended.
    pub fn called_off(&self) -> &[CalledOff<E>] {
        &self.called_off
    }

    /// Returns the dates and times that the new calendar lacks, with the nearest that each became.
    pub fn moved_dates(&self) -> &[MovedDate] {
        &self.moved_dates
    }

    /// Returns each clock whose reading or calendar has changed. Use it to move any timestamps that
    /// the game keeps itself.
    pub fn jumps(&self) -> &[(ClockId, Jump)] {
        &self.jumps
    }
}

/// An event, routine or listener that has ended, from [`Report::called_off`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CalledOff<E> {
    pub(crate) id: ScheduledId,
    pub(crate) payload: E,
    pub(crate) reason: Error,
}

impl<E> CalledOff<E> {
    /// Returns the id that it had.
    pub const fn id(&self) -> ScheduledId {
        self.id
    }

    /// Returns the value that the game gave.
    pub const fn payload(&self) -> &E {
        &self.payload
    }

    /// Returns why it could not go on.
    pub const fn reason(&self) -> &Error {
        &self.reason
    }
}

/// A date or time that became the nearest one, from [`Report::moved_dates`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MovedDate {
    pub(crate) clock: ClockId,
    pub(crate) id: Option<ScheduledId>,
    pub(crate) before: (GameCalendar, Timestamp),
    pub(crate) after: (GameCalendar, Timestamp),
}

impl MovedDate {
    /// Returns the clock that it is on.
    pub const fn clock(&self) -> ClockId {
        self.clock
    }

    /// Returns the event or sleep whose date it is, or `None` for the clock's own.
    pub const fn id(&self) -> Option<ScheduledId> {
        self.id
    }

    /// Returns the date and time as they were, in the old calendar.
    pub fn before(&self) -> DateTime<'_> {
        self.before.0.date_time(self.before.1)
    }

    /// Returns the date and time as they are now.
    pub fn after(&self) -> DateTime<'_> {
        self.after.0.date_time(self.after.1)
    }
}

/// Such as `0003-04-28 12:00:00 has become 0003-04-27 12:00:00`.
impl fmt::Display for MovedDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} has become {}", self.before(), self.after())
    }
}
