//! The checks that settings pass, whether they come from code or from a file.
//!
//! They give the calendar crate's errors, which hold the path of the key at fault.

use alloc::format;
use alloc::string::String;
use core::time::Duration;

use clock_calendar::__private::checks::{Locate, check_count, check_name, refusal};
use clock_calendar::__private::names::{quote, same_name};
use clock_calendar::{
    Error as CalendarError, ErrorKind as CalendarErrorKind, GameCalendar, Routine,
};

use super::calendars::{Calendars, DEFAULT_CALENDAR};
use super::clock::ClockSettings;
use super::{HostSettings, MOST_CALENDARS};
use crate::clock::uneven_day::UnevenDay;
use crate::stages::Stages;

/// Short enough that the file's milliseconds, as a float, still tell nanoseconds apart.
const LONGEST_CAP: Duration = Duration::from_secs(86_400);

impl HostSettings {
    pub(super) fn state_max_delta(&mut self, cap: Option<Duration>) -> Result<(), CalendarError> {
        if let Some(cap) = cap.filter(|&cap| cap.is_zero() || cap > LONGEST_CAP) {
            let predicate =
                format!("is {cap:?}, but must be above 0 and at most 24 hours, or else off");
            return Err(refusal(CalendarErrorKind::OutOfRange, predicate));
        }
        self.max_delta = Some(cap);
        Ok(())
    }

    #[inline]
    pub(super) fn define_calendar(
        &mut self,
        name: &str,
        calendar: GameCalendar,
    ) -> Result<(), CalendarError> {
        check_count(self.calendars.len() + 1, MOST_CALENDARS).at("calendars")?;
        self.name_calendar(name, calendar)
    }

    #[inline]
    pub(super) fn name_calendar(
        &mut self,
        name: &str,
        calendar: GameCalendar,
    ) -> Result<(), CalendarError> {
        check_name(name).at(name).at("calendars")?;
        let in_use = self
            .clocks
            .iter()
            .map(|clock| clock.calendar().unwrap_or(DEFAULT_CALENDAR));
        let taken = self.calendars.keys().map(String::as_str).chain(in_use);
        if let Some(other) = { taken }.find(|other| same_name(name, other)) {
            let predicate = format!(
                "has the name of the calendar {}, but each needs its own",
                quote(other)
            );
            return Err(refusal(CalendarErrorKind::Inconsistent, predicate)
                .at(name)
                .at("calendars"));
        }
        self.taken_presets.note(name);
        self.calendars.insert(name.into(), calendar);
        Ok(())
    }

    #[inline]
    pub(super) fn define_stages(
        &mut self,
        name: &str,
        stages: Stages,
    ) -> Result<(), CalendarError> {
        self.stages.add(name, stages, "list").at("stages")
    }

    #[inline]
    pub(super) fn define_routine(
        &mut self,
        name: &str,
        routine: Routine<String>,
    ) -> Result<(), CalendarError> {
        self.routines.add(name, routine, "routine").at("routines")
    }

    /// `clock` with its calendar's name in the standard spelling, and that calendar.
    #[inline]
    pub(super) fn check_clock(
        &self,
        clock: ClockSettings,
        calendars: &mut Calendars,
    ) -> Result<(ClockSettings, GameCalendar), CalendarError> {
        check_name(clock.name()).at("name")?;
        if self.clocks.iter().any(|other| other.name() == clock.name()) {
            let predicate = format!(
                "is {}, like an earlier clock's, but each needs its own",
                quote(clock.name())
            );
            return Err(refusal(CalendarErrorKind::Inconsistent, predicate).at("name"));
        }
        let (name, calendar) = calendars.find(clock.calendar())?;
        if let Some(Some(shares)) = clock.day_shares() {
            UnevenDay::new(shares.clone(), &calendar, clock.start())?;
        }
        let clock = match clock.calendar() {
            Some(_) => clock.with_calendar(name),
            None => clock,
        };
        Ok((clock, calendar))
    }
}
