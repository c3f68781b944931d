//! The time that systems see, in each of Bevy's schedules.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_time::{Time, Virtual};
use clock_bevy::prelude::*;

use crate::game::{Game, secs};

#[derive(Resource, Default)]
struct Sum(Micros);

fn summing_in(schedule: impl ScheduleLabel, mode: DriveMode) -> Game {
    let mut game = Game::new(ClockPlugin::default().with_drive_mode(mode));
    let add = |time: GameTime, mut sum: ResMut<Sum>| sum.0 += time.delta();
    game.app.init_resource::<Sum>().add_systems(schedule, add);
    game
}

fn sum(game: &mut Game) -> Micros {
    game.world().resource::<Sum>().0
}

#[test]
fn deltas_add_up_to_the_time_that_passed_in_any_schedule_and_mode() {
    // The last three run before the time of their frame or step has passed, and see it in the next.
    let schedules = [
        (FixedUpdate.intern(), false),
        (Update.intern(), false),
        (Last.intern(), false),
        (PreUpdate.intern(), true),
        (First.intern(), true),
        (FixedFirst.intern(), true),
    ];
    for (schedule, lags) in schedules {
        for mode in [
            DriveMode::Process,
            DriveMode::PhysicsProcess,
            DriveMode::Manual,
        ] {
            for millis in [4_u32, 16, 40] {
                let mut game = summing_in(schedule, mode);
                for _ in 0..4_000 / millis {
                    if mode == DriveMode::Manual {
                        game.clocks().run_for(secs(millis.into())).unwrap();
                    }
                    game.frames(1, millis.into());
                }
                if lags {
                    game.clocks().pause("end");
                    game.frames(1, 16);
                }
                assert_eq!(
                    sum(&mut game),
                    secs(4_000),
                    "{schedule:?} {mode:?} {millis}"
                );
            }
        }
    }
}

#[test]
fn no_delta_is_seen_while_bevy_is_paused() {
    let mut game = summing_in(Update, DriveMode::PhysicsProcess);
    game.frames(25, 40);
    game.world().resource_mut::<Time<Virtual>>().pause();
    game.frames(25, 40);
    assert_eq!(sum(&mut game), secs(1_000));
}

#[test]
fn a_turn_that_is_run_at_once_is_seen_once() {
    let mut game = summing_in(Update, DriveMode::Manual);
    game.pass(7);
    game.clocks().run_for(secs(5)).unwrap();
    game.command(|commands| commands.run_clocks());
    game.frames(2, 0);
    assert_eq!(sum(&mut game), secs(12));
}
