//! How far all clocks can go before one of them must stop.

use clock_core::{Micros, Timestamp};

use super::lanes::{Indexes, Lane};
use crate::agenda::delivery::Hearing;
use crate::clock::GameClock;

/// How far the clocks can go together.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// In the host's time.
    pub(super) length: Micros,
    /// The lane whose pauses do not hold it.
    sleeper: Option<usize>,
    /// Whether `length` is all that is owed or leads to a stop, rather than being the most that
    /// can be counted.
    pub(super) has_end: bool,
    pub(super) is_to_stop: bool,
    /// The first lane whose backlogs are delivered before the stop.
    pub(super) splits_backlogs_from: usize,
    pub(super) may_fold: bool,
    pub(super) may_overflow: bool,
}

impl Way {
    pub(super) const fn new(length: Option<Micros>, sleeper: Option<usize>) -> Self {
        Self {
            length: match length {
                Some(length) => length,
                None => Micros::MAX,
            },
            sleeper,
            has_end: length.is_some(),
            is_to_stop: false,
            splits_backlogs_from: usize::MAX,
            may_fold: false,
            may_overflow: false,
        }
    }

    #[inline(always)]
    pub(super) fn moves(&self, index: usize, clock: &GameClock) -> bool {
        !clock.is_paused() || self.sleeper == Some(index)
    }

    /// Where `host_time` drives the clock of this lane, unless that overflows.
    #[inline(always)]
    pub(super) fn reading(
        &self,
        index: usize,
        clock: &GameClock,
        host_time: Micros,
    ) -> Option<Timestamp> {
        match self.moves(index, clock) {
            true => clock.driven_after(host_time),
            false => Some(clock.driven()),
        }
    }

    /// Ends at the first stop of any lane, if it reaches one.
    #[inline]
    pub(super) fn end_at_first_stop<E>(
        &mut self,
        clocks: &[Option<GameClock>],
        lanes: &[Lane<E>],
        hears: &impl Hearing<E>,
    ) {
        let open = |way: &mut Self, indexes: Indexes, soonest: fn(&Lane<E>) -> Timestamp| {
            let all = clocks.iter().zip(lanes).enumerate();
            for (index, (clock, lane)) in all.take(indexes.end).skip(indexes.start) {
                if let Some(clock) = clock
                    && !clock.surely_runs_short_of(soonest(lane), way.length)
                {
                    way.end_at_stop_of(index, clock, lane, hears);
                }
            }
        };
        // Opening a lane is slow, and listeners are often near and unheard. So events cut the way
        // short first, and the nearest is tried before the rest.
        let mut rest = Indexes::all(lanes);
        if lanes.len() > 1 {
            let (length, nearest, others) = self.survey(clocks, lanes);
            open(self, nearest, |lane| lane.soonest);
            match self.length <= length {
                true => rest = others,
                false => open(self, rest, |lane| lane.soonest_but_listeners),
            }
        }
        if !rest.is_empty() {
            open(self, rest, |lane| lane.soonest);
        }
    }

    /// Finds, without opening a lane, the way to the nearest thing that is no listener. Also returns
    /// its lane, and the others that may have anything within that way.
    #[inline(never)]
    fn survey<E>(
        &self,
        clocks: &[Option<GameClock>],
        lanes: &[Lane<E>],
    ) -> (Micros, Indexes, Indexes) {
        let (mut length, mut nearest, mut others) = (self.length, Indexes::NONE, Indexes::NONE);
        for (index, (clock, lane)) in clocks.iter().zip(lanes).enumerate() {
            let Some(clock) = clock else { continue };
            if clock.surely_runs_short_of(lane.soonest, length) {
                continue;
            }
            if !clock.surely_runs_short_of(lane.soonest_but_listeners, length)
                && self.moves(index, clock)
                && let Some(own) = clock.host_time_to_drive_to(lane.soonest_but_listeners)
                && own < length
            {
                (length, nearest) = (own, Indexes::only(index));
                if lane.soonest == lane.soonest_but_listeners {
                    continue;
                }
            }
            others.include(index);
        }
        (length, nearest, others)
    }

    /// Ends at the first stop of this lane, if it reaches one.
    #[inline(never)]
    fn end_at_stop_of<E>(
        &mut self,
        index: usize,
        clock: &GameClock,
        lane: &Lane<E>,
        hears: &impl Hearing<E>,
    ) {
        let limit = self.reading(index, clock, self.length);
        self.may_overflow |= limit.is_none();
        let limit = limit.unwrap_or(Timestamp::MAX);
        let Some(agenda) = lane.agenda.as_ref().filter(|_| lane.soonest <= limit) else {
            return;
        };
        // One more stop at the end could only split backlogs, and they are split already.
        if self.splits_backlogs_from == 0
            && clock.host_time_to_drive_to(lane.soonest) == Some(self.length)
        {
            return;
        }
        let stop = agenda.stop(limit, hears);
        self.may_fold |= agenda.may_fold(stop.map_or(limit, |stop| stop.at), hears);
        if let Some(stop) = stop
            && let Some(length) = clock.host_time_to_drive_to(stop.at)
            && length <= self.length
        {
            // A sleep's end comes last on its own clock, but before all that is on later ones.
            let from = if stop.splits_backlogs { 0 } else { index + 1 };
            self.splits_backlogs_from = match length == self.length {
                true => from.min(self.splits_backlogs_from),
                false => from,
            };
            (self.length, self.has_end, self.is_to_stop) = (length, true, true);
        }
    }
}
