//! Each row of the manual's table, beside the part of Bevy that it replaces.

use std::time::Duration;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_time::common_conditions::on_timer;
use bevy_time::{DelayedCommandsExt, Stopwatch, Time, Timer, TimerMode, Virtual};
use clock_bevy::prelude::*;

use crate::game::{FRAME_RATES, Game, Log};

const FIVE: Duration = Duration::from_secs(5);

fn span(game: &mut Game, real: Duration) -> Micros {
    game.clocks().pacing().game_time(real).unwrap()
}

#[test]
fn events_come_in_the_frames_in_which_timers_finish() {
    for (rate, pacing) in FRAME_RATES.into_iter().zip([1_000, 72]) {
        let mut game =
            Game::new(ClockPlugin::default().with_pacing(ClockPacing::new(Rate::from(pacing))));
        let five = span(&mut game, FIVE);
        let mut once = Timer::new(FIVE, TimerMode::Once);
        let mut repeating = Timer::new(FIVE, TimerMode::Repeating);
        let id = game.schedule(When::after(five), "once");
        game.schedule(When::every(five), "repeating");
        for index in 0..11 * rate {
            if index == 2 * rate {
                let now = game.clocks().main().now();
                let left = game.clocks().due_at(id).unwrap() - now;
                assert_eq!(
                    game.clocks().pacing().real_time(left),
                    Some(once.remaining())
                );
                once.reset();
                game.clocks().reschedule(id, now + five).unwrap();
            }
            let delta = game.nth_frame(index, rate);
            let log = game.take_log();
            let has = |name| log.iter().any(|line| line.starts_with(name));
            assert_eq!(has("once"), once.tick(delta).just_finished());
            assert_eq!(has("repeating"), repeating.tick(delta).just_finished());
        }
        assert!(once.is_finished());
    }
}

#[test]
fn a_backlog_counts_as_times_finished_does() {
    #[derive(Resource)]
    struct Count(u64);

    let short = Duration::from_millis(7);
    let mut timer = Timer::new(short, TimerMode::Repeating);
    let mut game = Game::new(ClockPlugin::default());
    let rule = Recurrence::every(span(&mut game, short));
    game.clocks().schedule(When::latest(rule), 0_u8).unwrap();
    game.app
        .add_observer(|fired: On<Fired<u8>>, mut commands: Commands| {
            commands.insert_resource(Count(fired.missed() + 1));
        });
    for index in 0..20 {
        let times = timer
            .tick(game.nth_frame(index, 20))
            .times_finished_this_tick();
        assert_eq!(game.world().resource::<Count>().0, u64::from(times));
    }
}

#[test]
fn a_growth_has_a_timers_fraction_and_a_stopwatchs_time() {
    for rate in FRAME_RATES {
        let mut game = Game::new(ClockPlugin::default());
        let (mut timer, mut watch) = (Timer::new(FIVE, TimerMode::Once), Stopwatch::new());
        let units = game.clocks().main().calendar().units();
        let stages = Stages::new([("lit", units.split(span(&mut game, FIVE)))], "burnt").unwrap();
        let growth = Growth::new(stages, &game.clocks());
        let fuse = game.world().spawn(growth).id();
        for index in 0..3 * rate {
            if index == 2 * rate {
                timer.pause();
                watch.pause();
                game.command(|commands| _ = commands.entity(fuse).set_growth_rate(Rate::ZERO));
            }
            let delta = game.nth_frame(index, rate);
            let elapsed = span(&mut game, watch.tick(delta).elapsed());
            let world = game.app.world();
            let (growth, clocks) = (world.get::<Growth>(fuse).unwrap(), world.resource());
            let progress = growth.stage(clocks).unwrap().progress();
            assert!((progress - f64::from(timer.tick(delta).fraction())).abs() < 1e-6);
            assert_eq!(growth.age(clocks), Ok(elapsed));
        }
    }
}

#[test]
fn ticks_and_events_come_with_on_timer_and_delayed_commands() {
    let note = |name: &'static str| move |mut log: ResMut<Log>| log.0.push(name.into());
    for rate in FRAME_RATES {
        let mut game = Game::new(ClockPlugin::default());
        let five = span(&mut game, FIVE);
        game.app.add_systems(GameTick::every(five), note("tick"));
        game.app
            .add_systems(Update, note("on_timer").run_if(on_timer(FIVE)));
        game.schedule(When::after(five), "event");
        game.command(|commands| {
            let note = |world: &mut World| world.resource_mut::<Log>().0.push("delayed".into());
            commands.delayed().duration(FIVE).queue(note);
        });
        for index in 0..5 * rate {
            assert_eq!(game.take_log(), [""; 0]);
            game.nth_frame(index, rate);
        }
        assert_eq!(
            game.take_log(),
            ["tick", "event 5000", "delayed", "on_timer"]
        );
    }
}

#[test]
fn speed_pause_and_cap_do_what_bevys_do() {
    let cap = Duration::from_millis(20);
    let [mut ours, mut bevys] = [(); 2].map(|()| Game::new(ClockPlugin::default()));
    for step in 0..5 {
        let mut time = bevys.world().resource_mut::<Time<Virtual>>();
        let mut clocks = ours.clocks();
        match step {
            0 => (
                time.set_relative_speed(3.0),
                clocks.set_fast_forward(Rate::from(3)),
            ),
            1 => (time.pause(), clocks.pause("menu")),
            2 => (time.unpause(), clocks.resume("menu")),
            3 => (
                time.set_relative_speed(1.0),
                clocks.set_fast_forward(Rate::ONE),
            ),
            _ => (time.set_max_delta(cap), clocks.set_max_delta(Some(cap))),
        };
        ours.play(1, 20);
        bevys.play(1, 20);
        let time = *bevys.world().resource::<Time<Virtual>>();
        let expected = (
            span(&mut ours, time.delta()),
            span(&mut ours, time.elapsed()),
        );
        let clocks = ours.clocks();
        assert_eq!(
            (
                clocks.main().delta(),
                clocks.main().now() - Timestamp::EPOCH
            ),
            expected
        );
    }
}
