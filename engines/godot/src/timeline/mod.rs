//! All that happens on one clock, in one order: boundaries, events, stages and waits.
//!
//! A clock, its host and its ageing components share the timeline, so none of them binds another.

pub(crate) mod ages;
pub(crate) mod boundaries;
mod jumping;
pub(crate) mod life;
pub(crate) mod notice;
pub(crate) mod saving;
pub(crate) mod waits;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clock_host::{DateTime, EventId, GameCalendar, GameClock, Micros, Scheduler, Timestamp};

use self::ages::Ages;
use self::boundaries::{Boundaries, Listeners};
use self::notice::{Event, Notice, Occasion};
use self::waits::Waits;
use crate::fault::{Outcome, later};

pub(crate) struct Timeline {
    /// A host may have driven it a little past `now`.
    pub(crate) clock: GameClock,
    pub(crate) agenda: Scheduler<Event>,
    pub(crate) ages: Ages,
    pub(crate) waits: Waits,
    /// The time that scripts see. In a handler it is that signal's own.
    now: Timestamp,
    boundaries: Boundaries,
    /// The signals of `now` that are still to be emitted.
    ready: VecDeque<Occasion>,
    /// Where the skip that is under way ends.
    skip_end: Option<Timestamp>,
}

#[derive(Clone, Default)]
pub(crate) struct SharedTimeline(Arc<Mutex<Timeline>>);

impl SharedTimeline {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Timeline> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Timeline {
    fn default() -> Self {
        let clock = GameClock::default();
        Self {
            agenda: Scheduler::new(clock.calendar().clone()),
            ages: Ages::new(clock.calendar().units()),
            waits: Waits::default(),
            now: clock.now(),
            boundaries: Boundaries::after(clock.calendar(), clock.now()),
            ready: VecDeque::new(),
            skip_end: None,
            clock,
        }
    }
}

impl Timeline {
    pub(crate) const fn now(&self) -> Timestamp {
        self.now
    }

    pub(crate) const fn calendar(&self) -> &GameCalendar {
        self.agenda.calendar()
    }

    pub(crate) fn date_time(&self) -> DateTime<'_> {
        self.calendar().date_time(self.now)
    }

    /// How far it has been told to go.
    fn limit(&self) -> Timestamp {
        let driven_to = self.clock.now();
        self.skip_end.map_or(driven_to, |end| end.max(driven_to))
    }

    pub(crate) fn skip_by(&mut self, span: Micros) -> Outcome {
        self.skip_end = Some(later(self.limit(), span)?);
        Ok(())
    }

    pub(crate) fn skip_to(&mut self, end: Timestamp) {
        self.skip_end = Some(end.max(self.limit()));
    }

    pub(crate) const fn interrupt(&mut self) {
        self.skip_end = None;
    }

    /// Returns when an event is next due, unless it has been delivered or cancelled.
    pub(crate) fn next_due(&self, wanted: EventId) -> Option<Timestamp> {
        let in_ready = self.ready.iter().find_map(|occasion| match occasion {
            Occasion::Event { id, at, .. } if *id == wanted => Some(*at),
            _ => None,
        });
        in_ready.or_else(|| Some(self.agenda.get(wanted)?.at()))
    }

    /// Returns the events that wait to be emitted, and then those of the scheduler, in order.
    pub(crate) fn pending_events(&self) -> impl Iterator<Item = (EventId, &Event)> {
        let ready = self.ready.iter().filter_map(|occasion| match occasion {
            Occasion::Event { id, event, .. } => Some((*id, event)),
            Occasion::Boundary { .. } => None,
        });
        ready.chain(
            self.agenda
                .pending()
                .map(|event| (event.id(), event.payload())),
        )
    }

    pub(crate) fn cancel(&mut self, unwanted: EventId) -> bool {
        let was_pending = self.next_due(unwanted).is_some();
        self.agenda.cancel(unwanted);
        self.ready
            .retain(|occasion| !matches!(occasion, Occasion::Event { id, .. } if *id == unwanted));
        was_pending
    }

    /// Returns the first moment at which a handler must see the clock. Boundaries that are out of
    /// reach do not count.
    pub(crate) fn next_stop(
        &self,
        is_in_reach: impl Fn(Timestamp) -> bool,
        listeners: &Listeners<'_>,
    ) -> Option<Timestamp> {
        let stops = [
            self.agenda.next_stop(),
            self.ages.next_change(),
            self.waits.next_end(),
            self.boundaries.first_heard(is_in_reach, listeners),
        ];
        stops.into_iter().flatten().min()
    }

    /// Moves on to the next signal, or to the limit if there is none before it.
    pub(crate) fn prepare(&mut self, listeners: &Listeners<'_>) {
        while self.ready.is_empty() {
            let limit = self.limit();
            let stop = self.next_stop(|time| time <= limit, listeners);
            let stop = stop.map_or(limit, |stop| stop.clamp(self.now, limit));
            let minute = self
                .boundaries
                .last_heard_minute(self.calendar(), stop, listeners);
            let stop = minute.unwrap_or(stop);

            if let Some(due) = self.agenda.pop_due(stop) {
                self.move_to(due.at());
                self.ready.push_back(due.into());
            } else if stop > self.now {
                self.move_to(stop);
            } else {
                // Either a stage or a wait is due now, or the limit is reached.
                self.skip_end = self.skip_end.filter(|&end| end > self.now);
                return;
            }
        }
    }

    /// Returns whether [`prepare`](Self::prepare) stopped at a signal.
    pub(crate) fn has_notice(&self) -> bool {
        let is_due = |time: Option<Timestamp>| time.is_some_and(|time| time <= self.now);
        !self.ready.is_empty() || is_due(self.ages.next_change()) || is_due(self.waits.next_end())
    }

    /// Takes the signal that [`prepare`](Self::prepare) stopped at.
    pub(crate) fn take_notice(&mut self) -> Option<Notice> {
        if let Some(occasion) = self.ready.pop_front() {
            return Some(Notice::Occasion(occasion));
        }
        if let Some((component, stage)) = self.ages.pop_change(self.now) {
            return Some(Notice::StageChanged { component, stage });
        }
        self.waits.pop_ended(self.now).map(Notice::WaitEnded)
    }

    /// An event may have been scheduled for the past, but time never runs backwards.
    fn move_to(&mut self, time: Timestamp) {
        if time <= self.now {
            return;
        }
        self.now = time;
        if time > self.clock.now() {
            self.clock.set_now(time);
        }
        let starting = self.boundaries.arrive(self.agenda.calendar(), time);
        self.ready.extend(starting);
    }
}
