use std::fs;

use clock_compat::{Error, ErrorKind, Migration, migrate};

use crate::support::*;

const CALENDAR: &str = "res://time/calendar.tres";

#[track_caller]
fn assert_refused(result: Result<Migration, Error>, kind: ErrorKind, start: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().starts_with(start), "{error}");
}

#[test]
fn a_missing_reference_names_the_file_and_the_line() {
    let message = "farm.tscn:57: GameTimeSystem.calendar: res://time/gone.tres does not exist";
    assert_refused(
        farm_with(CALENDAR, "res://time/gone.tres"),
        ErrorKind::MissingReference,
        message,
    );
    let error = farm_with("id=\"Resource_hvig7\"", "id=\"other\"").unwrap_err();
    assert_eq!(
        (error.kind(), error.file(), error.line()),
        (
            ErrorKind::MissingReference,
            Some("time/calendar.tres"),
            Some(85)
        )
    );
}

#[test]
fn a_reference_cannot_leave_the_project() {
    let outer = project(&[
        (
            "calendar.tres",
            &fixture_text("godot/v1/time/calendar.tres"),
        ),
        ("game/project.godot", ""),
    ]);
    let (game, absolute) = (
        outer.path().join("game"),
        outer.path().join("calendar.tres"),
    );
    let absolute = absolute.to_str().unwrap().replace('\\', "/");
    let mut paths = vec![
        "res://../calendar.tres",
        "../calendar.tres",
        "res://a/../../calendar.tres",
        "user://c.tres",
        &absolute,
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, game.join("link.tres")).unwrap();
        paths.push("res://link.tres");
    }
    for path in paths {
        fs::write(
            game.join("farm.tscn"),
            fixture_text("godot/v1/farm.tscn").replace(CALENDAR, path),
        )
        .unwrap();
        assert_refused(
            migrate(&game),
            ErrorKind::OutsideProject,
            &format!("farm.tscn:57: GameTimeSystem.calendar: {path} is outside"),
        );
    }
}

#[test]
fn a_cycle_of_references_is_named() {
    let calendar = |other: &str| {
        let body = format!(
            "[ext_resource path=\"res://{other}\" id=\"1\"]\n[resource]\nscript = ExtResource(\"game_calendar\")\ntime_scale = ExtResource(\"1\")"
        );
        godot_file("gd_resource", &body)
    };
    let message =
        "a.tres:6: GameCalendar.time_scale: a cycle of references leads back to res://a.tres";
    assert_refused(
        migrate(project(&[("a.tres", &calendar("a.tres"))])),
        ErrorKind::ReferenceCycle,
        message,
    );
    let pair = project(&[
        ("a.tres", &calendar("b.tres")),
        ("b.tres", &calendar("a.tres")),
    ]);
    assert_refused(migrate(pair), ErrorKind::ReferenceCycle, message);

    let instance = |other: &str| {
        scene(&format!(
            "[ext_resource path=\"res://{other}\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]\nauto_increment_time = false"
        ))
    };
    let scenes = project(&[
        ("a.tscn", &instance("b.tscn")),
        ("b.tscn", &instance("a.tscn")),
    ]);
    assert_refused(
        migrate(scenes),
        ErrorKind::ReferenceCycle,
        "b.tscn:3: a cycle",
    );
}

#[test]
fn a_binary_file_says_how_to_save_it_as_text() {
    let folder = farm(|_, text| text.replace(CALENDAR, "res://calendar.res"));
    fs::write(folder.path().join("calendar.res"), b"RSCC\x02\0\0\0\xff").unwrap();
    let message = "calendar.res: the file is in Godot's binary form; save it";
    assert_refused(migrate(&folder), ErrorKind::Binary, message);
    assert_refused(
        migrate(folder.path().join("calendar.res")),
        ErrorKind::Binary,
        message,
    );
}

#[test]
fn a_file_cut_off_anywhere_is_refused_or_warned_of() {
    let folder = farm(|_, text| text);
    let whole = fixture_text("godot/v1/time/calendar.tres");
    // A cut between two lines of the last section leaves a sound file with default values.
    let last_section = whole.find("days_per_week").unwrap();
    for length in (0..whole.len())
        .filter(|&length| length < last_section || whole.as_bytes()[length - 1] != b'\n')
    {
        fs::write(
            folder.path().join("time/calendar.tres"),
            &whole.as_bytes()[..length],
        )
        .unwrap();
        match migrate(folder.path().join("farm.tscn")) {
            Ok(migration) => assert!(warns(&migration.imports()[0], "cut off"), "{length}"),
            Err(error) => assert!(
                length > whole.find("[resource]").unwrap()
                    || error.file() == Some("time/calendar.tres"),
                "{error}"
            ),
        }
    }
    let folder = farm(|name, text| {
        if name == "farm.tscn" {
            text[..text.find("qwqt5\"),").unwrap()].into()
        } else {
            text
        }
    });
    assert_refused(
        migrate(folder),
        ErrorKind::Parse,
        "farm.tscn:62: the file is cut off",
    );
    assert_refused(
        farm_with("\t}\n}", ""),
        ErrorKind::Parse,
        "save.json:17: the JSON is cut off",
    );
}

#[test]
fn an_unreadable_scene_that_has_nothing_to_do_with_time_is_only_a_warning() {
    let folder = farm(|_, text| text);
    fs::write(folder.path().join("level.scn"), b"RSRC\0\0").unwrap();
    fs::write(
        folder.path().join("menu.tscn"),
        "[gd_scene]\n[node name=\"TimeScale\"]\ntext = \"cut",
    )
    .unwrap();
    fs::write(folder.path().join("notes.json"), "{ // not JSON").unwrap();
    let migration = migrate(&folder).unwrap();
    assert_eq!(
        migration.imports(),
        migrate(fixture("godot/v1")).unwrap().imports()
    );
    let skipped = migration
        .report()
        .warnings()
        .iter()
        .map(|warning| (warning.file().unwrap(), warning.line()));
    assert_eq!(
        skipped.collect::<Vec<_>>(),
        [("level.scn", None), ("menu.tscn", Some(3))]
    );
}

#[test]
fn a_folder_with_nothing_to_migrate_says_so_and_what_it_skipped() {
    let host = host_scene("", "");
    let folder = project(&[
        ("a.scn", "RSRC"),
        (".godot/a.tscn", &host),
        ("old/.gdignore", ""),
        ("old/a.tscn", &host),
    ]);
    let start = format!("{}: nothing to migrate", folder.path().display());
    assert_refused(migrate(&folder), ErrorKind::NothingToMigrate, &start);
    assert!(
        migrate(&folder)
            .unwrap_err()
            .to_string()
            .contains("a.scn: skipped: the file is in Godot's binary form")
    );
    assert_eq!(
        migrate(folder.path().join("absent")).unwrap_err().kind(),
        ErrorKind::Io
    );
}

#[test]
fn a_bad_value_is_named_with_its_line() {
    for (old, new, start) in [
        (
            "days = 28",
            "days = -1",
            "time/calendar.tres:46: GameMonth.days is \"-1\", but must be a whole number",
        ),
        (
            "= 90.0",
            "= nan",
            "time/calendar.tres:9: TimeScale.delta_multiplier",
        ),
        (
            "hours_per_day = 20",
            "hours_per_day = 0",
            "time/calendar.tres:9: hours_per_day is 0",
        ),
        (
            "days_per_week = 6",
            "days_per_week = 4000000000",
            "time/calendar.tres:83: GameCalendar.days_per_week",
        ),
        (
            "= SubResource(\"Resource_hvig7\")",
            "= SubResource(\"Resource_gb8kh\")",
            "time/calendar.tres:85: GameCalendar.time_scale",
        ),
        (
            "\"year\": 3.0",
            "\"year\": 2",
            "save.json: time_state.date_time: day is 26, but Frost has days 1 to 25",
        ),
        (
            "\"month\": 3.0",
            "\"month\": 0",
            "save.json: time_state.date_time: year 3 has no month 0",
        ),
    ] {
        assert_refused(farm_with(old, new), ErrorKind::InvalidValue, start);
    }
}

#[test]
fn size_and_nesting_have_limits() {
    let nested = |depth| {
        project(&[(
            "a.tscn",
            &host_scene(
                "",
                &format!("clocks = {}{}", "[".repeat(depth), "]".repeat(depth)),
            ),
        )])
    };
    assert_refused(
        migrate(nested(128)),
        ErrorKind::InvalidValue,
        "a.tscn:6: TimeHost.clocks",
    );
    assert_refused(
        migrate(nested(1_000_000)),
        ErrorKind::LimitExceeded,
        "a.tscn:6: a value is nested past the limit of 128",
    );

    let folder = project(&[]);
    fs::File::create(folder.path().join("a.tscn"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    assert_refused(
        migrate(folder.path().join("a.tscn")),
        ErrorKind::LimitExceeded,
        "a.tscn: the file is over the limit of 64 MiB",
    );
}

#[test]
fn shared_resources_cannot_unfold_without_end() {
    let repeated = |id: &str| format!("[{}]", format!("SubResource(\"{id}\"),").repeat(1_000));
    let resources = [
        sub_resource("month", "game_month", &"x = 1\n".repeat(10_000)),
        sub_resource(
            "year",
            "game_year",
            &format!("months = {}", repeated("month")),
        ),
        sub_resource(
            "calendar",
            "game_calendar",
            &format!("years = {}", repeated("year")),
        ),
    ];
    let error = migrate(project(&[("a.tscn", &host_scene(&resources.concat(), ""))])).unwrap_err();
    assert_eq!(
        (error.kind(), error.file()),
        (ErrorKind::LimitExceeded, Some("a.tscn"))
    );
}
