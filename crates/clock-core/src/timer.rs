use crate::error::{Error, Given, check_span};
use crate::micros::Micros;

/// A countdown that you tick, for cooldowns and pulses.
///
/// [`tick`](Self::tick) returns how often it fired, so there is no "just fired" flag to go stale,
/// and a long frame misses nothing. For many timers, or for dates, use the scheduler of
/// `clock-host`: it needs no ticking.
///
/// ```
/// use clock_core::{Micros, Timer};
///
/// let mut pulse = Timer::repeating(Micros::from_millis(100))?;
/// assert_eq!(pulse.tick(Micros::from_millis(250))?, 2);
/// assert_eq!(pulse.remaining(), Micros::from_millis(50));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    pub(crate) period: Micros,
    /// Since the start or the last firing, also once a one-shot has finished.
    pub(crate) elapsed: Micros,
    pub(crate) state: TimerState,
    pub(crate) is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TimerState {
    Repeating,
    Waiting,
    Finished,
}

impl Timer {
    /// A timer that fires once, after `span`. A span of zero or less is already due, and fires at
    /// the first tick.
    pub const fn once(span: Micros) -> Self {
        let period = if span.is_negative() {
            Micros::ZERO
        } else {
            span
        };
        Self {
            period,
            elapsed: Micros::ZERO,
            state: TimerState::Waiting,
            is_paused: false,
        }
    }

    /// A timer that fires every `period`.
    ///
    /// # Errors
    /// Unless `period` is positive.
    pub const fn repeating(period: Micros) -> Result<Self, Error> {
        if period.as_micros() <= 0 {
            return Err(Error::out_of_range(
                "a repeating timer's period",
                Given::Span(period),
                "must be positive",
            ));
        }
        Ok(Self {
            state: TimerState::Repeating,
            ..Self::once(period)
        })
    }

    /// Adds `delta`, and returns how often the timer fired in it. Time past the last firing is
    /// kept.
    ///
    /// # Errors
    /// If `delta` is negative.
    #[inline]
    pub fn tick(&mut self, delta: Micros) -> Result<u64, Error> {
        let delta = check_span("delta", delta)?;
        if self.is_paused || self.is_finished() {
            return Ok(0);
        }
        let period = self.period.as_micros().unsigned_abs();
        let elapsed = self.elapsed.as_micros().unsigned_abs() + delta;
        let (fires, elapsed) = if elapsed < period {
            (0, elapsed)
        } else if self.is_repeating() {
            (elapsed / period, elapsed % period)
        } else {
            self.state = TimerState::Finished;
            (1, elapsed - period)
        };
        self.elapsed = Micros::from_micros(elapsed as i64);
        Ok(fires)
    }

    /// The span from start to firing.
    pub const fn period(&self) -> Micros {
        self.period
    }

    /// Time since the start or the last firing. For a finished one-shot, its whole period.
    pub const fn elapsed(&self) -> Micros {
        if self.is_finished() {
            self.period
        } else {
            self.elapsed
        }
    }

    /// Time until the next firing. Zero for a finished one-shot.
    pub const fn remaining(&self) -> Micros {
        self.period.saturating_sub(self.elapsed())
    }

    /// How far past its end the tick that finished a one-shot ran; otherwise zero. Tick the next
    /// timer of a sequence by it, and the sequence loses no time.
    pub const fn overshoot(&self) -> Micros {
        if self.is_finished() {
            self.elapsed
        } else {
            Micros::ZERO
        }
    }

    /// The share of the period that has passed, from 0 to 1. It is 1 for a period of zero.
    pub const fn progress(&self) -> f64 {
        match self.period.as_micros() {
            0 => 1.0,
            period => self.elapsed().as_micros() as f64 / period as f64,
        }
    }

    /// Whether it fires more than once.
    #[inline]
    pub const fn is_repeating(&self) -> bool {
        matches!(self.state, TimerState::Repeating)
    }

    /// Whether it is a one-shot that has fired.
    #[inline]
    pub const fn is_finished(&self) -> bool {
        matches!(self.state, TimerState::Finished)
    }

    /// Makes ticks do nothing.
    pub const fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Makes ticks count again.
    pub const fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Whether ticks do nothing.
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Starts the period again, so that a finished one-shot can fire again. A pause stays.
    pub const fn reset(&mut self) {
        self.elapsed = Micros::ZERO;
        if self.is_finished() {
            self.state = TimerState::Waiting;
        }
    }
}
