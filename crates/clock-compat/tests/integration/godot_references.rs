//! Uids, paths, base scripts and autoloads lead where they do in Godot.

use clock_compat::{ErrorKind, Import, Timestamp, migrate};

use crate::support::*;

fn speed(uid: &str, multiplier: u32) -> String {
    let body = format!(
        "[resource]\nscript = ExtResource(\"time_scale\")\ndelta_multiplier = {multiplier}"
    );
    godot_file(
        &format!("gd_resource type=\"Resource\" uid=\"{uid}\""),
        &body,
    )
}

fn host_with_speed(attributes: &str) -> String {
    host_scene(
        &format!("[ext_resource type=\"Resource\" {attributes} id=\"1\"]"),
        "time_scale = ExtResource(\"1\")",
    )
}

fn node_with_script(path: &str) -> String {
    scene(&format!(
        "[ext_resource type=\"Script\" path=\"{path}\" id=\"1\"]\n[node name=\"N\" type=\"Node\"]\nscript = ExtResource(\"1\")"
    ))
}

fn count_imports(files: &[(&str, &str)]) -> usize {
    match migrate(project(files)) {
        Ok(migration) => migration.imports().len(),
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::NothingToMigrate, "{error}");
            0
        }
    }
}

#[test]
fn moved_files_and_a_namesake_script_leave_one_host() {
    for name in ["moved_resource", "moved_script", "own_script"] {
        let folder = fixture("godot_references").join(name);
        for path in [folder.join("host.tscn"), folder] {
            let import = only(migrate(path));
            assert_eq!((import.name(), pacing(&import).as_str()), ("Host", "60"));
        }
    }
}

#[test]
fn a_known_uid_wins_and_an_unknown_one_leaves_the_path() {
    for (attributes, expected) in [
        (r#"uid="uid://new" path="res://old.tres""#, "60"),
        (r#"uid="uid://new" path="res://gone.tres""#, "60"),
        (r#"uid="uid://new" path="res://../out.tres""#, "60"),
        (r#"uid="uid://new""#, "60"),
        (r#"path="uid://new""#, "60"),
        (r#"uid="uid://none" path="res://old.tres""#, "5"),
        (r#"uid="uid://none" path="../old.tres""#, "5"),
        (r#"uid="uid://ignored" path="res://old.tres""#, "5"),
        (r#"uid="uid://inner" path="res://old.tres""#, "5"),
        (r#"uid="uid://orphan" path="res://old.tres""#, "5"),
    ] {
        let folder = project(&[
            ("scenes/host.tscn", &host_with_speed(attributes)),
            ("old.tres", &speed("uid://old", 5)),
            (
                "z/new.tres",
                &format!("\u{feff}{}", speed("uid://new", 60).replace('\n', "\r\n")),
            ),
            ("backup/.gdignore", ""),
            ("backup/a.tres", &speed("uid://ignored", 7)),
            ("demo/project.godot", ""),
            ("demo/a.tres", &speed("uid://inner", 8)),
            ("gone.tres.uid", "uid://orphan\n"),
        ]);
        let import = only(migrate(folder.path().join("scenes/host.tscn")));
        assert_eq!(pacing(&import), expected, "{attributes}");
    }
    let error = migrate(project(&[(
        "a.tscn",
        &host_with_speed(r#"uid="uid://none""#),
    )]))
    .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingReference);
    assert!(error.to_string().contains("uid://none"), "{error}");
}

#[test]
fn a_uid_that_two_files_have_follows_the_path_with_a_warning() {
    for (file, expected) in [("a.tres", "1"), ("b.tres", "2")] {
        let folder = project(&[
            (
                "host.tscn",
                &host_with_speed(&format!(r#"uid="uid://same" path="{file}""#)),
            ),
            ("a.tres", &speed("uid://same", 1)),
            ("b.tres", &speed("uid://same", 2)),
        ]);
        let migration = migrate(folder.path().join("host.tscn")).unwrap();
        assert_eq!(pacing(&migration.imports()[0]), expected);
        let warning = &migration.report().warnings()[0];
        assert_eq!(
            (warning.file(), warning.old_name()),
            (Some(file), "uid://same")
        );
    }
}

#[test]
fn a_script_extends_by_name_path_uid_or_autoload() {
    for (source, hosts) in [
        ("extends Base", 1),
        ("extends 'res://lib/base.gd'", 1),
        ("extends \"../lib/base.gd\"", 1),
        ("extends \"uid://base\"", 1),
        ("extends Global", 1),
        ("@icon(\"var\")\nextends Base", 1),
        ("extends \"uid://none\"", 0),
        ("extends Base.Helper", 0),
        ("extends \"mine.gd\"", 0),
        ("extends Node\n\"extends\"\n\"Base\"", 0),
    ] {
        let folder = project(&[
            ("project.godot", "[autoload]\n\nGlobal=\"*uid://base\"\n"),
            ("main.tscn", &node_with_script("src/mine.gd")),
            ("src/mine.gd", source),
            ("lib/base.gd", "class_name Base\nextends TimeHost"),
            ("lib/base.gd.uid", "uid://base\r\n"),
        ]);
        let found = migrate(folder.path().join("main.tscn")).map_or(0, |it| it.imports().len());
        assert_eq!(found, hosts, "{source}");
    }
}

#[test]
fn a_chain_of_scripts_may_be_of_any_length() {
    let mut files: Vec<(String, String)> = (0..300)
        .map(|n| (format!("s{n}.gd"), format!("extends \"s{}.gd\"", n + 1)))
        .collect();
    files.push(("s300.gd".into(), "extends TimeHost".into()));
    files.push(("main.tscn".into(), node_with_script("s0.gd")));
    let files: Vec<(&str, &str)> = files
        .iter()
        .map(|(a, b)| (a.as_str(), b.as_str()))
        .collect();
    assert_eq!(count_imports(&files), 1);
}

#[test]
fn a_file_name_alone_does_not_make_a_script_the_add_ons() {
    for (path, source, hosts) in [
        ("time_host.gd", "class_name TimeHost\nextends Node", 1),
        (
            "time_host.gd",
            "extends Node\n@export var drive_mode := 0",
            1,
        ),
        ("time_host.gd", "class_name Mine\nextends TimeHost", 1),
        ("game_clock.gd", "extends TimeHost", 1),
        ("addons/calendar_time/time_host.gd", "extends Timer", 1),
        ("time_host.gd", "class_name Lobby\nextends Node", 0),
        ("time_host.gd", "extends Label", 0),
        ("time_host.gd", "extends Node\nvar port := 80", 0),
        ("TimeHost.cs", "public partial class TimeHost : Node {}", 0),
    ] {
        let files = [("main.tscn", &*node_with_script(path)), (path, source)];
        assert_eq!(count_imports(&files), hosts, "{source}");
    }
    let beside_the_real_one = [
        ("main.tscn", &*node_with_script("net/time_host.gd")),
        ("net/time_host.gd", "extends Node"),
        ("lib/time_host.gd", "class_name TimeHost"),
    ];
    assert_eq!(count_imports(&beside_the_real_one), 0);
    let without_its_script = fixture_text("godot_references/own_script/quests/c.tres");
    assert_eq!(count_imports(&[("c.tres", &without_its_script)]), 0);
}

#[test]
fn an_autoloaded_script_is_a_host_unless_a_file_holds_values() {
    let settings = "[autoload]\n\n;Old=\"*res://world.gd\"\nWorld=\"*uid://world\"\nMusic=\"*res://music.gd\"\n\n[other]\nA=\"res://world.gd\"\n";
    let mut files = vec![
        ("project.godot", settings),
        ("world.gd", "extends TimeHost"),
        ("world.gd.uid", "uid://world"),
        ("music.gd", "extends Node"),
    ];
    let import = only(migrate(project(&files)));
    assert_eq!(
        (import.to_string(), pacing(&import)),
        ("project.godot:World".into(), "1000".into())
    );

    let speed = speed("uid://speed", 60);
    files.push(("speed.tres", &speed));
    let migration = migrate(project(&files)).unwrap();
    assert!(
        migration
            .imports()
            .iter()
            .map(Import::file)
            .eq([Some("speed.tres")])
    );
    let warnings = migration.report().warnings().iter();
    assert!(
        warnings
            .map(|it| (it.file(), it.line()))
            .eq([(Some("project.godot"), Some(4))])
    );
}

#[test]
fn a_weekday_index_wraps_into_the_week() {
    // The week has 6 days. 2^63 leaves 2 when divided by 6.
    for (index, weekday) in [
        ("-1", 6),
        ("-1.0", 6),
        ("-6", 1),
        ("-8", 5),
        ("6", 1),
        ("4294967296", 5),
        ("9223372036854775807", 2),
        ("-9223372036854775808", 5),
    ] {
        let line = format!("start_day_of_week_index = {index}");
        let import = only(farm_with("start_day_of_week_index = 2", &line));
        let first_day = import.calendar().date_time(Timestamp::EPOCH);
        assert_eq!(first_day.weekday(), Some(weekday), "{index}");
    }
}
