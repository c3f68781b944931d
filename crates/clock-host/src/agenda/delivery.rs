//! Finding a clock's next moment, and delivering what is due at it in the one order.
//!
//! A *stop* is a moment at which the clock must halt. A *fold* is the last occurrence of a `Latest`
//! event, or the last minute, before the next stop or the end of the time that is owed.

use alloc::sync::Arc;

use clock_core::Timestamp;

use super::listener::Place;
use super::sleep::Sleep;
use super::{Agenda, Entry};
use crate::boundary::Topic;
use crate::clock::GameClock;
use crate::fired::{Cause, Fired};
use crate::host::clock_table::ClockId;
use crate::scheduler::event::{Due, just_before};
use crate::scheduler::queue::earlier;

/// Says whether the program hears a topic of a clock.
pub(crate) trait Hearing<E>: Fn(ClockId, Topic<'_, E>) -> bool {}

impl<E, F: Fn(ClockId, Topic<'_, E>) -> bool> Hearing<E> for F {}

#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) at: Timestamp,
    /// Whether backlogs are delivered before it. A sleep's end comes last anyway.
    pub(crate) splits_backlogs: bool,
}

/// How far backlogs are folded.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    pub(crate) events: Timestamp,
    pub(crate) minutes: Timestamp,
}

impl Horizon {
    pub(crate) const fn at(limit: Timestamp) -> Self {
        Self {
            events: limit,
            minutes: limit,
        }
    }
}

/// The first thing that a clock meets on its way to some limit.
pub(crate) enum Moment {
    Fold(Timestamp, Horizon),
    Stop(Timestamp),
    Clear,
}

pub(crate) enum Settled<E> {
    Fired(Fired<E>),
    /// The first sleep has come to its end.
    Woken,
    Clear,
}

impl<E> Agenda<E> {
    /// The first stop up to `limit`. It may lie in the past.
    #[inline]
    pub(crate) fn stop(&self, limit: Timestamp, hears: &impl Hearing<E>) -> Option<Stop> {
        let happening = self.next_happening(limit, hears);
        let until = happening.map_or(limit, |at| at.min(limit));
        let listener = (self.listeners).stop(until, |it| hears(self.clock, Topic::Listener(it)));
        let first = earlier(listener, happening);
        let at = earlier(first, self.sleeps.next_due()).filter(|&at| at <= limit)?;
        Some(Stop {
            at,
            splits_backlogs: first == Some(at),
        })
    }

    /// The first event that is heard and not folded, stage, step or wait. It may lie past `limit`.
    #[inline]
    fn next_happening(&self, limit: Timestamp, hears: &impl Hearing<E>) -> Option<Timestamp> {
        let owed = self.overdue.first().map(|_| Timestamp::MIN);
        let event =
            earlier(owed, self.events.next_stop()).filter(|&at| self.hears_by(at, limit, hears));
        earlier(event, self.next_stage_step_or_wait())
    }

    /// The first occurrence up to `limit` of a folded event that is heard.
    #[inline]
    fn next_folded(&self, limit: Timestamp, hears: &impl Hearing<E>) -> Option<Timestamp> {
        let latest = self.events.queue.earliest_latest();
        latest.filter(|&at| self.hears_by(at, limit, hears))
    }

    /// Whether anything up to `limit` has a handler, other than a listener. Folded events count
    /// only if `is_split`, which says that their backlogs have been delivered.
    pub(crate) fn has_handler_by(
        &self,
        limit: Timestamp,
        is_split: bool,
        hears: &impl Hearing<E>,
    ) -> bool {
        let is_due = |at: Option<Timestamp>| at.is_some_and(|at| at <= limit);
        let wakes = |sleep: &Sleep<E>| sleep.until <= limit && sleep.payload.is_some();
        is_due(self.next_happening(limit, hears))
            || (is_split && self.next_folded(limit, hears).is_some())
            || (is_due(self.sleeps.next_due()) && self.sleeps.iter().any(|(_, it)| wakes(it)))
    }

    /// Where the clock would first halt up to `limit` if it had no listeners, and folded nothing.
    pub(crate) fn first_occurrence(&self, limit: Timestamp, hears: &impl Hearing<E>) -> Timestamp {
        let others = earlier(self.next_happening(limit, hears), self.sleeps.next_due());
        earlier(self.next_folded(limit, hears), others).map_or(limit, |at| at.min(limit))
    }

    /// Whether an event at `at` is to be delivered by `limit`. One at the last moment is parked.
    #[inline]
    fn hears_by(&self, at: Timestamp, limit: Timestamp, hears: &impl Hearing<E>) -> bool {
        at <= limit && at != Timestamp::MAX && hears(self.clock, Topic::Events)
    }

    /// Whether there may be a fold up to `limit`.
    #[inline]
    pub(crate) fn may_fold(&self, limit: Timestamp, hears: &impl Hearing<E>) -> bool {
        let is_heard = |it: &E| hears(self.clock, Topic::Listener(it));
        let latest = self.events.queue.earliest_latest();
        latest.is_some_and(|at| at <= limit) || self.listeners.has_minute_by(limit, is_heard)
    }

    /// The first fold within `horizon`.
    pub(crate) fn fold(&mut self, horizon: Horizon, hears: &impl Hearing<E>) -> Option<Timestamp> {
        let is_heard = |it: &E| hears(self.clock, Topic::Listener(it));
        let minute = (self.listeners).last_minute(horizon.minutes, &self.events.calendar, is_heard);
        let event = self.next_folded(horizon.events, hears);
        let events = &mut self.events;
        let event = event.and_then(|_| events.queue.first_folded(&events.calendar, horizon.events));
        earlier(minute, event)
    }

    /// What a clock that reads `now` first meets, if it alone moves up to `limit`.
    #[inline]
    pub(crate) fn first_moment(
        &mut self,
        now: Timestamp,
        limit: Timestamp,
        hears: &impl Hearing<E>,
    ) -> Moment {
        let stop = self.stop(limit, hears);
        let mut horizon = Horizon::at(stop.map_or(limit, |stop| stop.at));
        if stop.is_some_and(|stop| stop.at <= now) {
            return Moment::Stop(now);
        }
        if self.may_fold(horizon.minutes, hears) {
            if stop.is_some_and(|stop| stop.splits_backlogs) {
                horizon.events = just_before(horizon.events);
            }
            let fold = self.fold(horizon, hears);
            if let Some(at) = fold.filter(|&at| stop.is_none_or(|stop| at < stop.at)) {
                return Moment::Fold(at, horizon);
            }
        }
        stop.map_or(Moment::Clear, |stop| Moment::Stop(stop.at))
    }

    /// Whether its listeners have nothing to tell anyone up to `limit`.
    #[inline]
    pub(crate) fn is_unheard_by(&self, limit: Timestamp, hears: &impl Hearing<E>) -> bool {
        (self.listeners).are_unheard_by(limit, |it| hears(self.clock, Topic::Listener(it)))
    }

    /// Moves the listeners that nobody hears past `moment`.
    #[inline]
    pub(crate) fn pass_listeners(&mut self, moment: Timestamp, hears: &impl Hearing<E>) {
        let place = Place {
            calendar: &self.events.calendar,
            origin: self.origin,
            now: moment,
        };
        let is_heard = |it: &E| hears(self.clock, Topic::Listener(it));
        self.listeners.pass(moment, place, is_heard);
    }

    /// Makes `clock` read `moment`, which lies within its last step, unless it is past that.
    #[inline]
    fn arrive(&mut self, clock: &mut GameClock, moment: Timestamp, hears: &impl Hearing<E>) {
        if moment > clock.now {
            clock.show(moment);
            self.pass_listeners(just_before(moment), hears);
        }
    }

    #[inline]
    fn fired_event(&self, due: Due<Entry<E>>) -> Fired<E> {
        let id = self.id(due.id);
        Fired::new(id, due.at, due.payload.value, Cause::Event).with_missed(due.missed)
    }
}

impl<E: Clone> Agenda<E> {
    /// Delivers the next thing up to `limit`, which lies within the clock's last step. While
    /// backlogs are being folded to a later horizon, it leaves them alone.
    #[inline]
    pub(crate) fn settle(
        &mut self,
        clock: &mut GameClock,
        limit: Timestamp,
        is_folding: bool,
        hears: &impl Hearing<E>,
    ) -> Settled<E> {
        loop {
            if is_folding && self.stop(limit, hears).is_none() {
                self.pass_listeners(clock.now, hears);
                return Settled::Clear;
            }
            let settled = match self.first_moment(clock.now, limit, hears) {
                Moment::Fold(at, horizon) => {
                    let fired = self.take_fold(clock, at, horizon, hears);
                    fired.map(Settled::Fired)
                }
                Moment::Stop(at) => {
                    self.arrive(clock, at, hears);
                    self.take_due(at, hears)
                }
                Moment::Clear => {
                    clock.show(limit);
                    self.pass_listeners(limit, hears);
                    Some(Settled::Clear)
                }
            };
            if let Some(settled) = settled {
                return settled;
            }
        }
    }

    /// Delivers the fold at `at`, which the clock's last step has reached.
    pub(crate) fn take_fold(
        &mut self,
        clock: &mut GameClock,
        at: Timestamp,
        horizon: Horizon,
        hears: &impl Hearing<E>,
    ) -> Option<Fired<E>> {
        self.arrive(clock, at, hears);
        self.pass_listeners(clock.now, hears);
        let place = Place {
            calendar: &self.events.calendar,
            origin: self.origin,
            now: clock.now,
        };
        let is_heard = |it: &E| hears(self.clock, Topic::Listener(it));
        match (self.listeners).take_minute((at, horizon.minutes), place, is_heard) {
            Some(due) => Some(self.fired_listener(due, None)),
            None => (self.events.pop_due(horizon.events)).map(|due| self.fired_event(due)),
        }
    }

    /// Delivers the first thing that is due by `now`.
    #[inline]
    fn take_due(&mut self, now: Timestamp, hears: &impl Hearing<E>) -> Option<Settled<E>> {
        let place = Place {
            calendar: &self.events.calendar,
            origin: self.origin,
            now,
        };
        let is_heard = |it: &E| hears(self.clock, Topic::Listener(it));
        let was_telling = self.listeners.is_telling();
        if let Some((due, name)) = self.listeners.take(place, is_heard) {
            return Some(Settled::Fired(self.fired_listener(due, name)));
        }
        // After a load, listeners that were told before the save may be all that made this a stop.
        if was_telling {
            return None;
        }
        if let Some(due) = self.take_event(now, hears) {
            return Some(Settled::Fired(self.fired_event(due)));
        }
        self.take_later_kind(now)
    }

    #[inline]
    fn take_event(&mut self, now: Timestamp, hears: &impl Hearing<E>) -> Option<Due<Entry<E>>> {
        let Some(owed) = self.overdue.first() else {
            (self.events.next_due()).filter(|&at| self.hears_by(at, now, hears))?;
            return self.events.pop_due(now);
        };
        if !hears(self.clock, Topic::Events) {
            return None;
        }
        let (at, id) = (owed.at.min(now), owed.id);
        (self.events.queue.pop_one_shot_before(at, id)).or_else(|| self.overdue.pop())
    }

    fn take_later_kind(&mut self, now: Timestamp) -> Option<Settled<E>> {
        if let Some((at, id)) = self.growths.lives.first().filter(|&(at, _)| at <= now) {
            let lives = &mut self.growths.lives;
            let (stage, payload) =
                lives.edit(id, |life| (life.enter_next(), life.payload.clone()))?;
            let (name, index, loops) = stage;
            let fired = Fired::new(self.id(id), at, payload, Cause::Stage { index, loops });
            return Some(Settled::Fired(fired.with_name(Some(name))));
        }
        if let Some((at, owed)) = self.routines.take(now).or_else(|| self.watched.take(now)) {
            let fired = Fired::new(self.id(owed.id), at, owed.payload, Cause::Step);
            return Some(Settled::Fired(fired.with_name(Some(owed.step))));
        }
        if let Some(due) = self.waits.pop_due(now.min(just_before(Timestamp::MAX))) {
            return Some(Settled::Fired(self.fired_event(due)));
        }
        let sleep = self.sleeps.next_due().filter(|&at| at <= now);
        sleep.map(|_| Settled::Woken)
    }

    fn fired_listener(&self, due: Due<E>, name: Option<Arc<str>>) -> Fired<E> {
        let fired = Fired::new(self.id(due.id), due.at, due.payload, Cause::Event);
        fired.with_missed(due.missed).with_name(name)
    }
}
