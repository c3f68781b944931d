//! Which calls heed the mode, the hitch cap, and each rate and pause.

use std::time::Duration;

use clock_host::{ClockId, DriveMode, DriveReport, Micros, Rate, TimeHost, Timestamp};

use crate::support::*;

#[derive(Clone, Copy, Debug)]
enum Call {
    Process,
    PhysicsProcess,
    DriveEngineDelta,
    DriveMicroseconds,
    ClockDrive,
    AdvanceMicroseconds,
    Advance,
    AdvanceTo,
}

impl Call {
    /// Passes 700 ms.
    fn make(self, host: &mut TimeHost, world: ClockId) -> Option<DriveReport> {
        match self {
            Self::Process => host.process(ms(700)).map(Some),
            Self::PhysicsProcess => host.physics_process(ms(700)).map(Some),
            Self::DriveEngineDelta => host.drive_engine_delta(ms(700)).map(Some),
            Self::DriveMicroseconds => host.drive_microseconds(700_000).map(Some),
            Self::ClockDrive => host[world].drive(ms(700)).map(|_| None),
            Self::AdvanceMicroseconds => host[world].advance_microseconds(700_000).map(|()| None),
            Self::Advance => host[world].advance(ms(700)).map(|()| None),
            Self::AdvanceTo => host[world]
                .advance_to(Timestamp::EPOCH + ms(700))
                .map(|()| None),
        }
        .unwrap()
    }
}

/// Each call, the only mode in which it acts, and whether it heeds the cap, the host and the clock.
const TABLE: [(Call, Option<DriveMode>, bool, bool, bool); 8] = [
    (Call::Process, Some(DriveMode::Process), true, true, true),
    (
        Call::PhysicsProcess,
        Some(DriveMode::PhysicsProcess),
        true,
        true,
        true,
    ),
    (Call::DriveEngineDelta, None, false, true, true),
    (Call::DriveMicroseconds, None, false, false, true),
    (Call::ClockDrive, None, false, false, true),
    (Call::AdvanceMicroseconds, None, false, false, false),
    (Call::Advance, None, false, false, false),
    (Call::AdvanceTo, None, false, false, false),
];

#[test]
fn each_call_heeds_just_what_the_table_says() {
    for (call, only_mode, heeds_cap, heeds_host, heeds_clock) in TABLE {
        for mode in [
            DriveMode::Process,
            DriveMode::PhysicsProcess,
            DriveMode::Manual,
        ] {
            for (host_paused, clock_paused) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                let (mut host, world) = host_at(rate(3, 1));
                host.set_drive_mode(mode);
                host.set_max_delta(Some(Duration::from_millis(100)));
                host[world].set_speed_multiplier(rate(5, 1));
                if host_paused {
                    host.pause("menu");
                }
                if clock_paused {
                    host[world].pause("dream");
                }
                let report = call.make(&mut host, world);

                let acts =
                    only_mode.is_none_or(|only| only == mode) && !(heeds_host && host_paused);
                let (kept, dropped) = if !acts {
                    (0, 0)
                } else if heeds_cap {
                    (100, 600)
                } else {
                    (700, 0)
                };
                let host_time = ms(kept) * if heeds_host { 3 } else { 1 };
                let clock_time = host_time
                    * if !heeds_clock {
                        1
                    } else if clock_paused {
                        0
                    } else {
                        5
                    };
                let case = format!(
                    "{call:?} in {mode:?}, paused: host {host_paused}, clock {clock_paused}"
                );
                assert_eq!(host[world].now(), Timestamp::EPOCH + clock_time, "{case}");
                assert_eq!(
                    host[world].delta(),
                    if heeds_clock {
                        clock_time
                    } else {
                        Micros::ZERO
                    },
                    "{case}"
                );
                if let Some(report) = report {
                    let expected = (acts, host_time, Duration::from_millis(dropped));
                    assert_eq!(
                        (report.advanced(), report.delta(), report.dropped()),
                        expected,
                        "{case}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_new_host_runs_at_a_thousand_times_from_process() {
    let mut host = TimeHost::default();
    assert_eq!(
        (host.drive_mode(), host.max_delta(), host.is_paused()),
        (DriveMode::Process, None, false)
    );
    assert_eq!(host.pacing().delta_multiplier(), rate(1_000, 1));
    // It has no clocks, and still reports.
    assert_eq!(host.process(ms(16)).unwrap().delta(), secs(16));
    assert_eq!(host.drive_microseconds(16_000).unwrap().delta(), ms(16));
}

#[test]
fn the_other_callback_leaves_the_frames_delta_alone() {
    let (mut host, world) = host_at(Rate::ONE);
    host.process(ms(10)).unwrap();
    let before = host.clone();
    for delta in [0.3, f64::NAN] {
        assert!(!host.physics_process(delta).unwrap().advanced());
    }
    assert_eq!((&host, host[world].delta()), (&before, ms(10)));

    host.set_drive_mode(DriveMode::PhysicsProcess);
    host.process(ms(10)).unwrap();
    host.physics_process(ms(7)).unwrap();
    assert_eq!(host[world].now(), Timestamp::EPOCH + ms(17));
}

#[test]
fn the_cap_does_not_throttle_a_fast_clock() {
    for (pacing, frame, game, dropped) in [(rate(50, 1), 40, 2_000, 0), (rate(1, 4), 800, 25, 700)]
    {
        let (mut host, world) = host_at(pacing);
        host.set_max_delta(Some(Duration::from_millis(100)));
        assert_eq!(
            host.process(ms(frame)).unwrap().dropped(),
            Duration::from_millis(dropped)
        );
        assert_eq!(host[world].now(), Timestamp::EPOCH + ms(game));
    }
}

#[test]
fn manual_steps_are_not_capped() {
    let (mut host, world) = host_at(Rate::ONE);
    host.set_drive_mode(DriveMode::Manual);
    host.set_max_delta(Some(Duration::from_millis(100)));
    for _ in 0..3 {
        host.drive_engine_delta(ms(700)).unwrap();
    }
    assert_eq!(host[world].now(), Timestamp::EPOCH + ms(2_100));
}
