//! Where the module departs from its own file, the import says so.

use clock_compat::simple_calendar;
use serde_json::json;

use crate::support::warns;

#[test]
fn each_miscalculation_of_the_module_is_warned_of() {
    let month = |common, leap| json!({ "numberOfDays": common, "numberOfLeapYearDays": leap });
    let resetting =
        |rule| json!([{ "cycleLength": 30.45, "firstNewMoon": { "yearReset": rule, "yearX": 4 } }]);
    let plain = json!({ "calendar": { "months": [month(30, 31), month(30, 30)], "leapYear": { "rule": "custom", "customMod": 4 }, "moons": resetting("none") } });
    let import = |file: &serde_json::Value| {
        simple_calendar::import(&file.to_string())
            .unwrap()
            .remove(0)
    };
    assert_eq!(import(&plain).warnings(), []);
    for (key, value, warning) in [
        ("moons", resetting("leap-year"), "adds a fraction of a day"),
        ("moons", resetting("x-years"), "in the year of a reset"),
        // In floats, 29 / 28 leaves a little over a 28th, and 57 / 28 a little under.
        (
            "moons",
            json!([{ "cycleLength": 28, "phases": [{ "length": 1 }, { "length": 27 }] }]),
            "a day late",
        ),
        (
            "time",
            json!({ "minutesInHour": 50 }),
            "minutes and seconds",
        ),
        ("year", json!({ "yearZero": -1 }), "negative yearZero"),
        (
            "leapYear",
            json!({ "rule": "gregorian", "startingYear": 1 }),
            "do not count from 0",
        ),
        (
            "months",
            json!([month(0, 1), month(9, 9)]),
            "first month has no days",
        ),
        ("months", json!([month(9, 10)]), "last month has leap days"),
    ] {
        let mut file = plain.clone();
        file["calendar"][key] = value;
        assert!(warns(&import(&file), warning), "{warning}");
    }
}
