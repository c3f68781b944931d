//! Real frame captures, and Godot's own callbacks. `CLOCK_TEST_DATA` names the folder that holds
//! them.

use std::fs;

use clock_host::{Delta, DriveMode, Rate};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::exactness::reading;
use crate::shared::captures::{data, nearest_nanos};
use crate::support::*;

fn assert_every_frame_is_exact<D: Delta + Into<f64>>(read: impl Fn(&str) -> D) {
    let rates = [
        (rate(1_000, 1), Rate::ONE),
        (rate(600, 7), Rate::ONE),
        (rate(1, 3), rate(3, 7)),
    ];
    let mut frames = 0;
    for path in fs::read_dir(data("frames"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        let mut hosts = rates.map(|(pacing, speed)| {
            let (mut host, world) = host_at(pacing);
            host[world].set_speed_multiplier(speed);
            (host, world)
        });
        let mut secs = BigRational::default();
        for (line, delta) in (1..).zip(fs::read_to_string(&path).unwrap().lines().map(&read)) {
            secs += BigRational::from_float(delta.into()).unwrap();
            for ((host, world), (pacing, speed)) in hosts.iter_mut().zip(rates) {
                host.process(delta).unwrap();
                let expected = reading(nearest_nanos(&secs), pacing, speed);
                assert_eq!(
                    BigInt::from(host[*world].now().as_micros()),
                    expected,
                    "{path:?}:{line} at {pacing}"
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
    assert_every_frame_is_exact(|text| text.parse::<f64>().unwrap());
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn every_captured_f32_frame_is_exact() {
    assert_every_frame_is_exact(|text| text.parse::<f32>().unwrap());
}

#[test]
#[ignore = "needs CLOCK_TEST_DATA"]
fn each_mode_advances_by_its_own_godot_callback_alone() {
    let table = fs::read_to_string(data("godot/callbacks.tsv")).unwrap();
    for (mode, own_callback, own_calls) in [
        (DriveMode::Process, "_process", 3_000),
        (DriveMode::PhysicsProcess, "_physics_process", 1_243),
        (DriveMode::Manual, "none", 0),
    ] {
        let (mut host, world) = host_at(rate(1_000, 1));
        host.set_drive_mode(mode);
        let (mut secs, mut advances) = (BigRational::default(), 0);
        for (callback, delta) in table
            .lines()
            .skip(1)
            .map(|line| line.split_once('\t').unwrap())
        {
            let delta: f64 = delta.parse().unwrap();
            let report = if callback == "_process" {
                host.process(delta)
            } else {
                host.physics_process(delta)
            };
            advances += u32::from(report.unwrap().advanced());
            if callback == own_callback {
                secs += BigRational::from_float(delta).unwrap();
            }
            // At 1000×, an engine nanosecond is a game microsecond.
            assert_eq!(
                BigInt::from(host[world].now().as_micros()),
                nearest_nanos(&secs),
                "{mode:?}"
            );
        }
        assert_eq!(advances, own_calls, "{mode:?}");
    }
}
