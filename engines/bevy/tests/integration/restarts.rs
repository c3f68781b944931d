//! A second new game.

use std::time::Duration;

use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;

use crate::game::{FRAME_RATES, Game, HOUR, at, cress, secs};
use crate::valley::{VALLEY, settings, valley};

fn restart(game: &mut Game) {
    game.command(|commands| commands.restart_clocks());
}

#[test]
fn a_second_game_is_saved_as_a_first_one_is() {
    for rate in FRAME_RATES {
        for mode in ["process", "physics_process"] {
            let text = format!("drive_mode = '{mode}'\n{VALLEY}");
            let mut game = valley(&text);
            let crop = game.plant();
            game.note(When::every(1.hours()), "bell");
            game.play(2, rate);
            game.frames(1, 7);
            let mut clocks = game.clocks();
            clocks.set_fast_forward(Rate::from(6));
            clocks.set_pacing(ClockPacing::new(Rate::ONE));
            clocks.main_mut().pause("spell");
            clocks.add_clock("dream", GameClock::default()).unwrap();
            clocks.run_for(3.days()).unwrap();
            clocks.run_time_away_for(Duration::from_secs(9)).unwrap();
            game.take_log();

            restart(&mut game);
            assert!(game.world().entity(crop).get::<Growth>().is_none());
            let mut first = valley(&text);
            game.play(4, rate);
            first.play(4, rate);
            assert_eq!(game.save(), first.save());
            assert_eq!(
                (game.reading(), game.take_log()),
                ("1 Thaw 04:00".into(), vec![])
            );
        }
    }
}

#[test]
fn the_plugins_own_clocks_and_options_come_back_with_their_patches() {
    let mut dream = GameClock::new(GameCalendar::four_seasons());
    _ = dream.set_now(at(HOUR));
    dream.pause("awake");
    let plugin = ClockPlugin::default().with_pacing(ClockPacing::new(Rate::from(60)));
    let mut game = Game::new(
        plugin
            .with_clock("farm", GameClock::default())
            .with_clock("dream", dream),
    );
    for (patch, speed) in [
        ("", 1),
        ("clocks = [{ name = 'dream', speed_multiplier = 3 }]", 3),
    ] {
        game.patch(patch);
        let id = game.clocks().clock_id("dream").unwrap();
        game.clocks().remove_clock(id);
        restart(&mut game);
        game.play(1, 20);
        assert_eq!(game.now(), 60);
        let clocks = game.clocks();
        let dream = &clocks[clocks.clock_id("dream").unwrap()];
        assert_eq!(
            (dream.now(), dream.speed_multiplier()),
            (at(HOUR), Rate::from(speed))
        );
        assert_eq!(dream.date_time().month_name(), "Spring");
        assert!(dream.pauses().eq(["awake"]));
    }
}

#[test]
fn a_patch_that_adds_a_clock_leaves_the_default_one_the_main_one() {
    let mut game = Game::new(ClockPlugin::default());
    game.patch("pacing = 5\nclocks = [{ name = 'dream' }]");
    restart(&mut game);
    game.play(1, 20);
    assert_eq!(game.now(), 5);
    assert!(
        game.clocks()
            .clocks()
            .map(|(_, name, _)| name)
            .eq(["world", "dream"])
    );
}

#[test]
fn an_observer_restarts_in_a_sleep_and_the_new_game_sets_itself_up() {
    for rate in FRAME_RATES {
        let mut game = Game::new(ClockPlugin::default().with_settings(settings("pacing = 3600")));
        game.app
            .add_observer(|fired: On<Fired<&'static str>>, mut commands: Commands| {
                if **fired == "death" {
                    commands.restart_clocks();
                }
            });
        game.app
            .add_observer(|_: On<ClocksStarted>, mut clocks: ResMut<Clocks>| {
                clocks.schedule(When::at(at(0)), "birth").unwrap();
            });
        game.schedule(When::at(at(HOUR)), "death");
        game.schedule(When::at(at(HOUR)), "funeral");
        let main = game.clocks().main_id();
        game.clocks()
            .sleep_until(main, at(8 * HOUR), "woke")
            .unwrap();
        game.frame(Duration::from_secs(1) / rate);
        assert_eq!(game.now(), 0);
        game.play(2, rate);
        assert_eq!(game.now(), 2 * HOUR);
        assert_eq!(game.take_log(), ["death 3600", "birth 0"]);
    }
}

#[test]
fn the_menu_that_restarts_keeps_its_pause() {
    let mut game = Game::new(ClockPlugin::default());
    game.clocks().pause("menu");
    restart(&mut game);
    game.play(1, 20);
    game.clocks().resume("menu");
    game.play(1, 20);
    assert_eq!(game.now(), 1_000);
}

#[test]
fn a_crop_that_the_restarting_system_plants_grows_from_the_start() {
    let mut game = Game::manual();
    game.pass(100 * HOUR);
    let new_game = |clocks: Res<Clocks>, mut commands: Commands| {
        commands.restart_clocks();
        commands.spawn(Growth::new(cress(), &clocks)).id()
    };
    let crop = game.world().run_system_cached(new_game).unwrap();
    game.pass(3 * HOUR);
    assert_eq!(game.take_log(), ["sprout 3600", "ripe 10800"]);
    let copy = game.world().get::<Growth>(crop).unwrap().clone();
    assert_eq!(copy.age(&game.clocks()), Ok(secs(3 * HOUR)));
}

#[test]
fn whoever_holds_a_speed_effect_releases_it_in_the_new_game() {
    const AIMING: Effect = Effect::new(Rate::constant(1, 4));
    let mut game = Game::new(ClockPlugin::default());
    game.command(|commands| commands.add_speed_effect(AIMING));
    game.play(1, 20);
    restart(&mut game);
    game.play(1, 20);
    game.command(|commands| commands.release_speed_effect(AIMING));
    game.play(1, 20);
    assert_eq!(game.now(), 1_250);
}
