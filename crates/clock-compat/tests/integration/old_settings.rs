use clock_compat::old_settings::{from_json, from_toml};
use clock_compat::{CalendarUnits, DriveMode, Error, ErrorKind, HostSettings};

use crate::support::{pacing, through_toml, warns};

#[test]
fn json_and_toml_give_the_same_settings() {
    let json =
        from_json("\u{feff}{ \"auto_increment_time\": false,\r\n\"time_scale\": { \"delta_multiplier\": 0.1 } }")
            .unwrap();
    let toml = from_toml(
        "\u{feff}auto_increment_time = false\r\n[time_scale]\r\ndelta_multiplier = 0.1\r\n",
    )
    .unwrap();
    assert_eq!(json, toml);
    assert_eq!(
        through_toml(&json).to_toml().unwrap(),
        "pacing = \"1/10\"\ndrive_mode = \"manual\"\n"
    );
    let changes: Vec<_> = json
        .report()
        .changes()
        .iter()
        .map(|entry| (entry.old_name(), entry.new_name()))
        .collect();
    assert_eq!(
        changes,
        [
            ("TimeScale.delta_multiplier", Some("pacing")),
            ("auto_increment_time", Some("drive_mode"))
        ]
    );
    assert_eq!(json.warnings(), []);
}

#[test]
fn units_on_a_host_stay_without_effect() {
    let import =
        from_json(r#"{ "time_scale": { "seconds_per_hour": 5400.0, "seconds_per_day": 7 } }"#)
            .unwrap();
    assert_eq!(
        (
            pacing(&import).as_str(),
            import.settings().calendars().len()
        ),
        ("1000", 0)
    );
    assert!(
        warns(&import, "seconds_per_hour: 5400 did nothing")
            && warns(&import, "seconds_per_day: 7 did nothing")
    );
}

#[test]
fn other_units_of_either_shape_are_kept_in_a_calendar_that_no_clock_uses() {
    for text in [
        "seconds_per_hour = 5400\nseconds_per_day = 108000",
        "minutes_per_hour = 90\nhours_per_day = 20",
        "auto_increment_time = true\ntime_scale = { minutes_per_hour = 90, hours_per_day = 20 }",
    ] {
        let import = from_toml(text).unwrap();
        assert_eq!(
            import.calendar().units(),
            CalendarUnits::new(60, 90, 20).unwrap()
        );
        assert_eq!(through_toml(&import).clocks().len(), 0);
        assert!(warns(&import, "old_units"));
    }
}

#[test]
fn drive_mode_wins_over_auto_increment_time() {
    for mode in ["1", "1.0", "\"Physics_Process\""] {
        let import =
            from_toml(&format!("auto_increment_time = false\ndrive_mode = {mode}")).unwrap();
        assert_eq!(
            import.settings().drive_mode(),
            Some(DriveMode::PhysicsProcess)
        );
        assert!(warns(&import, "drive_mode wins"));
    }
}

#[test]
fn unknown_keys_are_named() {
    let import = from_toml(
        "volume = 3\ndelta_multiplier = 5\ntime_scale = { delta_multiplier = 2, colour = 1 }",
    )
    .unwrap();
    let names: Vec<&str> = import
        .warnings()
        .iter()
        .map(|warning| warning.old_name())
        .collect();
    assert_eq!(
        (pacing(&import).as_str(), names),
        ("2", vec!["delta_multiplier", "volume", "time_scale.colour"])
    );
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    for (text, kind, cause) in [
        (
            "volume = 3",
            ErrorKind::NothingToMigrate,
            "nothing to migrate",
        ),
        (
            "a = 1\ndelta_multiplier = ",
            ErrorKind::Parse,
            "line 2: not valid TOML",
        ),
        ("delta_multiplier = nan", ErrorKind::InvalidValue, "NaN"),
        (
            "delta_multiplier = -2",
            ErrorKind::InvalidValue,
            "delta_multiplier",
        ),
        ("time_scale = 2", ErrorKind::InvalidValue, "time_scale is 2"),
        (
            "hours_per_day = 2.5",
            ErrorKind::InvalidValue,
            "hours_per_day is 2.5",
        ),
        (
            "seconds_per_hour = 61",
            ErrorKind::InvalidValue,
            "multiple of seconds_per_minute",
        ),
        (
            "auto_increment_time = true\ndrive_mode = 3",
            ErrorKind::InvalidValue,
            "drive_mode is 3",
        ),
        (
            &format!("a = {}", "[".repeat(100_000)),
            ErrorKind::LimitExceeded,
            "line 1: the file is past the limit",
        ),
        (
            &format!(
                "{}b = 1{}",
                format!("{}a = {{", "a.".repeat(78)).repeat(78),
                "}".repeat(78)
            ),
            ErrorKind::LimitExceeded,
            "limit",
        ),
    ] {
        let error = from_toml(text).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_error_from_a_lower_layer_keeps_its_line() {
    let lower = HostSettings::from_toml("\npacing = -1").unwrap_err();
    let error = Error::from(lower.clone());
    assert_eq!(
        (error.line(), error.to_string()),
        (Some(2), lower.to_string())
    );
}
