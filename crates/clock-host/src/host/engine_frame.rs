//! Turning an engine's delta into a frame. The drive mode, the rounding of a float and the hitch
//! cap act here, once.

use core::time::Duration;

use clock_core::__private::driving::cap_delta;
use clock_core::Delta;

use super::TimeHost;
use super::drive_mode::DriveMode;
use super::frame::{Frame, Source};
use crate::error::Error;

/// What a call gives for a new frame: the frame itself, or the report of running all of it.
pub(super) trait Start {
    /// Changes nothing if it fails.
    fn start(host: &mut TimeHost, frame: &mut Frame) -> Result<(), Error>;

    fn of(frame: Frame) -> Self;
}

impl TimeHost {
    #[inline]
    pub(super) fn callback_frame<T: Start>(
        &mut self,
        mode: DriveMode,
        delta: impl Delta,
    ) -> Result<T, Error> {
        if self.mode == mode {
            self.engine_frame(delta, self.max_delta)
        } else {
            Ok(T::of(Frame::STILL))
        }
    }

    #[inline]
    pub(super) fn engine_frame<T: Start>(
        &mut self,
        delta: impl Delta,
        cap: Option<Duration>,
    ) -> Result<T, Error> {
        let (engine_delta, rounder) = self.rounder.round(delta)?;
        if self.is_paused() {
            self.clocks.stand_still();
            return Ok(T::of(Frame::STILL));
        }
        let (left, dropped) = cap_delta(engine_delta, cap);
        let mut frame = Frame::new(Source::Engine, left, dropped);
        T::start(self, &mut frame)?;
        // Nothing can fail from here on, so the host may now take on the carry.
        self.rounder = rounder;
        Ok(T::of(frame))
    }
}
