//! The occurrences that rules were owed when their clock jumped.

use alloc::vec::Vec;

use crate::scheduler::event::{Due, EventId};

#[derive(Clone, Debug)]
pub(crate) struct Overdue<E> {
    /// In the order of delivery. One that is delivered or cancelled leaves a gap.
    list: Vec<Option<Due<E>>>,
    /// The first that is not a gap. The list is emptied when there is none.
    first: usize,
    /// Each one's event and index, sorted.
    by_event: Vec<(EventId, usize)>,
}

impl<E> Overdue<E> {
    pub(crate) fn new(owed: impl IntoIterator<Item = Due<E>>) -> Self {
        let (mut list, mut by_event) = (Vec::new(), Vec::new());
        for due in owed {
            by_event.push((due.id, list.len()));
            list.push(Some(due));
        }
        by_event.sort_unstable();
        Self {
            list,
            first: 0,
            by_event,
        }
    }

    #[inline]
    pub(super) fn first(&self) -> Option<&Due<E>> {
        self.list.get(self.first)?.as_ref()
    }

    /// At least as many as are left.
    pub(super) const fn len(&self) -> usize {
        self.list.len() - self.first
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Due<E>> {
        self.list[self.first..].iter().flatten()
    }

    /// The first occurrence that the event with this id is owed.
    pub(crate) fn get(&self, id: EventId) -> Option<&Due<E>> {
        self.list[self.index_of(id)?].as_ref()
    }

    pub(super) fn pop(&mut self) -> Option<Due<E>> {
        let due = self.list.get_mut(self.first)?.take();
        self.pass_gaps();
        due
    }

    /// Takes out all that an event is owed, and returns the last.
    pub(crate) fn remove(&mut self, id: EventId) -> Option<Due<E>> {
        let owed = self.by_event[self.place_of(id)..].iter();
        let owed = owed.take_while(|(event, _)| *event == id);
        let last = owed.fold(None, |last, &(_, index)| self.list[index].take().or(last));
        self.pass_gaps();
        last
    }

    fn index_of(&self, id: EventId) -> Option<usize> {
        let &(event, index) = self.by_event.get(self.place_of(id))?;
        (event == id).then_some(index)
    }

    fn place_of(&self, id: EventId) -> usize {
        (self.by_event).partition_point(|&entry| entry < (id, self.first))
    }

    fn pass_gaps(&mut self) {
        match self.list[self.first..].iter().position(Option::is_some) {
            Some(gaps) => self.first += gaps,
            None => *self = Self::new([]),
        }
    }
}
