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
/// # Examples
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
    /// Starts a frame of the top context, which took `delta` of engine time. Call it once a frame,
    /// before anything reads the time.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite, or if a total would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Time};
    ///
    /// Time::update(0.02)?;
    /// assert_eq!(Time::delta(), Micros::from_millis(20));
    /// assert_eq!(Time::frame_count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update(delta: impl Delta) -> Result<FrameReport, Error> {
        stack().update(delta)
    }

    /// Returns a copy of the top context, to save it or to read several values of one frame.
    #[doc(alias = "CurrentTime")]
    pub fn snapshot() -> TimeData {
        stack().top().clone()
    }

    /// Replaces the top context, as after loading a save.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Time};
    ///
    /// let saved = Time::snapshot();
    /// Time::update(5.0)?;
    /// Time::restore(saved);
    /// assert_eq!(Time::time(), Micros::ZERO);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn restore(context: TimeData) {
        *stack().top_mut() = context;
    }

    /// Makes `context` the running one. Those below it stand still until it is popped.
    ///
    /// # Errors
    /// Returns an error if the stack already holds eight contexts.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Time, TimeData};
    ///
    /// Time::update(5.0)?;
    /// Time::push(TimeData::new())?;
    /// assert_eq!(Time::time(), Micros::ZERO);
    /// Time::pop()?;
    /// assert_eq!(Time::time(), Micros::from_secs(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn push(context: TimeData) -> Result<(), Error> {
        stack().push(context)
    }

    /// Removes and returns the top context. The one below runs on from where it stood.
    ///
    /// # Errors
    /// Returns an error if only the base context is left.
    pub fn pop() -> Result<TimeData, Error> {
        stack().pop()
    }

    /// Returns this frame's length at the time scale, as [`TimeData::delta`] does.
    pub fn delta() -> Micros {
        stack().top().delta()
    }

    /// Returns this frame's length whatever the time scale or pause, as
    /// [`TimeData::unscaled_delta`] does.
    pub fn unscaled_delta() -> Micros {
        stack().top().unscaled_delta()
    }

    /// Returns the scaled time so far, as [`TimeData::time`] does.
    pub fn time() -> Micros {
        stack().top().time()
    }

    /// Returns the unscaled time so far, as [`TimeData::unscaled_time`] does.
    pub fn unscaled_time() -> Micros {
        stack().top().unscaled_time()
    }

    /// Returns the smoothed delta at the time scale, as [`TimeData::smooth_delta`] does.
    pub fn smooth_delta() -> Micros {
        stack().top().smooth_delta()
    }

    /// Returns the moving average of the unscaled delta, as [`TimeData::smooth_unscaled_delta`]
    /// does.
    pub fn smooth_unscaled_delta() -> Micros {
        stack().top().smooth_unscaled_delta()
    }

    /// Returns how many updates there have been, paused ones included.
    pub fn frame_count() -> u64 {
        stack().top().frame_count()
    }

    /// Returns the speed of scaled time. Pausing does not change it.
    pub fn time_scale() -> Rate {
        stack().top().time_scale()
    }

    /// Sets the speed of scaled time, from the next update on. 2 is double speed.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate, Time};
    ///
    /// Time::set_time_scale(Rate::new(1, 2)?);
    /// Time::update(0.02)?;
    /// assert_eq!(Time::delta(), Micros::from_millis(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_time_scale(scale: Rate) {
        stack().top_mut().set_time_scale(scale);
    }

    /// Returns the share of each new frame in the smoothed deltas.
    pub fn smooth_factor() -> f64 {
        stack().top().smooth_factor()
    }

    /// Sets the share of each new frame in the smoothed deltas. 1 turns smoothing off.
    ///
    /// # Errors
    /// Returns an error unless `factor` is above 0 and at most 1.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Time};
    ///
    /// Time::set_smooth_factor(0.5)?;
    /// Time::update(0.02)?;
    /// assert_eq!(Time::smooth_delta(), Micros::from_millis(10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_smooth_factor(factor: f64) -> Result<(), Error> {
        stack().top_mut().set_smooth_factor(factor)
    }

    /// Caps each engine delta before it is scaled, so that a stall does not throw the game forward.
    /// `None` removes the cap.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Time};
    /// use core::time::Duration;
    ///
    /// Time::set_max_delta(Some(Duration::from_millis(100)));
    /// Time::update(3.0)?;
    /// assert_eq!(Time::delta(), Micros::from_millis(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_max_delta(cap: Option<Duration>) {
        stack().top_mut().set_max_delta(cap);
    }

    /// Goes back to time zero and frame zero. The time scale, smooth factor, hitch cap and pause
    /// stay.
    pub fn reset() {
        stack().top_mut().reset();
    }

    /// Stops scaled time from the next update on. Unscaled time and the frame count go on.
    pub fn pause() {
        stack().top_mut().pause();
    }

    /// Lets scaled time run again, at the scale that it had.
    pub fn resume() {
        stack().top_mut().resume();
    }

    /// Returns whether scaled time is paused.
    pub fn is_paused() -> bool {
        stack().top().is_paused()
    }
}
