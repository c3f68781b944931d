//! Scheduling, finding, moving and cancelling events.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use clock_calendar::__private::rules::{BoundRule, is_interval};
use clock_calendar::Recurrence;
use clock_core::Timestamp;

use super::Timekeeper;
use crate::agenda::{Agenda, Entry};
use crate::error::{Error, ErrorKind};
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;
use crate::scheduler::Scheduler;
use crate::scheduler::event::{CatchUp, EventId};
use crate::when::{Timing, When};

/// An event that is still to come, from [`Timekeeper::event`] or [`Timekeeper::events`], which has
/// an example.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Scheduled<'a, E> {
    id: ScheduledId,
    at: Timestamp,
    repeat: Option<(&'a Recurrence, CatchUp)>,
    payload: &'a E,
}

impl<'a, E> Scheduled<'a, E> {
    /// An event that a jump has left owed is next due at its first such occurrence.
    pub(super) fn of(agenda: &'a Agenda<E>, id: EventId) -> Option<Self> {
        let pending = agenda.events.get(id);
        let owed = agenda.overdue.get(id).map(|due| (due.at, &due.payload));
        let (at, entry) = owed.or(pending.map(|event| (event.at(), event.payload())))?;
        Some(Self {
            id: agenda.id(id),
            at,
            repeat: pending.and_then(|event| event.recurrence().zip(event.catch_up())),
            payload: &entry.value,
        })
    }

    /// Returns the event's id.
    pub const fn id(&self) -> ScheduledId {
        self.id
    }

    /// Returns when the event is next due.
    pub const fn at(&self) -> Timestamp {
        self.at
    }

    /// Returns the event's rule, or `None` if it comes once.
    pub fn recurrence(&self) -> Option<&'a Recurrence> {
        self.repeat.map(|(rule, _)| rule)
    }

    /// Returns whether each occurrence comes or only the latest, or `None` if it comes once.
    pub fn catch_up(&self) -> Option<CatchUp> {
        self.repeat.map(|(_, catch_up)| catch_up)
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &'a E {
        self.payload
    }
}

/// Events.
impl<E> Timekeeper<E> {
    /// Schedules `payload`, and returns the id that it keeps until it is over or cancelled.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, if the rule does not fit its calendar or never
    /// occurs, or if the time would pass the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Micros, Recurrence, Timekeeper, Timestamp, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let rent = time.schedule(When::each(Recurrence::each_day()), "rent")?;
    /// assert_eq!(time.due_at(rent), Some(Timestamp::EPOCH + Micros::from_secs(86_400)));
    ///
    /// time.reschedule(rent, Timestamp::EPOCH + Micros::from_secs(60))?;
    /// assert_eq!(time.next_due(rent.clock()), time.due_at(rent));
    /// assert!(time.cancel(rent) && !time.cancel(rent));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    #[doc(alias("Invoke", "InvokeRepeating", "create_timer"))]
    #[inline]
    pub fn schedule(&mut self, when: When, payload: E) -> Result<ScheduledId, Error> {
        self.schedule_in(when, payload, |agenda| &mut agenda.events)
    }

    #[inline]
    pub(super) fn schedule_in(
        &mut self,
        when: When,
        payload: E,
        scheduler_of: impl FnOnce(&mut Agenda<E>) -> &mut Scheduler<Entry<E>>,
    ) -> Result<ScheduledId, Error> {
        let id = when.clock.unwrap_or_else(|| self.main_id());
        let (event, is_due) = self.edit(id, |clock, agenda| {
            add(scheduler_of(agenda), when.timing, clock.now, payload)
        })?;
        if is_due {
            self.note_due_at_once();
        }
        Ok(ScheduledId::new(id, event))
    }

    /// Cancels an event, or ends a growth, a routine, a listener or a wait. Returns whether it was
    /// still there.
    #[doc(alias = "CancelInvoke")]
    pub fn cancel(&mut self, id: impl Into<ScheduledId>) -> bool {
        let id = id.into();
        let removed = self.edit(id.clock(), |_, agenda| Ok(agenda.remove(id.event())));
        matches!(removed, Ok(Some(_)))
    }

    /// Makes an event next due at `at`. It keeps its id, and a repeating one goes on by its rule
    /// from there. To park an event, reschedule it to [`Timestamp::MAX`].
    ///
    /// # Errors
    /// Returns an error if the event is over or was cancelled, or its clock was removed.
    pub fn reschedule(&mut self, id: ScheduledId, at: Timestamp) -> Result<(), Error> {
        let now = self.edit(id.clock(), |clock, agenda| {
            agenda.events.reschedule(id.event(), at)?;
            // Its backlog goes, also the part that a jump has set aside.
            agenda.overdue.remove(id.event());
            Ok(clock.now)
        })?;
        if at <= now {
            self.note_due_at_once();
        }
        Ok(())
    }

    /// Returns when an event, or the next stage or step, is due on its clock. It is `None` if
    /// nothing is to come.
    #[doc(alias = "remaining")]
    pub fn due_at(&self, id: impl Into<ScheduledId>) -> Option<Timestamp> {
        self.find(id.into())?.0
    }

    /// Returns the payload of an event, a growth, a routine, a listener or a wait, if it is still
    /// there.
    pub fn payload(&self, id: impl Into<ScheduledId>) -> Option<&E> {
        Some(self.find(id.into())?.1)
    }

    fn find(&self, id: ScheduledId) -> Option<(Option<Timestamp>, &E)> {
        self.parts(id.clock()).ok()?.1.get(id.event())
    }

    /// Returns the earliest time at which anything may happen on `clock`, which is its reading if
    /// something is due already. It is `None` if nothing is to come, or the clock was removed.
    pub fn next_due(&self, clock: ClockId) -> Option<Timestamp> {
        let (clock, agenda) = self.parts(clock).ok()?;
        Some(agenda.soonest()?.max(clock.now))
    }

    /// Returns how many events, growths, routines, waits and sleeps are on `clock`, for a debug
    /// view. It takes no pass over them, and each occurrence that a jump has left owed counts too.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// # use clock_host::*;
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// time.schedule(When::every(1.days()), "rent")?;
    /// assert_eq!(time.count(time.main_id())?, 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn count(&self, clock: ClockId) -> Result<usize, Error> {
        Ok(self.parts(clock)?.1.len())
    }

    /// Returns a scheduled event, unless it is over or was cancelled.
    pub fn event(&self, id: ScheduledId) -> Option<Scheduled<'_, E>> {
        Scheduled::of(self.parts(id.clock()).ok()?.1, id.event())
    }

    /// Returns the events that are scheduled on `clock`, the earliest first. It sorts them, so it
    /// is for a journal, and not for each frame.
    ///
    /// # Errors
    /// Returns an error if the clock was removed.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Recurrence, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let rent = time.schedule(When::each(Recurrence::each_month()), "rent")?;
    /// time.schedule(When::after(2.days()), "letter")?;
    /// assert!(time.events(time.main_id())?.map(|event| *event.payload()).eq(["letter", "rent"]));
    /// assert_eq!(time.event(rent).and_then(|event| event.recurrence()), Some(&Recurrence::each_month()));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn events(
        &self,
        clock: ClockId,
    ) -> Result<impl ExactSizeIterator<Item = Scheduled<'_, E>>, Error> {
        let (_, agenda) = self.parts(clock)?;
        let owed: BTreeSet<EventId> = agenda.overdue.iter().map(|due| due.id).collect();
        let pending = agenda.events.queue.iter();
        let pending = pending.filter(|event| !owed.contains(&event.id()));
        let pending = pending.map(|event| Scheduled {
            id: agenda.id(event.id()),
            at: event.at(),
            repeat: event.recurrence().zip(event.catch_up()),
            payload: &event.payload().value,
        });
        let overdue = owed.iter().filter_map(|&id| Scheduled::of(agenda, id));
        let mut events: Vec<Scheduled<'_, E>> = overdue.chain(pending).collect();
        events.sort_unstable_by_key(|event| (event.at, event.id));
        Ok(events.into_iter())
    }

    /// Cancels every event, growth, routine, listener and wait, on all clocks, for which `keep`
    /// gives `false`. Sleeps go on.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{HostSettings, Timekeeper, ToSpan, When};
    ///
    /// let mut time = Timekeeper::new(&HostSettings::new())?;
    /// let eats = time.schedule(When::after(1.hours()), ("goat", "eats"))?;
    /// let lays = time.schedule(When::after(2.hours()), ("hen", "lays"))?;
    /// time.retain(|_, (animal, _)| *animal != "goat");
    /// assert_eq!((time.payload(eats), time.payload(lays)), (None, Some(&("hen", "lays"))));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(ScheduledId, &E) -> bool) {
        let all = self.agendas().flat_map(Agenda::payloads);
        let unwanted = all.filter_map(|(id, payload)| (!keep(id, payload)).then_some(id));
        for id in unwanted.collect::<Vec<ScheduledId>>() {
            self.cancel(id);
        }
    }
}

/// Adds an event for a clock that reads `now`, and returns its id and whether it is due at once.
#[inline]
fn add<E>(
    events: &mut Scheduler<Entry<E>>,
    timing: Timing,
    now: Timestamp,
    value: E,
) -> Result<(EventId, bool), Error> {
    let units = || events.calendar.units();
    let (at, keeps_date) = match timing {
        Timing::At(at) => (Some(at), true),
        Timing::After(span) => (now.checked_add(span.in_units(units())?), false),
        Timing::Next(rule) => (BoundRule::next_once(&events.calendar, &rule, now)?, true),
        Timing::Every(span) => {
            let rule = Recurrence::every(span.in_units(units())?);
            return add_rule(events, (rule, CatchUp::Each), now, value);
        }
        Timing::Rule(rule, catch_up) => return add_rule(events, (rule, catch_up), now, value),
    };
    let at = at.ok_or_else(|| Error::overflow("the event's time"))?;
    Ok((
        events.schedule_at(at, Entry { keeps_date, value }),
        at <= now,
    ))
}

fn add_rule<E>(
    events: &mut Scheduler<Entry<E>>,
    (rule, catch_up): (Recurrence, CatchUp),
    now: Timestamp,
    value: E,
) -> Result<(EventId, bool), Error> {
    let keeps_date = !is_interval(&rule);
    let id = events.schedule_every(now, rule, catch_up, Entry { keeps_date, value })?;
    Ok((id, false))
}

#[cold]
pub(super) fn not_there(kind: &str, id: EventId) -> Error {
    let message = format!(
        "{kind} {} is not there: it was ended, or is something else",
        id.0
    );
    Error::new(ErrorKind::UnknownEvent, message)
}
