//! The agendas beside the host's clocks, and which of them may have something due.

use alloc::boxed::Box;
use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use super::Timekeeper;
use crate::agenda::Agenda;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, no_such_clock};

/// It has its clock's index in the host's table, and like that leaves a gap when it is removed.
#[derive(Clone, Debug)]
pub(crate) struct Lane<E> {
    /// Nothing on the agenda needs attention before this. It is all that most frames read.
    pub(super) soonest: Timestamp,
    /// Where the step that is being planned must halt for a fold.
    pub(super) fold: Timestamp,
    pub(super) agenda: Option<Box<Agenda<E>>>,
}

impl<E> Lane<E> {
    pub(super) fn new(agenda: Option<Agenda<E>>) -> Self {
        let mut lane = Self {
            soonest: Timestamp::MAX,
            fold: Timestamp::MAX,
            agenda: agenda.map(Box::new),
        };
        lane.refresh();
        lane
    }

    /// The agenda of `clock`, for a change that moves no due time.
    pub(super) fn agenda_mut(&mut self, clock: ClockId) -> Result<&mut Agenda<E>, Error> {
        (self.agenda.as_deref_mut()).ok_or_else(|| no_such_clock(clock))
    }

    #[inline]
    pub(super) fn refresh(&mut self) {
        let soonest = self.agenda.as_ref().and_then(|agenda| agenda.soonest());
        self.soonest = soonest.unwrap_or(Timestamp::MAX);
    }
}

/// A run of lanes' indexes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Indexes {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Indexes {
    pub(super) const NONE: Self = Self {
        start: usize::MAX,
        end: 0,
    };

    pub(super) const fn all<E>(lanes: &[Lane<E>]) -> Self {
        Self {
            start: 0,
            end: lanes.len(),
        }
    }

    #[inline]
    pub(super) const fn is_empty(self) -> bool {
        self.start >= self.end
    }

    #[inline]
    pub(super) fn include(&mut self, index: usize) {
        self.join(Self {
            start: index,
            end: index + 1,
        });
    }

    #[inline]
    pub(super) fn join(&mut self, other: Self) {
        (self.start, self.end) = (self.start.min(other.start), self.end.max(other.end));
    }
}

/// A lane for each place in the table of `host`, with one of `agendas` for each clock.
pub(super) fn lanes_for<E>(host: &TimeHost, agendas: Vec<Agenda<E>>) -> Vec<Lane<E>> {
    let mut agendas = agendas.into_iter();
    let places = host.clocks.places();
    (places.map(|(_, clock)| Lane::new(clock.and_then(|_| agendas.next())))).collect()
}

/// Runs one clock after another until it comes to one that needs more care, and returns how many it
/// passed. Among many clocks nearly all the time goes here, so it is a loop of its own.
#[inline(never)]
pub(super) fn run_while_clear<E>(
    clocks: &mut [Option<GameClock>],
    lanes: &[Lane<E>],
    host_time: Micros,
) -> usize {
    let mut count = 0;
    for (clock, lane) in clocks.iter_mut().zip(lanes) {
        if let Some(clock) = clock
            && !clock.run_plainly_short_of(lane.soonest, host_time)
        {
            break;
        }
        count += 1;
    }
    count
}

impl<E> Timekeeper<E> {
    /// In the order of the clocks.
    pub(crate) fn agendas(&self) -> impl Iterator<Item = &Agenda<E>> {
        self.lanes.iter().filter_map(|lane| lane.agenda.as_deref())
    }

    #[inline]
    pub(super) fn index_of(&self, id: ClockId) -> Result<usize, Error> {
        (self.host.clocks.index_of(id)).ok_or_else(|| no_such_clock(id))
    }

    #[inline]
    pub(super) fn parts(&self, id: ClockId) -> Result<(&GameClock, &Agenda<E>), Error> {
        let parts = self.host.clocks.index_of(id).and_then(|index| {
            (self.host.clocks.clocks[index].as_ref()).zip(self.lanes[index].agenda.as_deref())
        });
        parts.ok_or_else(|| no_such_clock(id))
    }

    /// Changes a clock or its agenda, and notes whether that has made anything due.
    #[inline]
    pub(super) fn edit<T>(
        &mut self,
        id: ClockId,
        change: impl FnOnce(&mut GameClock, &mut Agenda<E>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let index = self.index_of(id)?;
        let lane = &mut self.lanes[index];
        let parts = (self.host.clocks.clocks[index].as_mut()).zip(lane.agenda.as_deref_mut());
        let (clock, agenda) = parts.ok_or_else(|| no_such_clock(id))?;
        let result = change(clock, agenda);
        lane.refresh();
        if lane.soonest <= clock.driven() {
            self.unsettled.include(index);
        }
        result
    }

    pub(super) fn unsettle_all(&mut self) {
        self.unsettled = Indexes::all(&self.lanes);
    }
}
