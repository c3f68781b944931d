//! The keys of `CatchUp::Latest` events.
//!
//! They are kept apart from the rest, so that the earliest event of either kind is first in a heap.

use clock_core::Timestamp;

use super::heap::{Heap, Key};
use super::room::with_room;
use super::slot::Slot;

/// In each heap the first key is never stale, and there is room for as many stale keys as are
/// tolerated, so that delivering allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Latest {
    count: usize,
    /// Each event, at its place in the order of delivery.
    queued: Heap,
    /// Each folded event, at the start of its backlog.
    backlogs: Heap,
}

impl Latest {
    /// How many events there are.
    #[inline]
    pub(super) const fn count(&self) -> usize {
        self.count
    }

    /// How many keys they have in the order of delivery, stale ones included.
    pub(super) fn key_count(&self) -> usize {
        self.queued.len()
    }

    /// The event that is first in the order of delivery.
    #[inline]
    pub(super) fn first(&self) -> Option<Key> {
        self.queued.first()
    }

    /// The folded event whose backlog starts first.
    #[inline]
    pub(super) fn first_backlog(&self) -> Option<Key> {
        self.backlogs.first()
    }

    /// Takes in the new event at `index`.
    pub(super) fn add<E>(&mut self, slots: &[Slot<E>], index: usize) {
        self.count += 1;
        self.make_room();
        self.requeue(slots, index);
    }

    /// Notes that one event's slot has been emptied.
    pub(super) fn remove<E>(&mut self, slots: &[Slot<E>]) {
        self.count -= 1;
        self.drop_stale_firsts(slots);
    }

    /// Notes that the event at `index` has been moved or folded.
    pub(super) fn requeue<E>(&mut self, slots: &[Slot<E>], index: usize) {
        self.drop_stale_firsts(slots);
        let most = with_room(self.count);
        add_key(&mut self.queued, most, index, |slot| {
            slots[slot].queued_at()
        });
        add_key(&mut self.backlogs, most, index, |slot| {
            slots[slot].backlog_start()
        });
    }

    /// Makes the keys anew, after the slots have moved. It allocates only for events that it had
    /// not been told of.
    pub(super) fn rebuild<E>(&mut self, slots: &[Slot<E>]) {
        let events = || {
            slots
                .iter()
                .enumerate()
                .filter(|(_, slot)| slot.is_latest())
        };
        self.count = events().count();
        if self.count > 0 {
            self.make_room();
        }
        let keys = |time: fn(&Slot<E>) -> Option<Timestamp>| {
            events().filter_map(move |(index, slot)| Some(Key::new(time(slot)?, index)))
        };
        self.queued.rebuild(keys(Slot::queued_at));
        self.backlogs.rebuild(keys(Slot::backlog_start));
    }

    pub(super) fn release_spare(&mut self) {
        self.queued.release_spare(self.count);
        self.backlogs.release_spare(self.count);
    }

    fn make_room(&mut self) {
        self.queued.make_room(with_room(self.count));
        self.backlogs.make_room(with_room(self.count));
    }

    fn drop_stale_firsts<E>(&mut self, slots: &[Slot<E>]) {
        drop_stale_first(&mut self.queued, |slot| slots[slot].queued_at());
        drop_stale_first(&mut self.backlogs, |slot| slots[slot].backlog_start());
    }
}

/// Gives the event at `index` a key, if `true_time` has a time for its slot. A heap that has `most`
/// keys is purged first. That costs nothing for the queue's other events, however many they are.
fn add_key(
    heap: &mut Heap,
    most: usize,
    index: usize,
    true_time: impl Fn(usize) -> Option<Timestamp>,
) {
    let Some(at) = true_time(index) else {
        return;
    };
    if heap.len() >= most {
        heap.purge(|key| true_time(key.slot()) == Some(key.at()));
    }
    heap.push(Key::new(at, index));
}

fn drop_stale_first(heap: &mut Heap, true_time: impl Fn(usize) -> Option<Timestamp>) {
    while heap
        .first()
        .is_some_and(|key| true_time(key.slot()) != Some(key.at()))
    {
        heap.remove_first();
    }
}
