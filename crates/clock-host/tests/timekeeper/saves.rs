//! The stored form of a timekeeper. Never edit or regenerate the fixtures.

use std::fmt::Debug;

use clock_host::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::busy::busy_game;
use crate::valley::*;

const JSON: &str = include_str!("../fixtures/v1/timekeeper.json");

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/fixtures/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub fn json_fixture(name: &str) -> Value {
    serde_json::from_slice(&fixture(&format!("{name}.json"))).unwrap()
}

/// Checks that a fixture loads as `value`, and returns it in JSON and in postcard.
#[track_caller]
pub fn assert_loads<T: DeserializeOwned + Debug + Eq>(name: &str, value: &T) -> (Value, Vec<u8>) {
    let (json, bytes) = (json_fixture(name), fixture(&format!("{name}.postcard")));
    assert_eq!(&serde_json::from_value::<T>(json.clone()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), value);
    (json, bytes)
}

#[track_caller]
pub fn assert_is_written<T: Serialize + DeserializeOwned + Debug + Eq>(name: &str, value: &T) {
    let (json, bytes) = assert_loads(name, value);
    assert_eq!(serde_json::to_value(value).unwrap(), json);
    assert_eq!(postcard::to_allocvec(value).unwrap(), bytes);
}

/// The clock runs seven times as fast, so the step that reached its event went 4 µs too far.
fn game_in_mid_step() -> Timekeeper<String> {
    let settings = "pacing = 1
        calendars.c.months = [{ name = 'Only', days = 9 }]
        clocks = [{ name = 'dream', calendar = 'c', speed_multiplier = 7 }]";
    let mut time = Timekeeper::new(&HostSettings::from_toml(settings).unwrap()).unwrap();
    let soon = When::at(Timestamp::from_micros(10));
    time.schedule(soon, "autosave".to_owned()).unwrap();
    time.run_engine_delta(Micros::from_micros(2)).unwrap();
    assert!(time.next_event().unwrap().is_some());
    time
}

#[test]
fn time_that_a_fast_clock_holds_back_is_stored() {
    assert_loads("v1/held_timekeeper", &game_in_mid_step());
    let mut time = saved(&game_in_mid_step());
    assert_eq!(time.main().now(), Timestamp::from_micros(10));
    assert!(play(&mut time).is_empty());
    assert_eq!(time.main().now(), Timestamp::from_micros(14));
}

#[test]
fn the_fixtures_load_and_go_on() {
    assert_loads("v1/timekeeper", &busy_game());
    assert_is_written("v3/timekeeper", &busy_game());
    let mut time: Game = serde_json::from_str(JSON).unwrap();
    // The sleep ends at 6:00. An hour away follows, and then two seconds at one and a half hours.
    let expected = [
        "rent 1 Thaw 1 3:00",
        "bare 1 Thaw 1 3:00",
        "tavern 1 Thaw 1 3:00",
        "income 1 Thaw 1 4:00",
        "berries 1 Thaw 1 5:00",
        "bare 1 Thaw 1 6:00",
        "oak 1 Thaw 1 6:00",
        "woke 1 Thaw 1 6:00",
        "income 1 Thaw 1 8:00",
        "berries 1 Thaw 1 8:00",
        "bare 1 Thaw 1 9:00",
    ];
    assert_eq!(play(&mut time), expected);
    assert_eq!(now(&time), "1 Thaw 1 10:00");
}

#[test]
fn a_save_that_is_cut_short_is_refused() {
    for bytes in ["v1/timekeeper.postcard", "v3/timekeeper.postcard"].map(fixture) {
        for length in 0..bytes.len() {
            assert!(
                postcard::from_bytes::<Game>(&bytes[..length]).is_err(),
                "{length}"
            );
        }
    }
}

#[test]
fn a_save_whose_parts_disagree_is_refused_with_the_cause() {
    let world = |path: &str| format!("/agendas/0{path}");
    for (path, value, cause) in [
        (
            "/fast_forward".into(),
            json!("2"),
            "pacing times the fast_forward",
        ),
        ("/agendas".into(), json!([]), "one agenda for each clock"),
        ("/owed/asked".into(), json!(99), "no handler can have asked"),
        (
            "/owed/queue/0/depth".into(),
            json!(1_001),
            "nests over 1000 deep",
        ),
        (
            "/owed/queue/1/time/turn".into(),
            json!("-1"),
            "must not be negative",
        ),
        (
            "/owed/queue/2/time".into(),
            json!({ "turn": "1" }),
            "is owed no time",
        ),
        (
            "/owed/frames/source".into(),
            json!("absence"),
            "must hold frame time",
        ),
        (
            "/settings/clocks/0/calendar".into(),
            json!(5),
            "uses calendars[5]",
        ),
        (
            "/settings/clocks/0/name".into(),
            json!("world"),
            "two clocks named",
        ),
        (world("/next_id"), json!("3"), "must be below next_id"),
        (world("/sleeps"), json!([]), "is not in the save"),
        (world("/sleeps/0/early"), json!(true), "is still owed time"),
        (
            world("/sleeps/0/payloads"),
            json!(["a", "b"]),
            "more than one payload",
        ),
        (
            world("/growths/0/id"),
            json!("2"),
            "two events have the id 2",
        ),
        (world("/growths/0/stages"), json!(2), "uses stages[2]"),
        (world("/growths/1/stage"), json!(2), "which its stages lack"),
        (
            world("/growths/1/loops"),
            json!("1"),
            "which its stages lack",
        ),
        (world("/followers/0/routine"), json!(1), "uses routines[1]"),
        (
            world("/routines/0/list/0/steps/0/0"),
            json!("25:00"),
            "follower",
        ),
        (world("/overdue/0/id"), json!("99"), "must be below next_id"),
        (world("/listeners_told"), json!([9, 0]), "at most 8"),
    ] {
        for (name, state) in [("v1/timekeeper", "/v1"), ("v3/timekeeper", "/v3/state")] {
            let mut save = json_fixture(name);
            *save.pointer_mut(&format!("{state}{path}")).expect(&path) = value.clone();
            let error = serde_json::from_value::<Game>(save).expect_err(&path);
            assert!(error.to_string().contains(cause), "{path}: {error}");
        }
    }
    let newer = serde_json::from_str::<Game>(&JSON.replacen("v1", "v4", 1)).unwrap_err();
    assert!(newer.to_string().contains("newer release"));
}

#[test]
fn a_sleep_whose_payload_is_null_keeps_its_event() {
    let mut time = Timekeeper::new(&HostSettings::new()).unwrap();
    time.sleep_until(time.main_id(), Timestamp::EPOCH + hours(1), ())
        .unwrap();
    let mut time: Timekeeper<()> =
        serde_json::from_str(&serde_json::to_string(&time).unwrap()).unwrap();
    assert!(time.next_event().unwrap().is_some());
}

#[test]
fn loading_under_the_same_settings_changes_nothing() {
    for settings in [HostSettings::new(), months_of(28)] {
        let mut time = Game::new(&settings).unwrap();
        add(&mut time, daily(3), "autosave");
        add(&mut time, daily(3), "rent");
        time.run_for(1.days()).unwrap();
        play_to(&mut time, "autosave");
        assert_eq!(loaded(&time, &settings).0, time);
    }
}

#[test]
fn only_the_pauses_of_the_running_program_are_held_after_a_load() {
    let mut time = game();
    time.pause("menu");
    time.clock_mut(dream(&time)).unwrap().pause("curse");
    let mut live = game();
    live.pause("loading");
    let _ = live.load(saved(&time), &months_of(28)).unwrap();
    assert!(live.pauses().eq(["loading"]));
    assert!(live[dream(&live)].pauses().eq(["curse"]));
}

#[test]
fn a_game_of_bare_parts_goes_on_in_a_timekeeper() {
    let settings = months_of(28);
    let mut host = settings.build().unwrap();
    let world = host.clock_id("world").unwrap();
    let mut agenda = Scheduler::new(host[world].calendar().clone());
    let bread = agenda.schedule_at(Timestamp::EPOCH + hours(2), "bread".to_owned());
    let frames = [
        host.begin_until(world, Timestamp::EPOCH + hours(6))
            .unwrap(),
        host.begin_microseconds(3_600_000_000).unwrap(),
        host.begin_time_away(&mut LastSeen::new(seconds(0)), seconds(2), seconds(9)),
        host.begin_process(4.0).unwrap(),
    ];

    let mut time = Game::from(host);
    time.adopt_events(world, &agenda, Follow::KeepRemaining)
        .unwrap();
    frames
        .iter()
        .for_each(|frame| time.adopt_frame(frame).unwrap());
    assert_eq!(
        time.payload(ScheduledId::new(world, bread)).unwrap(),
        "bread"
    );
    let again = time.adopt_events(world, &agenda, Follow::KeepRemaining);
    assert_eq!(again.unwrap_err().kind(), ErrorKind::Inconsistent);

    // It remembers no settings, so only what they state applies, and it keeps its lack of a cap.
    let (mut time, _) = loaded(&time, &settings);
    assert_eq!(play(&mut time), ["bread 1 Thaw 1 2:00"]);
    assert_eq!(
        (now(&time).as_str(), time.max_delta()),
        ("1 Thaw 1 13:00", None)
    );
}
