//! Sleep and time away.

use std::time::Duration;

use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;

use crate::game::{DAY, Game, HOUR, Log, at};
use crate::valley::{Autosave, Note, VALLEY, valley};

/// Falls asleep at 22:00 on 20 Leaf, until 6:00.
fn sleeper() -> Game {
    let mut game = valley(VALLEY);
    game.jump_to("1 20 Leaf 22:00");
    let (main, morning) = (game.clocks().main_id(), game.date("1 21 Leaf 06:00"));
    game.clocks()
        .sleep_until(main, morning, Note("woke".into()))
        .unwrap();
    game
}

#[test]
fn an_autosave_in_a_sleep_wakes_at_six_in_any_calendar() {
    let mut game = sleeper();
    game.note(When::next(Recurrence::each_day()), "autosave");
    game.frames(1, 0);
    for days in ["21", "30"] {
        let mut loaded = valley(&VALLEY.replace("28", days));
        loaded.load(&game.world().resource::<Autosave>().0).unwrap();
        assert_eq!(loaded.reading(), "21 Leaf 00:00");
        loaded.frames(1, 0);
        assert_eq!(loaded.take_log(), ["woke 21 Leaf 06:00"]);
    }
}

#[test]
fn a_jump_ends_a_sleep() {
    let mut game = sleeper();
    game.schedule(When::after(1.hours()), "portal");
    game.app
        .add_observer(|portal: On<Fired<&'static str>>, mut commands: Commands| {
            let back = portal.at() - Micros::from_secs(100 * DAY);
            commands.jump_clock(portal.id().clock(), back, Follow::KeepRemaining);
        });
    game.app
        .add_observer(|woke: On<Fired<Note>>| assert!(woke.is_early()));
    let before = game.now();
    game.frames(1, 0);
    assert_eq!(game.take_log()[1..], ["woke 4 Snow 23:00"]);
    assert_eq!(game.now(), before + HOUR - 100 * DAY);
}

#[test]
fn a_sleep_goes_on_while_the_sleepers_clock_is_paused() {
    let mut game = sleeper();
    game.clocks().main_mut().pause("indoors");
    game.frames(1, 0);
    assert_eq!(game.take_log(), ["woke 21 Leaf 06:00"]);
    game.run_to("1 22 Leaf 06:00");
    assert_eq!(game.reading(), "22 Leaf 06:00");
}

#[test]
fn speed_buttons_touch_neither_a_sleep_nor_time_away() {
    let mut game = Game::new(ClockPlugin::default().with_pacing(ClockPacing::new(Rate::ONE)));
    let dream = game
        .clocks()
        .add_clock("dream", GameClock::default())
        .unwrap();
    game.clocks().set_fast_forward(Rate::from(6));
    game.clocks().run_to(at(6 * HOUR));
    game.frames(1, 0);
    assert_eq!(game.clocks()[dream].now(), at(6 * HOUR));

    let days = |count: u64| Duration::from_secs(count * 86_400);
    game.clocks().see_wall_clock(days(0));
    game.clocks().run_time_since_seen(days(9), days(1)).unwrap();
    game.frames(10, 100);
    assert_eq!(game.now(), 6 * HOUR + DAY + 6);
}

#[test]
fn three_days_away_bring_an_event_for_each_second() {
    #[derive(Clone)]
    struct Tick;
    #[derive(Resource, Default)]
    struct Ticks(u32);

    let mut game = Game::new(ClockPlugin::default().with_pacing(ClockPacing::new(Rate::ONE)));
    game.app.init_resource::<Ticks>();
    game.app
        .add_observer(|_: On<Fired<Tick>>, mut ticks: ResMut<Ticks>| ticks.0 += 1);
    let mut clocks = game.clocks();
    clocks
        .schedule(When::every(Micros::from_secs(1)), Tick)
        .unwrap();
    clocks
        .run_time_away_for(Duration::from_secs(3 * 86_400))
        .unwrap();
    game.frames(1, 0);
    assert_eq!(game.world().resource::<Ticks>().0, 259_200);
}

#[test]
fn a_device_clock_that_is_turned_forward_back_and_forward_pays_once() {
    let mut game = valley(VALLEY);
    game.clocks().see_wall_clock(Duration::from_secs(100));
    for wall_clock in [105, 100, 105].map(Duration::from_secs) {
        game = game.reloaded_under(VALLEY);
        game.clocks()
            .run_time_since_seen(wall_clock, Duration::MAX)
            .unwrap();
        game.frames(1, 0);
        game.clocks().see_wall_clock(wall_clock);
    }
    assert_eq!(game.reading(), "1 Thaw 05:00");
}

#[test]
fn an_interruption_ends_only_the_innermost_sleep() {
    let mut game = sleeper();
    game.schedule(When::after(1.hours()), "dream");
    game.schedule(When::after(2.hours()), "owl");
    game.app.add_observer(
        |event: On<Fired<&'static str>>, mut clocks: ResMut<Clocks>| match **event {
            "dream" => clocks.run_for(9.days()).unwrap(),
            _ => clocks.interrupt(),
        },
    );
    game.frames(1, 0);
    assert_eq!(
        game.world().resource::<Log>().0[2..],
        ["woke 21 Leaf 06:00"]
    );
    assert_eq!(game.reading(), "21 Leaf 06:00");
}
