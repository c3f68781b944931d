use std::fs;
use std::path::Path;
use std::process::Command;

use clock_compat::{HostSettings, migrate};

use crate::support::{fixture, fixture_text, host_scene, only, project};

/// The exit code, standard output and standard error.
fn run(folder: impl AsRef<Path>, arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_clock-migrate"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn settings_go_to_standard_output_and_the_report_to_standard_error() {
    for path in [
        "godot/v1",
        "godot/v1/project.godot",
        "godot/v2/host_overridden.tscn",
        "simple_calendar/harbour.json",
    ] {
        let ((code, settings, report), import) =
            (run(fixture(""), &[path]), only(migrate(fixture(path))));
        assert_eq!((code, report), (0, import.report().to_string()));
        assert_eq!(
            &HostSettings::from_toml(&settings).unwrap(),
            import.settings()
        );
    }
}

#[test]
fn the_kind_of_a_file_is_told_by_its_content() {
    let (scene, calendar) = (
        host_scene("", ""),
        fixture_text("simple_calendar/harbour.json"),
    );
    let files = [
        ("a", &*scene),
        ("b.txt", &calendar),
        ("c", "{\"delta_multiplier\": 3}"),
        ("d.cfg", "delta_multiplier = 4"),
    ];
    let folder = project(&files);
    for ((name, _), pacing) in files.into_iter().zip(["1000", "\"5/2\"", "3", "4"]) {
        assert_eq!(
            run(&folder, &[name]).1.lines().next(),
            Some(&*format!("pacing = {pacing}"))
        );
    }
}

#[test]
fn several_hosts_are_listed_until_one_is_picked() {
    let run = |arguments: &[&str]| run(fixture("godot/v2"), &[&["."], arguments].concat());
    let (code, list, _) = run(&["--list"]);
    assert_eq!(
        (code, list.lines().nth(9)),
        (0, Some(" 10  world_mixed.tscn:Tenth"))
    );
    for arguments in [&[][..], &["--pick", "TimeHost"], &["--pick", "13"]] {
        let (code, settings, report) = run(arguments);
        assert_eq!((code, settings.as_str()), (3, ""));
        assert!(report.ends_with(&list), "{report}");
    }
    for which in ["10", "Tenth", "world_mixed.tscn:Tenth"] {
        assert_eq!(
            run(&["--pick", which]).1,
            "pacing = \"1/10\"\ndrive_mode = \"process\"\n"
        );
    }
}

#[test]
fn each_is_written_to_a_folder_and_nothing_is_overwritten_unasked() {
    let (folder, input) = (
        project(&[("out/world-mixed-tenth.toml", "mine")]),
        fixture("godot/v2"),
    );
    let arguments = [input.to_str().unwrap(), "--out-dir", "out", "--force"];
    let (out, tenth) = (
        folder.path().join("out"),
        folder.path().join("out/world-mixed-tenth.toml"),
    );

    let (code, _, report) = run(&folder, &arguments[..3]);
    assert!(code == 1 && report.contains("pass --force"), "{report}");
    assert_eq!(
        (
            fs::read_dir(&out).unwrap().count(),
            fs::read_to_string(&tenth).unwrap()
        ),
        (1, "mine".into())
    );

    assert_eq!(run(&folder, &arguments).0, 0);
    assert_eq!(fs::read_dir(&out).unwrap().count(), 12);
    assert!(
        fs::read_to_string(&tenth)
            .unwrap()
            .starts_with("pacing = \"1/10\"")
    );
}

#[test]
fn names_neither_collide_nor_lead_out_of_the_folder() {
    let calendar = r#"{ "name": "../Up", "months": [{ "name": "A", "numberOfDays": 1 }] }"#;
    let folder = project(&[(
        "x.json",
        &format!(r#"{{ "exportVersion": 2, "calendars": [{calendar}, {calendar}] }}"#),
    )]);
    assert_eq!(run(&folder, &["x.json", "-o", "new/out"]).0, 0);
    assert!(
        ["x-up.toml", "x-up-2.toml"].iter().all(|name| folder
            .path()
            .join("new/out")
            .join(name)
            .is_file())
    );
}

#[test]
fn the_input_is_never_replaced_even_by_force() {
    let folder = project(&[("time.toml", "delta_multiplier = 4")]);
    for input in ["time.toml", "."] {
        let (code, _, report) = run(&folder, &[input, "--out-dir", ".", "--force"]);
        assert!(
            code == 1 && report.contains("part of the input"),
            "{report}"
        );
        assert_eq!(
            fs::read_to_string(folder.path().join("time.toml")).unwrap(),
            "delta_multiplier = 4"
        );
    }
}

#[test]
fn exit_codes_tell_bad_input_from_a_bad_command_line() {
    let folder = project(&[("readme.md", "Hello there"), ("empty.json", "\n")]);
    assert_eq!(
        run(&folder, &["empty.json"]).2,
        "error: empty.json: nothing to migrate: the file is empty\n"
    );
    let message = "error: readme.md: the file is in no known format; the formats that are read are \
        Godot scenes, resources and scripts (.tscn, .tres, .gd), World Time 1.x saves (JSON), \
        Simple Calendar calendars and exports (JSON), Fantasy-Calendar exports (JSON), \
        Calendaria calendars (JSON), Seasons & Stars variants (JSON), \
        Seasons & Stars calendars (JSON), old TimeScale settings (JSON or TOML)\n";
    assert_eq!(
        run(&folder, &["readme.md"]),
        (1, String::new(), message.into())
    );
    assert_eq!(
        [&["."][..], &[], &[".", "--force"]].map(|arguments| run(&folder, arguments).0),
        [1, 2, 2]
    );
    assert!(run(&folder, &["--help"]).1.contains("Exit codes:"));
}

#[test]
fn a_closed_pipe_is_no_error_and_stops_no_file_from_being_written() {
    let closed = || std::io::pipe().unwrap().1;
    let folder = project(&[("a.json", "{\"delta_multiplier\": 3}")]);
    let command = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clock-migrate"));
        command
            .current_dir(&folder)
            .args(arguments)
            .stdout(closed());
        command
    };
    for arguments in [&["a.json"][..], &["a.json", "--list"], &["--help"]] {
        let output = command(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert!(!String::from_utf8(output.stderr).unwrap().contains("error"));
    }
    let status = command(&["a.json", "-o", "out"])
        .stderr(closed())
        .status()
        .unwrap();
    assert!(status.success() && folder.path().join("out/a.toml").is_file());
}

#[test]
fn many_scenes_of_one_name_each_get_a_file() {
    let scene = host_scene("", "");
    let mut names: Vec<String> = (0..200).map(|index| format!("{index}/a.tscn")).collect();
    names.push("0/a-host-2.json".into());
    let text = |name: &str| {
        if name.ends_with("json") {
            "{\"delta_multiplier\": 3}"
        } else {
            &*scene
        }
    };
    let files: Vec<(&str, &str)> = names.iter().map(|name| (&**name, text(name))).collect();
    let folder = project(&files);
    assert_eq!(run(&folder, &[".", "-o", "out"]).0, 0);
    assert_eq!(
        fs::read_dir(folder.path().join("out")).unwrap().count(),
        201
    );
    assert!(folder.path().join("out/a-host-201.toml").is_file());
}
