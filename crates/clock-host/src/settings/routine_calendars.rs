//! Checking a routine of the settings file, which belongs to no one clock.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use clock_calendar::__private::checks::{refusal, without_key};
use clock_calendar::__private::files::WrittenTime;
use clock_calendar::{
    Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar, HoursTime, Routine,
};

use super::HostSettings;
use super::calendars::{Calendars, DEFAULT_CALENDAR};

/// The calendars that a routine may be meant for: those that the settings use or define.
pub(super) struct RoutineCalendars {
    /// That of the first clock, or else the default. Its errors are the ones given.
    first: GameCalendar,
    others: Vec<GameCalendar>,
}

impl RoutineCalendars {
    pub(super) fn of(
        settings: &HostSettings,
        calendars: &mut Calendars,
    ) -> Result<Self, CalendarError> {
        let mut used = settings.clocks().map(|clock| clock.calendar());
        let (first_name, first) = calendars.find(used.next().flatten())?;
        let first_name = String::from(first_name);
        let defined = settings.calendars().map(|(name, _)| name);
        let used = used.map(|name| name.unwrap_or(DEFAULT_CALENDAR));
        let names: BTreeSet<&str> = used.chain(defined).collect();
        let mut others = Vec::new();
        for name in names.into_iter().filter(|name| *name != first_name) {
            others.push(calendars.find(Some(name))?.1);
        }
        Ok(Self { first, others })
    }

    /// Refuses a routine that fits none of the calendars.
    pub(super) fn check(&self, routine: &Routine<String>) -> Result<(), CalendarError> {
        match routine.bind(&self.first) {
            Err(error) if self.others.iter().all(|other| routine.bind(other).is_err()) => {
                Err(without_key(error, "routine"))
            }
            _ => Ok(()),
        }
    }

    /// Counts `time` from midnight, unless the calendars that have it differ about it.
    pub(super) fn settle(&self, time: WrittenTime) -> Result<HoursTime, CalendarError> {
        let settle = |calendar: &GameCalendar| { time }.settle(calendar.units());
        let mut others = self.others.iter().filter_map(|other| settle(other).ok());
        let settled = settle(&self.first).or_else(|error| others.next().ok_or(error))?;
        let Some(other) = others.find(|other| *other != settled) else {
            return Ok(settled);
        };
        let predicate = format!(
            "is at {time}, which is {settled} in one calendar and {other} in another; count the \
             hours from midnight"
        );
        Err(refusal(CalendarErrorKind::Inconsistent, predicate))
    }
}
