//! What scripts `await`. Each wait has an object of its own, for its signal, for as long as it lasts.

use std::sync::atomic::{AtomicU64, Ordering};

use clock_host::EventId;
use godot::classes::Engine;
use godot::obj::Singleton;
use godot::prelude::*;

use super::coroutines;
use super::signal_cues::Ticket;
use crate::values::names::name;

/// How many live waits are looked at in one sweep, beside the new ones.
const LOOKS: usize = 2;

/// A signal that every object has. Adding one takes twice as long as making an object.
const SIGNAL: &str = "script_changed";

/// Dropping it may free what is connected to it, which may run scripts. So hold no lock.
pub(crate) struct WaitSignal {
    /// The clock, host or scope that a script asked.
    owner: InstanceId,
    /// The bare object whose signal it is.
    bearer: Option<InstanceId>,
    name: StringName,
    pub(crate) ticket: Ticket,
}

impl WaitSignal {
    /// Also returns the signal for the script.
    pub(crate) fn new(owner: InstanceId) -> (Self, Signal) {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let ticket = Ticket(LAST.fetch_add(1, Ordering::Relaxed) + 1);
        let (object, name) = (Object::new_alloc(), name(SIGNAL));
        let signal = Signal::from_object_signal(&object, &name);
        let bearer = Some(object.instance_id_unchecked());
        (
            Self {
                owner,
                bearer,
                name,
                ticket,
            },
            signal,
        )
    }

    fn signal(&self) -> Option<Signal> {
        find(self.bearer).map(|it| Signal::from_object_signal(&it, &self.name))
    }

    /// Returns whether anything is connected to it.
    fn hold_waiters(&self) -> bool {
        (self.signal()).is_some_and(|signal| coroutines::hold(self.ticket, &signal))
    }

    /// Listing them is slow, so it is taken to have one unless a sweep has seen more.
    pub(crate) fn waiter_count(&self) -> usize {
        let signal = coroutines::are_several(self.ticket).then(|| self.signal());
        signal.flatten().map_or(1, |it| it.connections().len())
    }

    /// Nothing may be bound or locked.
    pub(crate) fn end(mut self, arguments: &[Variant]) {
        if !self.owner.lookup_validity() {
            return self.abandon();
        }
        if let Some(mut object) = find(self.bearer.take()) {
            object.emit_signal(&self.name, arguments);
            object.free();
        }
        coroutines::forget(self.ticket);
    }

    /// Drops a wait that has not ended, and now never will.
    pub(crate) fn abandon(self) {
        self.hold_waiters();
    }
}

impl Drop for WaitSignal {
    fn drop(&mut self) {
        if self.bearer.is_some() {
            coroutines::release(self.ticket);
            find(self.bearer).into_iter().for_each(Gd::free);
        }
    }
}

fn find(object: Option<InstanceId>) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(object?).ok()
}

/// What ends a wait.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Event(EventId),
    Waking,
    /// It was asked for wrongly, in this frame.
    Never(u64),
}

impl End {
    pub(crate) fn never() -> Self {
        Self::Never(Engine::singleton().get_process_frames())
    }
}

/// Which waits a sweep looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sweep {
    /// A few, in turn, so that its cost does not grow with their number.
    Few,
    /// Also those that are new, whose waiters it holds from then on.
    FewAndNew,
}

struct Wait {
    signal: WaitSignal,
    end: End,
    /// Whether something has been seen to be connected to it.
    is_claimed: bool,
}

#[derive(Default)]
pub(crate) struct Waits {
    /// In the order of their tickets. One that is over leaves a gap, until half are gaps.
    list: Vec<(Ticket, Option<Wait>)>,
    count: usize,
    /// Where one was last found. The next is often just behind it.
    last_found: usize,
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
        self.count == 0
    }

    pub(crate) fn add(&mut self, signal: WaitSignal, end: End) {
        let wait = Wait {
            signal,
            end,
            is_claimed: false,
        };
        let ticket = wait.signal.ticket;
        let before = self.list.iter().rposition(|&(other, _)| other < ticket);
        (self.list).insert(before.map_or(0, |at| at + 1), (ticket, Some(wait)));
        self.count += 1;
        self.newest_seen = self.newest_seen.min(Ticket(ticket.0 - 1));
    }

    pub(crate) fn take(&mut self, ticket: Ticket) -> Option<WaitSignal> {
        Some(self.remove(ticket)?.signal)
    }

    pub(crate) fn take_all(&mut self) -> impl Iterator<Item = WaitSignal> + use<> {
        self.count = 0;
        let waits = std::mem::take(&mut self.list).into_iter();
        waits.filter_map(|(_, wait)| Some(wait?.signal))
    }

    /// Takes out waits whose waiters have gone.
    pub(crate) fn sweep(&mut self, sweep: Sweep) -> Vec<(WaitSignal, End)> {
        let mut gone = Vec::new();
        let mut looks = LOOKS.min(self.count);
        while looks > 0 {
            let first = || self.after(Ticket::default());
            let Some(ticket) = self.after(self.last_seen).or_else(first) else {
                break;
            };
            self.last_seen = ticket;
            match self.take_if_gone(ticket) {
                Some(wait) => gone.push(wait),
                None => looks -= 1,
            }
        }
        if sweep == Sweep::FewAndNew
            && let Some(&(newest, _)) = self.list.last()
        {
            while let Some(ticket) = self.after(self.newest_seen) {
                self.newest_seen = ticket;
                gone.extend(self.take_if_gone(ticket));
            }
            self.newest_seen = self.newest_seen.max(newest);
        }
        gone
    }

    fn after(&self, ticket: Ticket) -> Option<Ticket> {
        let later = &self.list[self.list.partition_point(|&(other, _)| other <= ticket)..];
        Some(later.iter().find(|(_, wait)| wait.is_some())?.0)
    }

    fn place_of(&mut self, ticket: Ticket) -> Option<&mut Option<Wait>> {
        self.last_found += 1;
        if (self.list.get(self.last_found)).is_none_or(|&(other, _)| other != ticket) {
            let found = self.list.binary_search_by_key(&ticket, |&(other, _)| other);
            self.last_found = found.ok()?;
        }
        Some(&mut self.list[self.last_found].1)
    }

    fn remove(&mut self, ticket: Ticket) -> Option<Wait> {
        let wait = self.place_of(ticket)?.take()?;
        self.count -= 1;
        if self.list.len() > 2 * self.count {
            self.list.retain(|(_, wait)| wait.is_some());
        }
        Some(wait)
    }

    fn take_if_gone(&mut self, ticket: Ticket) -> Option<(WaitSignal, End)> {
        let wait = self.place_of(ticket)?.as_mut()?;
        let is_awaited = wait.signal.hold_waiters();
        wait.is_claimed |= is_awaited;
        // A script may keep the signal, and await it much later.
        let may_be_awaited = || match wait.end {
            End::Never(since) => since == Engine::singleton().get_process_frames(),
            _ => true,
        };
        let is_wanted = is_awaited || (!wait.is_claimed && may_be_awaited());
        if is_wanted && wait.signal.owner.lookup_validity() {
            return None;
        }
        let wait = self.remove(ticket)?;
        Some((wait.signal, wait.end))
    }
}
