//! Projects whose parsed scenes would not fit in the memory that the command is given.

use std::fs;

use tempfile::TempDir;

use crate::support::{host_scene, project};
use crate::written_files::run_after;

fn sprites(count: usize) -> String {
    let sprite = |number| {
        format!(
            "\n[node name=\"S{number}\" type=\"Sprite2D\" parent=\".\"]\nz_index = 1\nflip_h = true\n"
        )
    };
    (0..count).map(sprite).collect()
}

fn convert_in_80_mb(old: &TempDir) -> TempDir {
    let new = tempfile::tempdir().unwrap();
    let arguments = [".", "--convert-to", new.path().to_str().unwrap()];
    let output = run_after("ulimit -v 80000", old, &arguments);
    assert!(output.status.success(), "{output:?}");
    new
}

#[test]
fn a_scene_of_very_many_nodes_is_converted_in_little_memory() {
    let sprites = sprites(40_000);
    let new = convert_in_80_mb(&project(&[("world.tscn", &host_scene("", &sprites))]));
    let expected =
        format!("[gd_scene format=3]\n\n[node name=\"Host\" type=\"TimeHost\"]\n{sprites}\n");
    assert!(fs::read_to_string(new.path().join("world.tscn")).unwrap() == expected);
}

#[test]
fn memory_does_not_grow_with_the_number_of_levels() {
    let level = format!(
        "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"res://host.tscn\" id=\"1\"]\n\
        [node name=\"Level\" type=\"Node\"]\n[node name=\"Host\" parent=\".\" instance=ExtResource(\"1\")]\n\
        auto_increment_time = false\n{}",
        sprites(1_000)
    );
    let old = project(&[("host.tscn", &host_scene("", ""))]);
    // Together they are more than is kept in memory, so each is read again to be written.
    let names = (0..90).map(|number| format!("{number}.tscn"));
    for name in names.clone() {
        fs::write(old.path().join(name), &level).unwrap();
    }
    let new = convert_in_80_mb(&old);
    let expected = level.replace("auto_increment_time = false", "drive_mode = 2");
    for name in names {
        assert!(
            fs::read_to_string(new.path().join(&name)).unwrap() == expected,
            "{name}"
        );
    }
}
