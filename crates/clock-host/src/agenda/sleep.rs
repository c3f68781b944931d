//! The end of a sleep or a skip, as its clock knows it.

use clock_calendar::__private::dates::nearest_time_on;
use clock_calendar::GameCalendar;
use clock_core::Timestamp;

use super::roster::Timed;
use crate::clock::jump::{Jump, Landing};
use crate::error::Error;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sleep<E> {
    pub(crate) until: Timestamp,
    /// Whether only this clock moves.
    pub(crate) is_skip: bool,
    /// Whether it was ended before its time, and only its event is still to come.
    pub(crate) is_early: bool,
    pub(crate) payload: Option<E>,
}

impl<E> Timed for Sleep<E> {
    fn due(&self) -> Option<Timestamp> {
        Some(self.until)
    }
}

impl<E> Sleep<E> {
    pub(crate) fn end_at(&mut self, now: Timestamp) {
        self.is_early |= now < self.until;
        self.until = now;
    }

    /// Goes along with `jump`, and returns whether the new calendar lacks its time of day.
    pub(super) fn follow(
        &mut self,
        old_calendar: &GameCalendar,
        jump: &Jump,
    ) -> Result<bool, Error> {
        if jump.landing == Landing::Timestamp && jump.from == jump.to {
            return Ok(false);
        }
        if jump.landing == Landing::Timestamp || self.until <= jump.from {
            self.is_early |= jump.from < self.until;
            self.until = jump.to;
            return Ok(false);
        }
        let end = old_calendar.date_time(self.until);
        let dates_ahead = end.day_number() - old_calendar.date_time(jump.from).day_number();
        let date = jump.calendar.date_time(jump.to).day_number() + dates_ahead;
        let found = nearest_time_on(date, &end, &jump.calendar)?;
        self.until = found.at.max(jump.to);
        Ok(!found.is_exact)
    }
}
