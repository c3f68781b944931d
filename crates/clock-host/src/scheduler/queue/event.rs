//! An event that has left a queue.

use alloc::sync::Arc;

use clock_core::Timestamp;

use crate::scheduler::event::{EventId, Mark, Pending, Repeat, Rule};

/// One whole event, which owns its payload.
pub(crate) struct Event<E> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    /// Its rule, the moment after which that applies, and its mark.
    pub(super) repeat: Option<(Arc<Rule>, Timestamp, Option<Mark>)>,
    pub(super) payload: E,
}

impl<E> Event<E> {
    pub(crate) fn pending(&self) -> Pending<'_, E> {
        Pending {
            id: self.id,
            at: self.at,
            repeat: self
                .repeat
                .as_ref()
                .map(|(rule, starts_after, mark)| Repeat {
                    rule,
                    starts_after: *starts_after,
                    mark: *mark,
                }),
            payload: &self.payload,
        }
    }

    pub(crate) fn into_payload(self) -> E {
        self.payload
    }
}
