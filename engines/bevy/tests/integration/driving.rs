//! Drive modes, time sources and the plugin's options.

use std::time::Duration;

use bevy_app::{App, FixedUpdate, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use bevy_time::{Fixed, Time, TimePlugin, Virtual};
use clock_bevy::HostSettings;
use clock_bevy::prelude::*;

use crate::game::{Game, HOUR, Log, at, secs, times_logged, whole_secs};

const SOURCES: [TimeSource; 2] = [TimeSource::Virtual, TimeSource::Real];

fn game(mode: DriveMode, source: TimeSource) -> Game {
    let plugin = ClockPlugin::default().with_drive_mode(mode);
    let mut game = Game::new(plugin.with_source(source));
    let fixed = Time::<Fixed>::from_duration(Duration::from_millis(20));
    game.app.insert_resource(fixed);
    game
}

#[test]
fn the_default_plugin_runs_a_world_clock_at_1000_times() {
    let mut game = Game::new(ClockPlugin::default());
    game.frames(36, 100);
    let clocks = game.clocks();
    assert_eq!(clocks.clock_id("world"), Some(clocks.main_id()));
    assert_eq!(clocks.main().now(), at(HOUR));
    assert_eq!(clocks.main().delta(), secs(100));
}

#[test]
fn each_mode_moves_by_its_own_measure() {
    // 70 ms is three whole fixed steps.
    let modes = [
        (DriveMode::Process, 70),
        (DriveMode::PhysicsProcess, 60),
        (DriveMode::Manual, 0),
    ];
    for (mode, expected) in modes {
        for source in SOURCES {
            let mut game = game(mode, source);
            game.frames(10, 7);
            assert_eq!(game.now(), expected, "{mode:?} {source:?}");
            game.pass(5);
            assert_eq!(game.now(), expected + 5, "{mode:?} {source:?}");
        }
    }
}

#[test]
fn bevys_speed_pause_and_cap_reach_all_but_real_drawn_frames() {
    let cases = [
        (DriveMode::Process, TimeSource::Virtual, [100, 100, 350]),
        (DriveMode::Process, TimeSource::Real, [200, 400, 2_400]),
        (
            DriveMode::PhysicsProcess,
            TimeSource::Virtual,
            [100, 100, 340],
        ),
        (DriveMode::PhysicsProcess, TimeSource::Real, [100, 100, 340]),
    ];
    for (mode, source, expected) in cases {
        let mut game = game(mode, source);
        let mut after = |change: fn(&mut Time<Virtual>), millis: u64| {
            change(&mut game.world().resource_mut());
            game.frames(1, millis);
            game.now()
        };
        let readings = [
            after(|time| time.set_relative_speed(0.5), 200),
            after(|time| time.pause(), 200),
            after(|time| *time = Time::default(), 2_000),
        ];
        assert_eq!(readings, expected, "{mode:?} {source:?}");
    }
}

#[test]
fn the_mode_and_the_source_change_while_the_game_runs() {
    let mut game = game(DriveMode::Manual, TimeSource::Virtual);
    game.frames(1, 1_000);
    game.clocks().set_drive_mode(DriveMode::Process);
    game.frames(1, 1_000);
    game.app.insert_resource(TimeSource::Real);
    game.frames(1, 1_000);
    game.clocks().set_max_delta(Some(Duration::from_millis(3)));
    game.frames(1, 1_000);
    assert_eq!(game.now(), 250 + 1_000 + 3);
}

#[test]
fn a_fixed_system_sees_its_own_steps_time_and_events() {
    let mut game = game(DriveMode::PhysicsProcess, TimeSource::Virtual);
    let step = |time: GameTime, mut log: ResMut<Log>| {
        log.0.push(format!("step {}", whole_secs(time.now())));
    };
    game.app.add_systems(FixedUpdate, step);
    game.schedule(When::at(at(30)), "bell");
    game.frames(1, 60);
    assert_eq!(
        game.take_log(),
        ["step 20", "bell 30", "step 40", "step 60"]
    );
}

#[test]
fn a_delta_covers_one_frame_whatever_is_asked_for_in_it() {
    let mut game = Game::manual();
    game.pass(7);
    game.clocks().run_for(secs(2)).unwrap();
    game.clocks().run_engine_delta(Duration::from_millis(3));
    assert_eq!(game.clocks().main().delta(), secs(7));
    game.frames(1, 16);
    assert_eq!(game.clocks().main().delta(), secs(5));
    game.frames(1, 16);
    assert_eq!(game.clocks().main().delta(), Micros::ZERO);
}

#[test]
fn options_add_to_the_settings_and_override_them() {
    let text = "pacing = 5\nclocks = [{ name = 'farm', calendar = 'four_seasons' }]";
    let mut dream = GameClock::default();
    dream.set_speed_multiplier(Rate::from(3));
    let plugin = ClockPlugin::default()
        .with_clock("dream", dream)
        .with_pacing(ClockPacing::new(Rate::from(60)))
        .with_settings(HostSettings::from_toml(text).unwrap());
    let mut game = Game::new(plugin);
    game.frames(10, 100);
    let read = |time: GameTime| {
        let month = time.date_time().month_name().to_owned();
        (month, time.now(), time.named("dream").map(GameClock::now))
    };
    let seen = game.world().run_system_cached(read).unwrap();
    assert_eq!(seen, ("Spring".into(), at(60), Some(at(180))));
}

#[test]
#[should_panic(expected = "already a clock named \"twin\"")]
fn two_clocks_of_one_name_are_refused() {
    let plugin = ClockPlugin::default().with_clock("twin", GameClock::default());
    Game::new(plugin.with_clock("twin", GameClock::default()));
}

#[test]
fn it_joins_bevys_own_time_plugin_and_adds_no_ambiguity() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, ClockPlugin::default()));
    app.add_systems(Update, |_: ResMut<Clocks>| {});
    app.configure_schedules(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    app.update();
    app.update();
    assert!(app.world().resource::<Clocks>().main().now() > Timestamp::EPOCH);
}

#[test]
fn bad_spans_are_refused_and_block_no_later_frame() {
    let mut game = Game::manual();
    assert!(game.clocks().run_for(secs(-1)).is_err());
    let mut doomed = GameClock::default();
    doomed.advance_to(Timestamp::MAX).unwrap();
    let doomed = game.clocks().add_clock("doomed", doomed).unwrap();
    game.pass(1);
    assert_eq!((game.now(), times_logged("clock \"doomed\"")), (0, 1));
    game.clocks().remove_clock(doomed);
    game.pass(2);
    assert_eq!(game.now(), 2);
}

#[test]
fn an_idle_frame_allocates_no_more_than_a_bare_apps() {
    let count = |mut app: App| {
        // The other executor's allocations vary from run to run.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        for _ in 0..10 {
            app.update();
        }
        allocation_counter::measure(|| (0..100).for_each(|_| app.update())).count_total
    };
    let mut bare = App::new();
    let still = || bevy_time::TimeUpdateStrategy::ManualDuration(Duration::from_micros(1));
    bare.add_plugins(TimePlugin).insert_resource(still());
    let mut game = Game::new(ClockPlugin::default());
    game.plant();
    game.app.insert_resource(still());
    assert_eq!(count(game.app), count(bare));
}

#[test]
fn a_sleep_ends_at_its_moment_though_an_observer_changes_the_speed() {
    let mut game = Game::manual();
    game.app
        .add_observer(|_: On<Fired<&'static str>>, mut clocks: ResMut<Clocks>| {
            clocks.main_mut().set_speed_multiplier(Rate::ONE);
        });
    game.clocks().main_mut().set_speed_multiplier(Rate::from(3));
    game.schedule(When::after(secs(60)), "boost ends");
    game.clocks().run_to(Timestamp::EPOCH + secs(600));
    game.frames(1, 0);
    assert_eq!(game.now(), 600);
}

#[test]
fn waking_a_sleeper_does_not_cut_time_away_short() {
    let mut game = Game::manual();
    game.app
        .add_observer(|_: On<Fired<&'static str>>, mut clocks: ResMut<Clocks>| {
            clocks.cancel_frames()
        });
    game.schedule(When::after(secs(60)), "wolves");
    let mut last_seen = LastSeen::new(Duration::ZERO);
    game.clocks().run_time_away(
        &mut last_seen,
        Duration::from_secs(9),
        Duration::from_secs(2),
    );
    game.frames(1, 0);
    assert_eq!(
        (game.now(), game.take_log()),
        (2_000, vec!["wolves 60".into()])
    );
}

#[test]
fn a_frame_of_22_hours_counts_for_250_ms() {
    let mut game = Game::new(ClockPlugin::default());
    game.frame(Duration::from_secs(22 * 3_600));
    assert_eq!(game.now(), 250);
}

#[test]
fn clocks_that_stand_still_are_not_marked_as_changed() {
    let holds: [fn(&mut Game); 4] = [
        |game| game.clocks().pause("menu"),
        |game| game.clocks().main_mut().pause("spell"),
        |game| game.clocks().set_drive_mode(DriveMode::Manual),
        |game| game.world().resource_mut::<Time<Virtual>>().pause(),
    ];
    let note = |clocks: Res<Clocks>, mut log: ResMut<Log>| {
        log.0.push(clocks.is_changed().to_string());
    };
    for mode in [DriveMode::Process, DriveMode::PhysicsProcess] {
        for hold in holds {
            let mut game = game(mode, TimeSource::Virtual);
            game.app.add_systems(Update, note);
            game.frames(2, 40);
            assert_eq!(game.take_log(), ["true"; 2]);
            hold(&mut game);
            game.frames(3, 40);
            assert_eq!(game.take_log()[1..], ["false"; 2], "{mode:?}");
        }
    }
}
