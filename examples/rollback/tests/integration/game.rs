use clock_host::{Micros, Timestamp};
use rollback::{Event, Game, Input, Logged, Speed};

const IDLE: Input = Input {
    speed: Speed::Normal,
    pause: false,
    sleep: false,
};

/// The scripted game with no GGRS and no rollback: what every session must end with.
pub fn straight_run(steps: i32) -> (Game, Vec<Logged>) {
    let (mut game, mut log) = (Game::new(steps as u64).unwrap(), Vec::new());
    for frame in 0..steps {
        game.step(
            [0, 1].map(|player| Input::scripted(player, frame)),
            &mut log,
        )
        .unwrap();
    }
    (game, log)
}

fn with_even_days() -> Game {
    let mut game = Game::new(u64::MAX).unwrap();
    let world = game.time.main_id();
    game.time
        .clock_mut(world)
        .unwrap()
        .set_day_shares(None)
        .unwrap();
    game
}

fn now(game: &Game) -> Timestamp {
    game.time.main().now()
}

#[test]
fn each_call_is_one_exact_step() {
    let mut game = with_even_days();
    // Long enough for the spare third of a microsecond in each call to add up to two steps.
    for step in 1..=120_000 {
        game.step([IDLE; 2], &mut Vec::new()).unwrap();
        assert_eq!(now(&game).as_micros(), step * 1_000_000 / 60 * 600 / 7);
    }
}

#[test]
fn speeds_multiply_and_either_player_can_pause() {
    let (fast, slow) = (
        Input {
            speed: Speed::Fast,
            ..IDLE
        },
        Input {
            speed: Speed::Slow,
            ..IDLE
        },
    );
    let pause = Input {
        pause: true,
        ..IDLE
    };
    let mut game = with_even_days();
    for (inputs, secs) in [
        ([fast, slow], 2000),
        ([pause, IDLE], 2000),
        ([IDLE, pause], 2000),
        ([IDLE; 2], 2600),
    ] {
        for _ in 0..7 * 60 {
            game.step(inputs, &mut Vec::new()).unwrap();
        }
        assert_eq!(now(&game), Timestamp::EPOCH + Micros::from_secs(secs));
    }
}

#[test]
fn the_night_takes_three_tenths_of_a_day() {
    // A day takes 1,008 s, so midnight to 6:00 takes half of 302.4 s.
    let mut game = Game::new(u64::MAX).unwrap();
    for _ in 0..1_512 * 6 {
        game.step([IDLE; 2], &mut Vec::new()).unwrap();
    }
    assert_eq!(now(&game), Timestamp::EPOCH + Micros::from_secs(6 * 3600));
}

#[test]
fn sleep_ends_at_dawn_or_at_a_howl() {
    let (mut game, mut log) = (Game::new(u64::MAX).unwrap(), Vec::new());
    for (hours, event) in [
        (6, Event::Dawn),
        (30, Event::Dawn),
        (31, Event::Wolf),
        (54, Event::Dawn),
    ] {
        game.step(
            [
                Input {
                    sleep: true,
                    ..IDLE
                },
                IDLE,
            ],
            &mut log,
        )
        .unwrap();
        assert_eq!(
            now(&game),
            Timestamp::EPOCH + Micros::from_secs(hours * 3600)
        );
        assert_eq!(log.last().unwrap().event, event);
    }
}

#[test]
fn the_script_uses_every_input() {
    for player in 0..2 {
        let uses = |wanted: fn(Input) -> bool| {
            (0..1000).any(|frame| wanted(Input::scripted(player, frame)))
        };
        assert!(uses(|input| input.pause) && uses(|input| input.sleep));
        assert!(
            uses(|input| input.speed == Speed::Slow) && uses(|input| input.speed == Speed::Fast)
        );
    }
}

#[test]
fn a_loaded_save_has_the_same_checksum() {
    let (game, _) = straight_run(1000);
    let loaded: Game = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
    assert_eq!(loaded, game);
    assert_eq!(loaded.checksum().unwrap(), game.checksum().unwrap());
}

/// Recorded on x86-64 Linux. It changes only with the game or the save format.
#[test]
fn the_checksum_stays_as_recorded() {
    assert_eq!(
        straight_run(3600).0.checksum().unwrap(),
        0x5ad1_0e68_efc3_e4a5
    );
}
