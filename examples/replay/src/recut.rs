//! The same time at other frame rates, on a timekeeper and in the float sums that games usually keep.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;

use crate::playback::uncapped;

pub(crate) fn compare(engine_time: Duration) -> Result<String> {
    let mut report = String::new();
    writeln!(
        report,
        "The same {engine_time:?} cut evenly, in game seconds at 1000x"
    )?;
    writeln!(
        report,
        "{:>6}{:>20}{:>20}{:>28}",
        "", "host", "f32 sum", "f64 sum"
    )?;
    for hz in [30, 60, 144] {
        let mut keeper = uncapped()?;
        let (mut narrow, mut wide): (f32, f64) = (0.0, 0.0);
        for delta in frames(engine_time, hz) {
            keeper.process(delta)?;
            while keeper.next_event()?.is_some() {}
            narrow += delta.as_secs_f32() * 1000.0;
            wide += delta.as_secs_f64() * 1000.0;
        }
        let micros = keeper.main().now().as_micros();
        writeln!(
            report,
            "{hz:>3} Hz{:>13}.{:06}{narrow:>20.6}{wide:>28.12}",
            micros / 1_000_000,
            micros % 1_000_000
        )?;
    }
    Ok(report)
}

/// Frames at `hz` that add up to `total`. The last may be short.
fn frames(total: Duration, hz: u32) -> impl Iterator<Item = Duration> {
    let end_of = move |frame: u64| (Duration::from_secs(frame) / hz).min(total);
    (0..)
        .take_while(move |&frame| end_of(frame) < total)
        .map(move |frame| end_of(frame + 1) - end_of(frame))
}
