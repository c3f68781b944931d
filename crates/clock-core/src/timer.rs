use crate::error::{Error, Given, check_span};
use crate::micros::Micros;

/// A countdown that you tick, for cooldowns and pulses.
///
/// [`tick`](Self::tick) returns how often it fired, so there is no "just fired" flag to go stale,
/// and a long frame misses nothing. For many timers, or for dates, use the scheduler of
/// `clock-host`: it needs no ticking.
///
/// # Examples
/// ```
/// use clock_core::{Micros, Timer};
///
/// let mut pulse = Timer::repeating(Micros::from_millis(100))?;
/// assert_eq!(pulse.tick(Micros::from_millis(250))?, 2);
/// assert_eq!(pulse.remaining(), Micros::from_millis(50));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias("cooldown", "countdown"))]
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
    /// Creates a timer that fires once, after `span`. A span of zero or less is already due, and
    /// fires at the first tick.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut fuse = Timer::once(Micros::from_secs(3));
    /// assert_eq!(fuse.tick(Micros::from_secs(10))?, 1);
    /// assert_eq!(fuse.tick(Micros::from_secs(10))?, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "one_shot")]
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

    /// Creates a timer that fires every `period`, the first time after one whole period.
    ///
    /// # Errors
    /// Returns an error if `period` is zero or negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut poison = Timer::repeating(Micros::from_secs(2))?;
    /// let damage = 5 * poison.tick(Micros::from_secs(7))?;
    /// assert_eq!(damage, 15);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Returns a one-shot of `span` that has fired already, such as a cooldown that starts ready.
    /// [`reset`](Self::reset) starts it. A negative span counts as zero, as in
    /// [`once`](Self::once).
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut dash = Timer::finished(Micros::from_secs(3));
    /// assert!(dash.is_finished());
    /// dash.reset();
    /// assert_eq!(dash.remaining(), Micros::from_secs(3));
    /// ```
    pub const fn finished(span: Micros) -> Self {
        Self {
            state: TimerState::Finished,
            ..Self::once(span)
        }
    }

    /// Lets `delta` pass, and returns how often the timer fired in it. Time past the last firing
    /// counts towards the next. A paused or finished timer returns zero.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut spawner = Timer::repeating(Micros::from_millis(30))?;
    /// let frame = Micros::from_millis(20);
    /// assert_eq!(spawner.tick(frame)?, 0);
    /// assert_eq!(spawner.tick(frame)?, 1);
    /// assert_eq!(spawner.tick(frame)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("just_finished", "times_finished_this_tick", "timeout"))]
    #[inline]
    pub fn tick(&mut self, delta: Micros) -> Result<u64, Error> {
        let delta = check_span("delta", delta)?;
        if self.is_paused || self.is_finished() {
            return Ok(0);
        }
        Ok(self.run_to(self.elapsed.as_micros().unsigned_abs() + delta))
    }

    /// Moves an unfinished timer to `elapsed`, and returns the firings that lie within that.
    #[inline]
    fn run_to(&mut self, elapsed: u64) -> u64 {
        let period = self.period.as_micros().unsigned_abs();
        let (fires, elapsed) = if elapsed < period {
            (0, elapsed)
        } else if self.is_repeating() {
            (elapsed / period, elapsed % period)
        } else {
            self.state = TimerState::Finished;
            (1, elapsed - period)
        };
        self.elapsed = Micros::from_micros(elapsed as i64);
        fires
    }

    /// Changes the period, keeps the time that has elapsed, and returns how often that made the
    /// timer fire.
    ///
    /// If the new period has elapsed already, the timer fires here, even while it is paused, and
    /// the next tick does not report that again. A one-shot finishes, and a repeating timer fires
    /// once for each whole new period and keeps the rest. A finished one-shot stays finished, and
    /// one on which no time has elapsed waits for its first tick.
    ///
    /// # Errors
    /// Returns an error if `period` is negative, or if it is zero and the timer repeats.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut spawn = Timer::repeating(Micros::from_secs(40))?;
    /// spawn.tick(Micros::from_secs(10))?;
    /// assert_eq!(spawn.set_period(Micros::from_secs(30))?, 0);
    /// assert_eq!(spawn.remaining(), Micros::from_secs(20));
    ///
    /// assert_eq!(spawn.set_period(Micros::from_secs(4))?, 2);
    /// assert_eq!(spawn.remaining(), Micros::from_secs(2));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    #[doc(alias("set_duration", "set_wait_time"))]
    pub fn set_period(&mut self, period: Micros) -> Result<u64, Error> {
        if self.is_repeating() {
            Self::repeating(period)?;
        }
        check_span("a timer's period", period)?;
        self.period = period;
        if self.is_finished() || self.elapsed == Micros::ZERO {
            return Ok(0);
        }
        Ok(self.run_to(self.elapsed.as_micros().unsigned_abs()))
    }

    /// Sets the time until the next firing, and returns how often that made the timer fire.
    ///
    /// The period and a pause stay as they are, and a finished one-shot that is given time runs
    /// again. Taking away all the time left fires the timer here, once, even while it is paused,
    /// and the next tick does not report that again. Setting the time that is left already changes
    /// nothing.
    ///
    /// # Errors
    /// Returns an error if `remaining` is negative or longer than the period. For a longer wait,
    /// call [`set_period`](Self::set_period) first.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut fuse = Timer::once(Micros::from_secs(10));
    /// fuse.pause();
    /// assert_eq!(fuse.set_remaining(Micros::from_secs(3))?, 0);
    /// assert_eq!(fuse.elapsed(), Micros::from_secs(7));
    /// assert_eq!(fuse.set_remaining(Micros::ZERO)?, 1);
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn set_remaining(&mut self, remaining: Micros) -> Result<u64, Error> {
        let subject = "a timer's remaining time";
        let left = check_span(subject, remaining)?;
        let Some(elapsed) = self.period.as_micros().unsigned_abs().checked_sub(left) else {
            let rule = "must be at most its period";
            return Err(Error::out_of_range(subject, Given::Span(remaining), rule));
        };
        if remaining == self.remaining() {
            return Ok(0);
        }
        self.reset();
        Ok(self.run_to(elapsed))
    }

    /// Returns the span from the timer's start to its firing.
    #[doc(alias("duration", "wait_time"))]
    pub const fn period(&self) -> Micros {
        self.period
    }

    /// Returns the time since the start or the last firing. For a finished one-shot, that is its
    /// whole period.
    pub const fn elapsed(&self) -> Micros {
        if self.is_finished() {
            self.period
        } else {
            self.elapsed
        }
    }

    /// Returns the time until the next firing, which is zero for a finished one-shot.
    #[doc(alias = "time_left")]
    pub const fn remaining(&self) -> Micros {
        self.period.saturating_sub(self.elapsed())
    }

    /// Returns how far past its end the tick that finished a one-shot ran, and otherwise zero. Tick
    /// the next timer of a sequence by it, and the sequence loses no time.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Timer};
    ///
    /// let mut wind_up = Timer::once(Micros::from_millis(100));
    /// wind_up.tick(Micros::from_millis(116))?;
    /// let mut swing = Timer::once(Micros::from_millis(200));
    /// swing.tick(wind_up.overshoot())?;
    /// assert_eq!(swing.remaining(), Micros::from_millis(184));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn overshoot(&self) -> Micros {
        if self.is_finished() {
            self.elapsed
        } else {
            Micros::ZERO
        }
    }

    /// Returns the share of the period that has passed, from 0 to 1. It is 1 for a period of zero.
    #[doc(alias = "fraction")]
    pub const fn progress(&self) -> f64 {
        match self.period.as_micros() {
            0 => 1.0,
            period => self.elapsed().as_micros() as f64 / period as f64,
        }
    }

    /// Returns whether the timer fires more than once.
    #[inline]
    pub const fn is_repeating(&self) -> bool {
        matches!(self.state, TimerState::Repeating)
    }

    /// Returns whether the timer is a one-shot that has fired.
    #[inline]
    pub const fn is_finished(&self) -> bool {
        matches!(self.state, TimerState::Finished)
    }

    /// Stops the timer, so that ticks do nothing until it is resumed.
    pub const fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Lets a paused timer run on from where it stood.
    #[doc(alias = "unpause")]
    pub const fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Returns whether the timer is paused.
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
