//! Files in each format version, which every later release must load. Never edit or regenerate
//! them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clock_host::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::formats::{Format, Save};
use crate::support::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    Bell,
    Visit(String),
    Harvest {
        field: u8,
        ripe_since: Option<Timestamp>,
    },
}

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/v1")
        .join(name)
}

pub fn clock() -> GameClock {
    // Past 2^53 µs, which a bare JSON number would not survive.
    let mut clock = clock_at(harbour(), at(10_000_000_000) + us(1));
    clock.set_speed_multiplier(rate(1, 3));
    clock.drive(us(100)).unwrap();
    clock.set_speed_multiplier(rate(3, 7));
    clock.pause("dream");
    clock
}

pub fn host() -> TimeHost {
    let (mut host, _) = host_at(rate(1_000, 3));
    let gone = host.add_clock("gone", GameClock::default()).unwrap();
    host.add_clock("dream", clock()).unwrap();
    host.add_clock("mainland", clock_at(months_of(10), at(-5)))
        .unwrap();
    host.remove_clock(gone);
    host.process(1.0 / 60.0).unwrap();
    host.set_pacing(ClockPacing::new(rate(600, 7)));
    host.set_drive_mode(DriveMode::PhysicsProcess);
    host.set_max_delta(Some(Duration::from_millis(1_250)));
    host.physics_process(1.0 / 144.0).unwrap();
    host.pause("menu");
    host.pause("dialogue");
    host
}

pub fn scheduler() -> Scheduler<Happening> {
    let mut agenda = Scheduler::new(harbour());
    agenda.schedule_at(at(-5), Happening::Bell);
    agenda
        .schedule_every(
            at(0),
            Recurrence::every(secs(4_200)),
            CatchUp::Latest,
            Happening::Bell,
        )
        .unwrap();
    agenda.schedule_at(
        at(10_000_000_000) + us(1),
        Happening::Harvest {
            field: 3,
            ripe_since: Some(at(7)),
        },
    );
    let visit = Happening::Visit("Zoë".into());
    agenda
        .schedule_every(
            thaw(9, 0),
            Recurrence::weekly("Bell", hour(9)),
            CatchUp::Each,
            visit,
        )
        .unwrap();
    agenda.schedule_at(
        thaw(2, 0),
        Happening::Harvest {
            field: 4,
            ripe_since: None,
        },
    );
    drain(&mut agenda, at(9_000));
    agenda
}

/// Returns the fixture, in JSON and in postcard.
#[track_caller]
fn assert_loads<T: Save>(name: &str, expected: &T) -> [Vec<u8>; 2] {
    let [json, postcard] =
        ["json", "postcard"].map(|kind| fs::read(fixture_path(name).with_extension(kind)).unwrap());
    assert_eq!(&Format::Json.load::<T>(&json).unwrap(), expected);
    assert_eq!(&Format::Postcard.load::<T>(&postcard).unwrap(), expected);
    [json, postcard]
}

/// For a fixture of the newest version, which is the one that is written.
#[track_caller]
fn assert_fixture<T: Save>(name: &str, expected: &T) {
    let [json, postcard] = assert_loads(name, expected);
    assert_eq!(
        serde_json::to_value(expected).unwrap(),
        serde_json::from_slice::<Value>(&json).unwrap()
    );
    assert_eq!(Format::Postcard.save(expected), postcard);
}

#[test]
fn version_1_saves_load() {
    assert_loads("clock", &clock());
    assert_loads("host", &host());
    assert_loads("scheduler", &scheduler());
}

fn version_2(name: &str) -> Vec<u8> {
    fs::read(fixture_path("../v2").join(name)).unwrap()
}

#[test]
fn version_2_saves_are_read_and_written() {
    // In postcard, the first fixtures of version 2 hold calendars of version 1.
    fn check<T: Save>(name: &str, value: &T) {
        let [json, _] = assert_loads(&format!("../v2/{name}"), value);
        let json: Value = serde_json::from_slice(&json).unwrap();
        assert_eq!(serde_json::to_value(value).unwrap(), json);
        let postcard = version_2(&format!("plain_{name}.postcard"));
        assert_eq!(Format::Postcard.save(value), postcard);
        assert_eq!(Format::Postcard.load(&postcard).as_ref(), Ok(value));
    }
    check("clock", &clock());
    check("host", &host());
    assert_fixture("../v2/scheduler", &scheduler());
}

#[test]
fn an_unknown_key_in_version_2_is_from_a_newer_release() {
    for table in ["/v2/state", "/v2/clocks/1/state"] {
        let mut save: Value = serde_json::from_slice(&version_2("host.json")).unwrap();
        save.pointer_mut(table).unwrap()["tide"] = 1.into();
        let error = serde_json::from_value::<TimeHost>(save).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the save has the key `tide`, from a newer release"
        );
    }
}

#[test]
fn a_frame_until_a_moment_is_stored_as_version_1() {
    let (mut host, world) = host_at(Rate::ONE);
    let sleep = host.begin_until(world, at(10_000_000_000)).unwrap();
    assert_fixture("frame_until", &sleep);
}

#[test]
fn a_frame_and_the_time_last_seen_are_stored_as_version_1() {
    let (mut host, world) = host_at(Rate::ONE);
    let mut last_seen = LastSeen::new(Duration::from_secs(1_000));
    let mut frame = host.begin_time_away(
        &mut last_seen,
        Duration::new(1_100, 5),
        Duration::from_secs(10),
    );
    for _ in 0..2 {
        host.run_until(&mut frame, [(world, Some(at(0) + ms(2_750)))])
            .unwrap();
    }
    assert_fixture("frame", &frame);
    assert_fixture("last_seen", &last_seen);
}

#[test]
fn a_clock_with_day_shares_is_stored_as_version_2() {
    let calendar = GameCalendar::builder().month(Month::new("One", 10));
    let mut clock = GameClock::new(calendar.build().unwrap());
    clock
        .set_day_shares(DayShares::new([(hour(6), 3), (hour(18), 1)]).ok())
        .unwrap();
    clock.drive(secs(100)).unwrap();
    assert_loads("../v2/uneven_clock", &clock);
    for format in Format::ALL {
        format.reload(&clock);
    }
}

#[test]
fn a_frame_or_shares_that_no_game_could_reach_are_refused() {
    fn refusal<T: Save>(name: &str, edits: &[(&str, Value)]) -> String {
        let mut save: Value =
            serde_json::from_slice(&fs::read(fixture_path(name)).unwrap()).unwrap();
        for (key, value) in edits {
            *save.pointer_mut(key).unwrap() = value.clone();
        }
        serde_json::from_value::<T>(save).unwrap_err().to_string()
    }
    for (edits, cause) in [
        (vec![("/v1/ended", true.into())], "has time left"),
        (vec![("/v1/delta", (-1).into())], "negative delta"),
        (vec![("/v1/left/1", 1_000_000_000.into())], "left has"),
        (
            vec![("/v1/source", "host".into()), ("/v1/left/1", 1.into())],
            "part of a microsecond",
        ),
    ] {
        assert!(
            refusal::<Frame>("frame.json", &edits).contains(cause),
            "{cause}"
        );
    }
    for (key, value, cause) in [
        ("even", Value::from(7), "do not lead"),
        ("shown", u64::MAX.into(), "do not lead"),
        ("parts/0/share", 0.into(), "share is 0"),
        ("parts/0/from", "30:00".into(), "the hour must be"),
    ] {
        let edits = [(&*format!("/v2/state/day_shares/{key}"), value)];
        assert!(
            refusal::<GameClock>("../v2/uneven_clock.json", &edits).contains(cause),
            "{key}"
        );
    }
}
