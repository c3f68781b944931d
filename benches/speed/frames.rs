//! One frame's update.

use std::time::Duration;

use anyhow::{Result, ensure};
use bevy_time::{Real, Time, Virtual, update_virtual_time};
use clock_host::{Rate, TimeData};

use crate::runner::{Runner, inputs};
use crate::states::{CLOCK_COUNTS, host_with};

/// Frames from 240 down to 30 a second.
pub(crate) fn deltas() -> Vec<Duration> {
    inputs(|random| Duration::from_nanos(random.u64(4_166_667..33_333_334)))
}

pub(crate) fn run(runner: &mut Runner) -> Result<()> {
    let deltas = deltas();
    let wide: Vec<f64> = deltas.iter().map(Duration::as_secs_f64).collect();
    let narrow: Vec<f32> = deltas.iter().map(Duration::as_secs_f32).collect();

    let mut bevy: (Time, Time<Virtual>, Time<Real>) = Default::default();
    bevy.1.set_relative_speed_f64(0.7);
    runner.time(
        "frame_bevy",
        &mut bevy,
        &deltas,
        |(time, scaled, real), delta| {
            real.update_with_duration(delta);
            update_virtual_time(time, scaled, real);
        },
    )?;

    let mut time = TimeData::new();
    time.set_time_scale(Rate::new(7, 10)?);
    runner.time("frame_time_data", &mut time, &deltas, |time, delta| {
        time.update(delta).is_ok()
    })?;

    let mut host = host_with(1)?;
    runner.time("frame_host", &mut host, &deltas, |host, delta| {
        host.process(delta).is_ok()
    })?;
    runner.time("frame_host_f64", &mut host, &wide, |host, delta| {
        host.process(delta).is_ok()
    })?;
    runner.time("frame_host_f32", &mut host, &narrow, |host, delta| {
        host.process(delta).is_ok()
    })?;
    runner.time(
        "frame_float_formula",
        &mut [0.0, 600.0 / 7.0, 0.7],
        &wide,
        |[now, pacing, speed], delta| {
            *now += delta * *pacing * *speed;
        },
    )?;
    // A clock that had overflowed would be timed on its error path.
    ensure!(
        time.update(deltas[0]).is_ok() && host.process(deltas[0]).is_ok(),
        "a benchmark ran out of time"
    );

    let fading: Vec<(Duration, f32)> = deltas
        .iter()
        .copied()
        .zip(inputs(fastrand::Rng::f32))
        .collect();
    let rates: Vec<(Duration, Rate)> = fading
        .iter()
        .map(|&(delta, scale)| Ok((delta, Rate::from_f32(scale)?)))
        .collect::<Result<_>>()?;
    runner.time(
        "frame_new_rate",
        &mut time,
        &rates,
        |time, (delta, rate)| {
            time.set_time_scale(rate);
            time.update(delta).is_ok()
        },
    )?;
    runner.time(
        "frame_new_float_rate",
        &mut time,
        &fading,
        |time, (delta, scale)| {
            Rate::from_f32(scale)
                .and_then(|rate| {
                    time.set_time_scale(rate);
                    time.update(delta)
                })
                .is_ok()
        },
    )?;

    for count in CLOCK_COUNTS {
        let name = format!("frame_clocks_{count}");
        runner.time(
            &name,
            &mut host_with(count)?,
            &deltas[..16],
            |host, delta| host.process(delta).is_ok(),
        )?;
    }
    Ok(())
}
