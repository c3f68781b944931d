//! Every name in an import can be used in a rule.

use clock_calendar::{ErrorKind, Recurrence};
use clock_compat::{GameCalendar, HoursTime, Micros, Timestamp, migrate, simple_calendar};
use serde_json::json;

use crate::support::{farm_with, fixture, only, warns};

/// Returns the months and weekdays that the file gave no day in any year. No other name may fail.
pub fn assert_names_are_usable(calendar: &GameCalendar) -> Vec<&str> {
    let next = |rule: Recurrence| calendar.next_occurrence(&rule, Timestamp::EPOCH);
    let rules = calendar
        .season_names()
        .map(Recurrence::season)
        .chain(calendar.festival_names().map(Recurrence::festival))
        .chain(calendar.time_of_day_names().map(Recurrence::time_of_day));
    for rule in rules {
        next(rule).unwrap();
    }

    let file: toml::Value = toml::from_str(&calendar.to_toml().unwrap()).unwrap();
    let list = |table: &toml::Value, key: &str| {
        table
            .get(key)
            .and_then(toml::Value::as_array)
            .cloned()
            .unwrap_or_default()
    };
    for moon in list(&file, "moons") {
        for phase in list(&moon, "phases") {
            let [moon_name, phase] = [&moon, &phase].map(|table| table["name"].as_str().unwrap());
            // A moon that resets after a short year may never get as far as its last phases.
            if let Err(error) = next(Recurrence::moon_phase(moon_name, phase)) {
                assert!(
                    error.kind() == ErrorKind::NeverOccurs && moon.get("reset_every").is_some(),
                    "{error}"
                );
            }
        }
    }

    let months = calendar
        .month_names()
        .map(|name| (name, Recurrence::yearly(name, 1, HoursTime::MIDNIGHT)));
    let weekdays = calendar
        .weekday_names()
        .map(|name| (name, Recurrence::weekly(name, HoursTime::MIDNIGHT)));
    let mut dayless: Vec<&str> = Vec::new();
    for (name, rule) in months.chain(weekdays) {
        if let Err(error) = next(rule) {
            assert!(
                ![ErrorKind::AmbiguousName, ErrorKind::UnknownName].contains(&error.kind()),
                "{error}"
            );
            dayless.push(name);
        }
    }
    dayless
}

#[test]
fn a_phase_that_spans_the_end_of_the_cycle_comes_once_in_each() {
    let phases = [
        ("New", 1.0),
        ("Waxing", 13.7653),
        ("Full", 1.0),
        ("Waning", 13.7653),
    ];
    for adjustment in [0.5, -0.5, 3.0, -3.0, 0.0] {
        let moon = json!({ "name": "Moon", "cycleLength": 29.53059, "cycleDayAdjust": adjustment,
            "phases": phases.map(|(name, length)| json!({ "name": name, "length": length })) });
        let file = json!({ "calendar": { "months": [{ "numberOfDays": 30 }], "moons": [moon] } });
        let import = simple_calendar::import(&file.to_string())
            .unwrap()
            .remove(0);
        assert!(!warns(&import, "became"));
        for (name, _) in phases {
            let rule = Recurrence::moon_phase("Moon", name);
            let next = |after| {
                import
                    .calendar()
                    .next_occurrence(&rule, after)
                    .unwrap()
                    .unwrap()
            };
            let mut last = next(Timestamp::EPOCH);
            for _ in 0..50 {
                let gaps = [29, 30].map(|days| last + Micros::from_secs(days * 86_400));
                last = next(last);
                assert!(gaps.contains(&last), "{name}, {adjustment}");
            }
        }
    }
}

#[test]
fn names_that_a_file_repeats_are_numbered() {
    let note = |day| {
        json!({ "name": "Fair", "flags": { "foundryvtt-simple-calendar": { "noteData":
        { "repeats": 3, "startDate": { "month": 0, "day": day } } } } })
    };
    let phases =
        ["Half", "Full", "half", "Dark", "Late"].map(|name| json!({ "name": name, "length": 2 }));
    let moon = json!({ "name": "Moon", "cycleLength": 8, "phases": phases });
    let months =
        ["Été", "ÉTÉ", "Été (3)", "Été"].map(|name| json!({ "name": name, "numberOfDays": 9 }));
    let file = json!({ "notes": [note(1), note(2)], "calendar": {
        "months": months, "weekdays": [{ "name": "Day" }, { "name": " day" }], "moons": [moon, moon],
        "seasons": [{ "name": "Wet" }, { "name": "Wet", "startingMonth": 2 }] } });
    let import = simple_calendar::import(&file.to_string())
        .unwrap()
        .remove(0);
    assert_eq!(assert_names_are_usable(import.calendar()), [""; 0]);
    assert!(
        import
            .calendar()
            .month_names()
            .eq(["Été", "ÉTÉ (2)", "Été (3)", "Été (4)"])
    );
    assert!(warns(&import, "another \"Fair\" became \"Fair (2)\""));
}

#[test]
fn the_names_of_godot_imports_can_be_used() {
    for folder in ["godot/v1", "godot/v2"] {
        for import in migrate(fixture(folder)).unwrap().imports() {
            for (_, calendar) in import.settings().calendars() {
                assert_eq!(assert_names_are_usable(calendar), [""; 0]);
            }
        }
    }
    let import = only(farm_with("\"Récolte\"", "\"Sowing\""));
    assert_eq!(assert_names_are_usable(import.calendar()), [""; 0]);
    assert!(warns(&import, "became \"Sowing (2)\""));
}
