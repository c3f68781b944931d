//! What an inspector sees and edits, through reflection alone.

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::AppTypeRegistry;
use bevy_reflect::GetPath;
use clock_bevy::prelude::*;
use clock_bevy::{ClockInspector, ClockInspectorPlugin};

use crate::game::{Game, HOUR, times_logged};

fn inspected() -> Game {
    let mut app = bevy_app::App::new();
    app.add_plugins(ClockInspectorPlugin::default());
    Game::in_app(app, ClockPlugin::default())
}

fn edit<T: bevy_reflect::Reflect>(game: &mut Game, path: &str, value: T) {
    let mut view = game.world().resource_mut::<ClockInspector>();
    *view.path_mut::<T>(path).unwrap() = value;
    game.frames(1, 0);
}

#[test]
fn the_view_is_registered_and_follows_the_clocks() {
    let mut game = inspected();
    game.plant();
    game.clocks().main_mut().pause("cutscene");
    game.skip(HOUR);
    game.frames(1, 0);
    let world = game.app.world();
    let registry = world.resource::<AppTypeRegistry>().read();
    let registration = registry.get_with_short_type_path("ClockInspector").unwrap();
    assert!(registration.data::<ReflectResource>().is_some());

    let view = world.resource::<ClockInspector>();
    let text = |path: &str| view.path::<String>(path).unwrap().as_str();
    assert_eq!(text("clocks[0].date"), "1970-01-01 01:00:00");
    assert_eq!(text("clocks[0].pauses[0]"), "cutscene");
    assert_eq!(view.clocks[0].pending, 1);
}

#[test]
fn edits_reach_the_clocks_and_bad_ones_are_undone() {
    let mut game = inspected();
    edit(&mut game, "pacing", 100.0);
    edit(&mut game, "clocks[0].speed", 0.5);
    edit(&mut game, "clocks[0].speed", f64::NAN);
    edit(&mut game, "clocks[0].micros", 99_000_000_i64);
    game.frames(1, 200);
    assert_eq!((game.now(), times_logged("edit is undone")), (10, 1));
    for path in ["hold", "clocks[0].hold"] {
        edit(&mut game, path, true);
        game.frames(1, 200);
        edit(&mut game, path, false);
    }
    game.frames(1, 200);
    assert_eq!(game.now(), 20);
}
