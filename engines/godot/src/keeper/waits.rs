//! What scripts `await`. Each wait has a signal of its own on some object, for as long as it lasts.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use clock_host::EventId;
use godot::classes::Engine;
use godot::global::Error;
use godot::obj::Singleton;
use godot::prelude::*;

use super::coroutines;
use super::cue::Ticket;

/// How many live waits are looked at in one sweep, beside the new ones.
const LOOKS: usize = 2;

pub(crate) struct WaitSignal {
    object: InstanceId,
    name: StringName,
    pub(crate) ticket: Ticket,
}

impl WaitSignal {
    /// Also returns the signal for the script.
    pub(crate) fn add_to(object: Gd<impl Inherits<Object>>) -> (Self, Signal) {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let ticket = Ticket(LAST.fetch_add(1, Ordering::Relaxed) + 1);
        let text = GString::from(&format!("_wait_{}", ticket.0));
        let (mut object, name) = (object.upcast::<Object>(), StringName::from(&text));
        object.add_user_signal(&text);
        let signal = Signal::from_object_signal(&object, &name);
        let object = object.instance_id_unchecked();
        (
            Self {
                object,
                name,
                ticket,
            },
            signal,
        )
    }

    fn object(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.object).ok()
    }

    /// Returns whether anything is connected to it.
    fn hold_waiters(&self) -> bool {
        let signal = self
            .object()
            .map(|it| Signal::from_object_signal(&it, &self.name));
        signal.is_some_and(|signal| coroutines::hold(self.ticket, &signal))
    }

    /// Emits it and removes it. Nothing may be bound or locked.
    pub(crate) fn end(self, arguments: &[Variant]) {
        let Some(mut object) = self.object() else {
            return coroutines::release(self.ticket);
        };
        match object.emit_signal(&self.name, arguments) {
            Error::OK => coroutines::forget(self.ticket),
            _ => coroutines::release(self.ticket),
        }
        // A waiter may have freed its host.
        if object.is_instance_valid() {
            object.remove_user_signal(&self.name);
        }
    }

    /// Removes a wait that has not ended, and now never will.
    pub(crate) fn abandon(self) {
        self.hold_waiters();
        self.remove();
    }

    /// This may free what is connected to it, which may run scripts. So hold no lock.
    pub(crate) fn remove(self) {
        coroutines::release(self.ticket);
        if let Some(mut object) = self.object() {
            object.remove_user_signal(&self.name);
        }
    }
}

/// What ends a wait.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Event(EventId),
    Waking,
    /// It was asked for wrongly.
    Never,
}

struct Wait {
    signal: WaitSignal,
    end: End,
    /// The frame in which it began, until something is seen to be connected to it.
    unclaimed_since: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Waits {
    by_ticket: BTreeMap<Ticket, Wait>,
    /// The last that a sweep has looked at, and the newest that any has.
    last_seen: Ticket,
    newest_seen: Ticket,
    /// Whether each frame sweeps them.
    pub(crate) are_watched: bool,
    /// Whether a sweep will come before any node can be freed.
    pub(crate) are_guarded: bool,
}

impl Waits {
    pub(crate) fn is_empty(&self) -> bool {
        self.by_ticket.is_empty()
    }

    pub(crate) fn add(&mut self, signal: WaitSignal, end: End) {
        let wait = Wait {
            signal,
            end,
            unclaimed_since: Some(Engine::singleton().get_process_frames()),
        };
        self.by_ticket.insert(wait.signal.ticket, wait);
    }

    pub(crate) fn take(&mut self, ticket: Ticket) -> Option<WaitSignal> {
        Some(self.by_ticket.remove(&ticket)?.signal)
    }

    pub(crate) fn take_all(&mut self) -> impl Iterator<Item = WaitSignal> + use<> {
        let waits = std::mem::take(&mut self.by_ticket);
        waits.into_values().map(|wait| wait.signal)
    }

    /// Takes out waits whose waiters have gone. It looks at the new ones, and at a few of the rest
    /// in turn, so that its cost does not grow with their number.
    pub(crate) fn sweep(&mut self) -> Vec<(WaitSignal, End)> {
        let mut gone = Vec::new();
        let mut looks = LOOKS.min(self.by_ticket.len());
        while looks > 0 {
            let first = || self.by_ticket.keys().next().copied();
            let Some(ticket) = self.after(self.last_seen).or_else(first) else {
                break;
            };
            self.last_seen = ticket;
            match self.take_if_gone(ticket) {
                Some(wait) => gone.push(wait),
                None => looks -= 1,
            }
        }
        while let Some(ticket) = self.after(self.newest_seen) {
            self.newest_seen = ticket;
            gone.extend(self.take_if_gone(ticket));
        }
        gone
    }

    /// Holds the waiters of the newest wait, if it has any and no sweep has seen it.
    pub(crate) fn hold_newest_waiters(&mut self) {
        if let Some((&ticket, wait)) = self.by_ticket.iter_mut().next_back()
            && ticket > self.newest_seen
            && wait.signal.hold_waiters()
        {
            wait.unclaimed_since = None;
            if self.after(self.newest_seen) == Some(ticket) {
                self.newest_seen = ticket;
            }
        }
    }

    fn after(&self, ticket: Ticket) -> Option<Ticket> {
        Some(*self.by_ticket.range(Ticket(ticket.0 + 1)..).next()?.0)
    }

    fn take_if_gone(&mut self, ticket: Ticket) -> Option<(WaitSignal, End)> {
        let wait = self.by_ticket.get_mut(&ticket)?;
        if wait.signal.hold_waiters() {
            wait.unclaimed_since = None;
            return None;
        }
        // A script may keep the signal, and await it much later.
        let may_be_awaited = |since| match wait.end {
            End::Never => since == Engine::singleton().get_process_frames(),
            _ => wait.signal.object.lookup_validity(),
        };
        if wait.unclaimed_since.is_some_and(may_be_awaited) {
            return None;
        }
        let wait = self.by_ticket.remove(&ticket)?;
        Some((wait.signal, wait.end))
    }
}
