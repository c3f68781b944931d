//! One scope's time, which its node, its timers and the ticking share, so that none binds another.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use clock_host::{Effect, EffectId, Rate, TimeScope};

use super::alarms::{Alarm, Alarms};
use super::paced::tween::Tweens;
use super::paced::{Lane, NORMAL, Paces};
use crate::fault::Outcome;
use crate::values::locked;

/// How many alarms of one scope ring in a frame. Any more wait for the next, so the game answers.
const MOST_ALARMS: usize = 100_000;

/// Godot's frames and its physics steps each cut real time in their own way. So each has a time of
/// its own, with the same scale and effects, and an effect costs both the same.
#[derive(Default)]
pub(super) struct Times {
    frame: TimeScope,
    physics: TimeScope,
    /// The engine's latest deltas, and the real length of its frame, as the floats that it gave.
    engine_deltas: [f64; 2],
    pub(super) real_delta: f64,
    /// The number of each lane's last update, and the pace for a frame or step that it has missed.
    ticks: [Option<u64>; 2],
    joined_paces: [Option<f64>; 2],
    pub(super) is_top_level: bool,
    /// Whether its last update failed, which is reported only once.
    is_failing: bool,
    pub(super) alarms: Alarms,
    pub(super) tweens: Tweens,
}

/// A frame or a physics step, as the engine gives it.
#[derive(Clone, Copy)]
pub(super) struct Tick {
    pub(super) lane: Lane,
    pub(super) number: u64,
    pub(super) delta: f64,
    pub(super) real_delta: f64,
    pub(super) engine_rate: Rate,
}

impl Times {
    pub(super) const fn of(&self, lane: Lane) -> &TimeScope {
        match lane {
            Lane::Frame => &self.frame,
            Lane::Physics => &self.physics,
        }
    }

    pub(super) fn paces(&self) -> Paces {
        let [frame, physics] = self.joined_paces;
        [
            frame.unwrap_or_else(|| self.frame.pace().as_f64()),
            physics.unwrap_or_else(|| self.physics.pace().as_f64()),
        ]
    }

    /// Takes on a pace for the rest of the latest `ticks`, if it entered the tree after them. Its time
    /// and its effects start with the next.
    pub(super) fn join(&mut self, ticks: [Option<u64>; 2], outer: Option<&Self>) {
        let outer = outer.filter(|_| !self.is_top_level);
        for (lane, pace) in outer.map_or(NORMAL, Self::paces).into_iter().enumerate() {
            if self.ticks[lane].is_none() || self.ticks[lane] != ticks[lane] {
                self.joined_paces[lane] = Some(pace * self.frame.time_scale().as_f64());
            }
        }
    }

    /// The engine's own delta at this scope's pace, so that it is the very same while that is 1.
    pub(super) fn delta(&self, lane: Lane) -> f64 {
        match self.of(lane).is_paused() {
            true => 0.0,
            false => self.engine_deltas[lane as usize] * self.paces()[lane as usize],
        }
    }

    pub(super) fn update(&mut self, tick: Tick, outer: Option<&Self>, is_paused: bool) -> Outcome {
        let scope = match tick.lane {
            Lane::Frame => &mut self.frame,
            Lane::Physics => &mut self.physics,
        };
        scope.set_paused(is_paused);
        let updated = match outer.filter(|_| !self.is_top_level) {
            Some(outer) => scope.update_within(outer.of(tick.lane)),
            None => scope.update(tick.real_delta, tick.engine_rate),
        };
        self.engine_deltas[tick.lane as usize] = tick.delta;
        self.ticks[tick.lane as usize] = Some(tick.number);
        self.joined_paces[tick.lane as usize] = None;
        if tick.lane == Lane::Frame {
            self.real_delta = tick.real_delta;
            self.alarms.begin_frame(self.frame.time());
            if !std::mem::replace(&mut self.is_failing, updated.is_err()) {
                updated?;
            }
        }
        Ok(())
    }

    pub(super) fn set_time_scale(&mut self, scale: Rate) -> Outcome {
        self.in_both(|scope| scope.set_time_scale(scale))
    }

    pub(super) fn add_effect(&mut self, effect: Effect) -> Outcome<EffectId> {
        self.in_both(|scope| scope.add_effect(effect))
    }

    pub(super) fn release(&mut self, id: EffectId) -> bool {
        self.physics.release(id);
        self.frame.release(id)
    }

    pub(super) fn clear_effects(&mut self) {
        self.frame.clear_effects();
        self.physics.clear_effects();
    }

    fn in_both<T>(
        &mut self,
        change: impl Fn(&mut TimeScope) -> Result<T, clock_host::Error>,
    ) -> Outcome<T> {
        let answer = change(&mut self.frame)?;
        // At a limit, physics may still have an effect that the frames have finished.
        if change(&mut self.physics).is_err() {
            self.physics = self.frame.clone();
        }
        Ok(answer)
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedTimes(Arc<Mutex<Times>>);

impl SharedTimes {
    /// The time of timers that have no clock and no scope.
    pub(super) fn of_engine() -> &'static Self {
        static ENGINE: LazyLock<SharedTimes> = LazyLock::new(SharedTimes::default);
        &ENGINE
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Times> {
        locked(&self.0)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// They are taken out meanwhile, since a tween that starts may call a script's getter.
    pub(super) fn pace_tweens(&self, lane: Lane) {
        let mut times = self.lock();
        let (pace, is_paused) = (times.paces()[lane as usize], times.of(lane).is_paused());
        let mut tweens = std::mem::take(&mut times.tweens);
        drop(times);
        tweens.pace(pace, is_paused);
        self.lock().tweens.put_back(tweens);
    }

    pub(super) fn sweep_waits(&self) {
        let gone = self.lock().alarms.sweep_waits();
        drop(gone);
    }

    /// Emits the signals of all that has come due, in order.
    pub(super) fn ring_alarms(&self) {
        self.sweep_waits();
        for _ in 0..MOST_ALARMS {
            let due = self.lock().alarms.pop_due();
            match due {
                None => return,
                Some(Alarm::Timer(timer)) => timer.ring(),
                Some(Alarm::Wait(ticket)) => {
                    let wait = self.lock().alarms.waits.take(ticket);
                    wait.into_iter().for_each(|wait| wait.end(&[]));
                }
            }
        }
        self.lock().alarms.stop_ringing();
    }
}
