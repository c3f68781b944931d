//! Which threads have a cell bound, and which must wait.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How long a new reader stands back for a waiting writer, so that busy readers cannot keep it out.
/// With no limit, readers that depend on each other could deadlock.
const GIVING_WAY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// A writer has stepped aside, as it does to emit a signal. Only other writers must wait.
    Lent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold {
    thread: usize,
    access: Access,
}

impl Hold {
    #[inline]
    fn new(access: Access) -> Self {
        let thread = this_thread();
        Self { thread, access }
    }
}

#[derive(Debug, Default)]
struct Queue {
    holds: Vec<Hold>,
    waiting: u32,
    waiting_writers: u32,
}

impl Queue {
    #[inline]
    fn bars(&self, wanted: Hold) -> bool {
        let mut others = self.holds.iter().filter(|it| it.thread != wanted.thread);
        others.any(|it| wanted.access == Access::Write || it.access == Access::Write)
    }

    /// A thread that is reading goes on: the cell lets it read again, and refuses to let it write.
    fn must_wait(&self, wanted: Hold) -> bool {
        let mut own = self.holds.iter().filter(|it| it.thread == wanted.thread);
        match wanted.access {
            Access::Write => own.all(|it| it.access == Access::Lent) && self.bars(wanted),
            _ => own.next().is_none() && (self.waiting_writers > 0 || self.bars(wanted)),
        }
    }

    fn change(&mut self, from: Hold, to: Access) {
        if let Some(hold) = self.holds.iter_mut().rfind(|it| **it == from) {
            hold.access = to;
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Turns {
    queue: Mutex<Queue>,
    turn_ended: Condvar,
}

impl Turns {
    #[inline]
    pub(crate) fn take(&self, access: Access) -> Turn<'_> {
        let (hold, mut queue) = (Hold::new(access), self.queue());
        let is_free = queue.holds.is_empty() && queue.waiting == 0;
        if !is_free && queue.must_wait(hold) {
            queue = self.wait(queue, hold);
        }
        queue.holds.push(hold);
        Turn { turns: self, hold }
    }

    /// Lets others read while this thread, which is writing, runs code that may wait for them.
    pub(crate) fn lend(&self) -> Loan<'_> {
        let mut queue = self.queue();
        queue.change(Hold::new(Access::Write), Access::Lent);
        self.wake(&queue);
        Loan(self)
    }

    #[inline]
    fn wake(&self, queue: &Queue) {
        if queue.waiting > 0 {
            self.turn_ended.notify_all();
        }
    }

    #[cold]
    fn wait<'a>(&self, mut queue: MutexGuard<'a, Queue>, hold: Hold) -> MutexGuard<'a, Queue> {
        let writers = u32::from(hold.access == Access::Write);
        queue.waiting += 1;
        queue.waiting_writers += writers;
        if hold.access == Access::Read {
            let gave_way = (self.turn_ended)
                .wait_timeout_while(queue, GIVING_WAY, |it| it.waiting_writers > 0);
            queue = gave_way.unwrap_or_else(PoisonError::into_inner).0;
        }
        let waited = self.turn_ended.wait_while(queue, |it| it.bars(hold));
        queue = waited.unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        queue.waiting_writers -= writers;
        queue
    }

    #[inline]
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Debug)]
pub(crate) struct Turn<'a> {
    turns: &'a Turns,
    hold: Hold,
}

impl Drop for Turn<'_> {
    #[inline]
    fn drop(&mut self) {
        let mut queue = self.turns.queue();
        if let Some(position) = queue.holds.iter().rposition(|&hold| hold == self.hold) {
            queue.holds.swap_remove(position);
        }
        self.turns.wake(&queue);
    }
}

#[derive(Debug)]
pub(crate) struct Loan<'a>(&'a Turns);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let (writing, mut queue) = (Hold::new(Access::Write), self.0.queue());
        if queue.bars(writing) {
            queue = self.0.wait(queue, writing);
        }
        queue.change(Hold::new(Access::Lent), Access::Write);
    }
}

/// A number that no other living thread has. `thread::current` would count a reference each time.
#[inline]
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}
