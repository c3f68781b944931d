//! The longest single call to a scheduler with a million events, which is what a frame feels.
//!
//! Each game is played three times. A call's time is its least in those, since an interruption
//! seldom hits the same call twice, and the worst call is the greatest of these.

mod mode;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clock_host::{
    CatchUp, EventId, GameCalendar, HoursTime, Micros, Recurrence, Scheduler, Timestamp,
};

const DAY: i64 = 86_400_000_000;
const REPLAYS: usize = 3;
const COPIED_BYTES: usize = 24_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Call {
    Schedule,
    Cancel,
    Reschedule,
    Pop,
    NextDue,
}

#[derive(Clone, Copy)]
enum Events {
    Scattered,
    InOrder,
    OneMoment,
    Daily(CatchUp),
}

#[derive(Clone, Copy)]
enum Cancelled {
    AtRandom,
    Earliest,
}

const GAMES: [(&str, Events, Cancelled); 6] = [
    (
        "One-shots at random times",
        Events::Scattered,
        Cancelled::AtRandom,
    ),
    (
        "The same, cancelling the earliest",
        Events::Scattered,
        Cancelled::Earliest,
    ),
    (
        "One-shots in the order of time",
        Events::InOrder,
        Cancelled::Earliest,
    ),
    (
        "One-shots of one moment",
        Events::OneMoment,
        Cancelled::AtRandom,
    ),
    (
        "Daily events, `Each`",
        Events::Daily(CatchUp::Each),
        Cancelled::AtRandom,
    ),
    (
        "Daily events, `Latest`",
        Events::Daily(CatchUp::Latest),
        Cancelled::AtRandom,
    ),
];

/// The least time of each call so far, in the order of the calls.
#[derive(Default)]
struct Stopwatch {
    calls: Vec<(Call, Duration)>,
    next: usize,
}

impl Stopwatch {
    fn time<T>(&mut self, call: Call, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        let time = start.elapsed();
        match self.calls.get_mut(self.next) {
            Some((_, least)) => *least = time.min(*least),
            None => self.calls.push((call, time)),
        }
        self.next += 1;
        result
    }

    fn worst_of_each_kind(&self) -> BTreeMap<Call, Duration> {
        let mut worst: BTreeMap<Call, Duration> = BTreeMap::new();
        for &(call, time) in &self.calls {
            let known = worst.entry(call).or_default();
            *known = time.max(*known);
        }
        worst
    }
}

struct Game<'a> {
    agenda: Scheduler<u64>,
    events: Events,
    now: Timestamp,
    scheduled: i64,
    random: fastrand::Rng,
    watch: &'a mut Stopwatch,
}

impl Game<'_> {
    fn next_time(&mut self) -> Timestamp {
        self.scheduled += 1;
        match self.events {
            Events::InOrder => Timestamp::from_micros(self.scheduled),
            Events::OneMoment => Timestamp::EPOCH,
            _ => self.now + Micros::from_micros(self.random.i64(0..DAY)),
        }
    }

    fn schedule(&mut self) -> Result<()> {
        let (at, agenda) = (self.next_time(), &mut self.agenda);
        if let Events::Daily(catch_up) = self.events {
            let time = HoursTime::new(self.random.u32(..24), self.random.u32(..60), 0);
            let (now, rule) = (self.now, Recurrence::daily(time));
            self.watch.time(Call::Schedule, || {
                agenda.schedule_every(now, rule, catch_up, 0)
            })?;
        } else {
            self.watch
                .time(Call::Schedule, || agenda.schedule_at(at, 0));
        }
        Ok(())
    }

    /// Delivers `count` events, and replaces the one-shots among them.
    fn deliver(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let next = self.watch.time(Call::NextDue, || self.agenda.next_due());
            self.now = next.context("no event is pending")?;
            let due = self.watch.time(Call::Pop, || self.agenda.pop_due(self.now));
            ensure!(due.is_some(), "no event was due");
            if !matches!(self.events, Events::Daily(_)) {
                self.schedule()?;
            }
        }
        Ok(())
    }

    fn a_fifth(&mut self, which: Cancelled) -> Vec<EventId> {
        let mut ids: Vec<EventId> = self.agenda.pending().map(|event| event.id()).collect();
        let count = ids.len() / 5;
        match which {
            Cancelled::AtRandom => self.random.shuffle(&mut ids),
            // The first goes last, so that it is the one to uncover all the others.
            Cancelled::Earliest => ids[..count].reverse(),
        }
        ids.truncate(count);
        ids
    }

    fn play(&mut self, count: usize, cancelled: Cancelled) -> Result<()> {
        (0..count).try_for_each(|_| self.schedule())?;
        self.deliver(count)?;
        for id in self.a_fifth(Cancelled::AtRandom) {
            let at = self.next_time();
            self.watch
                .time(Call::Reschedule, || self.agenda.reschedule(id, at))?;
        }
        for id in self.a_fifth(cancelled) {
            let payload = self.watch.time(Call::Cancel, || self.agenda.cancel(id));
            ensure!(payload.is_some(), "the event was not pending");
        }
        // These are the first calls to allocate after all that was freed.
        (0..count / 5).try_for_each(|_| self.schedule())?;
        self.deliver(count)
    }
}

/// The least of several times, between buffers that are already in memory.
fn time_to_copy() -> Duration {
    let (from, mut to) = (vec![1u8; COPIED_BYTES], vec![2u8; COPIED_BYTES]);
    let mut copy = || {
        let start = Instant::now();
        black_box(&mut to).copy_from_slice(black_box(&from));
        start.elapsed()
    };
    (0..20).map(|_| copy()).min().unwrap_or_default()
}

fn main() -> Result<()> {
    let count: usize = if mode::is_measuring() {
        1_000_000
    } else {
        1_000
    };
    let copy = time_to_copy();
    println!("\nCopying 24 MB takes {} µs.", copy.as_micros());
    println!("\n| Worst call, in µs | Schedule | Cancel | Reschedule | Pop | `next_due` | Ratio |");
    println!("| --- | --: | --: | --: | --: | --: | --: |");
    for (name, events, cancelled) in GAMES {
        let mut watch = Stopwatch::default();
        for _ in 0..REPLAYS {
            watch.next = 0;
            let mut game = Game {
                agenda: Scheduler::new(GameCalendar::gregorian()),
                events,
                now: Timestamp::EPOCH,
                scheduled: 0,
                random: fastrand::Rng::with_seed(1),
                watch: &mut watch,
            };
            game.play(count, cancelled)?;
        }
        let worst = watch.worst_of_each_kind();
        let micros = |time: &Duration| format!("{:.1}", time.as_secs_f64() * 1e6);
        let cells: Vec<String> = worst.values().map(micros).collect();
        let ratio = worst
            .values()
            .max()
            .context("nothing was timed")?
            .div_duration_f64(copy);
        println!("| {name} | {} | {ratio:.3} |", cells.join(" | "));
    }
    Ok(())
}
