//! Ids in the order of their times, for things that are stored elsewhere.

use clock_core::Timestamp;

use super::entry::Entry;
use super::timeline::Timeline;
use crate::scheduler::event::EventId;

#[derive(Clone, Debug)]
pub(crate) struct Keys(Timeline);

impl Keys {
    pub(crate) const fn new() -> Self {
        Self(Timeline::new())
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<(Timestamp, EventId)> {
        self.0.first().map(|first| (first.at, first.id))
    }

    /// Shortens lists that have become far too long. It may allocate.
    pub(crate) fn trim(&mut self) {
        self.0.make_room(self.0.len());
    }

    /// Moves `id` from the time at which it is here to another. `None` stands for not being here.
    pub(crate) fn requeue(&mut self, id: EventId, from: Option<Timestamp>, to: Option<Timestamp>) {
        if let Some(from) = from {
            self.0.remove(from, id);
        }
        match to {
            Some(to) => {
                if from.is_none() {
                    self.0.make_room(self.0.len() + 1);
                }
                self.0.insert(Entry::bare(to, id));
            }
            None => self.0.release_room(self.0.len()),
        }
    }
}
