//! How far each way of keeping a 1000× clock is from the truth after many frames of `1.0 / hz`
//! seconds. In each row, every way is given the same value of the same type.

use std::time::Duration;

use anyhow::Result;
use bevy_time::{Real, Time, Virtual, update_virtual_time};
use clock_host::{Delta, GameClock, TimeHost};

use crate::mode::is_measuring;

pub(crate) fn print() -> Result<()> {
    let seconds: u32 = if is_measuring() { 100 * 3_600 } else { 60 };
    let truth = f64::from(seconds) * 1_000.0;
    println!(
        "\n| Game seconds off, after {seconds} s | Ours | `f32` sum | `f64` sum | bevy_time |"
    );
    println!("| --- | --: | --: | --: | --: |");
    for hz in [30, 60, 144, 240] {
        let frames = seconds * hz;
        let wide = 1.0 / f64::from(hz);
        let narrow = wide as f32;
        let rounded = Duration::from_secs_f64(wide);
        let narrow_rounded = Duration::from_secs_f32(narrow);
        let rows = [
            ("f64", readings(frames, wide, wide, rounded)?),
            (
                "f32",
                readings(frames, narrow, narrow.into(), narrow_rounded)?,
            ),
            (
                "Duration",
                readings(frames, rounded, rounded.as_secs_f64(), rounded)?,
            ),
        ];
        for (input, readings) in rows {
            let errors = readings.map(|reading| error_text(reading - truth));
            println!("| {hz} Hz, as `{input}` | {} |", errors.join(" | "));
        }
    }
    Ok(())
}

/// The game seconds that each way shows after `frames` of `delta`. The sums take that delta as
/// `secs`, and Bevy takes it as `duration`, since they accept nothing else.
fn readings(frames: u32, delta: impl Delta, secs: f64, duration: Duration) -> Result<[f64; 4]> {
    let mut host = TimeHost::new();
    let world = host.add_clock("world", GameClock::default())?;
    let (mut narrow, mut wide): (f32, f64) = (0.0, 0.0);
    let (mut time, mut scaled, mut real): (Time, Time<Virtual>, Time<Real>) = Default::default();
    scaled.set_relative_speed_f64(1_000.0);
    scaled.set_max_delta(Duration::MAX);
    // Bevy's first update only starts its clock.
    real.update_with_duration(Duration::ZERO);

    for _ in 0..frames {
        host.process(delta)?;
        narrow += secs as f32 * 1_000.0;
        wide += secs * 1_000.0;
        real.update_with_duration(duration);
        update_virtual_time(&mut time, &mut scaled, &real);
    }
    let ours = host[world].now().as_micros() as f64 / 1e6;
    Ok([ours, narrow.into(), wide, scaled.elapsed_secs_f64()])
}

fn error_text(seconds: f64) -> String {
    match seconds.abs() {
        0.0 => "0".into(),
        ..1_000.0 => format!("{seconds:+.6}"),
        _ => format!("{seconds:+.0}"),
    }
}
