use std::time::Duration;

use bevy_example::FrameSource::{Real, Virtual};
use clock_host::DriveMode::{Manual, PhysicsProcess, Process};
use clock_host::{ClockPacing, Rate, Timestamp};

use crate::game::{Game, SOURCES, at};

#[test]
fn process_follows_the_frame_and_ignores_its_fixed_steps() {
    for source in SOURCES {
        let mut game = Game::new(source, Process);
        game.run(1, 40);
        assert_eq!(game.now(), at(40));
    }
}

#[test]
fn physics_process_follows_whole_fixed_steps() {
    for source in SOURCES {
        let mut game = Game::new(source, PhysicsProcess);
        // Bevy's default step is 15,625 µs.
        game.run(1, 10);
        assert_eq!(game.now(), at(0));
        game.run(1, 30);
        assert_eq!(game.now(), Timestamp::from_micros(2 * 15_625 * 1000));
    }
}

#[test]
fn manual_moves_only_by_hand() {
    for source in SOURCES {
        let mut game = Game::new(source, Manual);
        game.run(50, 20);
        assert_eq!(game.now(), at(0));
        game.clocks()
            .drive_engine_delta(Duration::from_millis(7))
            .unwrap();
        game.run(50, 20);
        assert_eq!(game.now(), at(7));
    }
}

#[test]
fn the_mode_and_the_source_can_change_between_frames() {
    let mut game = Game::new(Virtual, Process);
    for (mode, secs) in [
        (Process, 1000),
        (Manual, 1000),
        (PhysicsProcess, 2000),
        (Process, 3000),
    ] {
        game.clocks().set_drive_mode(mode);
        game.run(50, 20);
        assert_eq!(game.now(), at(secs));
    }
    game.virtual_time().pause();
    game.app.insert_resource(Real);
    game.run(50, 20);
    assert_eq!(game.now(), at(4000));
}

#[test]
fn a_thousand_times_is_exact_and_leaves_bevys_time_alone() {
    for source in SOURCES {
        for nanos in [33_333_333, 16_666_667, 6_944_444] {
            let mut game = Game::new(source, Process);
            game.run_exactly(600, Duration::from_nanos(nanos));
            // At 1000×, a nanosecond becomes a microsecond.
            assert_eq!(game.now(), Timestamp::from_micros(600 * nanos as i64));
            assert_eq!(
                game.virtual_time().elapsed(),
                Duration::from_nanos(600 * nanos)
            );
            assert_eq!(game.virtual_time().relative_speed_f64(), 1.0);
        }
        let mut game = Game::new(source, PhysicsProcess);
        game.run(500, 20);
        assert_eq!(game.now(), at(10_000));
    }
}

#[test]
fn the_same_rate_written_into_bevy_is_throttled_by_its_cap() {
    let mut game = Game::new(Virtual, Process);
    game.clocks().set_pacing(ClockPacing::new(Rate::ONE));
    game.virtual_time().set_relative_speed(1000.0);
    game.run_exactly(60, Duration::from_nanos(16_666_667));
    assert_eq!(game.now(), at(15));
}

#[test]
fn bevys_speed_and_pause_act_once_except_on_real_frames() {
    for (source, mode, slowed, paused) in [
        (Virtual, Process, 500, 0),
        (Real, Process, 1000, 1000),
        (Virtual, PhysicsProcess, 500, 0),
        (Real, PhysicsProcess, 500, 0),
    ] {
        let mut game = Game::new(source, mode);
        game.virtual_time().set_relative_speed(0.5);
        game.run(50, 20);
        assert_eq!(game.now(), at(slowed), "{source:?}, {mode:?}");
        game.virtual_time().pause();
        game.run(50, 20);
        assert_eq!(game.now(), at(slowed + paused), "{source:?}, {mode:?}");
        game.virtual_time().unpause();
        game.run(50, 20);
        assert_eq!(game.now(), at(2 * slowed + paused), "{source:?}, {mode:?}");
    }
}

#[test]
fn the_hosts_pacing_and_pause_act_on_the_clocks_alone() {
    for source in SOURCES {
        for mode in [Process, PhysicsProcess] {
            let mut game = Game::new(source, mode);
            game.clocks().set_pacing(ClockPacing::new(Rate::from(250)));
            game.run(50, 20);
            assert_eq!(game.now(), at(250));
            game.clocks().pause("menu");
            game.run(50, 20);
            assert_eq!(game.now(), at(250));
            game.clocks().resume("menu");
            game.run(50, 20);
            assert_eq!(game.now(), at(500));
            assert_eq!(game.virtual_time().elapsed(), Duration::from_secs(3));
        }
    }
}

#[test]
fn a_hitch_is_cut_to_the_lowest_cap_that_applies() {
    for (source, host_cap, secs) in [
        (Virtual, None, 250),
        (Virtual, Some(100), 100),
        (Virtual, Some(400), 250),
        (Real, None, 2000),
        (Real, Some(400), 400),
    ] {
        let mut game = Game::new(source, Process);
        game.clocks()
            .set_max_delta(host_cap.map(Duration::from_millis));
        game.run(1, 2000);
        assert_eq!(game.now(), at(secs), "{source:?}, {host_cap:?}");
    }
}
