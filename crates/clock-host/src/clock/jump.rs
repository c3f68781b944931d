//! Moves of a clock in which no time passes.

use clock_calendar::__private::dates;
use clock_calendar::{DateTime, GameCalendar};
use clock_core::Timestamp;

use crate::error::Error;

/// A clock's move to another time or calendar, without the time between passing.
///
/// Pass it to [`Scheduler::follow`](crate::Scheduler::follow) once, to teleport the events too. A
/// scheduler that is not told takes a jump forwards as time that passed, and waits out a jump
/// backwards, so the compiler warns of a jump that is dropped. For a clock that has no events yet,
/// write `_ = clock.set_now(start)`.
///
/// # Examples
/// ```
/// use clock_host::{Follow, GameCalendar, GameClock, Jump, Micros, Scheduler, Timestamp};
///
/// let mut clock = GameClock::new(GameCalendar::four_seasons());
/// let mut agenda = Scheduler::new(clock.calendar().clone());
/// agenda.schedule_at(clock.now() + Micros::from_secs(600), "bread is done");
///
/// let jump: Jump = clock.set_now(Timestamp::EPOCH + Micros::from_secs(86_400));
/// assert!(agenda.follow(&jump, Follow::KeepRemaining)?.is_empty());
/// assert_eq!(agenda.next_due(), Some(jump.after() + Micros::from_secs(600)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "the clock's scheduler must `follow` it, or the events that were jumped over all come at once"]
pub struct Jump {
    pub(crate) from: Timestamp,
    pub(crate) to: Timestamp,
    pub(crate) calendar: GameCalendar,
    pub(crate) landing: Landing,
    /// Whether a date that the calendar lacks becomes the nearest that it has, or is an error.
    pub(crate) finds_nearest: bool,
}

/// How a jump chose where to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Landing {
    Timestamp,
    /// On the same date and time of another calendar.
    SameDate,
    /// On the nearest to them.
    NearestDate,
}

impl Jump {
    /// The jump of a clock that stays as it is.
    pub(crate) const fn in_place(now: Timestamp, calendar: GameCalendar) -> Self {
        Self {
            from: now,
            to: now,
            calendar,
            landing: Landing::Timestamp,
            finds_nearest: true,
        }
    }

    /// Whether the clock has gone to another moment, rather than kept its own in another calendar.
    pub(crate) fn is_teleport(&self) -> bool {
        self.landing == Landing::Timestamp && self.from != self.to
    }

    /// Returns the clock's time just before the jump.
    pub const fn before(&self) -> Timestamp {
        self.from
    }

    /// Returns the clock's time just after the jump.
    pub const fn after(&self) -> Timestamp {
        self.to
    }

    /// Returns the calendar that the clock has after the jump.
    pub const fn calendar(&self) -> &GameCalendar {
        &self.calendar
    }

    /// Returns whether the new calendar lacks the clock's date or time, so that the clock has moved
    /// to the nearest that it has. [`HostSettings::apply_on_load`](crate::HostSettings::apply_on_load)
    /// has an example.
    pub fn has_moved_date(&self) -> bool {
        self.landing == Landing::NearestDate
    }
}

/// What stays the same when a clock changes its calendar.
///
/// # Examples
/// ```
/// use clock_host::{Date, GameCalendar, GameClock, Keep};
///
/// let mut clock = GameClock::new(GameCalendar::four_seasons());
/// clock.advance(clock.calendar().units().days(30)?)?;
/// let patched = clock.calendar().to_builder().epoch_year(500).build()?;
///
/// let jump = clock.set_calendar(patched, Keep::Timestamp)?;
/// assert_eq!(jump.after(), jump.before());
/// assert_eq!(clock.date_time().date(), Date::new(500, 2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// The year, month, day and time, as players know them. The timestamp moves. The month is the
    /// one with the same name if each calendar has just one, or else the one at the same position.
    /// A month in parts is one month, whose days count on. A date or time that is lacking is an
    /// error, where [`HostSettings::apply_on_load`](crate::HostSettings::apply_on_load) would take
    /// the nearest.
    Date,
    /// The timestamp, and so every stored span and deadline. The date moves.
    Timestamp,
}

/// The moment at which `calendar` shows what `moment`'s calendar does.
#[inline]
pub(crate) fn same_date(moment: DateTime<'_>, calendar: &GameCalendar) -> Result<Timestamp, Error> {
    let date = dates::same_date(&moment, calendar);
    date.and_then(|date| calendar.timestamp(date, moment.time()))
        .map_err(|error| {
            Error::from(error).during(format_args!(
                "the new calendar cannot keep the date {moment}"
            ))
        })
}
