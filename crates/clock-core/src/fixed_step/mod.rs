//! Steps of one length, for physics and lockstep.

pub(crate) mod steps;

use crate::error::{Error, Given, check_span};
use crate::fixed_step::steps::{Grid, Step, Steps};
use crate::micros::Micros;
use crate::rate::Rate;

/// The default cap leaves room for the steps of every frame at this many a second, or more.
const SLOWEST_FRAME_RATE: u32 = 10;

/// Cuts frames of any length into steps of one length, for physics and lockstep.
///
/// Step `k` ends at `floor(k × 10⁶ / hz)` µs, so 60 Hz is exactly 60 Hz. The default is 50 Hz,
/// whose period is a whole 20 ms. A frame runs at most 16 steps by default, or a tenth of a second
/// of them at the rate that it was made with, if that is more. Without a cap, a machine too slow
/// for its steps falls further behind with every frame.
///
/// # Examples
/// ```
/// use clock_core::{FixedStep, Micros};
///
/// let mut fixed = FixedStep::from_hz(50)?;
/// let mut height = 0.0;
/// for step in fixed.advance(Micros::from_millis(70))? {
///     height += 100.0 * step.period_secs_f64();
/// }
/// assert_eq!(height, 6.0);
/// assert_eq!(fixed.alpha(), 0.5);
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias("FixedUpdate", "Fixed", "physics_process"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FixedStep {
    pub(crate) grid: Grid,
    pub(crate) max_steps: Option<u32>,
    pub(crate) excess: ExcessSteps,
    pub(crate) step_count: u64,
    pub(crate) accumulated: Micros,
    pub(crate) dropped: Micros,
}

/// What a [`FixedStep`] does with the whole steps past its cap.
///
/// # Examples
/// ```
/// use clock_core::{ExcessSteps, FixedStep, Micros};
///
/// let mut fixed = FixedStep::from_hz(50)?;
/// fixed.set_excess_steps(ExcessSteps::Keep);
/// // A stall of 400 ms is 20 steps, of which a frame runs 16.
/// assert_eq!(fixed.advance(Micros::from_millis(400))?.count(), 16);
/// assert_eq!(fixed.advance(Micros::ZERO)?.count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExcessSteps {
    /// Drop and report them. The game slows down for a moment, and never falls behind.
    #[default]
    Drop,
    /// Run them in later frames. Lockstep needs this, since every peer must run every step.
    Keep,
}

impl FixedStep {
    /// Creates a fixed step that runs exactly `hz` times a second, even if its period is not a
    /// whole number of microseconds.
    ///
    /// # Errors
    /// Returns an error unless `hz` is from 1 to 1,000,000.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut fixed = FixedStep::from_hz(60)?;
    /// assert_eq!(fixed.advance(Micros::from_millis(100))?.count(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_hz(hz: u32) -> Result<Self, Error> {
        let mut fixed = Self::default();
        fixed.set_hz(hz)?;
        Ok(fixed.with_room_for(hz.div_ceil(SLOWEST_FRAME_RATE)))
    }

    /// Creates a fixed step that runs once every `period`. For a rate such as 60 Hz, whose period
    /// is not a whole number of microseconds, use [`from_hz`](Self::from_hz).
    ///
    /// # Errors
    /// Returns an error if `period` is zero or negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut turns = FixedStep::from_period(Micros::from_millis(600))?;
    /// assert_eq!(turns.advance(Micros::from_secs(2))?.count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "from_duration")]
    pub fn from_period(period: Micros) -> Result<Self, Error> {
        let mut fixed = Self::default();
        fixed.set_period(period)?;
        let frame = u64::from(1_000_000 / SLOWEST_FRAME_RATE);
        Ok(fixed.with_room_for(frame.div_ceil(period.as_micros().unsigned_abs()) as u32))
    }

    fn with_room_for(mut self, steps: u32) -> Self {
        self.max_steps = self.max_steps.max(Some(steps));
        self
    }

    /// Changes the rate to `hz` steps a second. Time that has accumulated is kept, and counts
    /// towards the next step.
    ///
    /// # Errors
    /// Returns an error unless `hz` is from 1 to 1,000,000.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut fixed = FixedStep::from_hz(50)?;
    /// assert_eq!(fixed.advance(Micros::from_millis(15))?.count(), 0);
    /// fixed.set_hz(100)?;
    /// assert_eq!(fixed.advance(Micros::from_millis(5))?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("physics_ticks_per_second", "set_timestep_hz"))]
    pub fn set_hz(&mut self, hz: u32) -> Result<(), Error> {
        if !(1..=1_000_000).contains(&hz) {
            return Err(Error::out_of_range(
                "step rate",
                Given::Count(hz.into()),
                "must be from 1 to 1,000,000 Hz",
            ));
        }
        self.set_exact_period(Rate::new(1_000_000, hz.into())?);
        Ok(())
    }

    /// Changes the length of a step to `period`. Time that has accumulated is kept, and counts
    /// towards the next step.
    ///
    /// # Errors
    /// Returns an error if `period` is zero or negative.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut fixed = FixedStep::default();
    /// fixed.set_period(Micros::from_millis(250))?;
    /// assert_eq!(fixed.advance(Micros::from_secs(1))?.count(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "set_timestep")]
    pub fn set_period(&mut self, period: Micros) -> Result<(), Error> {
        if period <= Micros::ZERO {
            return Err(Error::out_of_range(
                "step period",
                Given::Span(period),
                "must be positive",
            ));
        }
        self.set_exact_period(Rate::new(period.as_micros().unsigned_abs(), 1)?);
        Ok(())
    }

    fn set_exact_period(&mut self, period: Rate) {
        if period != self.grid.period {
            self.grid = Grid { period, phase: 0 };
        }
    }

    /// Adds a frame's time, and returns the steps that are now due.
    ///
    /// Pass [`TimeData::delta`](crate::TimeData::delta), which turns any engine's delta into
    /// microseconds without loss. The time scale then changes how many steps run, not their length.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, or a total would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros, TimeData};
    ///
    /// let mut time = TimeData::new();
    /// let mut fixed = FixedStep::from_hz(50)?;
    /// time.update(0.05)?;
    /// assert_eq!(fixed.advance(time.delta())?.count(), 2);
    /// assert_eq!(fixed.accumulated(), Micros::from_millis(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn advance(&mut self, delta: Micros) -> Result<Steps, Error> {
        check_span("delta", delta)?;
        let available = self
            .accumulated
            .checked_add(delta)
            .ok_or_else(|| Error::overflow("the accumulated time"))?;
        let available = available.as_micros().unsigned_abs();
        let due = self.grid.steps_within(available);
        let running = due.min(self.max_steps.unwrap_or(u32::MAX).into());
        let (used, grid) = self.grid.after(running);

        let left = available - used;
        let mut kept = left;
        if self.excess == ExcessSteps::Drop && self.max_steps.is_some() {
            // Measured from phase 0, the drop is never longer than the steps it stands for. So
            // frames that ran one step each before a hitch still do.
            kept -= Grid { phase: 0, ..grid }.after(due - running).0;
            kept = kept.min(grid.after(1).0 - 1);
        }
        let dropped = Micros::from_micros((left - kept) as i64);

        let steps = Steps {
            grid: self.grid,
            last_index: self.step_count,
            remaining: running as u32,
            dropped,
        };
        *self = Self {
            grid,
            step_count: self
                .step_count
                .checked_add(running)
                .ok_or_else(|| Error::count_overflow("the step count"))?,
            accumulated: Micros::from_micros(kept as i64),
            dropped: self
                .dropped
                .checked_add(dropped)
                .ok_or_else(|| Error::overflow("the dropped time"))?,
            ..*self
        };
        Ok(steps)
    }

    /// Runs one step now, whatever time has accumulated: when a network session asks for it, or a
    /// debugger does.
    ///
    /// # Errors
    /// Returns an error if the count of steps would overflow.
    ///
    /// # Examples
    /// ```
    /// let mut fixed = clock_core::FixedStep::from_hz(60)?;
    /// let deltas =
    ///     [fixed.step()?, fixed.step()?, fixed.step()?].map(|step| step.delta().as_micros());
    /// assert_eq!(deltas, [16_666, 16_667, 16_667]);
    /// assert_eq!((fixed.step_count(), fixed.accumulated().as_micros()), (3, 0));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    pub fn step(&mut self) -> Result<Step, Error> {
        self.step_count = self
            .step_count
            .checked_add(1)
            .ok_or_else(|| Error::count_overflow("the step count"))?;
        Ok(self.grid.take_step(self.step_count))
    }

    /// Returns how far the frame is from the last step to the next, from 0 to 1. Draw that far
    /// between the last two states, and motion looks smooth at any frame rate.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut fixed = FixedStep::from_hz(50)?;
    /// _ = fixed.advance(Micros::from_millis(25))?;
    /// let (previous, current) = (8.0, 12.0);
    /// assert_eq!(previous + (current - previous) * fixed.alpha(), 9.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias(
        "FixedAlpha",
        "overstep_fraction",
        "get_physics_interpolation_fraction"
    ))]
    pub fn alpha(&self) -> f64 {
        (self.accumulated.as_micros() as f64 / self.grid.after(1).0 as f64).min(1.0)
    }

    /// Returns the time that has been added but not yet run as steps.
    #[doc(alias("FixedAccumulator", "overstep"))]
    pub const fn accumulated(&self) -> Micros {
        self.accumulated
    }

    /// Returns all the time that the cap has dropped so far. [`Steps::dropped`] gives one frame's.
    pub const fn dropped(&self) -> Micros {
        self.dropped
    }

    /// Returns how many steps have run, which is the last one's [`index`](crate::Step::index).
    #[doc(alias = "get_physics_frames")]
    pub const fn step_count(&self) -> u64 {
        self.step_count
    }

    /// Returns the length of a step in seconds, for physics.
    pub const fn period_secs_f64(&self) -> f64 {
        self.grid.period_secs()
    }

    /// Returns the length of a step in seconds, for physics that runs in `f32`.
    #[doc(alias("fixedDeltaTime", "timestep", "get_physics_process_delta_time"))]
    pub const fn period_secs_f32(&self) -> f32 {
        self.period_secs_f64() as f32
    }

    /// Returns the most steps that one frame runs, or `None` if there is no cap.
    pub const fn max_steps(&self) -> Option<u32> {
        self.max_steps
    }

    /// Sets the most steps that one frame runs. With `None` nothing is dropped, and a frame runs up
    /// to 2³² − 1.
    ///
    /// # Errors
    /// Returns an error for `Some(0)`, with which no step would ever run.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{FixedStep, Micros};
    ///
    /// let mut fixed = FixedStep::from_hz(50)?;
    /// fixed.set_max_steps(Some(3))?;
    /// assert_eq!(fixed.advance(Micros::from_millis(100))?.count(), 3);
    /// assert_eq!(fixed.dropped(), Micros::from_millis(40));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("MaxFixedIterations", "max_physics_steps_per_frame"))]
    pub const fn set_max_steps(&mut self, max_steps: Option<u32>) -> Result<(), Error> {
        if let Some(0) = max_steps {
            return Err(Error::out_of_range(
                "max steps",
                Given::Count(0),
                "must be at least 1",
            ));
        }
        self.max_steps = max_steps;
        Ok(())
    }

    /// Returns what happens to the steps past the cap.
    pub const fn excess_steps(&self) -> ExcessSteps {
        self.excess
    }

    /// Sets whether the steps past the [cap](Self::set_max_steps) are dropped, which is the
    /// default, or run in later frames.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{ExcessSteps, FixedStep, Micros};
    ///
    /// let mut lockstep = FixedStep::from_hz(50)?;
    /// lockstep.set_excess_steps(ExcessSteps::Keep);
    /// _ = lockstep.advance(Micros::from_secs(1))?;
    /// assert_eq!(lockstep.dropped(), Micros::ZERO);
    /// assert_eq!(lockstep.accumulated(), Micros::from_millis(680));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn set_excess_steps(&mut self, excess: ExcessSteps) {
        self.excess = excess;
    }
}

impl Default for FixedStep {
    fn default() -> Self {
        Self {
            grid: Grid {
                period: Rate::from(20_000),
                phase: 0,
            },
            max_steps: Some(16),
            excess: ExcessSteps::Drop,
            step_count: 0,
            accumulated: Micros::ZERO,
            dropped: Micros::ZERO,
        }
    }
}
