//! The agendas beside the host's clocks, and which of them may have something due.

use alloc::boxed::Box;
use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use crate::agenda::Agenda;
use crate::agenda::delivery::Hearing;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, no_such_clock};

/// It has its clock's index in the host's table, and like that leaves a gap when it is removed.
#[derive(Clone, Debug)]
pub(crate) struct Lane<E> {
    /// Nothing on the agenda needs attention before this. It is all that most frames read.
    pub(super) soonest: Timestamp,
    pub(super) soonest_but_listeners: Timestamp,
    /// Where the step that is being planned must halt for a fold.
    pub(super) fold: Timestamp,
    pub(super) agenda: Option<Box<Agenda<E>>>,
}

impl<E> Lane<E> {
    #[inline]
    pub(super) fn new(agenda: Option<Agenda<E>>) -> Self {
        let mut lane = Self {
            soonest: Timestamp::MAX,
            soonest_but_listeners: Timestamp::MAX,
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
        let agenda = self.agenda.as_ref();
        let listener = agenda.and_then(|agenda| agenda.listeners.next_due());
        let other = agenda.and_then(|agenda| agenda.soonest_but_listeners());
        self.soonest_but_listeners = other.unwrap_or(Timestamp::MAX);
        self.soonest = (self.soonest_but_listeners).min(listener.unwrap_or(Timestamp::MAX));
    }

    /// Goes past `moment`, if all that is due by then is listeners that nobody hears.
    #[inline(never)]
    pub(super) fn pass_if_unheard(&mut self, moment: Timestamp, hears: &impl Hearing<E>) {
        if moment < self.soonest_but_listeners
            && let Some(agenda) = &mut self.agenda
            && agenda.is_unheard_by(moment, hears)
        {
            agenda.pass_listeners(moment, hears);
            let listener = agenda.listeners.next_due().unwrap_or(Timestamp::MAX);
            self.soonest = self.soonest_but_listeners.min(listener);
        }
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
    pub(super) const fn only(index: usize) -> Self {
        Self {
            start: index,
            end: index + 1,
        }
    }

    #[inline]
    pub(super) const fn is_empty(self) -> bool {
        self.start >= self.end
    }

    #[inline]
    pub(super) fn include(&mut self, index: usize) {
        self.join(Self::only(index));
    }

    #[inline]
    pub(super) fn join(&mut self, other: Self) {
        (self.start, self.end) = (self.start.min(other.start), self.end.max(other.end));
    }
}

/// A lane for each place in the table of `host`, with one of `agendas` for each clock.
#[inline]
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
