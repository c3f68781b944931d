//! The program's listeners on one clock.
//!
//! They are not saved. But a save may be made when only some of a moment's listeners have been
//! told, so it does hold how far that has come.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem;

use clock_calendar::__private::rules::{BoundRule, Budget};
use clock_calendar::GameCalendar;
use clock_core::{Micros, Timestamp};

use super::listener::{Listener, MINUTE_RANK, Place};
use crate::error::Error;
use crate::scheduler::binder::Binder;
use crate::scheduler::event::{Due, EventId, just_before};

/// How far the listeners of the present moment have been told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Progress {
    /// All of a lower rank have been.
    pub(crate) rank: u8,
    /// How many events those of this rank have had. For minutes, it is how many listeners are done.
    pub(crate) count: u32,
}

/// What listeners have yet to hear of the time before their clock's reading.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Arrears {
    /// How far the clock has gone past the moment whose listeners are being told.
    pub(crate) lag: Micros,
    /// For each listener to minutes, how long ago the first began that it has not been told of.
    /// Zeros at the end are left out.
    pub(crate) minutes: Vec<Micros>,
}

#[derive(Clone, Debug)]
pub(crate) struct Listeners<E> {
    /// By rank, and then by id.
    pub(crate) list: Vec<Listener<E>>,
    /// The earliest `next` in the list, so that an event between boundaries need not read that.
    soonest: Option<Timestamp>,
    /// `None` unless the present moment's listeners are being told.
    progress: Option<Progress>,
    /// The listener of each of that rank's events that this run has come past. After a load it is
    /// behind.
    come_past: Vec<EventId>,
    /// It is empty unless there is `progress`. Its minutes are those of listeners to be added.
    arrears: Arrears,
}

impl<E> Listeners<E> {
    pub(crate) const fn new(progress: Option<Progress>) -> Self {
        Self {
            list: Vec::new(),
            soonest: None,
            progress,
            come_past: Vec::new(),
            arrears: Arrears {
                lag: Micros::ZERO,
                minutes: Vec::new(),
            },
        }
    }

    /// What a save holds of these listeners, which those that are added then take on.
    pub(crate) fn as_saved<T>(&self, now: Timestamp) -> Listeners<T> {
        Listeners {
            arrears: self.arrears(now),
            ..Listeners::new(self.progress(now))
        }
    }

    /// Takes on the arrears of a save, unless it has no moment whose listeners were being told.
    #[cfg(feature = "serde")]
    pub(crate) fn load_arrears(&mut self, arrears: Arrears) -> Option<()> {
        self.progress.map(|_| self.arrears = arrears)
    }

    pub(crate) fn arrears(&self, now: Timestamp) -> Arrears {
        let folding = self.list.iter().filter(|it| it.folds());
        let behind = folding.map(|it| {
            now.saturating_since(it.next.unwrap_or(now))
                .max(Micros::ZERO)
        });
        let unclaimed = self.arrears.minutes.iter().skip(behind.clone().count());
        let mut minutes: Vec<Micros> = behind.chain(unclaimed.copied()).collect();
        while minutes.pop_if(|last| *last == Micros::ZERO).is_some() {}
        Arrears {
            lag: self.arrears.lag,
            minutes,
        }
    }

    /// Notes that the clock has gone `lag` past a moment of which no listener has been told.
    pub(crate) fn fall_behind(&mut self, lag: Micros) {
        (self.progress, self.arrears.lag) = (Some(Progress::default()), lag);
    }

    #[inline]
    fn end_moment(&mut self) {
        (self.progress, self.arrears.lag) = (None, Micros::ZERO);
        self.arrears.minutes.clear();
    }

    pub(crate) fn progress(&self, now: Timestamp) -> Option<Progress> {
        self.progress.or_else(|| {
            // One that folds is due from the first minute of its backlog.
            let untold = self.list.iter().position(|it| it.is_due_by(now))?;
            let told = self.minutes_before(untold);
            Some(match self.list[untold].folds() && told.count > 0 {
                true => told,
                false => Progress::default(),
            })
        })
    }

    /// The progress when those that listen to minutes before this index have been told. They go by
    /// place, since folds tell them outside [`take`](Self::take).
    fn minutes_before(&self, index: usize) -> Progress {
        let told = self.list[..index].iter().filter(|it| it.folds()).count();
        Progress {
            rank: MINUTE_RANK,
            count: told as u32,
        }
    }

    /// Whether there are listeners, and each goes by the time that has passed and not by the date.
    pub(super) fn are_all_intervals(&self) -> bool {
        let has_period = |it: &Listener<E>| it.bound.as_ref().and_then(BoundRule::period).is_some();
        let is_interval = |it: &Listener<E>| it.boundary.is_none() && has_period(it);
        !self.list.is_empty() && self.list.iter().all(is_interval)
    }

    #[inline]
    pub(super) const fn is_telling(&self) -> bool {
        self.progress.is_some()
    }

    #[inline]
    pub(crate) fn next_due(&self) -> Option<Timestamp> {
        match self.progress {
            Some(_) => Some(Timestamp::MIN),
            None => self.soonest,
        }
    }

    fn find_soonest(&mut self) {
        self.soonest = self.list.iter().filter_map(|listener| listener.next).min();
    }

    #[inline]
    fn is_any_due_by(&self, moment: Timestamp) -> bool {
        self.soonest.is_some_and(|soonest| soonest <= moment)
    }

    #[inline]
    fn due_by(&self, moment: Timestamp) -> impl Iterator<Item = &Listener<E>> {
        let list: &[_] = match self.is_any_due_by(moment) {
            true => &self.list,
            false => &[],
        };
        list.iter().filter(move |it| it.is_due_by(moment))
    }

    /// Adds a listener, which hears of the present moment if its turn is still to come.
    pub(crate) fn add(&mut self, mut listener: Listener<E>, place: Place<'_>) -> Result<(), Error> {
        let budget = Budget::default();
        let bound = Binder::new(place.calendar, &budget).restart(&listener.rule, place.now);
        listener.bound = match bound {
            Err(error) if listener.boundary.is_none() => return Err(error.into()),
            bound => bound.ok(),
        };
        let key = |listener: &Listener<E>| (listener.rank(), listener.id);
        let index = (self.list).partition_point(|other| key(other) < key(&listener));
        let is_to_come = |progress: &Progress| match listener.folds() {
            true => *progress <= self.minutes_before(index),
            false => progress.rank <= listener.rank(),
        };
        let moment = place.now.saturating_sub(self.arrears.lag);
        let mut after = match self.progress(place.now).filter(is_to_come) {
            Some(_) => just_before(moment),
            None => moment,
        };
        let position = self.minutes_before(index).count as usize;
        if listener.folds()
            && let Some(behind) = self.arrears.minutes.get_mut(position)
            && *behind != Micros::ZERO
        {
            after = just_before(place.now.saturating_sub(mem::take(behind)));
        }
        listener.go_on_after(after, place);
        self.list.insert(index, listener);
        self.find_soonest();
        self.come_past.reserve(self.list.len());
        Ok(())
    }

    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        let index = self.list.iter().position(|listener| listener.id == id)?;
        let told_before = self.minutes_before(index).count;
        let listener = self.list.remove(index);
        self.find_soonest();
        // Its events must not count against those that take its place after a load.
        if let Some(progress) = self
            .progress
            .as_mut()
            .filter(|it| it.rank == listener.rank())
        {
            let own = match listener.folds() {
                true => usize::from(told_before < progress.count),
                false => self.come_past.extract_if(.., |past| *past == id).count(),
            };
            progress.count = progress.count.saturating_sub(own as u32);
        }
        Some(listener.payload)
    }

    /// The first moment up to `limit` at which the clock must stop for a listener that is heard.
    #[inline]
    pub(super) fn stop(
        &self,
        limit: Timestamp,
        is_heard: impl Fn(&E) -> bool,
    ) -> Option<Timestamp> {
        let stopping = self.due_by(limit).filter(|listener| !listener.folds());
        let heard = stopping.filter(|it| is_heard(&it.payload));
        heard.filter_map(|listener| listener.next).min()
    }

    /// Whether a listener that is heard has yet to be told of a minute that starts by `limit`.
    #[inline]
    pub(super) fn has_minute_by(&self, limit: Timestamp, is_heard: impl Fn(&E) -> bool) -> bool {
        (self.due_by(limit)).any(|it| it.folds() && is_heard(&it.payload))
    }

    /// Whether there is nothing to tell anyone up to `limit`.
    #[inline]
    pub(super) fn are_unheard_by(&self, limit: Timestamp, is_heard: impl Fn(&E) -> bool) -> bool {
        !self.is_telling() && !self.due_by(limit).any(|it| is_heard(&it.payload))
    }

    /// The last minute to start by `until`, if a listener that is heard has yet to be told of it.
    pub(super) fn last_minute(
        &self,
        until: Timestamp,
        calendar: &GameCalendar,
        is_heard: impl Fn(&E) -> bool,
    ) -> Option<Timestamp> {
        self.due_by(until).find_map(|it| {
            it.folded_by(until, calendar)
                .filter(|_| is_heard(&it.payload))
        })
    }

    /// Moves the listeners that nobody hears past `moment`. Those that are heard have been told.
    #[inline]
    pub(super) fn pass(
        &mut self,
        moment: Timestamp,
        place: Place<'_>,
        is_heard: impl Fn(&E) -> bool,
    ) {
        if self.is_any_due_by(moment) {
            for listener in self.list.iter_mut().filter(|it| it.is_due_by(moment)) {
                if !(listener.folds() && is_heard(&listener.payload)) {
                    listener.go_on_after(moment, place);
                }
            }
            self.find_soonest();
        }
        self.end_moment();
    }
}

impl<E: Clone> Listeners<E> {
    /// Tells the next listener of the present moment, or of one that the clock has gone past.
    #[inline]
    pub(super) fn take(
        &mut self,
        place: Place<'_>,
        is_heard: impl Fn(&E) -> bool,
    ) -> Option<(Due<E>, Option<Arc<str>>)> {
        loop {
            let now = place.now.saturating_sub(self.arrears.lag);
            if self.is_any_due_by(now) {
                let told = self.take_at(Place { now, ..place }, &is_heard);
                self.find_soonest();
                if told.is_some() {
                    return told;
                }
            }
            self.end_moment();
            if now == place.now {
                return None;
            }
            let next = self.stop(place.now, &is_heard).unwrap_or(place.now);
            self.pass(just_before(next), place, &is_heard);
            self.fall_behind(place.now.saturating_since(next));
        }
    }

    #[inline]
    fn take_at(
        &mut self,
        place: Place<'_>,
        is_heard: impl Fn(&E) -> bool,
    ) -> Option<(Due<E>, Option<Arc<str>>)> {
        for (index, listener) in self.list.iter_mut().enumerate() {
            if listener.is_due_by(place.now) && !is_heard(&listener.payload) {
                listener.go_on_after(place.now, place);
            }
            while let Some(next) = listener.next.filter(|&next| next <= place.now) {
                if listener.is_searching {
                    listener.go_on_after(next, place);
                    continue;
                }
                let at = listener.folded_by(place.now, place.calendar);
                let told = listener.tell(at.unwrap_or(next), place);
                let rank = listener.rank();
                if listener.folds() {
                    self.progress = Some(self.minutes_before(index + 1));
                    return Some(told);
                }
                let progress = match &mut self.progress {
                    Some(progress) if progress.rank == rank => progress,
                    other => {
                        self.come_past.clear();
                        other.insert(Progress { rank, count: 0 })
                    }
                };
                self.come_past.push(listener.id);
                if self.come_past.len() > progress.count as usize {
                    progress.count += 1;
                    return Some(told);
                }
            }
        }
        None
    }

    /// Tells a listener whose last minute by `until` starts at `at`, if there is one.
    pub(super) fn take_minute(
        &mut self,
        (at, until): (Timestamp, Timestamp),
        place: Place<'_>,
        is_heard: impl Fn(&E) -> bool,
    ) -> Option<Due<E>> {
        let mut listeners = self.list.iter_mut();
        let listener = listeners
            .find(|it| it.folded_by(until, place.calendar) == Some(at) && is_heard(&it.payload))?;
        let (due, _) = listener.tell(at, place);
        self.find_soonest();
        Some(due)
    }
}
