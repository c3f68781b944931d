//! A script, searched for deprecated names and followed as a node's class. After a NUL come the
//! project's settings, with its autoloads, and after another the script's `.uid` file.
#![no_main]

const SCENE: &[u8] = br#"[gd_scene format=3]
[ext_resource type="Script" path="res://mine.gd" id="1"]
[node name="Mine" type="Node"]
script = ExtResource("1")
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let [script, settings, uid] = [(); 3].map(|()| parts.next().unwrap_or_default());
    clock_fuzz::migrate_files(
        "script",
        &[
            ("project.godot", settings),
            ("mine.gd.uid", uid),
            ("main.tscn", SCENE),
            ("mine.gd", script),
        ],
    );
});
