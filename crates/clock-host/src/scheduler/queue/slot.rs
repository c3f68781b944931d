//! How the queue stores an event.

use alloc::boxed::Box;

use clock_core::Timestamp;

use crate::scheduler::event::{CatchUp, EventId, Pending, Repeat};

#[derive(Clone, Debug)]
pub(super) struct Repeating<E> {
    pub(super) repeat: Repeat,
    /// Its first occurrence not yet delivered.
    pub(super) at: Timestamp,
    /// The last occurrence of its backlog, if it waits its turn there.
    pub(super) fold: Option<Timestamp>,
    pub(super) payload: E,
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
            Self::RepeatingOrGap { event, .. } => {
                event.as_ref().map(|event| event.fold.unwrap_or(event.at))
            }
        }
    }

    /// When it is due, if it is folded.
    pub(super) fn backlog_start(&self) -> Option<Timestamp> {
        match self {
            Self::RepeatingOrGap {
                event: Some(event), ..
            } => event.fold.map(|_| event.at),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_latest(&self) -> bool {
        matches!(self, Self::RepeatingOrGap { event: Some(event), .. } if event.repeat.catch_up == CatchUp::Latest)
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

    /// Makes it due at `new_at`, and no longer folded.
    pub(super) fn set_at(&mut self, new_at: Timestamp) {
        if let Self::Once { at, .. } = self {
            *at = new_at;
        } else if let Some(event) = self.repeating() {
            event.at = new_at;
            event.fold = None;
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
