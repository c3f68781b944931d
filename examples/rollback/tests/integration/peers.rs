use std::time::Duration;

use clock_host::Micros;
use rollback::{Game, play_match};

use crate::game::straight_run;

const STEPS: i32 = 1800;

fn assert_peers_agree(frame_rates: [u32; 2], delay_millis: u64) {
    let (game, log) = straight_run(STEPS);
    let games = [(); 2].map(|()| Game::new(STEPS as u64).unwrap());
    let mut mispredicted = [false; 2];
    let peers = play_match(
        games,
        frame_rates,
        Duration::from_millis(delay_millis),
        |player, peer| {
            assert!(
                log.starts_with(peer.confirmed_log()),
                "a confirmed event was wrong"
            );
            mispredicted[player] |= !log.starts_with(&peer.runner.log);
        },
    )
    .unwrap();

    assert_eq!(
        mispredicted, [true; 2],
        "each peer should have had events to take back"
    );
    for peer in peers {
        assert_eq!(peer.runner.game, game);
        assert_eq!(peer.confirmed_log(), log);
    }
}

#[test]
fn peers_at_different_frame_rates_end_equal() {
    assert_peers_agree([144, 30], 60);
}

/// GGRS predicts at most 8 frames, or 133 ms, and then refuses to step.
#[test]
fn peers_that_must_wait_for_each_other_end_equal() {
    assert_peers_agree([24, 75], 250);
}

#[test]
fn peers_one_microsecond_apart_report_a_desync() {
    let game = Game::new(STEPS as u64).unwrap();
    let mut ahead = game.clone();
    ahead
        .time
        .skip_by(game.time.main_id(), Micros::from_micros(1))
        .unwrap();
    assert_eq!(ahead.time.next_event(), Ok(None));
    let error = play_match(
        [game, ahead],
        [144, 30],
        Duration::from_millis(60),
        |_, _| {},
    )
    .unwrap_err();
    assert!(error.to_string().starts_with("desync in frame"), "{error}");
}
