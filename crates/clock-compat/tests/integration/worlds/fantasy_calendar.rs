//! What the expected tables of Fantasy-Calendar do not cover.

use clock_compat::{Error, ErrorKind, Import, fantasy_calendar};
use serde_json::{Value, json};

use super::cells::{cells, edited, festival_days, on, start, sun};
use crate::support::warns;

const LEAP_DAY: &str = "/static_data/year_data/leap_days/0";

fn import(edits: &[(&str, Value)]) -> Result<Import, Error> {
    fantasy_calendar::import(&edited("worlds/fantasy_calendar.json", edits).to_string())
}

#[test]
fn a_plain_file_needs_no_warning_and_starts_at_its_date() {
    let import = import(&[]).unwrap();
    assert_eq!(import.warnings(), []);
    assert_eq!(import.name(), "Tide & Moor");
    // Year 12 has the inserted day, after which the month's third part begins.
    assert_eq!(start(&import), "0012-03-07 19:49:00");
    assert_eq!(on(import.calendar(), 12, 4, 1).month_name(), "Reaper's");
}

#[test]
fn the_sun_moves_evenly_between_seasons_if_the_clock_is_on() {
    let calendar = import(&[]).unwrap().calendar().clone();
    assert_eq!(sun(on(&calendar, 1, 1, 1)), "6:00 14:00");
    assert_eq!(sun(on(&calendar, 1, 4, 6)), "5:00 15:00");
    let without = import(&[("/static_data/clock/enabled", json!(false))]).unwrap();
    assert_eq!(on(without.calendar(), 1, 1, 1).sunrise(), None);
}

#[test]
fn a_yearly_event_keeps_its_counted_day_and_its_length() {
    let after_the_leap_day = ("/events/0/data/conditions/2/2", json!(["8"]));
    let calendar = import(&[after_the_leap_day]).unwrap().calendar().clone();
    for year in [3, 4] {
        assert_eq!(festival_days(&calendar, year, "Fair"), ["1-8"]);
    }
    assert_eq!(on(&calendar, 3, 3, 5).festivals().next().unwrap().day(), 2);
    assert_eq!(festival_days(&calendar, 4, "Still Day"), ["1-5"]);
    assert_eq!(festival_days(&calendar, 3, "Still Day"), [""; 0]);
}

#[test]
fn a_cycle_counts_timespans_with_this_one() {
    let import = import(&[("/static_data/cycles/data/0/type", json!("num_timespans"))]).unwrap();
    let stage = |year, part| cells(on(import.calendar(), year, part, 1))["cycles"].clone();
    assert_eq!(
        [stage(1, 1), stage(1, 4), stage(2, 3)],
        ["Heron", "Otter", "Heron"]
    );
}

#[test]
fn an_era_may_end_its_year_only_on_its_last_day() {
    let ends = ("/static_data/eras/0/settings", json!({ "ends_year": true }));
    let refusal = import(std::slice::from_ref(&ends)).unwrap_err();
    assert!(
        refusal.to_string().contains("\"Kings\" cut its year short"),
        "{refusal}"
    );
    assert!(import(&[ends, ("/static_data/eras/0/date/day", json!(10))]).is_ok());
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let moon_test = json!([["Moons", "0", ["0", "2"]]]);
    for (pointer, value, warning) in [
        ("/events/0/data/date", json!([12, 0, 8]), "does not repeat"),
        ("/events/0/data/conditions", moon_test, "not on one day"),
        (
            "/events/0/description",
            json!("<b>Ale</b>"),
            "events.description",
        ),
        (
            &format!("{LEAP_DAY}/day"),
            json!(11),
            "past the month's end",
        ),
        (
            &format!("{LEAP_DAY}/timespan"),
            json!(2),
            "lacks its timespan",
        ),
        (
            &format!("{LEAP_DAY}/interval"),
            json!("!4"),
            "no year has it",
        ),
        (
            "/static_data/moons/0/cycle",
            json!(0),
            "\"Pale\" was left out",
        ),
        (
            "/static_data/seasons/data/0/time/sunset/hour",
            json!(21),
            "within the day",
        ),
        (
            "/static_data/seasons/locations",
            json!([{}]),
            "seasons.locations",
        ),
        (
            "/dynamic_data/day",
            json!(40),
            "not a moment of this calendar",
        ),
    ] {
        assert!(
            warns(&import(&[(pointer, value)]).unwrap(), warning),
            "{warning}"
        );
    }
}

#[test]
fn a_bad_value_is_refused_by_its_key() {
    let timespan = "/static_data/year_data/timespans/0";
    for (pointer, value, kind) in [
        (
            format!("{timespan}/week"),
            json!(["Red", "Blue"]),
            ErrorKind::InvalidValue,
        ),
        (
            format!("{timespan}/length"),
            json!(-1),
            ErrorKind::InvalidValue,
        ),
        (
            format!("{timespan}/interval"),
            json!(0),
            ErrorKind::InvalidValue,
        ),
        (
            format!("{LEAP_DAY}/adds_week_day"),
            json!(true),
            ErrorKind::InvalidValue,
        ),
        (
            format!("{LEAP_DAY}/interval"),
            json!("four"),
            ErrorKind::InvalidValue,
        ),
        (
            format!("{LEAP_DAY}/interval"),
            json!("997,991"),
            ErrorKind::LimitExceeded,
        ),
        (
            "/static_data/moons/0/granularity".into(),
            json!(5),
            ErrorKind::InvalidValue,
        ),
    ] {
        let refusal = import(&[(&pointer, value)]).unwrap_err();
        let key = pointer[1..].replace("/0", "[0]").replace('/', ".");
        assert_eq!(
            (refusal.kind(), refusal.key_path()),
            (kind, Some(key)),
            "{refusal}"
        );
    }
}
