//! All that happens on one clock of a timekeeper.

pub(crate) mod delivery;
pub(crate) mod following;
pub(crate) mod growths;
pub(crate) mod listener;
pub(crate) mod listeners;
mod mapping;
pub(crate) mod overdue;
pub(crate) mod roster;
pub(crate) mod routines;
pub(crate) mod sleep;
pub(crate) mod stage_table;

use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

use clock_core::Timestamp;

use self::growths::Growths;
use self::listener::{Listener, Place};
use self::listeners::Listeners;
use self::overdue::Overdue;
use self::roster::{Roster, Timed};
use self::routines::Routines;
use self::sleep::Sleep;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::clock_table::ClockId;
use crate::ids::ScheduledId;
use crate::scheduler::Scheduler;
use crate::scheduler::event::EventId;
use crate::scheduler::queue::earlier;
use crate::server::follower::ServerFollower;
use crate::sync::stretch::Stretch;

/// The first id of the listeners, waits and routines that belong to the running program.
pub(crate) const FIRST_UNSAVED: NonZeroU64 = NonZeroU64::MIN.saturating_add(i64::MAX as u64);

/// An event's payload, with what it keeps when its clock jumps. Saves hold it as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(crate) struct Entry<E> {
    /// Or else the time left.
    pub(crate) keeps_date: bool,
    pub(crate) value: E,
}

/// One counter, that of `events`, numbers everything here that is saved.
#[derive(Clone, Debug)]
pub(crate) struct Agenda<E> {
    pub(crate) clock: ClockId,
    /// Where the clock started, moved along by each jump. Listeners count intervals from here.
    pub(crate) origin: Timestamp,
    pub(crate) listeners: Listeners<E>,
    pub(crate) overdue: Overdue<Entry<E>>,
    pub(crate) events: Scheduler<Entry<E>>,
    pub(crate) growths: Growths<E>,
    pub(crate) routines: Routines<E>,
    /// The program's routines, which are not saved.
    pub(crate) watched: Routines<E>,
    pub(crate) waits: Scheduler<Entry<E>>,
    pub(crate) sleeps: Roster<Sleep<E>>,
    pub(crate) follower: Option<ServerFollower>,
    pub(crate) stretch: Stretch,
}

impl<E> Agenda<E> {
    #[inline]
    pub(crate) fn new(id: ClockId, clock: &GameClock) -> Self {
        Self {
            clock: id,
            origin: clock.now,
            listeners: Listeners::new(None),
            overdue: Overdue::new([]),
            events: Scheduler::new(clock.calendar.clone()),
            growths: Growths::new(clock.calendar.units()),
            routines: Routines::new(),
            watched: Routines::new(),
            waits: Scheduler::new(clock.calendar.clone()),
            sleeps: Roster::new(),
            follower: None,
            stretch: Stretch::new(clock.now),
        }
    }

    #[inline]
    pub(crate) const fn id(&self, event: EventId) -> ScheduledId {
        ScheduledId::new(self.clock, event)
    }

    /// The earliest moment at which anything here may need attention.
    #[inline]
    pub(crate) fn soonest(&self) -> Option<Timestamp> {
        earlier(self.listeners.next_due(), self.soonest_but_listeners())
    }

    #[inline]
    pub(crate) fn soonest_but_listeners(&self) -> Option<Timestamp> {
        let events = earlier(
            self.overdue.first().map(|_| Timestamp::MIN),
            self.events.next_due(),
        );
        let others = earlier(self.sleeps.next_due(), self.next_stage_step_or_wait());
        earlier(events, others)
    }

    #[inline]
    fn next_stage_step_or_wait(&self) -> Option<Timestamp> {
        let steps = earlier(self.routines.next_due(), self.watched.next_due());
        let lives = earlier(self.growths.lives.next_due(), steps);
        let waits = (!self.waits.is_empty()).then(|| self.waits.next_due());
        earlier(lives, waits.flatten().filter(|&at| at != Timestamp::MAX))
    }

    /// How many things are pending or growing.
    pub(crate) fn len(&self) -> usize {
        let events = self.overdue.len() + self.events.len() + self.waits.len();
        let followers = self.routines.followers.len() + self.watched.followers.len();
        events + self.growths.lives.len() + followers + self.sleeps.len()
    }

    /// The routines among which this id belongs.
    pub(crate) fn routines_of(&self, id: EventId) -> &Routines<E> {
        match id.0 < FIRST_UNSAVED {
            true => &self.routines,
            false => &self.watched,
        }
    }

    pub(crate) fn routines_of_mut(&mut self, id: EventId) -> &mut Routines<E> {
        match id.0 < FIRST_UNSAVED {
            true => &mut self.routines,
            false => &mut self.watched,
        }
    }

    pub(crate) fn listen(&mut self, listener: Listener<E>, now: Timestamp) -> Result<(), Error> {
        let place = Place {
            calendar: &self.events.calendar,
            origin: self.origin,
            now,
        };
        self.listeners.add(listener, place)
    }

    /// When the thing with this id is next due, if ever, and its payload.
    pub(crate) fn get(&self, id: EventId) -> Option<(Option<Timestamp>, &E)> {
        if let Some(due) = self.overdue.get(id) {
            return Some((Some(due.at), &due.payload.value));
        }
        if let Some(event) = self.events.get(id).or_else(|| self.waits.get(id)) {
            return Some((Some(event.at()), &event.payload().value));
        }
        if let Some(life) = self.growths.lives.get(id) {
            return Some((life.due(), &life.payload));
        }
        if let Some(follower) = self.routines_of(id).followers.get(id) {
            return Some((follower.next, &follower.payload));
        }
        let listener = self.listeners.list.iter().find(|it| it.id == id)?;
        Some((listener.next, &listener.payload))
    }

    /// Takes out anything but a sleep, and returns its payload.
    pub(crate) fn remove(&mut self, id: EventId) -> Option<E> {
        let owed = self.overdue.remove(id).map(|due| due.payload);
        let event = self.events.cancel(id).or(owed);
        (event.or_else(|| self.waits.cancel(id)))
            .map(|entry| entry.value)
            .or_else(|| self.growths.remove(id))
            .or_else(|| self.routines_of_mut(id).remove(id))
            .or_else(|| self.listeners.remove(id))
    }
}

/// Equality and hashes see what a save holds, for a clock that reads `now`.
impl<E> Agenda<E> {
    pub(crate) fn saves_as(&self, other: &Self, now: Timestamp) -> bool
    where
        E: PartialEq,
    {
        let (ours, theirs) = (&self.routines, &other.routines);
        (self.origin, &self.follower) == (other.origin, &other.follower)
            && self.listeners.progress(now) == other.listeners.progress(now)
            && self.listeners.arrears(now) == other.listeners.arrears(now)
            && self.overdue.iter().eq(other.overdue.iter())
            && self.events == other.events
            && self.growths.lives.iter().eq(other.growths.lives.iter())
            && ours.followers.iter().eq(theirs.followers.iter())
            && ours.owed == theirs.owed
            && self.sleeps.iter().eq(other.sleeps.iter())
    }

    pub(crate) fn hash_saved(&self, now: Timestamp, state: &mut impl Hasher)
    where
        E: Hash,
    {
        (self.origin, &self.follower, self.listeners.progress(now)).hash(state);
        (
            self.listeners.arrears(now),
            &self.events,
            &self.routines.owed,
        )
            .hash(state);
        self.overdue.iter().for_each(|due| due.hash(state));
        self.growths.lives.iter().for_each(|life| life.hash(state));
        (self.routines.followers.iter()).for_each(|follower| follower.hash(state));
        self.sleeps.iter().for_each(|sleep| sleep.hash(state));
    }
}
