use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use clock_calendar::__private::checks::{Locate, check_name};
use clock_calendar::__private::names::quote;
use clock_core::Micros;

use crate::clock::{DeltaUpdate, GameClock};
use crate::error::{Error, ErrorKind};

/// A clock's handle in its [`TimeHost`](crate::TimeHost). It survives a save, and is never given to
/// another clock.
///
/// # Examples
/// ```
/// use clock_host::{ClockId, GameClock, TimeHost};
///
/// let mut host = TimeHost::new();
/// let dream: ClockId = host.add_clock("dream", GameClock::default())?;
/// host.remove_clock(dream);
/// assert_ne!(host.add_clock("dream", GameClock::default())?, dream);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClockId(pub(crate) u64);

/// A host's clocks, in the order of their ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClockTable {
    /// Apart from their labels, so that a frame reads only what it needs. A removed clock leaves a
    /// gap until half are gaps, so that removing many does not move the rest each time.
    pub(crate) clocks: Vec<Option<GameClock>>,
    labels: Vec<(ClockId, Arc<str>)>,
    ids_by_name: BTreeMap<Arc<str>, ClockId>,
    pub(crate) next_id: u64,
}

impl ClockTable {
    pub(crate) fn add(&mut self, name: &str, clock: GameClock) -> Result<ClockId, Error> {
        check_name(name).at("a clock's name")?;
        let Entry::Vacant(unused) = self.ids_by_name.entry(name.into()) else {
            return Err(Error::new(
                ErrorKind::DuplicateName,
                format_args!("there is already a clock named {}", quote(name)),
            ));
        };
        let id = ClockId(self.next_id);
        self.next_id =
            id.0.checked_add(1)
                .ok_or_else(|| Error::new(ErrorKind::Overflow, "all clock ids are used"))?;
        self.labels.push((id, unused.key().clone()));
        unused.insert(id);
        self.clocks.push(Some(clock));
        Ok(id)
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: ClockId) -> Option<GameClock> {
        let index = self.index_of(id)?;
        let clock = self.clocks[index].take()?;
        self.ids_by_name.remove(&self.labels[index].1);
        if self.clocks.len() >= 2 * self.ids_by_name.len() {
            let mut is_kept = self.clocks.iter().map(Option::is_some);
            self.labels.retain(|_| is_kept.next() == Some(true));
            self.clocks.retain(Option::is_some);
        }
        Some(clock)
    }

    pub(crate) fn id_of(&self, name: &str) -> Option<ClockId> {
        self.ids_by_name.get(name).copied()
    }

    #[inline]
    pub(crate) fn get(&self, id: ClockId) -> Option<&GameClock> {
        self.clocks.get(self.index_of(id)?)?.as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: ClockId) -> Option<&mut GameClock> {
        let index = self.index_of(id)?;
        self.clocks.get_mut(index)?.as_mut()
    }

    #[inline]
    pub(crate) fn index_of(&self, id: ClockId) -> Option<usize> {
        // Until gaps are closed, an id is its index.
        match self.labels.get(id.0 as usize) {
            Some((found, _)) if *found == id => Some(id.0 as usize),
            _ => self.labels.binary_search_by_key(&id, |(id, _)| *id).ok(),
        }
    }

    pub(crate) fn name_of(&self, id: ClockId) -> Option<&str> {
        // A gap keeps the label of the clock that was there.
        let index = self.index_of(id)?;
        self.clocks[index].as_ref().map(|_| &*self.labels[index].1)
    }

    /// What is at each index, gaps too.
    pub(crate) fn places(&self) -> impl Iterator<Item = (ClockId, Option<&GameClock>)> {
        let places = self.labels.iter().zip(&self.clocks);
        places.map(|((id, _), clock)| (*id, clock.as_ref()))
    }

    pub(crate) fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = (ClockId, &str, &GameClock)> + Clone {
        let slots = self.labels.iter().zip(&self.clocks);
        Counted {
            items: slots.filter_map(|((id, name), clock)| Some((*id, &**name, clock.as_ref()?))),
            left: self.ids_by_name.len(),
        }
    }

    pub(crate) fn iter_mut(
        &mut self,
    ) -> impl ExactSizeIterator<Item = (ClockId, &str, &mut GameClock)> {
        let slots = self.labels.iter().zip(&mut self.clocks);
        Counted {
            items: slots.filter_map(|((id, name), clock)| Some((*id, &**name, clock.as_mut()?))),
            left: self.ids_by_name.len(),
        }
    }

    /// Drives every clock by `host_time`, which is not negative, or none of them.
    #[inline(always)]
    pub(crate) fn drive(&mut self, host_time: Micros, update: DeltaUpdate) -> Result<(), Error> {
        // Most games have one clock. It needs no trial run, since it moves fully or not at all.
        let overflowing = match self.clocks.as_mut_slice() {
            [Some(only)] => only.try_drive(host_time, update).is_none().then_some(0),
            clocks => drive_all(clocks, host_time, update).err(),
        };
        overflowing.map_or(Ok(()), |index| Err(self.overflow_of(index)))
    }

    /// Records a frame in which no time passed.
    #[inline]
    pub(crate) fn stand_still(&mut self) {
        match self.clocks.as_mut_slice() {
            // Setting up the loop would take longer than this.
            [Some(only)] => only.delta = Micros::ZERO,
            clocks => clocks
                .iter_mut()
                .flatten()
                .for_each(|clock| clock.delta = Micros::ZERO),
        }
    }

    #[cold]
    pub(crate) fn overflow_of(&self, index: usize) -> Error {
        Error::overflow(format_args!("clock {}", quote(&self.labels[index].1)))
    }
}

// By hand, since gaps are no part of the state.
impl PartialEq for ClockTable {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.next_id == other.next_id && self.iter().eq(other.iter())
    }
}

impl Eq for ClockTable {}

impl Hash for ClockTable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.next_id, self.ids_by_name.len()).hash(state);
        self.iter().for_each(|clock| clock.hash(state));
    }
}

/// A filtered iterator whose length is known.
#[derive(Clone)]
struct Counted<I> {
    items: I,
    left: usize,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.left = self.left.checked_sub(1)?;
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

/// Drives every clock, or gives the index of the first that would overflow.
#[inline(never)]
fn drive_all(
    clocks: &mut [Option<GameClock>],
    host_time: Micros,
    update: DeltaUpdate,
) -> Result<(), usize> {
    let overflows = |clock: &GameClock| !clock.can_drive(host_time);
    if let Some(index) = clocks
        .iter()
        .position(|slot| slot.as_ref().is_some_and(overflows))
    {
        return Err(index);
    }
    for clock in clocks.iter_mut().flatten() {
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
