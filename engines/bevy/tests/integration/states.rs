//! Clocks that run in some of the game's states.

use std::time::Duration;

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_state::state::FreelyMutableState;
use clock_bevy::prelude::*;

use crate::game::{FRAME_RATES, Game, HOUR, at};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Mode {
    #[default]
    Title,
    Playing,
    Map,
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Mode = Mode::Playing)]
enum Menu {
    #[default]
    Shut,
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InGame;

impl ComputedStates for InGame {
    type SourceStates = Mode;

    fn compute(mode: Mode) -> Option<Self> {
        (mode != Mode::Title).then_some(Self)
    }
}

fn add_states(app: &mut App) {
    app.add_plugins(StatesPlugin).init_state::<Mode>();
    app.add_sub_state::<Menu>().add_computed_state::<InGame>();
}

fn on_the_title(plugin: ClockPlugin) -> Game {
    let mut app = App::new();
    add_states(&mut app);
    Game::in_app(app, plugin)
}

fn playing_only() -> ClockPlugin {
    ClockPlugin::default().run_in_state(Mode::Playing)
}

fn enter<S: FreelyMutableState>(game: &mut Game, state: S) {
    game.world().resource_mut::<NextState<S>>().set(state);
    game.frames(1, 0);
}

#[test]
fn only_the_frames_of_the_state_count() {
    let drives = [
        (DriveMode::Process, TimeSource::Virtual),
        (DriveMode::Process, TimeSource::Real),
        (DriveMode::PhysicsProcess, TimeSource::Virtual),
        (DriveMode::Manual, TimeSource::Virtual),
    ];
    for rate in FRAME_RATES {
        for (mode, source) in drives {
            let mut game = on_the_title(playing_only().with_drive_mode(mode).with_source(source));
            if mode == DriveMode::Manual {
                game.app.add_systems(
                    Update,
                    |time: Res<bevy_time::Time>, mut clocks: ResMut<Clocks>| {
                        clocks.run_engine_delta(time.delta());
                    },
                );
            }
            game.schedule(When::at(at(0)), "dawn");
            game.play(2, rate);
            assert_eq!((game.now(), game.take_log()), (0, vec![]));
            for visits in 1..=2 {
                enter(&mut game, Mode::Playing);
                game.play(1, rate);
                enter(&mut game, Mode::Map);
                game.play(1, rate);
                assert_eq!(game.clocks().main().now(), at(visits * 1_000), "{mode:?}");
                assert_eq!(game.clocks().main().delta(), Micros::ZERO);
            }
            assert_eq!(game.take_log(), ["dawn 0"]);
        }
    }
}

#[test]
fn sub_states_computed_states_and_several_states_choose_their_frames() {
    let any = ClockPlugin::default;
    let cases = [
        (any().run_in_state(Menu::Shut), 1),
        (any().run_in_state(InGame), 1 + 2 + 4),
        (playing_only().run_in_state(Mode::Title), 1 + 2 + 8),
        (any().run_in_state(InGame).run_in_state(Menu::Open), 2),
    ];
    for (plugin, seconds) in cases {
        let mut game = on_the_title(plugin);
        game.play(8, 20);
        enter(&mut game, Mode::Playing);
        game.play(1, 20);
        enter(&mut game, Menu::Open);
        game.play(2, 20);
        enter(&mut game, Mode::Map);
        game.play(4, 20);
        assert_eq!(game.now(), seconds * 1_000);
    }
}

#[test]
fn the_states_may_come_after_the_plugin_or_after_the_first_frames() {
    let mut app = App::new();
    app.add_plugins(playing_only());
    add_states(&mut app);
    let mut late = Game::new(playing_only());
    late.play(1, 20);
    add_states(&mut late.app);
    for mut game in [Game { app }, late] {
        game.play(1, 20);
        enter(&mut game, Mode::Playing);
        game.play(1, 20);
        assert_eq!(game.now(), 1_000);
    }
}

#[test]
fn a_save_knows_nothing_of_the_state() {
    for rate in FRAME_RATES {
        let mut game = on_the_title(playing_only());
        let from_the_title = game.save();
        assert_eq!(from_the_title, Game::new(ClockPlugin::default()).save());
        enter(&mut game, Mode::Playing);
        game.load(&from_the_title).unwrap();
        game.play(1, rate);
        assert_eq!(game.now(), 1_000);

        let from_play = game.save();
        enter(&mut game, Mode::Title);
        game.load(&from_play).unwrap();
        game.play(1, rate);
        assert_eq!(game.now(), 1_000);
        game.command(|commands| commands.restart_clocks());
        game.play(1, rate);
        assert_eq!(game.now(), 0);
    }
}

#[test]
fn time_that_is_asked_for_waits_for_the_state() {
    let mut game = on_the_title(playing_only());
    game.app
        .add_systems(OnEnter(Mode::Playing), |mut clocks: ResMut<Clocks>| {
            clocks.run_engine_delta(Duration::from_secs(1));
        });
    game.clocks().run_for(1.hours()).unwrap();
    game.clocks()
        .run_time_away_for(Duration::from_secs(2))
        .unwrap();
    game.command(|commands| commands.run_clocks());
    game.play(1, 20);
    assert_eq!(game.now(), 0);
    enter(&mut game, Mode::Playing);
    game.frames(1, 0);
    assert_eq!(game.now(), HOUR + 3_000);
}

/// Asks for `state` in the third hourly tick.
fn enter_at_three<S: FreelyMutableState>(app: &mut App, state: S) {
    let tick = move |time: GameTime, mut next: ResMut<NextState<S>>| {
        if time.now() == at(3 * HOUR) {
            next.set(state.clone());
        }
    };
    app.add_systems(GameTick::every(1.hours()), tick);
}

#[test]
fn a_state_that_a_tick_asks_for_holds_the_rest_of_a_sleep_if_the_clocks_stand_in_it() {
    let any = ClockPlugin::default;
    let cases = [
        (playing_only(), Mode::Title, 3),
        (any().run_in_state(InGame), Mode::Title, 3),
        (any().run_in_state(Menu::Shut), Mode::Map, 3),
        (any().run_in_state(InGame), Mode::Map, 8),
        (playing_only(), Mode::Playing, 8),
    ];
    for (plugin, asked, hours) in cases {
        let mut game = on_the_title(plugin);
        enter_at_three(&mut game.app, asked);
        enter(&mut game, Mode::Playing);
        game.pass(8 * HOUR);
        assert_eq!(game.now(), hours * HOUR, "{asked:?}");
        assert_eq!(game.world().resource::<State<Mode>>(), &asked);
        enter(&mut game, Mode::Playing);
        game.frames(1, 0);
        assert_eq!(game.now(), 8 * HOUR);
    }
}

#[test]
fn time_that_a_system_asks_for_follows_a_sleep_that_a_state_has_just_held() {
    let mut game = on_the_title(playing_only());
    enter_at_three(&mut game.app, Mode::Map);
    let travel = |mut clocks: ResMut<Clocks>| clocks.run_for(1.hours()).unwrap();
    let on_the_map = in_state(Mode::Map).and_then(run_once);
    game.app.add_systems(Update, travel.run_if(on_the_map));
    enter(&mut game, Mode::Playing);
    game.clocks().run_to(at(8 * HOUR));
    game.frames(2, 0);
    assert_eq!(game.now(), 3 * HOUR);
    enter(&mut game, Mode::Playing);
    game.frames(1, 0);
    assert_eq!(game.now(), 9 * HOUR);
}

#[test]
fn a_state_holds_a_sleep_in_the_very_first_frame() {
    let mut app = App::new();
    app.add_plugins((StatesPlugin, playing_only()))
        .insert_state(Mode::Playing);
    app.add_systems(Startup, |mut clocks: ResMut<Clocks>| {
        clocks.run_to(at(8 * HOUR))
    });
    enter_at_three(&mut app, Mode::Title);
    app.update();
    assert_eq!(Game { app }.now(), 3 * HOUR);
}

#[test]
fn a_state_that_an_observer_asks_for_begins_at_its_moment_at_any_frame_rate() {
    for rate in FRAME_RATES {
        for mode in [DriveMode::Process, DriveMode::PhysicsProcess] {
            let plugin = ClockPlugin::default().run_in_state(Menu::Shut);
            let mut game = on_the_title(plugin.with_drive_mode(mode));
            game.app
                .add_observer(|_: On<Fired<Menu>>, mut commands: Commands| {
                    commands.set_state(Menu::Open);
                });
            enter(&mut game, Mode::Playing);
            game.clocks()
                .schedule(When::at(at(101)), Menu::Open)
                .unwrap();
            game.schedule(When::at(at(102)), "later");
            game.play(1, rate);
            assert_eq!(game.clocks().main().now(), at(101), "{mode:?}");
            assert_eq!(game.take_log(), [""; 0]);
            enter(&mut game, Menu::Shut);
            game.play(1, rate);
            assert_eq!(game.take_log(), ["later 102"]);
        }
    }
}
