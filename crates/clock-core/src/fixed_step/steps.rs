use core::iter::FusedIterator;

use crate::micros::Micros;
use crate::rate::Rate;

/// Where steps end, when their period is not a whole number of microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    /// In microseconds; at least one.
    pub(crate) period: Rate,
    /// How far the last step's exact end lay past a whole microsecond, over the period's
    /// denominator.
    pub(crate) phase: u64,
}

impl Grid {
    /// How many steps end within `micros`.
    #[inline]
    pub(crate) fn steps_within(self, micros: u64) -> u64 {
        let units = (u128::from(micros) + 1) * u128::from(self.period.denominator())
            - 1
            - u128::from(self.phase);
        (units / u128::from(self.period.numerator())) as u64
    }

    /// The microseconds that `steps` take, and the grid after them.
    #[inline]
    pub(crate) fn after(self, steps: u64) -> (u64, Self) {
        let units =
            u128::from(steps) * u128::from(self.period.numerator()) + u128::from(self.phase);
        let denominator = u128::from(self.period.denominator());
        (
            (units / denominator) as u64,
            Self {
                phase: (units % denominator) as u64,
                ..self
            },
        )
    }

    #[inline]
    pub(crate) fn take_step(&mut self, index: u64) -> Step {
        let (micros, grid) = self.after(1);
        *self = grid;
        Step {
            index,
            delta: Micros::from_micros(micros as i64),
            grid,
        }
    }

    #[inline]
    pub(crate) const fn period_secs(self) -> f64 {
        self.period.numerator() as f64 / (self.period.denominator() as f64 * 1e6)
    }
}

/// One fixed step, from [`FixedStep::advance`](crate::FixedStep::advance). It gives its length
/// twice: in whole microseconds that add up exactly, and as a constant float for physics.
///
/// # Examples
/// ```
/// use clock_core::{FixedStep, Micros, Step};
///
/// let step: Step = FixedStep::from_hz(60)?.step()?;
/// assert_eq!(step.index(), 1);
/// assert_eq!(step.delta(), Micros::from_micros(16_666));
/// assert_eq!(step.period_secs_f64(), 1.0 / 60.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "the step has been counted, so its time is lost unless it is run"]
pub struct Step {
    index: u64,
    delta: Micros,
    grid: Grid,
}

impl Step {
    /// Returns the step's number, counting from 1: at 50 Hz, step 8 ends at 160 ms. Dropped steps
    /// take no numbers.
    #[inline]
    pub const fn index(self) -> u64 {
        self.index
    }

    /// Returns the step's length for clocks and timers. At 60 Hz it is 16,666 or 16,667 µs, and
    /// sixty make one second.
    #[inline]
    pub const fn delta(self) -> Micros {
        self.delta
    }

    /// Returns the step's length in seconds, for physics. It is the same in every step.
    #[inline]
    pub const fn period_secs_f64(self) -> f64 {
        self.grid.period_secs()
    }

    /// Returns the step's length in seconds, for physics that runs in `f32`. It is the same in
    /// every step.
    #[inline]
    pub const fn period_secs_f32(self) -> f32 {
        self.period_secs_f64() as f32
    }
}

/// An iterator over the [`Step`]s of one frame. It borrows nothing, and the steps count as run
/// whether or not you take them.
///
/// # Examples
/// ```
/// use clock_core::{FixedStep, Micros, Step, Steps};
///
/// let steps: Steps = FixedStep::from_hz(50)?.advance(Micros::from_millis(65))?;
/// assert_eq!(steps.dropped(), Micros::ZERO);
/// assert_eq!(steps.map(Step::index).collect::<Vec<_>>(), [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "the steps have been counted, so their time is lost unless they are run"]
pub struct Steps {
    pub(crate) grid: Grid,
    pub(crate) last_index: u64,
    pub(crate) remaining: u32,
    pub(crate) dropped: Micros,
}

impl Steps {
    /// Returns the time that the cap dropped in this frame.
    pub const fn dropped(&self) -> Micros {
        self.dropped
    }
}

impl Iterator for Steps {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        self.remaining = self.remaining.checked_sub(1)?;
        self.last_index += 1;
        Some(self.grid.take_step(self.last_index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining as usize, Some(self.remaining as usize))
    }
}

impl ExactSizeIterator for Steps {}
impl FusedIterator for Steps {}
