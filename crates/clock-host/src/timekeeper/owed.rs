//! The time that a timekeeper has been given and has not yet spent, in the order of spending.

use alloc::collections::VecDeque;
use core::mem;
use core::time::Duration;

use clock_core::Micros;

use crate::error::{Error, ErrorKind};
use crate::ids::ScheduledId;

/// How deep time that handlers ask for may nest.
pub(crate) const MOST_DEPTH: u32 = 1_000;

/// Where real time comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// The engine's callbacks.
    Frames,
    /// An engine delta that the game passed on itself.
    Steps,
    Absence,
}

/// Real time, which goes through the pacing as it is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RealTime {
    pub(crate) source: Source,
    pub(crate) left: Duration,
    /// The host's time that the last nanosecond made beyond an event. It is spent first.
    pub(crate) paced: Micros,
}

impl RealTime {
    pub(crate) const NONE: Self = Self::new(Source::Frames, Duration::ZERO);

    pub(crate) const fn new(source: Source, left: Duration) -> Self {
        Self {
            source,
            left,
            paced: Micros::ZERO,
        }
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.left.is_zero() && self.paced == Micros::ZERO
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Time {
    Real(RealTime),
    /// The host's time.
    Turn(Micros),
    /// A sleep or a skip, whose clock knows its end.
    Sleep(ScheduledId),
}

impl Time {
    pub(super) fn source(&self) -> Option<Source> {
        match self {
            Self::Real(real) => Some(real.source),
            _ => None,
        }
    }

    /// Whether the host's pauses apply to it.
    pub(crate) fn is_frame_time(&self) -> bool {
        self.source()
            .is_some_and(|source| source != Source::Absence)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Debt {
    pub(crate) time: Time,
    /// How deep it lies in time that handlers asked for.
    pub(crate) depth: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Owed {
    pub(crate) queue: VecDeque<Debt>,
    /// How many at the front were asked for by handlers since time last moved.
    pub(crate) asked: usize,
    /// The frame time behind the queue. Most frames need nothing else.
    pub(crate) frames: RealTime,
}

impl Owed {
    pub(super) const fn new() -> Self {
        Self {
            queue: VecDeque::new(),
            asked: 0,
            frames: RealTime::NONE,
        }
    }

    /// Adds frame time at the back.
    #[inline]
    pub(super) fn add_frame_time(&mut self, source: Source, delta: Duration) -> Result<(), Error> {
        if self.frames.is_spent() {
            self.frames = RealTime::new(source, delta);
            return Ok(());
        }
        self.add_to_frames(source, delta)
    }

    fn add_to_frames(&mut self, source: Source, delta: Duration) -> Result<(), Error> {
        if self.frames.source != source {
            self.queue_frames();
            self.frames.source = source;
        }
        let too_long = || Error::new(ErrorKind::Overflow, "the time owed would pass 2^64 seconds");
        self.frames.left = self.frames.left.checked_add(delta).ok_or_else(too_long)?;
        Ok(())
    }

    /// Adds other time: for a handler, behind only what handlers have just asked for.
    pub(super) fn ask(&mut self, time: Time, is_in_handler: bool) {
        if is_in_handler {
            let depth = self.queue.get(self.asked).map_or(0, |outer| outer.depth) + 1;
            let depth = depth.min(MOST_DEPTH);
            self.queue.insert(self.asked, Debt { time, depth });
            self.asked += 1;
        } else {
            self.queue_frames();
            self.queue.push_back(Debt { time, depth: 0 });
        }
    }

    /// The same, but never ahead of a sleep: that ends at a reading, so it would swallow the time.
    pub(super) fn ask_after_sleeps(&mut self, time: Time, is_in_handler: bool) {
        let last = (self.queue.iter()).rposition(|debt| matches!(debt.time, Time::Sleep(_)));
        match last.filter(|&last| is_in_handler && last >= self.asked) {
            Some(last) => {
                let depth = self.queue[last].depth;
                self.queue.insert(last + 1, Debt { time, depth });
            }
            None => self.ask(time, is_in_handler),
        }
    }

    fn queue_frames(&mut self) {
        let frames = mem::replace(&mut self.frames, RealTime::NONE);
        if !frames.is_spent() {
            let time = Time::Real(frames);
            self.queue.push_back(Debt { time, depth: 0 });
        }
    }

    /// The time to spend next. During a pause, other time moves ahead of frame time.
    #[inline]
    pub(super) fn current(&mut self, is_paused: bool) -> Option<Time> {
        if is_paused {
            let index = self.position(|time| !time.is_frame_time())?;
            let debt = self.queue.remove(index)?;
            self.queue.push_front(debt);
        }
        match self.queue.front() {
            Some(debt) => Some(debt.time),
            None => (!self.frames.is_spent()).then_some(Time::Real(self.frames)),
        }
    }

    /// Notes that some of the current time has been spent, and `left` is not.
    #[inline]
    pub(super) fn spend(&mut self, left: Time) {
        self.asked = 0;
        match (self.queue.front_mut(), left) {
            (Some(debt), _) => debt.time = left,
            (None, Time::Real(frames)) => self.frames = frames,
            (None, _) => {}
        }
    }

    pub(super) fn position(&self, is_wanted: impl Fn(&Time) -> bool) -> Option<usize> {
        self.queue.iter().position(|debt| is_wanted(&debt.time))
    }

    /// Takes a debt out, and returns whether it is the one that was last being spent.
    pub(super) fn remove(&mut self, index: usize) -> bool {
        let was_running = index == self.asked;
        self.asked -= usize::from(index < self.asked);
        self.queue.remove(index);
        was_running
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(&Time) -> bool) {
        let (mut index, asked) = (0, self.asked);
        self.queue.retain(|debt| {
            let is_kept = keep(&debt.time);
            self.asked -= usize::from(!is_kept && index < asked);
            index += 1;
            is_kept
        });
        if !keep(&Time::Real(self.frames)) {
            self.frames = RealTime::NONE;
        }
    }

    /// Everything, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Time> {
        let frames = (!self.frames.is_spent()).then_some(Time::Real(self.frames));
        self.queue.iter().map(|debt| debt.time).chain(frames)
    }

    /// What equality sees: frame time that is spent has no source.
    pub(crate) fn state(&self) -> (&VecDeque<Debt>, usize, RealTime) {
        let frames = Some(self.frames).filter(|frames| !frames.is_spent());
        (&self.queue, self.asked, frames.unwrap_or(RealTime::NONE))
    }
}
