use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::delta::Delta;
use super::time_data::{FrameReport, TimeData};
use super::time_stack::TimeStack;
use crate::error::Error;
use crate::micros::Micros;
use crate::rate::Rate;

static STACK: Mutex<TimeStack> = Mutex::new(TimeStack::new());

/// No call leaves the stack half changed, so a poisoned lock still guards a sound one.
fn stack() -> MutexGuard<'static, TimeStack> {
    STACK.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The top of one process-wide [`TimeStack`], for code ported from an engine with a static `Time`
/// class.
///
/// Each call takes a lock, and all threads and tests in the process share the state. Where you can
/// pass a [`TimeData`] around, prefer that.
///
/// ```
/// use clock_core::{Micros, Rate, Time};
///
/// Time::set_time_scale(Rate::from(2));
/// Time::update(0.01)?;
/// assert_eq!(Time::delta(), Micros::from_millis(20));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Time;

impl Time {
    /// Starts a frame.
    ///
    /// # Errors
    /// As [`TimeData::update`].
    pub fn update(delta: impl Delta) -> Result<FrameReport, Error> {
        stack().update(delta)
    }

    /// A copy of the top context: to save it, or to read several values of one frame.
    pub fn snapshot() -> TimeData {
        stack().top().clone()
    }

    /// Replaces the top context, as after loading a save.
    pub fn restore(context: TimeData) {
        *stack().top_mut() = context;
    }

    /// Makes `context` the running one.
    ///
    /// # Errors
    /// If the stack already holds eight.
    pub fn push(context: TimeData) -> Result<(), Error> {
        stack().push(context)
    }

    /// Removes and returns the top context.
    ///
    /// # Errors
    /// If only the base is left.
    pub fn pop() -> Result<TimeData, Error> {
        stack().pop()
    }

    /// See [`TimeData::delta`].
    pub fn delta() -> Micros {
        stack().top().delta()
    }

    /// See [`TimeData::unscaled_delta`].
    pub fn unscaled_delta() -> Micros {
        stack().top().unscaled_delta()
    }

    /// See [`TimeData::time`].
    pub fn time() -> Micros {
        stack().top().time()
    }

    /// See [`TimeData::unscaled_time`].
    pub fn unscaled_time() -> Micros {
        stack().top().unscaled_time()
    }

    /// See [`TimeData::smooth_delta`].
    pub fn smooth_delta() -> Micros {
        stack().top().smooth_delta()
    }

    /// See [`TimeData::smooth_unscaled_delta`].
    pub fn smooth_unscaled_delta() -> Micros {
        stack().top().smooth_unscaled_delta()
    }

    /// See [`TimeData::frame_count`].
    pub fn frame_count() -> u64 {
        stack().top().frame_count()
    }

    /// See [`TimeData::time_scale`].
    pub fn time_scale() -> Rate {
        stack().top().time_scale()
    }

    /// See [`TimeData::set_time_scale`].
    pub fn set_time_scale(scale: Rate) {
        stack().top_mut().set_time_scale(scale);
    }

    /// See [`TimeData::smooth_factor`].
    pub fn smooth_factor() -> f64 {
        stack().top().smooth_factor()
    }

    /// See [`TimeData::set_smooth_factor`].
    ///
    /// # Errors
    /// Unless `factor` is above 0 and at most 1.
    pub fn set_smooth_factor(factor: f64) -> Result<(), Error> {
        stack().top_mut().set_smooth_factor(factor)
    }

    /// See [`TimeData::set_max_delta`].
    pub fn set_max_delta(cap: Option<Duration>) {
        stack().top_mut().set_max_delta(cap);
    }

    /// See [`TimeData::reset`].
    pub fn reset() {
        stack().top_mut().reset();
    }

    /// See [`TimeData::pause`].
    pub fn pause() {
        stack().top_mut().pause();
    }

    /// See [`TimeData::resume`].
    pub fn resume() {
        stack().top_mut().resume();
    }

    /// See [`TimeData::is_paused`].
    pub fn is_paused() -> bool {
        stack().top().is_paused()
    }
}
