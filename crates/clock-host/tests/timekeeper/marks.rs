//! What a repeating event's due time does not show, in each version of a save.

use clock_host::*;
use serde_json::json;

use crate::saves::{assert_is_written, assert_loads, json_fixture};

/// Thaw was cut from 28 days to 21 at 6:00 on its 26th, and each event kept the time that it had
/// left. The fixtures were written from this, so it must not change.
fn marked() -> (TimeHost, Scheduler<String>) {
    let settings = |thaw: u32| {
        let text = format!(
            "calendars.valley.months = [{{ name = 'Thaw', days = {thaw} }}, {{ name = 'Sun', days = 28 }}]
            clocks = [{{ name = 'world', calendar = 'valley' }}]"
        );
        HostSettings::from_toml(&text).unwrap()
    };
    let mut host = settings(28).build().unwrap();
    let (world, now) = (host.clock_id("world").unwrap(), moment(25, 6));
    _ = host[world].set_now(now);
    let mut agenda = Scheduler::new(host[world].calendar().clone());
    let noon = HoursTime::new(12, 0, 0);
    let monthly = |day| Recurrence::monthly(day, noon).on_missing_day(MissingDay::Skip);
    let interval = Recurrence::every(Micros::from_secs(100 * 3_600));
    for (name, rule, chosen) in [
        ("paid", monthly(25), None),
        ("kept", monthly(27), None),
        ("interval", interval.clone(), Some(moment(25, 9))),
        ("off its rule", monthly(9), Some(moment(25, 10))),
        ("onto its rule", monthly(3), Some(moment(28, 12))),
        ("plain", interval, None),
    ] {
        let id = agenda.schedule_every(now, rule, CatchUp::Each, name.to_owned());
        chosen.inspect(|&at| agenda.reschedule(id.unwrap(), at).unwrap());
    }
    let jump = &settings(21).apply_on_load(&mut host).unwrap()[&world];
    assert!(
        agenda
            .follow(jump, Follow::KeepRemaining)
            .unwrap()
            .is_empty()
    );
    let id = agenda.schedule_every(moment(20, 6), monthly(5), CatchUp::Each, "postponed".into());
    agenda.reschedule(id.unwrap(), moment(25, 12)).unwrap();
    (host, agenda)
}

fn marked_game() -> Timekeeper<String> {
    let (host, agenda) = marked();
    let mut time = Timekeeper::from(host);
    time.adopt_events(time.main_id(), &agenda, Follow::KeepDate)
        .unwrap();
    time
}

fn moment(days: i64, hours: i64) -> Timestamp {
    Timestamp::EPOCH + Micros::from_secs((days * 24 + hours) * 3_600)
}

#[test]
fn marks_that_were_coded_in_the_starts_load_as_the_same_events() {
    assert_loads("v1/marked_scheduler", &marked().1);
    assert_loads("v1/marked_timekeeper", &marked_game());
}

#[test]
fn each_mark_is_stored_by_name() {
    assert_is_written("v2/marked_scheduler", &marked().1);
    assert_is_written("v3/marked_timekeeper", &marked_game());
    let marks = [
        ("1", "paid"),
        ("2", "kept"),
        ("3", "rescheduled"),
        ("4", "rescheduled"),
        ("5", "moved_onto_rule"),
        ("7", "rescheduled"),
    ];
    let marks = marks.map(|(id, mark)| json!({ "id": id, "mark": mark }));
    assert_eq!(
        json_fixture("v2/marked_scheduler")["v2"]["marks"],
        json!(marks)
    );
    assert_eq!(
        json_fixture("v3/marked_timekeeper")["v3"]["marks"],
        json!([marks])
    );
}

#[test]
fn a_jump_hands_back_the_chosen_times_of_an_old_save() {
    let mut agenda: Scheduler<String> =
        serde_json::from_value(json_fixture("v1/marked_scheduler")).unwrap();
    let mut clock = GameClock::new(agenda.calendar().clone());
    _ = clock.set_now(moment(20, 6));
    let passed = agenda
        .follow(&clock.set_now(moment(40, 0)), Follow::KeepDate)
        .unwrap();
    let names: Vec<&String> = passed.iter().map(Due::payload).collect();
    assert_eq!(names, ["interval", "off its rule", "kept", "onto its rule"]);
}

#[test]
fn an_interval_of_a_microsecond_knows_that_it_was_rescheduled() {
    let mut clock = GameClock::default();
    let mut agenda = Scheduler::new(clock.calendar().clone());
    let rule = Recurrence::every(Micros::from_micros(1));
    let id = agenda.schedule_every(clock.now(), rule, CatchUp::Each, 0);
    agenda.reschedule(id.unwrap(), moment(0, 1)).unwrap();
    let passed = agenda
        .follow(&clock.set_now(moment(0, 2)), Follow::KeepDate)
        .unwrap();
    assert!(passed.iter().map(Due::at).eq([moment(0, 1)]));
}

#[test]
fn a_mark_that_no_game_could_reach_is_refused() {
    for (path, wrong, cause) in [
        ("", json!([]), "marks for each agenda"),
        ("/0/0/id", json!("2"), "event 2 has two marks"),
        (
            "/0/0/id",
            json!("9"),
            "event 9 has a mark, but is no repeating event",
        ),
        (
            "/0/2/mark",
            json!("kept"),
            "event 3: its mark does not fit its rule",
        ),
        (
            "/0/0/mark",
            json!("searching"),
            "event 1: its mark does not fit its rule",
        ),
    ] {
        let mut save = json_fixture("v3/marked_timekeeper");
        *save["v3"]["marks"].pointer_mut(path).unwrap() = wrong;
        let error = serde_json::from_value::<Timekeeper<String>>(save).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
