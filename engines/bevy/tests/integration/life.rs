//! The life that every game has, from its title screen to a load under a patch.

use bevy_ecs::prelude::*;
use clock_bevy::prelude::*;
use clock_bevy::{ClockSystems, RunClocks};

use crate::game::Game;
use crate::valley::{VALLEY, settings, valley};

#[derive(Resource)]
struct Playing;

fn launch(text: &str) -> Game {
    let mut game = valley(text);
    let while_playing = ClockSystems.run_if(resource_exists::<Playing>);
    game.app.configure_sets(RunClocks, while_playing);
    game
}

/// Each real second is an hour, under the first settings.
fn play(game: &mut Game, seconds: u32) -> Vec<String> {
    game.frames(seconds * 5, 200);
    // A stage is logged with its timestamp, which the patch changes.
    let shorten = |line: String| match line.split_once(' ') {
        Some((stage, time)) if time.parse::<i64>().is_ok() => stage.to_owned(),
        _ => line,
    };
    game.take_log().into_iter().map(shorten).collect()
}

fn start_a_new_game(game: &mut Game, text: &str) {
    let clocks = Clocks::new(settings(text).build().unwrap()).unwrap();
    game.app.insert_resource(clocks).insert_resource(Playing);
    game.note(
        When::each(Recurrence::daily(HoursTime::new(8, 0, 0))),
        "rent",
    );
    let wheat = Growth::named("wheat", &game.clocks()).unwrap();
    game.world().spawn(wheat);
}

fn quit_to_the_title(game: &mut Game) {
    let world = game.world();
    world.remove_resource::<Playing>();
    let mut crops = world.query_filtered::<Entity, With<Growth>>();
    for crop in crops.iter(world).collect::<Vec<Entity>>() {
        world.despawn(crop);
    }
}

#[test]
fn two_new_games_and_a_load_under_a_patch() {
    let mut game = launch(VALLEY);
    assert_eq!(play(&mut game, 16), [""; 0]);
    assert_eq!(game.reading(), "1 Thaw 00:00");

    start_a_new_game(&mut game, VALLEY);
    let fair = game.date("1 1 Sun 09:00");
    game.note(When::at(fair), "fair");
    assert_eq!(play(&mut game, 30), ["rent 1 Thaw 08:00"]);
    game.clocks().pause("menu");
    assert_eq!(play(&mut game, 9), [""; 0]);
    let first = game.save();
    quit_to_the_title(&mut game);
    assert_eq!(play(&mut game, 9), [""; 0]);

    start_a_new_game(&mut game, VALLEY);
    let second = ["rent 1 Thaw 08:00", "rent 2 Thaw 08:00", "sprout"];
    assert_eq!(play(&mut game, 50), second);
    quit_to_the_title(&mut game);

    // The patch comes to this run of the program, and to the next.
    let patch = VALLEY.replacen("28", "3", 1).replace("3600", "7200");
    game.patch(&patch);
    for mut game in [game, launch(&patch)] {
        game.load(&first).unwrap();
        assert_eq!(game.reading(), "2 Thaw 06:00");
        game.app.insert_resource(Playing);
        let expected = [
            "rent 2 Thaw 08:00",
            "sprout",
            "rent 3 Thaw 08:00",
            "rent 1 Sun 08:00",
            "fair 1 Sun 09:00",
            "ripe",
        ];
        assert_eq!(play(&mut game, 33), expected);
        assert_eq!(game.reading(), "2 Sun 00:00");
    }
}
