//! Real frame captures, and the Prowl engine's output for one. `CLOCK_TEST_DATA` names the folder
//! that holds them.

use std::fs;
use std::time::Duration;

use clock_core::{Delta, Rate, TimeData};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::shared::captures::data;
use crate::support::*;
use crate::vsync::{snapped_at_60_hz, uneven_frames};

/// Decimal seconds, read without a float.
fn duration(text: &str) -> Duration {
    let (secs, fraction) = text.split_once('.').unwrap_or((text, ""));
    assert!(fraction.len() <= 9, "{text} is finer than a nanosecond");
    Duration::new(
        secs.parse().unwrap(),
        format!("{fraction:0<9}").parse().unwrap(),
    )
}

fn assert_every_frame_is_exact<D: Delta>(read: impl Fn(&str) -> (D, BigRational)) {
    let scales = [
        rate(1, 1),
        rate(1_000, 1),
        rate(600, 7),
        rate(1, 3) * rate(3, 7),
        rate(u64::MAX, u64::MAX - 58),
    ];
    let mut frames = 0;
    for path in fs::read_dir(data("frames"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        let mut clocks = scales.map(|scale| {
            let mut time = TimeData::new();
            time.set_time_scale(scale);
            time
        });
        let mut secs = whole(0);
        for (line, text) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            let (delta, exact_delta) = read(text);
            secs += exact_delta;
            let nanos: BigInt = nearest_nanos(&secs);
            let unscaled = reading(nanos.clone(), Rate::ONE);
            for (time, scale) in clocks.iter_mut().zip(scales) {
                let before = time.time();
                time.update(delta).unwrap();
                assert_eq!(
                    Some(time.time()),
                    reading(nanos.clone(), scale),
                    "{path:?}:{line} at {scale}"
                );
                assert_eq!(
                    (Some(time.unscaled_time()), before + time.delta()),
                    (unscaled, time.time())
                );
            }
            frames += 1;
        }
    }
    assert!(
        frames >= 19_439,
        "captures are missing: only {frames} frames"
    );
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_captured_f64_frame_is_exact() {
    assert_every_frame_is_exact(|text| {
        text.parse::<f64>()
            .map(|secs| (secs, exact_float(secs)))
            .unwrap()
    });
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_captured_f32_frame_is_exact() {
    assert_every_frame_is_exact(|text| {
        text.parse::<f32>()
            .map(|secs| (secs, exact_float(secs)))
            .unwrap()
    });
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_captured_duration_frame_is_exact() {
    assert_every_frame_is_exact(|text| {
        (
            duration(text),
            ratio(duration(text).as_nanos(), 1_000_000_000),
        )
    });
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_column_is_within_three_microseconds_of_prowl() {
    let table = fs::read_to_string(data("prowl/far_cry_hitches.tsv")).unwrap();
    let mut lines = table.lines();
    let header: Vec<_> = lines.next().unwrap().split('\t').collect();
    let (mut time, mut worst) = (TimeData::new(), 0.0f64);
    for line in lines {
        let cell = |name: &str| -> f64 {
            header
                .iter()
                .zip(line.split('\t'))
                .find(|(column, _)| **column == name)
                .unwrap()
                .1
                .parse()
                .unwrap()
        };
        time.set_time_scale(Rate::from_f64(cell("time_scale")).unwrap());
        time.set_smooth_factor(cell("smooth_factor")).unwrap();
        time.update(cell("input_delta")).unwrap();
        assert_eq!(time.frame_count() as f64, cell("frame_count"));
        for (column, ours) in [
            ("unscaled_delta", time.unscaled_delta()),
            ("unscaled_total", time.unscaled_time()),
            ("delta", time.delta()),
            ("time", time.time()),
            ("smooth_unscaled_delta", time.smooth_unscaled_delta()),
            ("smooth_delta", time.smooth_delta()),
        ] {
            let off = (ours.as_micros() as f64 - cell(column) * 1e6).abs();
            assert!(
                off <= 3.0,
                "{column} is {off} µs off in frame {}",
                time.frame_count()
            );
            worst = worst.max(off);
        }
    }
    assert_eq!(time.frame_count(), 600);
    println!("largest difference from Prowl: {worst:.3} µs");
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn snapping_evens_out_a_captured_60_hz_display() {
    let capture = fs::read_to_string(data("frames/dwm_60hz_vsync.txt")).unwrap();
    let deltas: Vec<Duration> = capture.lines().map(duration).collect();
    let snapped = snapped_at_60_hz(&deltas);
    let owed = Duration::abs_diff(deltas.iter().sum(), snapped.iter().sum());
    let (frames, before, after) = (deltas.len(), uneven_frames(deltas), uneven_frames(snapped));
    println!("uneven frames of {frames}: {before} as measured, {after} snapped; {owed:?} owed");
    assert_eq!((frames, after), (175, 0));
    assert!(before > 0 && owed < Duration::from_millis(1));
}
