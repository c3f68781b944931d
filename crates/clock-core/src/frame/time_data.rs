use core::time::Duration;

use super::delta::{Delta, DeltaRounder, cap_delta};
use super::ema::Ema;
use crate::error::Error;
use crate::micros::Micros;
use crate::rate::Rate;
use crate::rate::nano_scaler::NanoScaler;

/// The time of the current frame: its delta and the total so far, both scaled and unscaled.
///
/// Game logic reads the scaled values, so that slow motion and pausing reach all of it. Menus and
/// cameras read the unscaled ones. It starts at normal speed with no hitch cap, so that no time is
/// dropped unless you ask.
///
/// # Examples
/// ```
/// use clock_core::{Micros, Rate, TimeData};
///
/// let mut time = TimeData::new();
/// time.set_time_scale(Rate::new(1, 4)?);
/// time.update(0.02)?;
/// assert_eq!(time.delta(), Micros::from_millis(5));
/// assert_eq!(time.unscaled_delta(), Micros::from_millis(20));
/// # Ok::<(), clock_core::Error>(())
/// ```
#[doc(alias = "Virtual")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TimeData {
    pub(crate) rounder: DeltaRounder,
    pub(crate) max_delta: Option<Duration>,
    pub(crate) scaler: NanoScaler,
    pub(crate) smoothed: Ema,
    pub(crate) is_paused: bool,
    pub(crate) frame_count: u64,
    pub(crate) delta: Micros,
    pub(crate) time: Micros,
    pub(crate) unscaled_delta: Micros,
    pub(crate) unscaled_time: Micros,
    /// Engine nanoseconds short of a whole microsecond.
    pub(crate) unscaled_nanos: u32,
}

/// What one [`TimeData::update`] did: the time that it passed on, and the time that it dropped.
///
/// # Examples
/// ```
/// use clock_core::{FrameReport, Micros, TimeData};
/// use core::time::Duration;
///
/// let mut time = TimeData::new();
/// time.set_max_delta(Some(Duration::from_millis(250)));
/// let report: FrameReport = time.update(1.0)?;
/// assert_eq!(report.delta(), Micros::from_millis(250));
/// assert_eq!(report.dropped(), Duration::from_millis(750));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameReport {
    delta: Micros,
    dropped: Duration,
}

impl FrameReport {
    /// Returns the frame's scaled delta.
    #[inline]
    pub const fn delta(self) -> Micros {
        self.delta
    }

    /// Returns the engine time that the hitch cap cut off.
    #[inline]
    pub const fn dropped(self) -> Duration {
        self.dropped
    }
}

impl TimeData {
    /// Creates a context at time zero, with scale 1, smooth factor ¼ and no hitch cap.
    pub const fn new() -> Self {
        Self {
            rounder: DeltaRounder::NEW,
            max_delta: None,
            scaler: NanoScaler::new(Rate::ONE),
            smoothed: Ema::DEFAULT,
            is_paused: false,
            frame_count: 0,
            delta: Micros::ZERO,
            time: Micros::ZERO,
            unscaled_delta: Micros::ZERO,
            unscaled_time: Micros::ZERO,
            unscaled_nanos: 0,
        }
    }

    /// Starts a frame that took `delta` of engine time. Call it once a frame, before anything reads
    /// the time.
    ///
    /// Deltas are whole microseconds. What is left over goes into later frames, so they add up to
    /// the totals.
    ///
    /// # Errors
    /// Returns an error if `delta` is negative, NaN or infinite, or a total would overflow.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, TimeData};
    ///
    /// let mut time = TimeData::new();
    /// for _ in 0..60 {
    ///     time.update(1.0 / 60.0)?;
    /// }
    /// assert_eq!(time.time(), Micros::from_secs(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "advance_by")]
    #[inline]
    pub fn update(&mut self, delta: impl Delta) -> Result<FrameReport, Error> {
        let (engine_delta, rounder) = self.rounder.round(delta)?;
        let (engine_delta, dropped) = cap_delta(engine_delta, self.max_delta);
        // The same work either way. Knowing that the frame is under a second, the compiler leaves
        // much of it out.
        if engine_delta.as_secs() == 0 {
            self.advance(engine_delta)
        } else {
            self.advance_far(engine_delta)
        }?;
        self.rounder = rounder;
        Ok(FrameReport {
            delta: self.delta,
            dropped,
        })
    }

    #[cold]
    fn advance_far(&mut self, engine_delta: Duration) -> Result<(), Error> {
        self.advance(engine_delta)
    }

    #[inline(always)]
    fn advance(&mut self, engine_delta: Duration) -> Result<(), Error> {
        let scaled = if self.is_paused {
            self.scaler.plan_pause()
        } else {
            self.scaler
                .plan(engine_delta)
                .ok_or_else(|| Error::overflow("the scaled delta"))?
        };
        let time = self
            .time
            .checked_add(scaled.delta())
            .ok_or_else(|| Error::overflow("the scaled time"))?;

        let nanos = engine_delta.subsec_nanos() + self.unscaled_nanos;
        let overflow = || Error::overflow("the unscaled time");
        let secs = i64::try_from(engine_delta.as_secs()).map_err(|_| overflow())?;
        let whole = Micros::checked_from_secs(secs).ok_or_else(overflow)?;
        let part = Micros::from_micros((nanos / 1_000).into());
        let unscaled_delta = whole.checked_add(part).ok_or_else(overflow)?;
        let unscaled_time = self
            .unscaled_time
            .checked_add(unscaled_delta)
            .ok_or_else(overflow)?;

        self.frame_count = self
            .frame_count
            .checked_add(1)
            .ok_or_else(|| Error::count_overflow("the frame count"))?;
        self.scaler.commit(scaled);
        self.smoothed.update(unscaled_delta);
        self.delta = scaled.delta();
        self.time = time;
        self.unscaled_delta = unscaled_delta;
        self.unscaled_time = unscaled_time;
        self.unscaled_nanos = nanos % 1_000;
        Ok(())
    }

    /// Returns this frame's length at the time scale, or zero for a paused frame. Move things and
    /// tick timers by it. For seconds, call [`Micros::as_secs_f32`] on it.
    ///
    /// # Examples
    /// ```
    /// use clock_core::TimeData;
    ///
    /// let mut time = TimeData::new();
    /// time.update(0.25)?;
    /// let speed = 8.0; // Metres a second.
    /// assert_eq!(speed * time.delta().as_secs_f32(), 2.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("deltaTime", "deltaTimeF", "delta_secs", "get_process_delta_time"))]
    #[inline]
    pub const fn delta(&self) -> Micros {
        self.delta
    }

    /// Returns this frame's length after the hitch cap, whatever the time scale or pause. Use it
    /// for menus and the camera.
    #[doc(alias = "unscaledDeltaTime")]
    #[inline]
    pub const fn unscaled_delta(&self) -> Micros {
        self.unscaled_delta
    }

    /// Returns the scaled time so far, which is the sum of every [`delta`](Self::delta).
    #[doc(alias("TimeSinceStartup", "elapsed", "elapsed_secs"))]
    #[inline]
    pub const fn time(&self) -> Micros {
        self.time
    }

    /// Returns the unscaled time so far, which is the sum of every
    /// [`unscaled_delta`](Self::unscaled_delta). It leaves out what the hitch cap dropped.
    #[doc(alias(
        "unscaledTime",
        "unscaledTotalTime",
        "realtimeSinceStartup",
        "get_ticks_usec"
    ))]
    #[inline]
    pub const fn unscaled_time(&self) -> Micros {
        self.unscaled_time
    }

    /// Returns the smoothed delta at the current time scale, rounded down and clamped to the range
    /// of a span. It is zero while paused.
    ///
    /// Smoothed deltas do not add up to [`time`](Self::time): use them for looks, not for rules.
    #[doc(alias = "smoothDeltaTime")]
    pub fn smooth_delta(&self) -> Micros {
        if self.is_paused {
            return Micros::ZERO;
        }
        self.time_scale()
            .scale_floor(self.smooth_unscaled_delta())
            .unwrap_or(Micros::MAX)
    }

    /// Returns the [moving average](Ema) of the unscaled delta, as for an FPS counter. It starts
    /// from zero, so it is low for the first frames.
    #[doc(alias = "smoothUnscaledDeltaTime")]
    #[inline]
    pub const fn smooth_unscaled_delta(&self) -> Micros {
        self.smoothed.value()
    }

    /// Returns how many updates there have been, paused ones included.
    #[doc(alias("frameCount", "FrameCount", "get_process_frames"))]
    #[inline]
    pub const fn frame_count(&self) -> u64 {
        self.frame_count
    }

    /// Returns the speed of scaled time. Pausing does not change it.
    #[doc(alias("timeScale", "relative_speed"))]
    #[inline]
    pub const fn time_scale(&self) -> Rate {
        self.scaler.rate()
    }

    /// Sets the speed of scaled time, from the next update on. 2 is double speed. For a change that
    /// eases or ends by itself, use [`SpeedEffects`](crate::SpeedEffects).
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, Rate, TimeData};
    ///
    /// let mut time = TimeData::new();
    /// time.set_time_scale(Rate::from_f32(0.1)?);
    /// time.update(1.0)?;
    /// assert_eq!(time.delta(), Micros::from_millis(100));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("timeScale", "set_relative_speed"))]
    #[inline]
    pub fn set_time_scale(&mut self, scale: Rate) {
        self.scaler.set_rate(scale);
    }

    /// Returns the share of each new frame in the smoothed deltas.
    pub const fn smooth_factor(&self) -> f64 {
        self.smoothed.factor()
    }

    /// Sets the share of each new frame in the smoothed deltas. 1 turns smoothing off.
    ///
    /// # Errors
    /// Returns an error unless `factor` is above 0 and at most 1.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, TimeData};
    ///
    /// let mut time = TimeData::new();
    /// time.set_smooth_factor(0.5)?;
    /// time.update(0.02)?;
    /// time.update(0.02)?;
    /// assert_eq!(time.smooth_delta(), Micros::from_millis(15));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "timeSmoothFactor")]
    pub fn set_smooth_factor(&mut self, factor: f64) -> Result<(), Error> {
        self.smoothed.set_factor(factor)
    }

    /// Returns the longest engine delta that a frame takes in, or `None` if there is no hitch cap.
    pub const fn max_delta(&self) -> Option<Duration> {
        self.max_delta
    }

    /// Caps each engine delta before it is scaled, so that a stall does not throw the game forward.
    /// `None` removes the cap. [`update`](Self::update) reports what was dropped.
    ///
    /// # Examples
    /// ```
    /// use clock_core::{Micros, TimeData};
    /// use std::time::Duration;
    ///
    /// let mut time = TimeData::new();
    /// time.set_max_delta(Some(Duration::from_millis(100)));
    /// let report = time.update(0.8)?;
    /// assert_eq!(time.delta(), Micros::from_millis(100));
    /// assert_eq!(report.dropped(), Duration::from_millis(700));
    /// # Ok::<(), clock_core::Error>(())
    /// ```
    #[doc(alias = "maximumDeltaTime")]
    pub const fn set_max_delta(&mut self, cap: Option<Duration>) {
        self.max_delta = cap;
    }

    /// Stops scaled time from the next update on. Unscaled time and the frame count go on.
    pub const fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Lets scaled time run again, at the scale it had.
    #[doc(alias = "unpause")]
    pub const fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Returns whether scaled time is paused.
    #[inline]
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Goes back to time zero and frame zero. The time scale, smooth factor, hitch cap and pause
    /// stay.
    pub const fn reset(&mut self) {
        *self = Self {
            max_delta: self.max_delta,
            scaler: NanoScaler::new(self.time_scale()),
            smoothed: Ema::with_factor(self.smoothed.factor),
            is_paused: self.is_paused,
            ..Self::new()
        };
    }
}

impl Default for TimeData {
    fn default() -> Self {
        Self::new()
    }
}
