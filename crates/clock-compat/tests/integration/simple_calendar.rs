use clock_compat::{Date, DateTime, ErrorKind, HoursTime, Import, simple_calendar};
use serde_json::{Value, json};

use crate::support::{described, fixture_text, pacing, through_toml, warns};

const NOTE: &str = "/notes/0/flags/foundryvtt-simple-calendar/noteData";

fn harbour() -> Value {
    serde_json::from_str(&fixture_text("simple_calendar/harbour.json")).unwrap()
}

fn edited(pointer: &str, value: Value) -> Value {
    let mut file = harbour();
    *file.pointer_mut(pointer).unwrap() = value;
    file
}

fn import(file: &Value) -> Import {
    let [import] = simple_calendar::import(&file.to_string())
        .unwrap()
        .try_into()
        .unwrap();
    through_toml(&import);
    import
}

fn on(import: &Import, year: i64, month: u32, day: u32) -> DateTime<'_> {
    import.calendar().date_time(
        import
            .calendar()
            .timestamp(Date::new(year, month, day), HoursTime::MIDNIGHT)
            .unwrap(),
    )
}

fn start(import: &Import) -> String {
    import
        .calendar()
        .date_time(import.settings().clocks().next().unwrap().start())
        .to_string()
}

#[test]
fn a_predefined_file_gives_settings_and_a_report() {
    let import = import(&harbour());
    // 4,041 seconds are two hours of 2,000, a minute of 40, and one more. Frost shows its days from
    // 2.
    assert_eq!(
        (pacing(&import).as_str(), start(&import).as_str()),
        ("5/2", "0012-04-06 02:01:01")
    );
    assert_eq!(
        on(&import, 12, 2, 1).sunrise(),
        Some(HoursTime::new(4, 0, 0))
    );
    assert_eq!(
        on(&import, 12, 1, 1).format("%Ey %EC").unwrap().to_string(),
        "12 AH"
    );
    assert_eq!(on(&import, -1, 1, 1).year_name(), Some("Gull"));
    insta::assert_snapshot!(described(&import));
}

#[test]
fn an_export_gives_each_calendar_with_its_own_notes() {
    let file = harbour();
    let [mut first, mut second] = [file["calendar"].clone(), file["calendar"].clone()];
    (first["id"], second["id"], second["name"]) = (json!("a"), json!("b"), json!("Other"));
    let export = json!({ "exportVersion": 2, "calendars": [first, second], "notes": { "a": file["notes"], "gone": [{}] } });
    let imports = simple_calendar::import(&export.to_string()).unwrap();
    assert_eq!(imports[0].settings(), import(&file).settings());
    assert_eq!(
        (
            imports[1].name(),
            imports[1].calendar().festival_names().len()
        ),
        ("Other", 0)
    );
    assert!(warns(&imports[0], "\"gone\""));
    assert_eq!(
        simple_calendar::import(r#"{ "exportVersion": 2, "calendars": [], "notes": {} }"#),
        Ok(Vec::new())
    );
}

#[test]
fn a_version_1_export_states_the_numbers_that_players_see() {
    let file = edited("/notes", json!([]));
    let mut old = file["calendar"].clone();
    // Frost is month 3 and shows its days from 2. Lantern is month -1.
    for (pointer, number) in [
        ("/currentDate/month", 3),
        ("/currentDate/day", 6),
        ("/moons/0/firstNewMoon/month", -1),
        ("/moons/0/firstNewMoon/day", 7),
        ("/seasons/0/startingMonth", 2),
        ("/seasons/0/startingDay", 1),
        ("/seasons/1/startingMonth", 3),
        ("/seasons/1/startingDay", 20),
    ] {
        *old.pointer_mut(pointer).unwrap() = json!(number);
    }
    for key in [
        "year", "leapYear", "time", "months", "weekdays", "seasons", "moons",
    ] {
        old[format!("{}Settings", key.trim_end_matches('s'))] = old[key].take();
    }
    old["notes"] = json!([{ "title": "Regatta" }]);
    assert_eq!(import(&old).settings(), import(&file).settings());
    assert!(warns(&import(&old), "version 1"));
}

#[test]
fn a_version_1_month_is_found_by_its_number() {
    let mut file: Value =
        serde_json::from_str(&fixture_text("simple_calendar/version_1.json")).unwrap();
    let old = import(&file);
    assert_eq!(start(&old), on(&old, 3, 4, 15).to_string());
    let season = |(month, day)| on(&old, 3, month, day).season().unwrap().name();
    assert_eq!(
        [(3, 4), (3, 5), (4, 19), (4, 20)].map(season),
        ["Winter", "Summer", "Summer", "Winter"]
    );

    for month in file["monthSettings"].as_array_mut().unwrap() {
        month["numericRepresentation"].take();
    }
    assert_eq!(import(&file).settings(), old.settings());

    file["currentDate"]["month"] = json!(4);
    file["seasonSettings"][0]["startingMonth"] = json!(0);
    file["moonSettings"] = json!([{ "cycleLength": 9, "firstNewMoon": { "month": 4 } }]);
    for warning in [
        "currentDate: is not",
        "\"Summer\" now starts",
        "no month has this number",
    ] {
        assert!(warns(&import(&file), warning), "{warning}");
    }
}

#[test]
fn yearly_notes_become_festivals_even_over_new_year() {
    let import = import(&harbour());
    let held = |month, day| {
        on(&import, 7, month, day)
            .festivals()
            .map(|festival| festival.name())
            .collect::<String>()
    };
    let days = [
        (2, 12),
        (2, 13),
        (2, 14),
        (2, 15),
        (4, 28),
        (4, 29),
        (1, 1),
        (1, 2),
        (1, 3),
    ];
    let expected = [
        "",
        "Regatta",
        "Regatta",
        "",
        "",
        "Long Night",
        "Long Night",
        "Long Night",
        "",
    ];
    assert_eq!(days.map(|(month, day)| held(month, day)), expected);
    assert!(warns(
        &import,
        "\"Market\": was left out, since it is weekly"
    ));
}

#[test]
fn default_year_names_hold_and_mirror_in_a_cycle() {
    let mut file = edited("/calendar/year/yearNamingRule", json!("default"));
    let names = ["Gull", "Seal", "Tern"];
    file["calendar"]["year"]["yearNames"] = json!(names);
    let import = import(&file);
    assert!(!warns(&import, "yearNam"));
    for year in -9_i64..9 {
        let stage = on(&import, year, 1, 1)
            .cycles()
            .next()
            .unwrap()
            .stage_name();
        assert_eq!(stage, names[(year - 1).unsigned_abs().min(2) as usize]);
    }
    assert_eq!(on(&import, 2, 1, 1).year_name(), Some("Seal"));
}

#[test]
fn the_sun_stands_still_outside_the_week_if_all_years_are_alike() {
    assert!(warns(&import(&harbour()), "sunriseTime"));
    let import = import(&edited("/calendar/leapYear/rule", json!("none")));
    assert!(!warns(&import, "sunriseTime"));
    // Summer has 39 days of the week and Winter 40. Lantern, the 21st day of Summer, is not one.
    for day in 0..80 {
        let counted = f64::from(day - i32::from(day > 20));
        let expected = match counted {
            ..39.0 => 8_000.0 + 4_000.0 * counted / 39.0,
            _ => 12_000.0 - 4_000.0 * (counted - 39.0) / 40.0,
        };
        let rise = on(&import, 5, 2, 1)
            .add_days(day.into())
            .unwrap()
            .sunrise()
            .unwrap();
        let seconds = (rise.hour() * 50 + rise.minute()) * 40 + rise.second();
        assert!(
            (f64::from(seconds) - expected.round()).abs() <= 1.0,
            "day {day}"
        );
    }
}

#[test]
fn a_sunset_past_the_days_end_is_in_the_night_that_follows() {
    let import = import(&edited("/calendar/seasons/0/sunsetTime", json!(42_000)));
    assert!(!warns(&import, "not within a day"));
    assert_eq!(on(&import, 5, 2, 1).sunset(), Some(HoursTime::new(1, 0, 0)));
}

#[test]
fn what_cannot_be_carried_over_gets_a_warning() {
    for (pointer, value, warning) in [
        (
            "/calendar/year/yearNamingRule",
            json!("random"),
            "come in turn",
        ),
        (
            "/calendar/leapYear/rule",
            json!("gregorian"),
            "skipped leap year",
        ),
        (
            "/calendar/leapYear",
            json!({ "rule": "custom", "customMod": 4, "startingYear": 1 }),
            "yearReset: was left out",
        ),
        (
            "/calendar/months/1/numericRepresentation",
            json!(7),
            "7 became 2",
        ),
        (
            "/calendar/months/3/numericRepresentationOffset",
            json!(-5),
            "-5 is not from",
        ),
        (
            "/calendar/months/0/name",
            json!("é".repeat(200)),
            "too long",
        ),
        (
            "/calendar/seasons/0/startingDay",
            json!(20),
            "now starts on day 1 of \"Lantern\"",
        ),
        (
            "/calendar/seasons/0/sunsetTime",
            json!(48_000),
            "not within a day",
        ),
        (
            "/calendar/moons/0/cycleLength",
            json!(0),
            "\"Pale\" was left out",
        ),
        (
            "/calendar/moons/0/phases/2/length",
            json!(0),
            "\"Bright\" never came",
        ),
        ("/calendar/time/gameTimeRatio", json!(1e-30), "became 0"),
        (&format!("{NOTE}/allDay"), json!(false), "its times"),
        (
            &format!("{NOTE}/startDate/day"),
            json!(21),
            "no year has its first day",
        ),
        (
            &format!("{NOTE}/endDate/day"),
            json!(3),
            "those two days only",
        ),
        (&format!("{NOTE}/endDate/month"), json!(3), "fixed length"),
    ] {
        assert!(!warns(&import(&harbour()), warning), "{warning}");
        assert!(
            warns(&import(&edited(pointer, value)), warning),
            "{warning}"
        );
    }
}

#[test]
fn a_current_date_that_does_not_exist_falls_back_as_in_the_module() {
    for (key, expected) in [
        ("month", "0012-01-01 02:01:01"),
        ("day", "0012-04-02 02:01:01"),
    ] {
        let import = import(&edited(&format!("/calendar/currentDate/{key}"), json!(99)));
        assert_eq!(start(&import), expected);
        assert!(warns(&import, "currentDate"));
    }
}

#[test]
fn a_moons_lengths_are_the_decimals_in_the_file() {
    for length in ["29.53059", "0.30000000000000004", "27.333333333333332"] {
        let import = import(&edited(
            "/calendar/moons/0/cycleLength",
            json!(length.parse::<f64>().unwrap()),
        ));
        assert!(
            import
                .calendar()
                .to_toml()
                .unwrap()
                .contains(&format!("period_days = \"{length}\"")),
            "{length}"
        );
    }
}

#[test]
fn names_with_quotes_and_line_breaks_stay_text() {
    let name = "霜 \"x\"\n[[clocks]]\nname = 'y' \\ \u{1b}";
    let mut file = edited("/calendar/months/3/name", json!(name));
    file["calendar"]["name"] = json!(name);
    let import = import(&file);
    assert_eq!(
        (import.calendar().name(), on(&import, 1, 4, 1).month_name()),
        (name, name)
    );
    assert_eq!(through_toml(&import).clocks().len(), 1);
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let text = harbour().to_string();
    let with = |pointer, value| edited(pointer, value).to_string();
    for (file, kind, cause) in [
        (
            text[..200].into(),
            ErrorKind::Parse,
            "line 1: the JSON is cut off",
        ),
        ("[]".into(), ErrorKind::Parse, "not a Simple Calendar file"),
        ("[".repeat(100_000), ErrorKind::LimitExceeded, "127 levels"),
        (
            " ".repeat((16 << 20) + 1),
            ErrorKind::LimitExceeded,
            "16 MiB",
        ),
        (
            r#"{ "exportVersion": 3 }"#.into(),
            ErrorKind::InvalidValue,
            "exportVersion is 3",
        ),
        (
            with("/calendar/months/1/numberOfDays", json!(-1)),
            ErrorKind::InvalidValue,
            "calendar.months[1].numberOfDays is -1",
        ),
        (
            with("/calendar/months/1/numberOfDays", json!(null)),
            ErrorKind::InvalidValue,
            "numberOfDays is missing",
        ),
        (
            with("/calendar/months", json!([])),
            ErrorKind::InvalidValue,
            "at least one month",
        ),
        (
            with("/calendar/leapYear/rule", json!("lunar")),
            ErrorKind::InvalidValue,
            "none, gregorian or custom",
        ),
        (
            with("/calendar/time/hoursInDay", json!(0)),
            ErrorKind::InvalidValue,
            "calendar.time: hours_per_day is 0",
        ),
    ] {
        let error = simple_calendar::import(&file).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
