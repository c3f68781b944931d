use clock_host::Micros;
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};
use rollback::{Event, Game, GgrsConfig, Input, Runner};

use crate::game::straight_run;

/// Spoils a snapshot that was just loaded, using the state from before the load.
type Leak = fn(&mut Game, Game);

/// Rolls back by `distance` frames in every frame.
fn sync_test(frames: i32, distance: usize, leak: Leak) -> Result<Runner, GgrsError> {
    let mut session = SessionBuilder::<GgrsConfig>::new()
        .with_check_distance(distance)
        .start_synctest_session()?;
    let mut runner = Runner::new(Game::new(frames as u64).unwrap());
    for frame in 0..frames {
        for player in 0..2 {
            session.add_local_input(player, Input::scripted(player, frame))?;
        }
        for request in session.advance_frame()? {
            let before_load =
                matches!(request, GgrsRequest::LoadGameState { .. }).then(|| runner.game.clone());
            runner.handle(request).unwrap();
            if let Some(before_load) = before_load {
                leak(&mut runner.game, before_load);
            }
        }
    }
    Ok(runner)
}

#[track_caller]
fn assert_caught(leak: Leak) {
    let error = sync_test(1000, 7, leak).err();
    assert!(
        matches!(error, Some(GgrsError::MismatchedChecksum { .. })),
        "{error:?}"
    );
}

#[test]
fn ten_thousand_frames_of_rollback_change_nothing() {
    let runner = sync_test(10_000, 7, |_, _| {}).unwrap();
    // GGRS starts to roll back once it is more than the distance into the game.
    assert_eq!(runner.rollbacks, 10_000 - 8);
    for event in [Event::Dawn, Event::Ripe, Event::Wolf] {
        assert!(runner.log.iter().any(|logged| logged.event == event));
    }
    assert_eq!((runner.game, runner.log), straight_run(10_000));
}

#[test]
fn a_timekeeper_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| (game.time, game.crop) = (stale.time, stale.crop));
}

#[test]
fn events_left_out_of_the_snapshot_are_caught() {
    assert_caught(|game, stale| {
        for event in stale.time.events(stale.time.main_id()).unwrap() {
            if game.time.due_at(event.id()) != Some(event.at()) {
                game.time.reschedule(event.id(), event.at()).unwrap();
            }
        }
    });
}

#[test]
fn a_fixed_step_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| game.steps = stale.steps);
}

#[test]
fn speed_effects_left_out_of_the_snapshot_are_caught() {
    assert_caught(|game, stale| game.effects = stale.effects);
}

#[test]
fn an_age_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| {
        let age = stale.time.growth(stale.crop).unwrap().age();
        game.time
            .growth_mut(game.crop)
            .unwrap()
            .set_age(age)
            .unwrap();
    });
}

#[test]
fn the_games_own_state_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| game.harvests = stale.harvests);
}

#[test]
fn restoring_the_timestamp_without_its_remainders_is_caught() {
    assert_caught(|game, _| {
        // A jump there and back loses what is below a microsecond.
        let (world, now) = (game.time.main_id(), game.time.main().now());
        for to in [now + Micros::from_micros(1), now] {
            let _ = game.time.jump(world, to).unwrap();
        }
    });
}

#[test]
fn a_check_distance_of_one_catches_nothing() {
    let leak: Leak = |game, stale| (game.time, game.crop) = (stale.time, stale.crop);
    assert!(sync_test(100, 1, leak).is_ok());
    assert!(sync_test(100, 2, leak).is_err());
}
