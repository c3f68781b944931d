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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold {
    thread: usize,
    access: Access,
}

#[derive(Debug, Default)]
struct Queue {
    holds: Vec<Hold>,
    waiting: u32,
    waiting_writers: u32,
}

impl Queue {
    #[inline]
    fn bars(&self, access: Access) -> bool {
        (self.holds.iter()).any(|hold| access == Access::Write || hold.access == Access::Write)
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
        let (thread, mut queue) = (this_thread(), self.queue());
        let is_busy = queue.bars(access) || queue.waiting_writers > 0;
        // A thread that binds twice would wait for itself. The cell refuses it if it must.
        if is_busy && !queue.holds.iter().any(|hold| hold.thread == thread) {
            queue = self.wait(queue, access);
        }
        let hold = Hold { thread, access };
        queue.holds.push(hold);
        Turn { turns: self, hold }
    }

    #[cold]
    fn wait<'a>(&self, mut queue: MutexGuard<'a, Queue>, access: Access) -> MutexGuard<'a, Queue> {
        let writers = u32::from(access == Access::Write);
        queue.waiting += 1;
        queue.waiting_writers += writers;
        if access == Access::Read {
            let gave_way = (self.turn_ended)
                .wait_timeout_while(queue, GIVING_WAY, |it| it.waiting_writers > 0);
            queue = gave_way.unwrap_or_else(PoisonError::into_inner).0;
        }
        let waited = self.turn_ended.wait_while(queue, |it| it.bars(access));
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
        let may_free_another = queue.holds.is_empty() || self.hold.access == Access::Write;
        if queue.waiting > 0 && may_free_another {
            self.turns.turn_ended.notify_all();
        }
    }
}

/// A number that no other living thread has. `thread::current` would count a reference each time.
#[inline]
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}
