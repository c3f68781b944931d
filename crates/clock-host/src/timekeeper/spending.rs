//! Moving the clocks up to the next moment at which anything is due.
//!
//! All clocks move together, by whole microseconds of the host's time. Each step is planned for
//! every clock before any moves, so an overflow changes nothing.

use clock_core::{Micros, Timestamp};

use super::Timekeeper;
use super::lanes::{Indexes, Lane, run_while_clear};
use super::owed::{RealTime, Source, Time};
use super::standstill::Standstill;
use super::way::Way;
use crate::agenda::delivery::{Hearing, Horizon, Moment};
use crate::clock::GameClock;
use crate::error::Error;
use crate::fired::Fired;
use crate::ids::ScheduledId;
use crate::scheduler::event::{TICK, just_before};

pub(super) enum Spent<E> {
    /// The clocks may have reached something.
    Some,
    /// They have reached this fold.
    UpTo(Fired<E>),
    /// There is nothing more to spend.
    All,
}

/// Where a clock halts within its step. Handlers on earlier clocks come first and can read it there,
/// so that must depend neither on folding nor on listeners, which are no part of the world.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Halt {
    /// At the fold that the step was planned for.
    Fold,
    /// At its first stop or fold.
    FirstMoment,
    /// The same, but no later than it would if nothing were folded.
    FirstOccurrence,
    /// Where it would if it had no listeners either. Those that it passes are told from there.
    PastListeners,
}

/// Has a clock that read `before` its step read no more than where it must halt.
#[inline(never)]
fn halt<E>(
    clock: &mut GameClock,
    lane: &mut Lane<E>,
    before: Timestamp,
    halt: Halt,
    hears: &impl Hearing<E>,
) {
    let Some(agenda) = &mut lane.agenda else {
        return;
    };
    let mut first = match halt {
        Halt::Fold => lane.fold.clamp(before, clock.now),
        // The clock has come exactly to the first thing on its agenda.
        _ if lane.soonest == clock.now => return,
        _ => match agenda.first_moment(before, clock.now, hears) {
            Moment::Fold(at, _) | Moment::Stop(at) => at.max(before),
            Moment::Clear => clock.now,
        },
    };
    let mut shown = first;
    if matches!(halt, Halt::FirstOccurrence | Halt::PastListeners) {
        let occurrence = agenda.first_occurrence(clock.now, hears).max(before);
        first = first.min(occurrence);
        shown = if halt == Halt::PastListeners {
            occurrence
        } else {
            first
        };
    }
    clock.show(shown);
    if first > before {
        agenda.pass_listeners(just_before(first), hears);
    }
    if first < shown {
        agenda.listeners.fall_behind(shown.saturating_since(first));
    }
}

impl<E: Clone> Timekeeper<E> {
    #[inline]
    pub(super) fn spend(&mut self, hears: &impl Hearing<E>) -> Result<Spent<E>, Error> {
        let time = self.owed.current(self.host.is_paused());
        match time {
            Some(Time::Real(real)) if !real.is_spent() => self.spend_real_time(real, hears),
            Some(Time::Turn(left)) if left != Micros::ZERO => {
                let mut way = Way::new(Some(left), None);
                let spent = self.go(&mut way, hears)?;
                if matches!(spent, Spent::Some) {
                    self.owed.spend(Time::Turn(left - way.length));
                }
                Ok(spent)
            }
            Some(Time::Sleep(id)) => self.spend_sleep(id, hears),
            // This time has ended, so the backlogs that were folded towards its end are due.
            _ if self.is_folding => {
                self.set_folding(false);
                Ok(Spent::Some)
            }
            Some(_) => {
                self.owed.remove(0);
                Ok(Spent::Some)
            }
            None => Ok(Spent::All),
        }
    }

    #[inline]
    fn spend_real_time(
        &mut self,
        real: RealTime,
        hears: &impl Hearing<E>,
    ) -> Result<Spent<E>, Error> {
        let mut pacer = self.host.pacer.clone();
        if real.source == Source::Absence {
            pacer.set_pacing(self.pacing);
        }
        let whole = pacer.plan(real.left);
        let mut way = Way::new(
            whole.and_then(|step| step.delta().checked_add(real.paced)),
            None,
        );
        let spent = self.go(&mut way, hears)?;
        if !matches!(spent, Spent::Some) {
            return Ok(spent);
        }

        // Up to an event only the fewest nanoseconds are spent, since its handler may change the
        // pace of the rest.
        let mut left = real;
        if way.length > real.paced || !way.is_to_stop {
            let least = way
                .is_to_stop
                .then(|| pacer.engine_time_for(way.length - real.paced));
            let time = least.flatten().unwrap_or(real.left);
            if let Some(step) = pacer.plan(time) {
                pacer.commit(step);
                left.left -= time;
                left.paced = real.paced.saturating_add(step.delta());
            }
        }
        left.paced = (left.paced - way.length).max(Micros::ZERO);
        if real.source == Source::Absence {
            pacer.set_pacing(self.host.pacing());
        }
        self.host.pacer = pacer;
        self.owed.spend(Time::Real(left));
        Ok(spent)
    }

    fn spend_sleep(&mut self, id: ScheduledId, hears: &impl Hearing<E>) -> Result<Spent<E>, Error> {
        let (clock, agenda) = self.parts(id.clock())?;
        let index = self.host.clocks.index_of(id.clock());
        let spent = match agenda.sleeps.get(id.event()).zip(index) {
            Some((sleep, index)) if sleep.is_skip => self.skip(index, sleep.until, hears),
            Some((sleep, index)) => {
                let length = clock.host_time_to_drive_to(sleep.until);
                self.go(&mut Way::new(length, Some(index)), hears)?
            }
            None => {
                self.owed.remove(0);
                Spent::Some
            }
        };
        self.owed.asked = 0;
        Ok(spent)
    }

    /// Moves one clock alone towards `until`.
    fn skip(&mut self, index: usize, until: Timestamp, hears: &impl Hearing<E>) -> Spent<E> {
        self.show_all_driven();
        let lane = &mut self.lanes[index];
        let (Some(clock), Some(agenda)) = (&mut self.host.clocks.clocks[index], &mut lane.agenda)
        else {
            return Spent::All;
        };
        let (at, horizon) = match agenda.first_moment(clock.now, until, hears) {
            Moment::Fold(at, horizon) => (at, Some(horizon)),
            Moment::Stop(at) => (at, None),
            Moment::Clear => (until, None),
        };
        if at > clock.now {
            clock.put_at(at);
            agenda.pass_listeners(just_before(at), hears);
            self.standstill = Standstill::default();
        }
        let fold = horizon.and_then(|horizon| agenda.take_fold(clock, at, horizon, hears));
        lane.refresh();
        self.unsettled.include(index);
        self.set_folding(fold.is_some());
        fold.map_or(Spent::Some, Spent::UpTo)
    }

    /// Shortens `way` to the first stop or fold, and moves every clock by it. If a fold has been
    /// reached already, it delivers that instead.
    #[inline]
    fn go(&mut self, way: &mut Way, hears: &impl Hearing<E>) -> Result<Spent<E>, Error> {
        way.end_at_first_stop(&self.host.clocks.clocks, &self.lanes, hears);
        let mut is_to_fold = false;
        if way.may_fold
            && let Some((length, index, horizon)) = self.find_fold(way, hears)
        {
            if length == Micros::ZERO {
                self.set_folding(true);
                let lane = &mut self.lanes[index];
                let parts = (self.host.clocks.clocks[index].as_mut()).zip(lane.agenda.as_mut());
                let fold = parts
                    .and_then(|(clock, agenda)| agenda.take_fold(clock, lane.fold, horizon, hears));
                lane.refresh();
                if let Some(fired) = fold {
                    return Ok(Spent::UpTo(fired));
                }
            }
            (way.length, way.has_end, way.is_to_stop, is_to_fold) = (length, true, true, true);
        }
        if way.may_overflow || !way.has_end {
            self.check_fit(way)?;
        }
        self.drive(*way, is_to_fold, hears);
        Ok(Spent::Some)
    }

    /// The first fold before the last microsecond of `way`: the way there, its lane and its horizon.
    /// Any in that microsecond are found when the clocks arrive.
    fn find_fold(
        &mut self,
        way: &Way,
        hears: &impl Hearing<E>,
    ) -> Option<(Micros, usize, Horizon)> {
        let mut first: Option<(Micros, usize, Horizon)> = None;
        let clocks = self.host.clocks.clocks.iter();
        for (index, (clock, lane)) in clocks.zip(&mut self.lanes).enumerate() {
            lane.fold = Timestamp::MAX;
            let (Some(clock), Some(agenda)) = (clock, &mut lane.agenda) else {
                continue;
            };
            if clock.surely_runs_short_of(lane.soonest, way.length) {
                continue;
            }
            let reading = |host_time| {
                way.reading(index, clock, host_time)
                    .unwrap_or(Timestamp::MAX)
            };
            let limit = reading(way.length);
            if lane.soonest > limit || !agenda.may_fold(limit, hears) {
                continue;
            }
            let mut horizon = Horizon::at(agenda.stop(limit, hears).map_or(limit, |stop| stop.at));
            if index >= way.splits_backlogs_from {
                let short_of_stop = reading((way.length - TICK).max(Micros::ZERO));
                horizon.events = horizon.events.min(short_of_stop);
            }
            let Some(at) = agenda.fold(horizon, hears) else {
                continue;
            };
            lane.fold = at;
            let shortest = first.map_or(way.length, |(length, ..)| length);
            if let Some(length) = clock
                .host_time_to_drive_to(at)
                .filter(|&length| length < shortest)
            {
                first = Some((length, index, horizon));
            }
        }
        first
    }

    #[cold]
    fn check_fit(&self, way: &Way) -> Result<(), Error> {
        let table = &self.host.clocks;
        for (index, clock) in table.clocks.iter().enumerate() {
            if let Some(clock) = clock
                && way.reading(index, clock, way.length).is_none()
            {
                return Err(table.overflow_of(index));
            }
        }
        match way.has_end {
            true => Ok(()),
            false => Err(Error::overflow("the host's delta")),
        }
    }

    /// Moves every clock by `way`, but has none read more than the first moment that is due on it.
    #[inline]
    fn drive(&mut self, way: Way, is_to_fold: bool, hears: &impl Hearing<E>) {
        self.show_all_driven();
        let (mut reached, mut is_watched) = (Indexes::NONE, false);
        let (clocks, lanes) = (&mut self.host.clocks.clocks, &mut self.lanes);
        let (last, mut next) = (lanes.len().saturating_sub(1), 0);
        loop {
            if next < last {
                next += run_while_clear(&mut clocks[next..], &lanes[next..], way.length);
            }
            let index = next;
            next += 1;
            let Some((clock, lane)) = clocks.get_mut(index).zip(lanes.get_mut(index)) else {
                break;
            };
            let Some(clock) = clock else { continue };
            let before = clock.now;
            if way.moves(index, clock) {
                clock.run(way.length);
            }
            if lane.soonest.max(before) < clock.now {
                lane.pass_if_unheard(just_before(clock.now), hears);
            }
            if lane.soonest <= clock.now {
                let is_split = index >= way.splits_backlogs_from;
                let place = if is_to_fold {
                    Halt::Fold
                } else if is_watched {
                    Halt::PastListeners
                } else if is_split && !reached.is_empty() {
                    Halt::FirstOccurrence
                } else {
                    Halt::FirstMoment
                };
                halt(clock, lane, before, place, hears);
                if !is_watched
                    && index < last
                    && lane.soonest_but_listeners <= clock.driven()
                    && let Some(agenda) = &lane.agenda
                {
                    is_watched = agenda.has_handler_by(clock.driven(), is_split, hears);
                }
                reached.include(index);
            }
        }
        self.unsettled.join(reached);
        self.is_folding = is_to_fold;
        self.standstill = Standstill::default();
    }

    /// Has every clock read the end of its last step. Only folding leaves one short of that.
    #[inline]
    fn show_all_driven(&mut self) {
        if self.is_folding {
            let clocks = self.host.clocks.clocks.iter_mut().flatten();
            clocks.for_each(|clock| clock.show(clock.driven()));
        }
    }

    #[inline]
    pub(super) fn set_folding(&mut self, is_folding: bool) {
        if self.is_folding && !is_folding {
            self.unsettle_all();
        }
        self.is_folding = is_folding;
    }
}
