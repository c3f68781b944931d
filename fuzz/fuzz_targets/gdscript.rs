//! A script, searched for deprecated names and followed as a node's class.
#![no_main]

const SCENE: &[u8] = br#"[gd_scene format=3]
[ext_resource type="Script" path="res://mine.gd" id="1"]
[node name="Mine" type="Node"]
script = ExtResource("1")
"#;

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    clock_fuzz::migrate_files(
        "script",
        &[
            ("project.godot", b""),
            ("main.tscn", SCENE),
            ("mine.gd", script),
        ],
    );
});
