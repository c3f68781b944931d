//! What Bevy's systems have seen of each clock.
//!
//! Systems run at other rates than the clocks do. So the time that passes is tallied for each phase
//! of the frame, and as a phase begins, its tally becomes the clock's `delta`.

use std::mem::take;
use std::sync::atomic::{AtomicU64, Ordering};

use clock_host::{ClockId, GameClock, Micros, Timekeeper, Timestamp};

use crate::entry::Entry;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// From `PreUpdate` to the fixed steps.
    Early,
    /// `FixedFirst`, which runs before its own step's time has passed.
    BeforeStep,
    Step,
    /// From `Update` to the next frame's `First`.
    Late,
}

/// A stretch of time in which a clock has neither jumped nor been loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub(crate) start: Timestamp,
    /// Tells apart two loads of one save.
    serial: u64,
}

impl Stretch {
    fn new(start: Timestamp) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Self { start, serial }
    }
}

#[derive(Debug)]
struct Track {
    clock: ClockId,
    stretch: Stretch,
    /// How much time had passed on the clock when it last jumped.
    last_jump: Micros,
    /// The reading when time was last tallied.
    reading: Timestamp,
    /// The delta of the phase that is under way.
    shown: Micros,
    last_step: Micros,
    /// While a tick runs, the delta that the timekeeper had counted.
    counted: Option<Micros>,
    /// The time that the early phase, the steps and the late phase have yet to see.
    unseen: [Micros; 3],
}

/// One for each clock, in their order.
#[derive(Debug, Default)]
pub(crate) struct Tracks(Vec<Track>);

impl Tracks {
    /// Follows the adding and removing of clocks. New ones always come last.
    pub(crate) fn match_clocks(&mut self, time: &Timekeeper<Entry>) {
        self.0.retain(|track| time.clock(track.clock).is_ok());
        for (id, _, clock) in time.clocks().skip(self.0.len()) {
            self.add(id, clock);
        }
    }

    pub(super) fn add(&mut self, id: ClockId, clock: &GameClock) {
        self.0.push(Track {
            clock: id,
            stretch: Stretch::new(clock.now()),
            last_jump: Micros::ZERO,
            reading: clock.now(),
            shown: clock.delta(),
            last_step: Micros::ZERO,
            counted: None,
            unseen: [Micros::ZERO; 3],
        });
    }

    pub(crate) fn stretch(&self, clock: ClockId) -> Option<Stretch> {
        Some(self.0[self.index_of(clock)?].stretch)
    }

    pub(crate) fn note_jump(&mut self, clock: ClockId, to: Timestamp) {
        if let Some(index) = self.index_of(clock) {
            self.0[index].stretch = Stretch::new(to);
        }
    }

    /// Where `clock` started or last jumped to, from which `rule_occurred` counts an interval.
    pub(crate) fn landing(&self, time: &Timekeeper<Entry>, clock: ClockId) -> Option<Timestamp> {
        let last_jump = self.0[self.index_of(clock)?].last_jump;
        Some(time.origin(clock).ok()?.saturating_add(last_jump))
    }

    pub(crate) fn set_last_jump(&mut self, clock: ClockId, passed: Micros) {
        if let Some(index) = self.index_of(clock) {
            self.0[index].last_jump = passed;
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn last_jumps(&self) -> impl Iterator<Item = (ClockId, Micros)> {
        let all = self.0.iter().map(|track| (track.clock, track.last_jump));
        all.filter(|&(_, passed)| passed != Micros::ZERO)
    }

    /// Tallies the deltas of a run that began with none, and returns whether any clock has moved.
    pub(crate) fn tally(&mut self, time: &Timekeeper<Entry>) -> bool {
        let mut has_moved = false;
        for (track, (_, _, clock)) in self.0.iter_mut().zip(time.clocks()) {
            has_moved |= track.reading != clock.now();
            track.reading = clock.now();
            track.unseen = track.unseen.map(|sum| sum.saturating_add(clock.delta()));
        }
        has_moved
    }

    /// Has each clock's delta be that of `phase`, or with `None`, of the phase that is under way.
    pub(crate) fn show(&mut self, time: &mut Timekeeper<Entry>, phase: Option<Phase>) {
        let mut tracks = self.0.iter_mut();
        time.replace_deltas(|_, delta| tracks.next().map_or(delta, |track| track.show(phase)));
    }

    /// Has the main clock's delta be a tick's `period`, and the others' zero, so that the tick sees
    /// nothing of the frame that it falls in.
    pub(crate) fn begin_tick(&mut self, time: &mut Timekeeper<Entry>, mut period: Micros) {
        let mut tracks = self.0.iter_mut();
        time.replace_deltas(|_, delta| {
            if let Some(track) = tracks.next() {
                track.counted = Some(delta);
            }
            take(&mut period)
        });
    }

    pub(crate) fn end_tick(&mut self, time: &mut Timekeeper<Entry>) {
        let mut counted = self.0.iter_mut().map(|track| track.counted.take());
        time.replace_deltas(|_, delta| counted.next().flatten().unwrap_or(delta));
    }

    fn index_of(&self, clock: ClockId) -> Option<usize> {
        let found = self.0.binary_search_by_key(&clock, |track| track.clock);
        found.ok()
    }
}

impl Track {
    fn show(&mut self, phase: Option<Phase>) -> Micros {
        let [early, step, late] = &mut self.unseen;
        self.shown = match phase {
            None => self.shown,
            Some(Phase::Early) => take(early),
            Some(Phase::BeforeStep) => self.last_step,
            Some(Phase::Step) => {
                self.last_step = take(step);
                self.last_step
            }
            Some(Phase::Late) => take(late),
        };
        self.shown
    }
}
