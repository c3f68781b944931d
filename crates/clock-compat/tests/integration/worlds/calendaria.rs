//! What the expected tables of Calendaria do not cover.

use clock_compat::{Error, HoursTime, Import, calendaria};
use serde_json::{Value, json};

use super::cells::{cells, edited, festival_days, on, start, sun, time_of_day};
use crate::support::{fixture_text, warns};

const FIXTURE: &str = "worlds/calendaria.json";

fn import(edits: &[(&str, Value)]) -> Result<Import, Error> {
    calendaria::import(&edited(FIXTURE, edits).to_string())
}

#[test]
fn a_plain_file_needs_no_warning_and_keeps_the_order_of_its_keys() {
    let text = fixture_text(FIXTURE);
    let plain = text.replace("CALENDARIA.Weekday.RedCedar", "Red Cedar");
    assert_eq!(calendaria::import(&plain).unwrap().warnings(), []);
    let import = calendaria::import(&text).unwrap();
    let calendar = import.calendar();
    assert!(calendar.weekday_names().eq(["Ash", "Birch", "Red Cedar"]));
    assert!(calendar.month_names().eq(["Thaw", "Reap", "Reap", "Reap"]));
    // The fair makes the second of Reap's three parts, so its 7th is in the year's fourth part.
    assert_eq!(start(&import), "0013-04-07 19:05:00");
    assert_eq!(on(calendar, 13, 3, 2).weekday(), None);
}

#[test]
fn weeks_hours_and_daylight_are_carried_over() {
    let calendar = import(&[]).unwrap().calendar().clone();
    let weeks = [3, 4, 9].map(|day| cells(on(&calendar, 1, 1, day))["week"].clone());
    assert_eq!(weeks, ["Early", "Middle", "Late"]);
    assert_eq!(time_of_day(&calendar, HoursTime::new(5, 59, 0)), "Rest");
    assert_eq!(time_of_day(&calendar, HoursTime::new(6, 0, 0)), "Toil");
    // A third of the way, the cosine has made a quarter of the change.
    let days = [(1, 1), (1, 4), (2, 1)].map(|(part, day)| sun(on(&calendar, 1, part, day)));
    assert_eq!(days, ["8:00 16:00", "7:00 17:00", "4:00 20:00"]);
}

#[test]
fn older_files_count_days_and_months_from_1() {
    let import = import(&[
        (
            "/festivals/0",
            json!({ "name": "Fair", "month": 2, "day": 3 }),
        ),
        (
            "/seasons/values",
            json!([{ "name": "Dry", "monthStart": 2, "monthEnd": 2 }]),
        ),
    ]);
    let calendar = import.unwrap().calendar().clone();
    assert_eq!(festival_days(&calendar, 1, "Fair"), ["2-3"]);
    let seasons = [1, 2].map(|part| cells(on(&calendar, 1, part, 1))["season"].clone());
    assert_eq!(seasons, ["-", "Dry"]);
}

#[test]
fn a_condition_tree_decides_when_a_festival_is_held() {
    let tree = json!({ "mode": "and", "children": [
        { "field": "day", "op": "==", "value": 5 },
        { "field": "month", "op": "==", "value": 1 },
        { "field": "isLeapYear", "op": "==", "value": true },
    ] });
    let import = import(&[(
        "/festivals/0",
        json!({ "name": "Fair", "conditionTree": tree }),
    )]);
    let calendar = import.unwrap().calendar().clone();
    assert_eq!(festival_days(&calendar, 8, "Fair"), ["1-5"]);
    assert_eq!(festival_days(&calendar, 9, "Fair"), [""; 0]);
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let by_the_moon = json!({ "name": "Fair", "conditionTree": { "field": "moonPhase" } });
    for (pointer, value, warning) in [
        ("/moons/0/phaseMode", json!("randomized"), "random phases"),
        ("/moons/0/anchorPhases", json!([{}]), "referenceDate alone"),
        ("/eras/0/endYear", json!(20), "ends with year 20"),
        (
            "/years/names",
            json!([{ "year": 3, "name": "Flood" }, { "year": 3_000, "name": "Fire" }]),
            "\"Flood\" was left out",
        ),
        (
            "/months/values/0/weekdays",
            json!([{ "name": "Red" }, { "name": "Blue" }, { "name": "Grey" }]),
            "usual weekdays' names",
        ),
        (
            "/canonicalHours/0/endHour",
            json!(12),
            "moves the end of \"Toil\"",
        ),
        ("/festivals/0", by_the_moon, "not on one day"),
        (
            "/weather",
            json!({ "zones": [{ "id": "temperate", "presets": [{}] }] }),
            "weather.presets",
        ),
    ] {
        assert!(
            warns(&import(&[(pointer, value)]).unwrap(), warning),
            "{warning}"
        );
    }
}

#[test]
fn what_would_make_weekdays_wrong_is_refused() {
    let by_the_moon = (
        "/festivals/0/conditionTree",
        json!({ "field": "moonPhase" }),
    );
    let refusal = import(&[by_the_moon]).unwrap_err().to_string();
    assert!(refusal.contains("weekdays would be wrong"), "{refusal}");
}
