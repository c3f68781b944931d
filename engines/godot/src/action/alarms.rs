//! The timers and the `await`s that go by one scope's time.

use clock_host::{EventId, GameCalendar, Micros, Scheduler, Timestamp};

use crate::keeper::signal_cues::{Ticket, Timer};
use crate::keeper::waits::{End, Sweep, WaitSignal, Waits};

#[derive(Clone, Copy)]
pub(super) enum Alarm {
    Timer(Timer),
    Wait(Ticket),
}

#[derive(Default)]
pub(super) struct Alarms {
    /// Most scopes never need one.
    queue: Option<Box<Scheduler<Alarm>>>,
    /// The scope's time at the end of this frame.
    reached: Timestamp,
    /// The moment of the alarm whose handlers are running. What they start counts from there, and so
    /// loses no overshoot.
    ringing_at: Option<Timestamp>,
    /// Waits of no length. They end in the next frame, so that a loop around one cannot hang.
    next_frame: Vec<Ticket>,
    this_frame: Vec<Ticket>,
    pub(super) waits: Waits,
}

impl Alarms {
    pub(super) fn is_empty(&self) -> bool {
        self.waits.is_empty() && self.queue.as_ref().is_none_or(|queue| queue.is_empty())
    }

    fn now(&self) -> Timestamp {
        self.ringing_at.unwrap_or(self.reached)
    }

    pub(super) fn set(&mut self, span: Micros, alarm: Alarm) -> EventId {
        let at = self.now().saturating_add(span);
        let new = || Box::new(Scheduler::new(GameCalendar::gregorian()));
        self.queue.get_or_insert_with(new).schedule_at(at, alarm)
    }

    pub(super) fn left(&self, id: EventId) -> Micros {
        let pending = self.queue.as_ref().and_then(|queue| queue.get(id));
        let left = pending.map(|pending| pending.at().saturating_since(self.now()));
        left.unwrap_or_default().max(Micros::ZERO)
    }

    pub(super) fn cancel(&mut self, id: EventId) {
        self.queue.as_mut().and_then(|queue| queue.cancel(id));
    }

    /// Keeps a wait, which never ends if it has no span.
    pub(super) fn add_wait(&mut self, wait: WaitSignal, span: Option<Micros>) {
        let end = match span {
            None => End::never(),
            Some(Micros::ZERO) => {
                self.next_frame.push(wait.ticket);
                End::Waking
            }
            Some(span) => End::Event(self.set(span, Alarm::Wait(wait.ticket))),
        };
        self.waits.add(wait, end);
    }

    /// Cancels waits whose waiters have gone, and returns their signals.
    pub(super) fn sweep_waits(&mut self) -> Vec<WaitSignal> {
        let gone = self.waits.sweep(Sweep::FewAndNew);
        for &(_, end) in &gone {
            if let End::Event(id) = end {
                self.cancel(id);
            }
        }
        gone.into_iter().map(|(signal, _)| signal).collect()
    }

    pub(super) fn begin_frame(&mut self, time: Micros) {
        self.reached = Timestamp::EPOCH.saturating_add(time);
        self.this_frame.extend(self.next_frame.drain(..).rev());
    }

    /// Takes the next that is due in this frame.
    pub(super) fn pop_due(&mut self) -> Option<Alarm> {
        self.stop_ringing();
        if let Some(ticket) = self.this_frame.pop() {
            return Some(Alarm::Wait(ticket));
        }
        let due = self.queue.as_mut()?.pop_due(self.reached)?;
        self.ringing_at = Some(due.at());
        Some(due.into_payload())
    }

    pub(super) const fn stop_ringing(&mut self) {
        self.ringing_at = None;
    }
}
