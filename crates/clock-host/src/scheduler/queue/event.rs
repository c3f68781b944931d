//! An event on its way into a queue or out of one.

use alloc::boxed::Box;

use clock_core::Timestamp;

use super::slot::{Repeating, Slot};
use crate::scheduler::event::{EventId, Pending, Repeat};

/// One whole event. It is packed as the queue packs it, so that a million of them load or follow a
/// jump with no more memory than they take anyway.
#[derive(Debug)]
pub(crate) struct Event<E>(Packed<E>);

/// A [`Slot`] that cannot be a gap.
#[derive(Debug)]
enum Packed<E> {
    Once {
        id: EventId,
        at: Timestamp,
        payload: E,
    },
    Repeating {
        id: EventId,
        event: Box<Repeating<E>>,
    },
}

impl<E> Event<E> {
    #[inline]
    pub(crate) fn new(id: EventId, at: Timestamp, repeat: Option<Repeat>, payload: E) -> Self {
        let Some(repeat) = repeat else {
            return Self(Packed::Once { id, at, payload });
        };
        let event = Box::new(Repeating {
            repeat,
            at,
            fold: None,
            payload,
        });
        Self(Packed::Repeating { id, event })
    }

    #[inline]
    pub(crate) const fn id(&self) -> EventId {
        let (Packed::Once { id, .. } | Packed::Repeating { id, .. }) = self.0;
        id
    }

    pub(crate) fn pending(&self) -> Pending<'_, E> {
        let (at, repeat) = match &self.0 {
            Packed::Once { at, .. } => (*at, None),
            Packed::Repeating { event, .. } => (event.at, Some(&event.repeat)),
        };
        Pending {
            id: self.id(),
            at,
            repeat,
            payload: self.payload(),
        }
    }

    pub(crate) fn set_at(&mut self, new_at: Timestamp) {
        match &mut self.0 {
            Packed::Once { at, .. } => *at = new_at,
            Packed::Repeating { event, .. } => event.at = new_at,
        }
    }

    pub(crate) fn repeat_mut(&mut self) -> Option<&mut Repeat> {
        match &mut self.0 {
            Packed::Once { .. } => None,
            Packed::Repeating { event, .. } => Some(&mut event.repeat),
        }
    }

    pub(crate) fn payload(&self) -> &E {
        match &self.0 {
            Packed::Once { payload, .. } => payload,
            Packed::Repeating { event, .. } => &event.payload,
        }
    }

    pub(crate) fn into_payload(self) -> E {
        match self.0 {
            Packed::Once { payload, .. } => payload,
            Packed::Repeating { event, .. } => event.payload,
        }
    }

    /// The event in `slot`, which must not be folded, unless it is a gap.
    pub(super) fn from_slot(slot: Slot<E>) -> Option<Self> {
        Some(Self(match slot {
            Slot::Once { id, at, payload } => Packed::Once { id, at, payload },
            Slot::RepeatingOrGap { id, event } => Packed::Repeating { id, event: event? },
        }))
    }

    #[inline]
    pub(super) fn into_slot(self) -> Slot<E> {
        match self.0 {
            Packed::Once { id, at, payload } => Slot::Once { id, at, payload },
            Packed::Repeating { id, event } => Slot::RepeatingOrGap {
                id,
                event: Some(event),
            },
        }
    }
}
