//! The game loop: each frame updates the frame time, the fixed step and the timekeeper.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use clock_host::{FixedStep, GameCalendar, GameClock, HostSettings, Rate, TimeData, Timekeeper};

/// A timekeeper with its hitch cap off, so that every stall in a capture counts in full.
pub(crate) fn uncapped() -> Result<Timekeeper<()>> {
    let mut settings = HostSettings::new();
    settings.set_max_delta(None)?;
    Ok(Timekeeper::new(&settings)?)
}

/// The report, and the engine time that the frames add up to.
pub(crate) fn play(deltas: &[f64]) -> Result<(String, Duration)> {
    let mut time = TimeData::new();
    let mut fixed = FixedStep::from_hz(60)?;
    let mut keeper = uncapped()?;
    let dream = keeper.add_clock("dream", GameClock::new(GameCalendar::four_seasons()))?;
    let frozen = keeper.add_clock("frozen", GameClock::new(GameCalendar::gregorian()))?;
    keeper
        .clock_mut(dream)?
        .set_speed_multiplier(Rate::from(30));
    keeper.clock_mut(frozen)?.pause("curse");

    let mut most_steps: usize = 0;
    for &delta in deltas {
        time.update(delta)?;
        most_steps = most_steps.max(fixed.advance(time.delta())?.len());
        keeper.process(delta)?;
        while keeper.next_event()?.is_some() {}
    }

    let mut report = String::new();
    let mut sorted = deltas.to_vec();
    sorted.sort_by(f64::total_cmp);
    let millis = |share: usize| sorted[(sorted.len() - 1) * share / 100] * 1e3;
    writeln!(
        report,
        "Frames       {} in {}",
        time.frame_count(),
        time.time()
    )?;
    writeln!(
        report,
        "Delta (ms)   min {:.3}, median {:.3}, 99% {:.3}, max {:.3}",
        millis(0),
        millis(50),
        millis(99),
        millis(100)
    )?;
    writeln!(report, "Smoothed     {} at the end", time.smooth_delta())?;
    writeln!(
        report,
        "60 Hz steps  {} run, at most {most_steps} in a frame, {} dropped",
        fixed.step_count(),
        fixed.dropped()
    )?;

    writeln!(
        report,
        "\nClocks, on a host at {}x",
        keeper.pacing().delta_multiplier()
    )?;
    for (_, name, clock) in keeper.clocks() {
        let speed = if clock.is_paused() {
            "paused".into()
        } else {
            format!("{}x", clock.speed_multiplier())
        };
        writeln!(
            report,
            "{name:<7}{speed:>7}  {}",
            clock.date_time().format("%A %-d %B %-Y, %T.%f")?
        )?;
    }
    // At 1000×, each engine nanosecond is one game microsecond.
    Ok((
        report,
        Duration::from_nanos(keeper.main().now().as_micros().try_into()?),
    ))
}
