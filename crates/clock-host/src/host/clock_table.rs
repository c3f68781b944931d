use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use clock_calendar::__private::checks::{Locate, check_name};
use clock_calendar::__private::names::quote;
use clock_core::Micros;

use crate::clock::{DeltaUpdate, GameClock};
use crate::error::{Error, ErrorKind};

/// A clock's handle in its [`TimeHost`](crate::TimeHost). It survives a save, and is never given to
/// another clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClockId(pub(crate) u64);

/// A host's clocks, in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ClockTable {
    /// Apart from their labels, so that a frame reads only what it needs.
    clocks: Vec<GameClock>,
    labels: Vec<(ClockId, Arc<str>)>,
    ids_by_name: BTreeMap<Arc<str>, ClockId>,
    pub(crate) next_id: u64,
}

impl ClockTable {
    pub(crate) fn add(&mut self, name: &str, clock: GameClock) -> Result<ClockId, Error> {
        check_name(name).at("a clock's name")?;
        if self.ids_by_name.contains_key(name) {
            return Err(Error::new(
                ErrorKind::DuplicateName,
                format_args!("there is already a clock named {}", quote(name)),
            ));
        }
        let id = ClockId(self.next_id);
        self.next_id =
            id.0.checked_add(1)
                .ok_or_else(|| Error::new(ErrorKind::Overflow, "all clock ids are used"))?;
        let name: Arc<str> = name.into();
        self.ids_by_name.insert(name.clone(), id);
        self.labels.push((id, name));
        self.clocks.push(clock);
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: ClockId) -> Option<GameClock> {
        let index = self.index_of(id)?;
        self.ids_by_name.remove(&self.labels.remove(index).1);
        Some(self.clocks.remove(index))
    }

    pub(crate) fn id_of(&self, name: &str) -> Option<ClockId> {
        self.ids_by_name.get(name).copied()
    }

    #[inline]
    pub(crate) fn get(&self, id: ClockId) -> Option<&GameClock> {
        self.clocks.get(self.index_of(id)?)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: ClockId) -> Option<&mut GameClock> {
        self.index_of(id)
            .and_then(|index| self.clocks.get_mut(index))
    }

    #[inline]
    fn index_of(&self, id: ClockId) -> Option<usize> {
        // Until a clock is removed, an id is its index.
        match self.labels.get(id.0 as usize) {
            Some((found, _)) if *found == id => Some(id.0 as usize),
            _ => self.labels.binary_search_by_key(&id, |(id, _)| *id).ok(),
        }
    }

    pub(crate) fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (ClockId, &str, &GameClock)> + Clone {
        self.labels
            .iter()
            .zip(&self.clocks)
            .map(|((id, name), clock)| (*id, &**name, clock))
    }

    pub(crate) fn iter_mut(
        &mut self,
    ) -> impl ExactSizeIterator<Item = (ClockId, &str, &mut GameClock)> {
        self.labels
            .iter()
            .zip(&mut self.clocks)
            .map(|((id, name), clock)| (*id, &**name, clock))
    }

    /// Drives every clock by `host_time`, which is not negative, or none of them.
    #[inline(always)]
    pub(crate) fn drive(&mut self, host_time: Micros, update: DeltaUpdate) -> Result<(), Error> {
        // Most games have one clock. It needs no trial run, since it moves fully or not at all.
        let overflowing = match self.clocks.as_mut_slice() {
            [only] => only.try_drive(host_time, update).is_none().then_some(0),
            clocks => drive_all(clocks, host_time, update).err(),
        };
        overflowing.map_or(Ok(()), |index| Err(self.overflow_of(index)))
    }

    /// Records a frame in which no time passed.
    #[inline]
    pub(crate) fn stand_still(&mut self) {
        match self.clocks.as_mut_slice() {
            // Setting up the loop would take longer than this.
            [only] => only.delta = Micros::ZERO,
            clocks => clocks
                .iter_mut()
                .for_each(|clock| clock.delta = Micros::ZERO),
        }
    }

    #[cold]
    fn overflow_of(&self, index: usize) -> Error {
        Error::overflow(format_args!("clock {}", quote(&self.labels[index].1)))
    }
}

/// Drives every clock, or gives the index of the first that would overflow.
#[inline(never)]
fn drive_all(
    clocks: &mut [GameClock],
    host_time: Micros,
    update: DeltaUpdate,
) -> Result<(), usize> {
    if let Some(index) = clocks.iter().position(|clock| !clock.can_drive(host_time)) {
        return Err(index);
    }
    for clock in clocks {
        clock.try_drive(host_time, update);
    }
    Ok(())
}

#[cold]
pub(crate) fn no_such_clock(id: ClockId) -> Error {
    Error::new(
        ErrorKind::UnknownClock,
        format_args!(
            "clock {} is not in this host: it was removed, or belongs to another",
            id.0
        ),
    )
}
