use clock_compat::{Error, ErrorKind, HostSettings, migrate, old_settings, simple_calendar};

use crate::support::{farm_with, host_scene, project, sub_resource};

#[test]
fn an_error_in_a_calendar_names_its_path() {
    let month = r#""months": [{ "numberOfDays": 30 }]"#;
    for (keys, path) in [
        (
            r#""months": [{ "numberOfDays": 3 }, {}]"#.into(),
            "calendar.months[1].numberOfDays",
        ),
        (
            r#""months": [{ "numberOfDays": 1e999 }]"#.into(),
            "calendar.months[0].numberOfDays",
        ),
        (
            format!(r#""months": [{}{{}}]"#, "{},".repeat(1_000)),
            "calendar.months",
        ),
        (r#""months": []"#.into(), "calendar"),
        (
            format!(r#"{month}, "time": {{ "hoursInDay": 0 }}"#),
            "calendar.time",
        ),
        (
            format!(r#"{month}, "time": {{ "gameTimeRatio": -1 }}"#),
            "calendar.time.gameTimeRatio",
        ),
        (
            format!(r#"{month}, "moons": [{{ "cycleLength": 2e6 }}]"#),
            "calendar.moons[0].cycleLength",
        ),
    ] {
        let error =
            simple_calendar::import(&format!(r#"{{ "calendar": {{ {keys} }} }}"#)).unwrap_err();
        assert_eq!(error.key_path().as_deref(), Some(path), "{error}");
        assert!(error.to_string().contains(path), "{error}");
    }
}

#[test]
fn an_error_in_old_settings_gives_its_path() {
    for (text, path) in [
        (
            r#"{ "time_scale": { "delta_multiplier": -2 } }"#,
            Some("time_scale.delta_multiplier"),
        ),
        (
            r#"{ "time_scale": { "hours_per_day": null } }"#,
            Some("time_scale.hours_per_day"),
        ),
        (
            r#"{ "time_scale": { "hours_per_day": 0 } }"#,
            Some("time_scale"),
        ),
        (
            r#"{ "time_scale": {}, "drive_mode": 3 }"#,
            Some("drive_mode"),
        ),
        (r#"{ "time_scale": { oops } }"#, Some("time_scale")),
        (r#"{ "time_scale": {} } more"#, None),
        (r#"{ "volume": 3 }"#, None),
    ] {
        let error = old_settings::from_json(text).unwrap_err();
        assert_eq!(error.key_path().as_deref(), path, "{error}");
    }
}

#[test]
fn an_error_in_a_save_gives_its_path() {
    let error = farm_with("\"year\"", "\"era\"").unwrap_err();
    assert_eq!(
        error.key_path().as_deref(),
        Some("time_state.date_time.date.year")
    );
}

#[test]
fn deep_json_is_told_from_broken_json() {
    for (open, close) in [("[", "]"), ("{\"é[\":\r\n", "}")] {
        let kind = |levels: usize, inside: &str| {
            let text = format!("{}{inside}{}", open.repeat(levels), close.repeat(levels));
            old_settings::from_json(&text).unwrap_err().kind()
        };
        assert_eq!(kind(127, "1"), ErrorKind::NothingToMigrate);
        assert_eq!(kind(128, "1"), ErrorKind::LimitExceeded);
        for broken in ["oops", "1 []", "n[]", "-[]", "\"\\[\""] {
            assert_eq!(kind(127, broken), ErrorKind::Parse, "{broken}");
        }
    }
}

#[test]
fn an_error_of_a_lower_layer_keeps_its_path() {
    let refused = HostSettings::from_toml("[[clocks]]\nname = \" \"\n").unwrap_err();
    assert_eq!(
        Error::from(refused).key_path().as_deref(),
        Some("clocks[0].name")
    );
}

#[test]
fn a_converted_calendar_has_no_path_in_the_input() {
    let calendar = sub_resource("calendar", "game_calendar", "");
    let error = migrate(project(&[("a.tscn", &host_scene(&calendar, ""))])).unwrap_err();
    assert_eq!(
        (error.kind(), error.key_path()),
        (ErrorKind::InvalidValue, None),
        "{error}"
    );
}
