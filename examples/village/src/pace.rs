//! How fast the village runs, and the limits on that.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clock_host::{ClockPacing, DriveMode, Rate, Timekeeper};

use crate::event::Event;

/// Every event is played, so without a lower limit one frame could hold more than a frame's work.
const DAY_LENGTHS: RangeInclusive<Duration> =
    Duration::from_millis(100)..=Duration::from_hours(7 * 24);

/// The real time that the world's day takes, at the present fast-forward.
pub(crate) fn day_length(time: &Timekeeper<Event>) -> Result<Duration> {
    let world = time.main();
    ensure!(
        time.drive_mode() == DriveMode::Process,
        "the village has no physics, so drive_mode must be \"process\""
    );
    let pacing = ClockPacing::new(
        time.pacing()
            .delta_multiplier()
            .saturating_mul(time.fast_forward())
            .saturating_mul(world.speed_multiplier()),
    );
    (pacing.day_length(world.calendar().units()).filter(|length| DAY_LENGTHS.contains(length))).with_context(|| {
        let rate = pacing.delta_multiplier();
        format!("the world's pacing is {rate}, but its day must take between 0.1 seconds and a week of real time")
    })
}

/// Multiplies the fast-forward by `factor`, unless that would pass the limits.
pub(crate) fn change(time: &mut Timekeeper<Event>, factor: Rate) {
    let before = time.fast_forward();
    time.set_fast_forward(before.saturating_mul(factor));
    if day_length(time).is_err() {
        time.set_fast_forward(before);
    }
}
