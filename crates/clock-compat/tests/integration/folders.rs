//! Files that are not ours.

use std::fs;

use clock_compat::migrate;

use crate::support::{host_scene, only, pacing, project};

#[test]
fn a_file_that_is_not_clearly_ours_neither_stops_a_folder_nor_is_imported() {
    let host = host_scene("", "");
    for (name, text) in [
        (
            "en.json",
            r#"{"hours_per_day": "Hours per day", "quit": "Quit"}"#,
        ),
        (
            "en.json",
            r#"{"auto_increment_time": "Auto", "delta_multiplier": "Speed"}"#,
        ),
        ("en.json", r#"{"time_scale": {"hours_per_day": "Hours"}}"#),
        (
            "en.json",
            r#"{"time_state": {"date_time": "Date and time"}}"#,
        ),
        (
            "en.json",
            r#"{"calendar": {"months": ["May"], "numberOfDays": "Days"}}"#,
        ),
        ("en.json", r#"{"monthSettings": {"numberOfDays": "Days"}}"#),
        (
            "en.json",
            r#"{"exportVersion": 7, "calendars": [{"numberOfDays": 3}]}"#,
        ),
        ("en.json", "{ // A comment.\n\"hours_per_day\": \"Hours\" }"),
        ("wages.json", r#"{"hours_per_day": 8, "wage": 12}"#),
        ("wages.toml", "hours_per_day = 8"),
        ("jump.toml", "delta_multiplier = 1.5\ngravity = 9"),
        ("template.toml", "hours_per_day = {{ hours }}"),
    ] {
        let migration = migrate(project(&[(name, text), ("host.tscn", &host)])).unwrap();
        assert_eq!(
            migration.report().warnings()[0].file(),
            Some(name),
            "{text}"
        );
        assert_eq!(only(Ok(migration)).file(), Some("host.tscn"), "{text}");
    }
}

#[test]
fn old_settings_are_found_in_a_folder_or_else_read_when_given() {
    for text in [
        "delta_multiplier = 1000",
        "auto_increment_time = true\nvolume = 3",
        "volume = 3\ntime_scale = { hours_per_day = 20 }",
        "volume = 3\ndelta_multiplier = 1000\nhours_per_day = 20",
    ] {
        assert_eq!(pacing(&only(migrate(project(&[("a.toml", text)])))), "1000");
    }
    let folder = project(&[("a.toml", "hours_per_day = 8")]);
    let import = only(migrate(folder.path().join("a.toml")));
    assert_eq!(import.calendar().units().hours_per_day(), 8);
}

#[test]
fn input_in_another_format_is_told_which_are_read() {
    let folder = project(&[]);
    for (name, bytes) in [
        ("a.json", &b"{\"static_data\": {}}"[..]),
        ("a.toml", b"volume = 3"),
        ("a.yaml", b"months:\n- May"),
        ("a.rtf", b"{\\rtf1 May}"),
        ("a.png", b"\x89PNG"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        for path in [&path, folder.path()] {
            let message = migrate(path).unwrap_err().to_string();
            for format in ["Godot scenes", "1.x saves", "Simple Calendar", "TimeScale"] {
                assert!(message.contains(format), "{message}");
            }
        }
    }
}
