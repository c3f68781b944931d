//! Schedules on game time.

use std::time::Duration;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;

use crate::game::{FRAME_RATES, Game, HOUR, Log, secs, times_logged};
use crate::valley::{Autosave, Note, VALLEY, autosave, reading, valley, with_calendar_keys};

fn logger(name: &'static str) -> impl Fn(GameTime, ResMut<Log>) {
    move |time, mut log| log.0.push(format!("{name} {}", reading(&time)))
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Hunger;

/// An hour a second, with an hourly and a two-hourly tick.
fn ticking() -> Game {
    let mut game = valley(VALLEY);
    game.app
        .add_systems(GameTick::every(2.hours()), logger("thirst"));
    game.app
        .add_systems(GameTick::every(secs(HOUR)), logger("hunger").in_set(Hunger));
    game
}

/// What `ticking` logs in these hours of the first day.
fn ticks(hours: impl Iterator<Item = u32>) -> Vec<String> {
    let of_hour = |hour: u32| {
        let names = ["hunger", "thirst"].into_iter().take(2 - hour as usize % 2);
        names.map(move |name| format!("{name} 1 Thaw {hour:02}:00"))
    };
    hours.flat_map(of_hour).collect()
}

#[test]
fn each_run_sees_its_own_moment_in_play_in_a_sleep_and_in_time_away() {
    for rate in FRAME_RATES {
        for mode in [DriveMode::Process, DriveMode::PhysicsProcess] {
            let mut game = ticking();
            game.clocks().set_drive_mode(mode);
            game.play(3, rate);
            game.run_to("1 1 Thaw 11:00");
            game.clocks()
                .run_time_away_for(Duration::from_secs(5))
                .unwrap();
            game.play(1, rate);
            assert_eq!(game.take_log(), ticks(1..=17));
        }
    }
}

#[test]
fn a_tick_has_its_span_as_its_delta_and_update_loses_none() {
    #[derive(Resource, Default)]
    struct Sums(Micros, Micros);

    for rate in FRAME_RATES {
        let mut game = valley(VALLEY);
        game.app.init_resource::<Sums>();
        game.app.add_systems(
            GameTick::every(7.minutes()),
            |time: GameTime, mut sums: ResMut<Sums>| sums.0 += time.delta(),
        );
        game.app
            .add_systems(Update, |time: GameTime, mut sums: ResMut<Sums>| {
                sums.1 += time.delta()
            });
        game.clocks().run_for(1.hours()).unwrap();
        game.play(1, rate);
        let Sums(ticked, updated) = *game.world().resource();
        assert_eq!((ticked, updated), (secs(17 * 7 * 60), secs(2 * HOUR)));
    }
}

#[test]
fn ticks_of_a_moment_go_from_short_to_long_and_then_its_events_come() {
    let mut game = valley(VALLEY);
    game.note(When::after(2.hours()), "bell");
    game.app
        .add_systems(GameTick::every(2.hours()), logger("long"));
    game.frames(1, 0);
    game.app
        .add_systems(GameTick::every(1.hours()), logger("short"));
    game.pass(2 * HOUR);
    let expected = [
        "short 1 Thaw 01:00",
        "short 1 Thaw 02:00",
        "long 1 Thaw 02:00",
        "bell 1 Thaw 02:00",
    ];
    assert_eq!(game.take_log(), expected);
}

#[test]
fn a_save_between_frames_loses_and_repeats_no_tick() {
    for rate in FRAME_RATES {
        for millis in [0, 1, 125] {
            let mut game = ticking();
            game.play(2, rate);
            game.frames(1, millis);
            let (save, mut loaded) = (game.save(), ticking());
            loaded.load(&save).unwrap();
            game.play(1, rate);
            game.take_log();
            game.load(&save).unwrap();
            for mut game in [game, loaded] {
                game.play(2, rate);
                assert_eq!(game.take_log(), ticks(3..=4));
            }
        }
    }
}

#[test]
fn a_save_in_a_tick_goes_on_with_the_rest_of_its_moment_and_its_sleep() {
    let is_four = |time: GameTime| time.date_time().hour() == 4;
    for (label, told) in [
        (GameTick::every(secs(HOUR)), 1),
        (GameTick::every(2.hours()), 2),
    ] {
        let mut game = ticking();
        game.app.add_systems(label, autosave.run_if(is_four));
        game.run_to("1 1 Thaw 06:00");
        assert_eq!(game.take_log(), ticks(1..=6));

        let mut loaded = ticking();
        loaded.load(&game.world().resource::<Autosave>().0).unwrap();
        let mut reloaded = ticking();
        reloaded.load(&loaded.save()).unwrap();
        for mut game in [loaded, reloaded] {
            game.frames(1, 0);
            assert_eq!(game.take_log(), ticks(4..=6)[told..]);
        }
    }
}

#[test]
fn a_tick_may_pause_load_or_restart() {
    type Act = fn(&mut World);
    let cases: [(Act, Vec<String>, &str); 3] = [
        (
            |world| world.resource_mut::<Clocks>().pause("faint"),
            ticks(2..=2),
            "02:00",
        ),
        (
            |world| world.commands().restart_clocks(),
            [&ticks(2..=2)[..1], &ticks(1..=1)].concat(),
            "01:00",
        ),
        (
            |world| {
                let save = world.remove_resource::<Autosave>().unwrap().0;
                save.restore(world, &Default::default()).unwrap();
            },
            [&ticks(2..=2)[..1], &ticks(2..=2)].concat(),
            "02:00",
        ),
    ];
    for rate in FRAME_RATES {
        for (act, log, time) in cases.clone() {
            let mut game = ticking();
            game.play(1, rate);
            autosave(game.world());
            game.take_log();
            game.app.add_systems(
                GameTick::every(secs(HOUR)),
                act.run_if(run_once).after(Hunger),
            );
            game.play(2, rate);
            assert_eq!(
                (game.take_log(), game.reading()),
                (log, format!("1 Thaw {time}"))
            );
        }
    }
}

#[test]
fn ticks_count_anew_from_a_restart_and_keep_their_beat_through_a_jump_and_a_patch() {
    for rate in FRAME_RATES {
        let mut game = ticking();
        game.pass(HOUR / 2);
        game.command(|commands| commands.restart_clocks());
        game.play(2, rate);
        assert_eq!(game.take_log(), ticks(1..=2));

        game.pass(HOUR / 2);
        game.jump_to("1 3 Sun 08:50");
        let save = game.save();
        game.load(&save).unwrap();
        game.pass(HOUR);
        game.patch(&VALLEY.replacen("28", "30", 1));
        game.play(1, rate);
        assert_eq!(
            game.take_log(),
            [
                "hunger 3 Sun 09:20",
                "hunger 3 Sun 10:20",
                "thirst 3 Sun 10:20"
            ]
        );
    }
}

#[test]
fn a_tick_that_jumps_each_hour_costs_a_longer_tick_nothing() {
    for rate in FRAME_RATES {
        let mut game = ticking();
        let start = game.date("1 1 Thaw 00:00");
        let turn_back = move |time: GameTime, mut commands: Commands| {
            commands.jump_clock(time.clocks().main_id(), start, Follow::KeepRemaining);
        };
        game.app
            .add_systems(GameTick::every(secs(HOUR)), turn_back.after(Hunger));
        game.play(4, rate);
        let two_hours = [
            "hunger 1 Thaw 01:00",
            "hunger 1 Thaw 01:00",
            "thirst 1 Thaw 00:00",
        ];
        assert_eq!(game.take_log(), two_hours.repeat(2));
    }
}

#[test]
fn a_day_is_as_long_as_todays_calendar_says() {
    let mut game = valley(VALLEY);
    game.app
        .add_systems(GameTick::every(1.days()), logger("rent"));
    game.frames(1, 0);
    game.patch(&with_calendar_keys("units = { hours_per_day = 10 }"));
    game.pass(20 * HOUR);
    assert_eq!(game.take_log(), ["rent 2 Thaw 00:00", "rent 3 Thaw 00:00"]);
}

#[test]
fn a_schedule_that_an_observer_or_a_tick_adds_joins_at_once() {
    let add = |mut schedules: ResMut<Schedules>| {
        schedules.add_systems(GameTick::every(30.minutes()), logger("cough"));
    };
    let mut by_tick = ticking();
    by_tick.app.add_systems(
        GameTick::every(secs(HOUR)),
        add.run_if(|time: GameTime| time.date_time().hour() == 2),
    );
    let mut by_event = ticking();
    by_event
        .app
        .add_observer(move |_: On<Fired<Note>>, schedules: ResMut<Schedules>| add(schedules));
    by_event.note(When::after(2.hours()), "cold");
    for mut game in [by_tick, by_event] {
        game.pass(3 * HOUR);
        let mut log = game.take_log();
        log.retain(|line| !line.starts_with("cold"));
        let coughs = ["cough 1 Thaw 02:30".into(), "cough 1 Thaw 03:00".into()];
        assert_eq!(log, [&ticks(1..=2), &coughs[..], &ticks(3..=3)].concat());
    }
}

#[test]
fn one_schedule_may_take_the_place_of_another() {
    let mut game = ticking();
    game.pass(HOUR);
    let mut schedules = game.world().resource_mut::<Schedules>();
    schedules.remove(GameTick::every(2.hours()));
    schedules.add_systems(GameTick::every(20.minutes()), logger("itch"));
    game.pass(HOUR / 2);
    assert_eq!(
        game.take_log(),
        ["hunger 1 Thaw 01:00", "itch 1 Thaw 01:20"]
    );
}

#[test]
fn a_span_that_is_not_above_zero_is_one_clear_error() {
    let mut game = ticking();
    game.app
        .add_systems(GameTick::every(0.hours()), logger("never"));
    game.app
        .add_systems(GameTick::every(secs(-1)), logger("never"));
    game.app
        .add_systems(GameTick::every(u64::MAX.days()), logger("never"));
    game.play(2, 20);
    assert_eq!(game.take_log(), ticks(1..=2));
    assert_eq!(times_logged("never runs: its span must be above zero"), 2);
    assert_eq!(times_logged("never runs"), 3);
}
