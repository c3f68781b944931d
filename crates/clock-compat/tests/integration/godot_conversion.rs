//! The text of converted scenes and resources. `.ci/godot-migration` runs them in Godot.

use std::fs;

use clock_compat::convert_project;

use crate::godot_copy::{Converted, files_in};
use crate::support::{farm, fixture, fixture_text, host_scene, project, scene, sub_resource};

#[test]
fn each_fixture_converts_to_its_reviewed_text() {
    for name in [
        "godot/v1",
        "godot/v2",
        "godot_conversion/calendar_time",
        "godot_conversion/world_time",
    ] {
        let (old, new) = (files_in(fixture(name)), Converted::from(fixture(name)));
        let mut described = String::new();
        for (file, bytes) in files_in(&new.folder) {
            described += &if old.get(&file) == Some(&bytes) {
                format!("# {file} is unchanged\n\n")
            } else {
                format!("# {file}\n{}\n", new.text(&file))
            };
        }
        insta::assert_snapshot!(name.replace('/', "_"), described + &new.report.to_string());
    }
}

#[test]
fn only_the_lines_of_the_add_on_change() {
    let old = r#"; by hand
[gd_scene load_steps=4   format=3]

; the host
[ext_resource type="Script" path="res://time_host.gd" id=1]
[ext_resource type="Texture2D" path="res://unused.png" id=2]

[sub_resource type="Curve" id="unused"]

[node name="Host"  type="Node" groups=["a b"]] ; root
process_mode=3 ; always
; its script
script = ExtResource( 1 )
auto_increment_time = false   ; for now
secret = 3
metadata/note = "ExtResource(1)
script = ExtResource(1)"
metadata/kind = [ExtResource(1), Dictionary[int, ExtResource(1)]({})]"#;
    let expected = r#"; by hand
[gd_scene load_steps=4   format=3]

; the host
[ext_resource type="Texture2D" path="res://unused.png" id=2]

[sub_resource type="Curve" id="unused"]

[node name="Host"  type="TimeHost" groups=["a b"]] ; root
process_mode=3 ; always
; its script
drive_mode = 2   ; for now
metadata/note = "ExtResource(1)
script = ExtResource(1)"
metadata/kind = [null, Dictionary[int, TimeHost]({})]"#;
    let new = Converted::from(project(&[("host.tscn", old)]));
    assert_eq!(new.text("host.tscn"), expected);
    assert_eq!(new.warnings(), ["host.tscn:15 TimeHost.secret"]);
}

#[test]
fn a_property_can_follow_a_last_line_that_has_no_line_break() {
    let old = scene(&sub_resource("a", "game_clock", "")).replace("gd_scene", "gd_resource")
        + "[resource]\nscript = ExtResource(\"game_clock\")\nresource_name = \"say \\\"hi\\\"\"";
    let new = Converted::from(project(&[("clock.tres", &old)])).text("clock.tres");
    assert!(
        new.ends_with("hi\\\"\"\nclock_id = \"say \\\"hi\\\"\"\n"),
        "{new}"
    );
}

#[test]
fn the_clocks_of_a_host_get_different_ids() {
    let clocks = ["a", "b"].map(|id| sub_resource(id, "game_clock", "resource_name = \"world\""));
    let host = host_scene(
        &clocks.concat(),
        r#"clocks = [SubResource("a"), null, SubResource("b")]"#,
    );
    let new = Converted::from(project(&[("host.tscn", &host)]));
    let text = new.text("host.tscn");
    let ids: Vec<&str> = text
        .lines()
        .filter(|it| it.starts_with("clock_id"))
        .collect();
    assert_eq!(ids, ["clock_id = \"world\"", "clock_id = \"world_2\""]);
    assert_eq!(new.warnings(), ["host.tscn:9 GameClock.resource_name"]);
}

#[test]
fn a_first_generation_scale_is_restated_in_seconds() {
    let old = fixture_text("godot/v2/time_scale_default.tres")
        + "minutes_per_hour = 90\nhours_per_day = 20\n";
    let new = Converted::from(project(&[("scale.tres", &old)])).text("scale.tres");
    assert!(
        new.ends_with("[resource]\nseconds_per_hour = 5400\nseconds_per_day = 108000\n"),
        "{new}"
    );
}

#[test]
fn a_save_given_as_the_project_sets_the_start() {
    let old = farm(|_, text| text);
    let save = old.path().join("z.json");
    fs::write(
        &save,
        fixture_text("godot/v1/save.json").replace("26.0", "2"),
    )
    .unwrap();
    let start = "start = \"3-3-26 19:75:30.25\"";
    assert!(Converted::from(&old).text("farm.tscn").contains(start));

    let new = tempfile::tempdir().unwrap();
    convert_project(save, &new).unwrap();
    let scene = fs::read_to_string(new.path().join("farm.tscn")).unwrap();
    assert!(scene.contains(&start.replace("26", "2")));
}

#[test]
fn a_calendar_within_another_scene_is_copied_to_its_clock() {
    let state = fixture_text("godot_conversion/world_time/state.tres");
    let cave = fixture_text("godot_conversion/world_time/cave.tscn")
        .replace("SubResource(\"state\")", "ExtResource(\"state\")")
        .replacen(
            "\n\n",
            "\n\n[ext_resource type=\"Resource\" path=\"state.tres\" id=\"state\"]\n",
            1,
        );
    let new = Converted::from(project(&[("state.tres", &state), ("cave.tscn", &cave)]));
    let clock = new.text("state.tres");
    assert!(clock.contains("[sub_resource type=\"GameCalendar\" id=\"GameCalendar_1\"]\nsource"));
    assert!(
        clock.contains("Dark") && clock.ends_with("calendar = SubResource(\"GameCalendar_1\")\n")
    );
    assert!(
        new.text("cave.tscn")
            .contains("clocks = Array[GameClock]([ExtResource(\"state\")])")
    );
}

#[test]
fn a_class_of_the_game_with_an_old_name_is_left_alone() {
    let script = "class_name TimeOfDay\nextends Resource\n\nenum Part { DAWN, DUSK }\n";
    let resource = "[gd_resource type=\"Resource\" script_class=\"GameClock\" format=3]\n\
        [ext_resource type=\"Script\" path=\"res://game_clock.gd\" id=\"1\"]\n\
        [resource]\nscript = ExtResource(\"1\")\nhands = 2\n";
    let new = Converted::from(project(&[
        ("host.tscn", &host_scene("", "")),
        ("time_of_day.gd", script),
        ("sky.gd", "var part: TimeOfDay\n"),
        (
            "game_clock.gd",
            "class_name GameClock\nextends Resource\n@export var hands := 3\n",
        ),
        ("tower.tres", resource),
    ]));
    assert_eq!(new.text("time_of_day.gd"), script);
    assert_eq!(new.text("tower.tres"), resource);
    assert_eq!(new.warnings(), ["game_clock.gd:1 GameClock"]);
}

#[test]
fn the_files_of_the_add_on_that_the_game_uses_are_kept() {
    let uses = |paths: &[&str]| {
        let line = |path| {
            format!(
                "[ext_resource type=\"Resource\" path=\"res://addons/calendar_time/{path}\" id=\"{path}\"]\n"
            )
        };
        format!(
            "[gd_scene format=3]\n{}[node name=\"A\" type=\"Node\"]\n",
            paths.iter().map(line).collect::<String>()
        )
    };
    let new = Converted::from(project(&[
        ("main.tscn", &uses(&["ui/face.tscn", "absent.png"])),
        ("addons/calendar_time/ui/face.tscn", &uses(&["sun.png"])),
        ("addons/calendar_time/demo.tscn", &uses(&["moon.png"])),
        ("addons/calendar_time/sun.png", ""),
        ("addons/calendar_time/sun.png.import", ""),
        ("addons/calendar_time/moon.png", ""),
    ]));
    let kept = ["sun.png", "sun.png.import", "ui/face.tscn"]
        .map(|it| format!("addons/calendar_time/{it}"));
    assert_eq!(
        new.names(),
        [&kept[..], &["main.tscn".into(), "project.godot".into()]].concat()
    );
    assert_eq!(
        new.warnings().last().unwrap(),
        "main.tscn:3 res://addons/calendar_time/absent.png"
    );
}

#[test]
fn plugins_and_autoloads_of_the_add_on_leave_the_settings() {
    let old = "[autoload]\r\nSky=\"*res://sky.gd\"\r\nDays=\"*uid://b1\"\r\nMonthView=\"res://sky.gd\"\r\n\
        [editor_plugins]\r\nenabled=PackedStringArray(\"res://addons/a/plugin.cfg\", \
        \"res://addons/world_time/plugin.cfg\", \"res://addons/b/plugin.cfg\")\r\n\
        [gui]\r\ntheme/custom=\"res://addons/world_time/theme.tres\"\r\n";
    let new = Converted::from(project(&[
        ("project.godot", old),
        ("sky.gd", "extends Node\n"),
        ("days_autoload.gd", "# mine\n"),
        ("addons/world_time/game_time_system.gd", "extends Node\n"),
        ("addons/world_time/game_time_system.gd.uid", "uid://b1\n"),
    ]));
    let expected = old
        .replace("uid://b1", "res://_days_autoload.gd")
        .replace("\"res://addons/world_time/plugin.cfg\", ", "");
    assert_eq!(new.text("project.godot"), expected);
    assert_eq!(new.text("_days_autoload.gd"), "extends TimeHost\n");
    assert_eq!(new.text("days_autoload.gd"), "# mine\n");
    let lines: Vec<_> = new
        .report
        .warnings()
        .iter()
        .flat_map(|it| it.line())
        .collect();
    assert_eq!(lines, [3, 4, 8]);
}

/// Godot leaves out any property that has its default, so each of these projects could be saved.
#[test]
fn without_any_one_property_each_reference_still_follows_its_resource() {
    let mut converted = 0;
    for name in ["calendar_time", "world_time"] {
        let files = files_in(fixture("godot_conversion").join(name));
        let files: Vec<(&str, &str)> = files
            .iter()
            .map(|(name, bytes)| (&**name, str::from_utf8(bytes).unwrap()))
            .collect();
        let old = project(&files);
        for (name, text) in files.iter().filter(|it| it.1.starts_with("[gd_")) {
            for line in text.lines().filter(|line| line.contains(" = ")) {
                fs::write(old.path().join(name), text.replacen(line, "", 1)).unwrap();
                let new = tempfile::tempdir().unwrap();
                converted += usize::from(convert_project(&old, &new).is_ok());
                for bytes in files_in(&new).values() {
                    references_follow_their_resources(str::from_utf8(bytes).unwrap());
                }
            }
            fs::write(old.path().join(name), text).unwrap();
        }
    }
    assert!(converted > 50, "{converted}");
}

fn references_follow_their_resources(text: &str) {
    for (call, tag) in [
        ("ExtResource(\"", "[ext_resource"),
        ("SubResource(\"", "[sub_resource"),
    ] {
        for (offset, _) in text.match_indices(call) {
            let id = text[offset + call.len()..].split('"').next().unwrap();
            let ending = format!(" id=\"{id}\"]");
            let mut above = text[..offset].lines();
            assert!(
                above.any(|it| it.starts_with(tag) && it.ends_with(&ending)),
                "{id} in {text}"
            );
        }
    }
}
