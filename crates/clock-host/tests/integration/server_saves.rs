//! The stored forms of a server's message, its follower and a steered clock.

use std::fs;

use clock_host::*;
use serde_json::{Value, json};

use crate::formats::{Format, Save};
use crate::save_fixtures::fixture_path;
use crate::server::Pair;
use crate::server_restarts::Session;
use crate::support::*;

fn part_way() -> (ClockMessage, ServerFollower, GameClock) {
    let mut pair = Pair::at(rate(600, 7));
    let shares = DayShares::new([(hour(6), 21), (hour(18), 9)]).unwrap();
    pair.server[pair.world]
        .set_day_shares(Some(shares))
        .unwrap();
    _ = pair.client[pair.world].set_now(at(10_000_000_000) + us(1));
    pair.steer(secs(-3));
    pair.client.process(1.0 / 60.0).unwrap();
    pair.server.pause("vote");
    (
        pair.message(),
        pair.follower,
        pair.client[pair.world].clone(),
    )
}

#[track_caller]
fn assert_fixture<T: Save>(name: &str, value: &T) {
    for (format, kind) in [(Format::Json, "json"), (Format::Postcard, "postcard")] {
        let bytes = fs::read(fixture_path(name).with_extension(kind)).unwrap();
        assert_eq!(format.load::<T>(&bytes).as_ref(), Ok(value));
    }
    for format in Format::ALL {
        format.reload(value);
    }
}

#[test]
fn the_fixtures_load() {
    let (message, follower, clock) = part_way();
    assert_fixture("clock_message", &message);
    assert_fixture("server_follower", &follower);
    assert_fixture("../v2/steered_clock", &clock);
}

#[test]
fn a_follower_between_two_counts_is_stored_as_version_2() {
    let mut session = Session::after(20, 1);
    session.restart_at(at(0));
    assert_eq!(session.ignored(secs(1)), 3);
    assert!(!session.is_followed_again(1));
    assert_fixture("../v2/server_follower", &session.follower);
    for (pointer, cause) in [
        ("/v2/rival/2", "rival counts 0"),
        ("/v2/former/1", "former counts 0"),
    ] {
        assert!(refusal(&session.follower, pointer, json!(0)).contains(cause));
    }
}

#[test]
fn a_plain_message_is_small() {
    let mut pair = Pair::at(Rate::from(1_000));
    pair.server.process(secs(100 * 3_600)).unwrap();
    let size = Format::Postcard.save(&pair.message()).len();
    assert!(size <= 20, "{size}");
}

#[test]
fn a_message_that_is_cut_short_is_refused() {
    let bytes = Format::Postcard.save(&part_way().0);
    for length in 0..bytes.len() {
        assert!(
            Format::Postcard
                .load::<ClockMessage>(&bytes[..length])
                .is_err(),
            "{length}"
        );
    }
}

fn refusal<T: Save>(value: &T, pointer: &str, wrong: Value) -> String {
    let mut save = serde_json::to_value(value).unwrap();
    *save.pointer_mut(pointer).unwrap() = wrong;
    serde_json::from_value::<T>(save).unwrap_err().to_string()
}

#[test]
fn impossible_values_are_refused() {
    let (message, follower, clock) = part_way();
    let refusals = [
        refusal(&message, "", json!({ "v2": {} })),
        refusal(&message, "/v1/speed", json!("1/0")),
        refusal(&message, "/v1/day_shares/0/share", json!(0)),
        refusal(&follower, "/v2/state/max_share", json!("1")),
        refusal(&follower, "/v2/state/max_gap", json!("-1")),
        refusal(&follower, "/v2/state/weight", json!("99999999999")),
        refusal(&clock, "/v2/state/steering/budget", json!("0")),
        refusal(&clock, "/v2/state/steering/share", json!("3/2")),
        refusal(&clock, "/v2/state/steering/carry", json!("20")),
    ];
    insta::assert_snapshot!("refusals", refusals.join("\n"));
}
