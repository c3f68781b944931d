//! Delivering events and scheduling more, beside the heaps that a game might use instead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use clock_host::{GameCalendar, Scheduler, Timestamp};
use dary_heap::QuaternaryHeap;
use radix_heap::RadixHeapMap;

use crate::mode::{is_measuring, sizes};
use crate::runner::Runner;

pub(crate) const SMALL_COUNTS: [usize; 3] = [10, 30, 1_000];
pub(crate) const LARGE_COUNTS: [usize; 3] = [10_000, 100_000, 1_000_000];

/// How far ahead events are scheduled, in microseconds. With more, a small queue would run through
/// all of time within one benchmark.
const DAY: i64 = 86_400_000_000;

/// Events by time, each with a payload.
trait Queue: Clone {
    const NAME: &str;
    fn new() -> Self;
    fn push(&mut self, at: i64, payload: u64);
    fn pop(&mut self) -> Option<(i64, u64)>;
}

impl Queue for Scheduler<u64> {
    const NAME: &str = "ours";

    fn new() -> Self {
        Self::new(GameCalendar::gregorian())
    }

    #[inline]
    fn push(&mut self, at: i64, payload: u64) {
        self.schedule_at(Timestamp::from_micros(at), payload);
    }

    #[inline]
    fn pop(&mut self) -> Option<(i64, u64)> {
        let due = self.pop_due(Timestamp::MAX)?;
        Some((due.at().as_micros(), due.into_payload()))
    }
}

/// The least that gives our order: the time, a number to settle ties, and the payload.
type Entry = Reverse<(i64, u64, u64)>;

/// A heap of entries, and the last number that it gave out.
macro_rules! numbered_heap {
    ($heap:ty, $name:literal) => {
        impl Queue for ($heap, u64) {
            const NAME: &str = $name;

            fn new() -> Self {
                Self::default()
            }

            #[inline]
            fn push(&mut self, at: i64, payload: u64) {
                self.1 += 1;
                self.0.push(Reverse((at, self.1, payload)));
            }

            #[inline]
            fn pop(&mut self) -> Option<(i64, u64)> {
                self.0.pop().map(|Reverse((at, _, payload))| (at, payload))
            }
        }
    };
}

numbered_heap!(BinaryHeap<Entry>, "binary_heap");
numbered_heap!(QuaternaryHeap<Entry>, "dary_heap");

/// It does not order ties, and cannot take an event that is before the last one delivered.
impl Queue for RadixHeapMap<Reverse<i64>, u64> {
    const NAME: &str = "radix_heap";

    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn push(&mut self, at: i64, payload: u64) {
        self.push(Reverse(at), payload);
    }

    #[inline]
    fn pop(&mut self) -> Option<(i64, u64)> {
        self.pop().map(|(Reverse(at), payload)| (at, payload))
    }
}

pub(crate) fn small(runner: &mut Runner) -> Result<()> {
    sizes(SMALL_COUNTS).try_for_each(|count| churn_each(runner, count))?;
    drain::<Scheduler<u64>>(runner)?;
    drain::<(BinaryHeap<Entry>, u64)>(runner)
}

pub(crate) fn large(runner: &mut Runner) -> Result<()> {
    sizes(LARGE_COUNTS).try_for_each(|count| churn_each(runner, count))
}

fn churn_each(runner: &mut Runner, count: usize) -> Result<()> {
    let reached = [
        churn::<Scheduler<u64>>(runner, count)?,
        churn::<(BinaryHeap<Entry>, u64)>(runner, count)?,
        churn::<(QuaternaryHeap<Entry>, u64)>(runner, count)?,
        churn::<RadixHeapMap<Reverse<i64>, u64>>(runner, count)?,
    ];
    ensure!(
        reached.iter().all(|&at| at == reached[0]),
        "the queues disagree"
    );
    Ok(())
}

/// Returns the time that the queue had reached before it was timed.
fn churn<Q: Queue>(runner: &mut Runner, count: usize) -> Result<Option<i64>> {
    // A pass replaces at least every event, so that each sample pays its share of all upkeep.
    let mut random = fastrand::Rng::with_seed(7);
    let waits: Vec<i64> = (0..count.max(8_192)).map(|_| random.i64(0..DAY)).collect();
    let mut queue = Q::new();
    (0..count as u64).for_each(|payload| queue.push(random.i64(0..DAY), payload));
    let turn = |queue: &mut Q, wait: i64| {
        let (at, payload) = queue.pop()?;
        queue.push(at + wait, payload);
        Some((at, payload))
    };
    let reached = waits.iter().fold(None, |_, &wait| turn(&mut queue, wait));
    runner.time(
        &format!("churn_{}_{count}", Q::NAME),
        &mut queue,
        &waits,
        turn,
    )?;
    Ok(reached.map(|(at, _)| at))
}

fn drain<Q: Queue>(runner: &mut Runner) -> Result<()> {
    let count: usize = if is_measuring() { 100_000 } else { 1_000 };
    let mut queue = Q::new();
    (0..count as u64).for_each(|payload| queue.push(DAY, payload));
    runner.time_on_copies(&format!("drain_{}", Q::NAME), &queue, count, |queue| {
        while let Some(event) = black_box(&mut *queue).pop() {
            black_box(event);
        }
    })
}
