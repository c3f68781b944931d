//! How the queue stores an event.

use alloc::boxed::Box;

use clock_core::Timestamp;

use crate::scheduler::event::{EventId, Pending, Repeat};

#[derive(Clone, Debug)]
pub(super) struct Repeating<E> {
    pub(super) repeat: Repeat,
    /// Its first occurrence not yet delivered.
    pub(super) at: Timestamp,
    pub(super) fold: Option<Fold>,
    pub(super) payload: E,
}

/// A backlog that waits its turn at its last occurrence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    pub(super) last: Timestamp,
    /// In the queue's list of folded events.
    pub(super) place: usize,
}

/// An event, or the gap that one left. A gap keeps its id, so that slots can be searched by id.
///
/// With only two variants the tag fits in the first one's id, and a one-shot takes 16 bytes beside
/// its payload.
#[derive(Clone, Debug)]
pub(super) enum Slot<E> {
    Once {
        id: EventId,
        at: Timestamp,
        payload: E,
    },
    RepeatingOrGap {
        id: EventId,
        event: Option<Box<Repeating<E>>>,
    },
}

impl<E> Slot<E> {
    #[inline]
    pub(super) const fn id(&self) -> EventId {
        let (Self::Once { id, .. } | Self::RepeatingOrGap { id, .. }) = *self;
        id
    }

    /// Its place in the order of delivery, unless it is a gap.
    #[inline]
    pub(super) fn queued_at(&self) -> Option<Timestamp> {
        match self {
            Self::Once { at, .. } => Some(*at),
            Self::RepeatingOrGap { event, .. } => event
                .as_ref()
                .map(|event| event.fold.map_or(event.at, |fold| fold.last)),
        }
    }

    #[inline]
    pub(super) fn pending(&self) -> Option<Pending<'_, E>> {
        let (at, repeat, payload) = match self {
            Self::Once { at, payload, .. } => (*at, None, payload),
            Self::RepeatingOrGap { event, .. } => event
                .as_deref()
                .map(|event| (event.at, Some(&event.repeat), &event.payload))?,
        };
        Some(Pending {
            id: self.id(),
            at,
            repeat,
            payload,
        })
    }

    #[inline]
    pub(super) const fn repeats(&self) -> bool {
        matches!(self, Self::RepeatingOrGap { event: Some(_), .. })
    }

    #[inline]
    pub(super) fn repeating(&mut self) -> Option<&mut Repeating<E>> {
        match self {
            Self::Once { .. } => None,
            Self::RepeatingOrGap { event, .. } => event.as_deref_mut(),
        }
    }

    pub(super) fn set_at(&mut self, new_at: Timestamp) {
        if let Self::Once { at, .. } = self {
            *at = new_at;
        } else if let Some(event) = self.repeating() {
            event.at = new_at;
        }
    }

    /// Leaves a gap, and returns the payload unless it was one already.
    #[inline]
    pub(super) fn take(&mut self) -> Option<E> {
        let gap = Self::RepeatingOrGap {
            id: self.id(),
            event: None,
        };
        match core::mem::replace(self, gap) {
            Self::Once { payload, .. } => Some(payload),
            Self::RepeatingOrGap { event, .. } => event.map(|event| event.payload),
        }
    }
}
