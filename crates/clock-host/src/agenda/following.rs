//! Taking all that is on a clock along through a jump or a patch.

use alloc::string::String;
use alloc::vec::Vec;

use clock_calendar::{GameCalendar, Routine};
use clock_core::Timestamp;

use super::listener::Listener;
use super::listeners::Listeners;
use super::overdue::Overdue;
use super::roster::Roster;
use super::{Agenda, Entry};
use crate::clock::jump::Jump;
use crate::error::{Error, ErrorKind};
use crate::report::{CalledOff, MovedDate, Report};
use crate::scheduler::Scheduler;
use crate::scheduler::event::{Due, EventId, Follow, Pending};
use crate::scheduler::follow::PassedOneShots;
use crate::settings::named::Named;
use crate::stages::Stages;

/// The stages and routines that settings name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Names {
    pub(crate) stages: Named<Stages>,
    pub(crate) routines: Named<Routine<String>>,
}

/// A change to a clock, and to what it goes by.
pub(crate) struct Travel<'a> {
    pub(crate) jump: &'a Jump,
    /// What all events keep, in place of what each was scheduled to.
    pub(crate) follow: Option<Follow>,
    pub(crate) old_names: &'a Names,
    pub(crate) names: &'a Names,
}

impl<E: Clone> Agenda<E> {
    /// What this becomes through `travel`. It adds to `report`, also if it fails.
    pub(crate) fn after(&self, travel: &Travel<'_>, report: &mut Report<E>) -> Result<Self, Error> {
        let (jump, old_calendar) = (travel.jump, &self.events.calendar);
        if jump.has_moved_date() {
            report.note_moved_date(self.moved_date(None, jump.from, jump.to, jump));
        }

        let (events, owed) = self.events_after(&self.events, travel, travel.follow, report)?;
        let (waits, _) = self.events_after(&self.waits, travel, None, report)?;
        let readings = (jump.from, jump.to);
        let growths =
            (self.growths).carried_over(readings, jump.calendar.units(), &travel.names.stages)?;
        let names = (&travel.old_names.routines, &travel.names.routines);
        let [routines, watched] = [&self.routines, &self.watched].map(|routines| {
            routines.carried_over(old_calendar, jump, names, |id, old, reason| {
                report.call_off(self.called_off(id, old.payload.clone(), reason));
            })
        });
        let mut sleeps = Roster::new();
        for (id, old) in self.sleeps.iter() {
            let mut sleep = old.clone();
            if sleep.follow(old_calendar, jump)? {
                report.note_moved_date(self.moved_date(Some(id), old.until, sleep.until, jump));
            }
            sleeps.push(id, sleep);
        }

        let since_origin = jump.from.saturating_since(self.origin);
        let mut agenda = Self {
            clock: self.clock,
            origin: jump.to.saturating_sub(since_origin),
            // After a teleport, the moment whose listeners were being told is gone from the calendar.
            listeners: match jump.is_teleport() && !self.listeners.are_all_intervals() {
                true => Listeners::new(None),
                false => self.listeners.as_saved(jump.from),
            },
            overdue: Overdue::new(self.overdue.iter().cloned().chain(owed)),
            events,
            growths,
            routines,
            watched,
            waits,
            sleeps,
            follower: self.follower.clone(),
            stretch: match jump.from == jump.to {
                true => self.stretch,
                false => self.stretch.next(jump.from, jump.to),
            },
        };
        agenda.take_on_listeners(&self.listeners.list, jump.to, report);
        Ok(agenda)
    }

    /// Adds copies of `listeners`, and calls off those whose rules do not fit the calendar.
    pub(crate) fn take_on_listeners(
        &mut self,
        listeners: &[Listener<E>],
        now: Timestamp,
        report: &mut Report<E>,
    ) {
        for listener in listeners {
            if let Err(reason) = self.listen(listener.clone(), now) {
                report.call_off(self.called_off(listener.id, listener.payload.clone(), reason));
            }
        }
    }

    /// A copy of `events` that has followed the jump, and the occurrences that its rules were owed.
    #[expect(clippy::type_complexity, reason = "a pair")]
    fn events_after(
        &self,
        events: &Scheduler<Entry<E>>,
        Travel { jump, .. }: &Travel<'_>,
        follow: Option<Follow>,
        report: &mut Report<E>,
    ) -> Result<(Scheduler<Entry<E>>, Vec<Due<Entry<E>>>), Error> {
        let keep = |event: Pending<'_, Entry<E>>| match event.payload().keeps_date {
            true => follow.unwrap_or(Follow::KeepDate),
            false => follow.unwrap_or(Follow::KeepRemaining),
        };
        let mut events = events.clone();
        let followed = events.follow_each(jump, keep, PassedOneShots::Keep, |event, at| {
            report.note_moved_date(self.moved_date(Some(event.id()), event.at(), at, jump));
        });
        for dropped in followed.dropped {
            let reason = dropped.reason().clone();
            if reason.kind() == ErrorKind::Overflow {
                return Err(reason);
            }
            report.call_off(self.called_off(dropped.id(), dropped.payload().value.clone(), reason));
        }
        Ok((events, followed.passed))
    }

    fn called_off(&self, id: EventId, payload: E, reason: Error) -> CalledOff<E> {
        CalledOff {
            id: self.id(id),
            payload,
            reason,
        }
    }

    fn moved_date(
        &self,
        id: Option<EventId>,
        from: Timestamp,
        to: Timestamp,
        jump: &Jump,
    ) -> MovedDate {
        let dated = |calendar: &GameCalendar, at: Timestamp| (calendar.clone(), at);
        MovedDate {
            clock: self.clock,
            id: id.map(|id| self.id(id)),
            before: dated(&self.events.calendar, from),
            after: dated(&jump.calendar, to),
        }
    }
}
