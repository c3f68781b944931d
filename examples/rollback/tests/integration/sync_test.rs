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
fn a_host_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| game.host = stale.host);
}

#[test]
fn a_scheduler_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| game.agenda = stale.agenda);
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
        // A crop from the future would refuse an earlier change, so only its age leaks.
        let (age, since) = (
            stale.crop.at(stale.crop.last_change()),
            game.crop.last_change(),
        );
        game.crop
            .set(since, age.unwrap() + (stale.crop.last_change() - since))
            .unwrap();
    });
}

#[test]
fn the_games_own_state_left_out_of_the_snapshot_is_caught() {
    assert_caught(|game, stale| game.harvests = stale.harvests);
}

#[test]
fn restoring_the_timestamp_without_its_remainders_is_caught() {
    assert_caught(|game, stale| {
        let now = game.host[game.world].now();
        game.host = stale.host;
        let _ = game.host[game.world].set_now(now);
    });
}

#[test]
fn a_check_distance_of_one_catches_nothing() {
    let leak: Leak = |game, stale| game.host = stale.host;
    assert!(sync_test(100, 1, leak).is_ok());
    assert!(sync_test(100, 2, leak).is_err());
}
