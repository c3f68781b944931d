//! How fast the village runs, and the limits on that.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clock_host::{ClockPacing, DriveMode, Rate, TimeHost};

use crate::game::WORLD;

/// Every event is played, so without a lower limit one frame could hold more than a frame's work.
const DAY_LENGTHS: RangeInclusive<Duration> =
    Duration::from_millis(100)..=Duration::from_hours(7 * 24);

/// The real time that the world's day takes.
pub(crate) fn day_length(host: &TimeHost) -> Result<Duration> {
    let world = &host[host
        .clock_id(WORLD)
        .context("the village needs a clock named \"world\"")?];
    ensure!(
        host.drive_mode() == DriveMode::Process,
        "the village has no physics, so drive_mode must be \"process\""
    );
    let pacing = ClockPacing::new(
        host.pacing()
            .delta_multiplier()
            .saturating_mul(world.speed_multiplier()),
    );
    (pacing.day_length(world.calendar().units()).filter(|length| DAY_LENGTHS.contains(length))).with_context(|| {
        let rate = pacing.delta_multiplier();
        format!("the world's pacing is {rate}, but its day must take between 0.1 seconds and a week of real time")
    })
}

/// Multiplies the speed of every clock by `factor`, unless that would pass the limits.
pub(crate) fn change(host: &mut TimeHost, factor: Rate) {
    let before = host.pacing();
    host.set_pacing(ClockPacing::new(
        before.delta_multiplier().saturating_mul(factor),
    ));
    if day_length(host).is_err() {
        host.set_pacing(before);
    }
}
