//! The effects on `Time<Virtual>`.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time, Virtual, update_virtual_time};
use clock_host::{NanosecondCarry, Rate};

use super::scope::TimeScope;
use crate::error::ClockError;

/// The scope that lies around all the others.
#[derive(Resource, Debug, Default)]
pub(super) struct VirtualSpeed {
    pub(super) scope: TimeScope,
    carry: NanosecondCarry,
}

impl VirtualSpeed {
    pub(super) fn is_busy(&self) -> bool {
        self.scope.has_effects() || !self.carry.is_settled()
    }

    /// Runs the effects through the frame that Bevy has just measured, and slows it by them.
    pub(super) fn start_frame(
        &mut self,
        real: &Time<Real>,
        time: &mut Time<Virtual>,
    ) -> Result<(), ClockError> {
        let (span, engine_rate) = uncapped_part(real.delta(), time)?;
        let scope = &mut self.scope.time;
        scope.set_paused(time.is_paused());
        let delta = self.carry.update(scope, span, engine_rate, time.delta())?;
        if delta != time.delta() {
            *time = with_delta(time, delta, scope.pace().as_f64());
        }
        self.scope.forget_ended();
        Ok(())
    }
}

/// The real time of a frame, less what Bevy's cap has cut from a hitch, and the speed that Bevy gave it.
fn uncapped_part(real: Duration, time: &Time<Virtual>) -> Result<(Duration, Rate), ClockError> {
    let speed = time.relative_speed_f64();
    if time.delta() < time.max_delta() {
        return Ok((real, Rate::from_f64(speed)?));
    }
    // At a high speed every frame is capped, and effects must still last for their real time.
    let span = real.min(time.max_delta().div_f64(speed.min(1.0)));
    Ok((span, Rate::from_f64(time.delta().div_duration_f64(span))?))
}

/// `time` as it would be if its last frame had run at `pace`, and so had taken `delta`.
fn with_delta(time: &Time<Virtual>, delta: Duration, pace: f64) -> Time<Virtual> {
    // Only an update can set the effective speed, so a copy gets an empty one.
    let mut copy = *time;
    copy.set_relative_speed_f64(time.effective_speed_f64() * pace);
    update_virtual_time(&mut Time::default(), &mut copy, &Time::default());
    copy.set_relative_speed_f64(time.relative_speed_f64());

    let mut slowed = Time::new_with(*copy.context());
    slowed.set_wrap_period(time.wrap_period());
    slowed.advance_by(time.elapsed() - time.delta());
    slowed.advance_by(delta);
    slowed
}
