//! Finding and changing a clock together with its agenda.

use super::Timekeeper;
use super::lanes::Indexes;
use crate::agenda::Agenda;
use crate::clock::GameClock;
use crate::error::Error;
use crate::host::clock_table::{ClockId, no_such_clock};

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
