//! Instanced and inherited scenes unfold as they do in Godot.

use clock_compat::{DriveMode, Error, ErrorKind, Migration, migrate};

use crate::support::*;

/// A scene whose `ExtResource("1")` is the scene `inner`. Its body starts on line 3.
fn around(inner: &str, body: &str) -> String {
    scene(&format!(
        "[ext_resource type=\"PackedScene\" path=\"{inner}\" id=\"1\"]\n{body}"
    ))
}

fn instances(names: &[&str]) -> String {
    let nodes = names
        .iter()
        .map(|name| format!("[node name=\"{name}\" parent=\".\" instance=ExtResource(\"1\")]\n"));
    format!(
        "[node name=\"Root\" type=\"Node\"]\n{}",
        nodes.collect::<String>()
    )
}

fn inheriting(properties: &str) -> String {
    format!("[node name=\"Heir\" instance=ExtResource(\"1\")]\n{properties}")
}

/// Migrates the first file alone.
fn migrate_first(files: &[(&str, &str)]) -> Result<Migration, Error> {
    let folder = project(files);
    migrate(folder.path().join(files[0].0))
}

fn modes(migration: &Migration) -> Vec<(&str, DriveMode)> {
    let imports = migration.imports().iter();
    imports
        .map(|it| (it.name(), it.settings().drive_mode().unwrap()))
        .collect()
}

/// `levels` scenes that each instance the next under these names, and then `last`.
fn migrate_nested(levels: usize, names: &[&str], last: &str) -> Result<Migration, Error> {
    let mut files: Vec<(String, String)> = (0..levels)
        .map(|n| {
            (
                format!("{n}.tscn"),
                around(&format!("{}.tscn", n + 1), &instances(names)),
            )
        })
        .collect();
    files.push((format!("{levels}.tscn"), last.into()));
    let files: Vec<(&str, &str)> = files
        .iter()
        .map(|(a, b)| (a.as_str(), b.as_str()))
        .collect();
    migrate_first(&files)
}

#[test]
fn a_scene_has_the_host_that_it_instances_and_a_folder_lists_it_once() {
    let folder = fixture("godot_references/instanced_host");
    for (path, name) in [
        (folder.join("main.tscn"), "main.tscn:Host"),
        (folder, "host.tscn:Host"),
    ] {
        let import = only(migrate(path));
        assert_eq!(
            (import.to_string(), pacing(&import)),
            (name.into(), "60".into())
        );
        let report = import.report().to_string();
        assert!(
            report.contains("host.tscn:9: drive_mode -> drive_mode: physics_process"),
            "{report}"
        );
    }
}

#[test]
fn the_old_name_on_an_instance_overrides_the_new_one_in_its_scene() {
    let import = only(migrate(fixture(
        "godot_references/alias_on_instance/main.tscn",
    )));
    assert_eq!(import.settings().drive_mode(), Some(DriveMode::Manual));
    assert_eq!(import.warnings(), []);
    let report = import.report().to_string();
    assert!(
        report.contains("main.tscn:8: auto_increment_time -> drive_mode: manual"),
        "{report}"
    );
}

#[test]
fn the_last_scene_to_state_a_mode_decides_it() {
    let settings = [
        ("", None),
        ("drive_mode = 1", Some(DriveMode::PhysicsProcess)),
        ("auto_increment_time = false", Some(DriveMode::Manual)),
        ("auto_increment_time = true", Some(DriveMode::Process)),
    ];
    for (base, first) in settings {
        for (heir, second) in settings {
            for (child, third) in settings {
                let main =
                    instances(&["Level"]) + "[node name=\"Time\" parent=\"Level\"]\n" + child;
                let migration = migrate_first(&[
                    ("main.tscn", &around("level.tscn", &main)),
                    ("level.tscn", &around("heir.tscn", &instances(&["Time"]))),
                    ("heir.tscn", &around("base.tscn", &inheriting(heir))),
                    ("base.tscn", &host_scene("", base)),
                ]);
                let expected = third.or(second).or(first).unwrap_or(DriveMode::Process);
                assert_eq!(modes(&migration.unwrap()), [("Level/Time", expected)]);
            }
        }
    }
}

#[test]
fn overrides_act_in_file_order_and_on_their_own_node_alone() {
    let body = inheriting(
        "[node name=\"B\" parent=\".\"]\ndrive_mode = 1\n[node name=\"B\" parent=\".\"]\nauto_increment_time = false\n[node name=\"C\" parent=\".\"]\nscript = null\n[node name=\"Gone\" parent=\".\"]\ndrive_mode = 2",
    );
    let migration = migrate_first(&[
        ("main.tscn", &around("level.tscn", &body)),
        (
            "level.tscn",
            &around("host.tscn", &instances(&["A", "B", "C"])),
        ),
        ("host.tscn", &host_scene("", "")),
    ])
    .unwrap();
    assert_eq!(
        modes(&migration),
        [("A", DriveMode::Process), ("B", DriveMode::Manual)]
    );
    let warnings = migration.report().warnings().iter();
    assert!(
        warnings
            .map(|it| (it.file(), it.line()))
            .eq([(Some("main.tscn"), Some(11))])
    );
}

#[test]
fn a_placeholder_is_an_instance_too() {
    let main = scene(
        "[node name=\"Root\" type=\"Node\"]\n[node name=\"Later\" parent=\".\" instance_placeholder=\"res://host.tscn\"]",
    );
    let migration = migrate_first(&[
        ("main.tscn", &main),
        ("host.tscn", &host_scene("", "drive_mode = 2")),
    ]);
    assert_eq!(modes(&migration.unwrap()), [("Later", DriveMode::Manual)]);
}

#[test]
fn an_instanced_1x_scene_keeps_its_times_of_day() {
    let main = around("farm.tscn", &instances(&["A", "B"]));
    let migration = migrate_first(&[
        ("main.tscn", &main),
        ("farm.tscn", &fixture_text("godot/v1/farm.tscn")),
        (
            "time/calendar.tres",
            &fixture_text("godot/v1/time/calendar.tres"),
        ),
    ])
    .unwrap();
    assert_eq!(migration.imports().len(), 2);
    assert_eq!(migration.report().warnings(), []);
    for import in migration.imports() {
        assert!(
            import
                .calendar()
                .time_of_day_names()
                .eq(["Dawn", "Day", "Night"])
        );
    }
}

#[test]
fn an_unreadable_instance_beside_a_host_is_a_warning() {
    for inner in ["gone.tscn", "binary.scn", "cut.tscn"] {
        let main = host_scene(
            &format!("[ext_resource path=\"{inner}\" id=\"1\"]"),
            "[node name=\"Prop\" parent=\".\" instance=ExtResource(\"1\")]",
        );
        let migration = migrate_first(&[
            ("main.tscn", &main),
            ("binary.scn", "RSRC"),
            ("cut.tscn", "[gd_scene"),
        ])
        .unwrap();
        assert_eq!(migration.imports().len(), 1);
        assert!(migration.report().to_string().contains(inner));
    }
}

#[test]
fn nesting_has_limits() {
    let host = host_scene("", "");
    assert_eq!(
        only(migrate_nested(128, &["A"], &host)).name(),
        ["A"; 128].join("/")
    );
    assert_eq!(
        migrate_nested(3, &["A", "B"], &host)
            .unwrap()
            .imports()
            .len(),
        8
    );

    let empty = scene("[node name=\"Rock\" type=\"Node\"]");
    let back_to_start = around("0.tscn", &instances(&["A"]));
    for (outcome, kind) in [
        (migrate_nested(129, &["A"], &host), ErrorKind::LimitExceeded),
        (
            migrate_nested(60, &["A", "B"], &host),
            ErrorKind::LimitExceeded,
        ),
        (
            migrate_nested(60, &["A", "B"], &empty),
            ErrorKind::NothingToMigrate,
        ),
        (
            migrate_nested(60, &["A", "B"], &back_to_start),
            ErrorKind::ReferenceCycle,
        ),
        (
            migrate_nested(0, &[], &back_to_start),
            ErrorKind::ReferenceCycle,
        ),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), kind);
    }
}
