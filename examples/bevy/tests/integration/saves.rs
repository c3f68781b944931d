use std::time::Duration;

use bevy_example::{Agenda, Clocks, FrameSource};
use bevy_time::{Fixed, Time};
use clock_host::{CatchUp, ClockPacing, DriveMode, Rate, Recurrence};

use crate::game::{Game, SOURCES, at};

const FRAME: Duration = Duration::from_nanos(6_944_444);

/// A game stopped between two fixed steps, at a pacing that leaves a remainder.
fn played(source: FrameSource, mode: DriveMode) -> Game {
    let mut game = Game::new(source, mode);
    game.clocks()
        .set_pacing(ClockPacing::new(Rate::constant(600, 7)));
    game.agenda()
        .events
        .schedule_every(at(0), Recurrence::each_minute(), CatchUp::Each, 1)
        .unwrap();
    game.agenda().events.schedule_at(at(150), 2);
    game.run_exactly(200, FRAME);
    assert_eq!(game.take_log(), [(at(60), 1)]);
    game
}

fn save(game: &Game) -> String {
    let world = game.app.world();
    let overstep = world.resource::<Time<Fixed>>().overstep();
    serde_json::to_string(&(
        world.resource::<Clocks>(),
        world.resource::<Agenda<u32>>(),
        overstep,
    ))
    .unwrap()
}

fn load(source: FrameSource, save: &str) -> Game {
    let (clocks, agenda, overstep) = serde_json::from_str(save).unwrap();
    let mut game = Game::with(source, clocks, agenda);
    game.app
        .world_mut()
        .resource_mut::<Time<Fixed>>()
        .accumulate_overstep(overstep);
    game
}

#[test]
fn a_new_app_continues_a_save_as_if_unbroken() {
    for source in SOURCES {
        for mode in [DriveMode::Process, DriveMode::PhysicsProcess] {
            let mut unbroken = played(source, mode);
            let mut loaded = load(source, &save(&unbroken));
            for _ in 0..200 {
                unbroken.run_exactly(1, FRAME);
                loaded.run_exactly(1, FRAME);
                assert_eq!(loaded.now(), unbroken.now());
            }
            assert_eq!(
                loaded.take_log(),
                [(at(120), 1), (at(150), 2), (at(180), 1)]
            );
            assert_eq!(save(&loaded), save(&unbroken));
        }
    }
}

#[test]
fn fixed_steps_come_late_if_bevys_overstep_is_not_restored() {
    let mut unbroken = played(FrameSource::Virtual, DriveMode::PhysicsProcess);
    let mut loaded = Game::with(
        FrameSource::Virtual,
        unbroken.clocks().clone(),
        unbroken.agenda().clone(),
    );
    unbroken.run_exactly(1, FRAME);
    loaded.run_exactly(1, FRAME);
    assert!(loaded.now() < unbroken.now());
}
