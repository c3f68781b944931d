//! Moves of a clock in which no time passes.

use clock_calendar::__private::names::find_name;
use clock_calendar::{Date, DateTime, GameCalendar};
use clock_core::Timestamp;

use crate::error::Error;

/// A clock's move to another time or calendar, without the time between passing.
///
/// Pass it to [`Scheduler::follow`](crate::Scheduler::follow) once, to teleport the events too. A
/// scheduler that is not told takes a jump forwards as time that passed, and waits out a jump
/// backwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Jump {
    pub(crate) from: Timestamp,
    pub(crate) to: Timestamp,
    pub(crate) calendar: GameCalendar,
}

impl Jump {
    /// The clock's reading before.
    pub const fn before(&self) -> Timestamp {
        self.from
    }

    /// The clock's reading after.
    pub const fn after(&self) -> Timestamp {
        self.to
    }

    /// The clock's calendar after.
    pub const fn calendar(&self) -> &GameCalendar {
        &self.calendar
    }
}

/// What stays the same when a clock changes its calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// The year, month, day and time, as players know them. The timestamp moves. The month is the
    /// one with the same name if each calendar has just one, or else the one at the same position.
    Date,
    /// The timestamp, and so every stored span and deadline. The date moves.
    Timestamp,
}

/// The moment at which `calendar` shows what `moment`'s calendar does.
pub(crate) fn same_date(moment: DateTime<'_>, calendar: &GameCalendar) -> Result<Timestamp, Error> {
    // Only a whole name counts: an old month's name may be the abbreviation of an unrelated one.
    let position_in = |calendar: &GameCalendar| {
        let index = find_name(moment.month_name(), calendar.month_names()).ok()?;
        Some(index as u32 + 1)
    };
    let month = position_in(moment.calendar())
        .and(position_in(calendar))
        .unwrap_or(moment.month());
    let date = Date::new(moment.year(), month, moment.day());
    calendar.timestamp(date, moment.time()).map_err(|error| {
        Error::from(error).during(format_args!(
            "the new calendar cannot keep the date {moment}"
        ))
    })
}
