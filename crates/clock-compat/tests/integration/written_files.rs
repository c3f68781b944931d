//! What `clock-migrate` does to the files and folders that it writes, and to a terminal.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Output};

use clock_compat::{HostSettings, convert_project, migrate};
use tempfile::tempdir;

use crate::godot_copy::{Converted, files_in};
use crate::support::{host_scene, only, project};

const PLUGINS: &str =
    "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/calendar_time/plugin.cfg\")\n";
const NO_PLUGINS: &str = "[editor_plugins]\nenabled=PackedStringArray()\n";

/// Runs the command after `limits`, which are commands of the shell.
pub fn run_after(limits: &str, folder: impl AsRef<Path>, arguments: &[&str]) -> Output {
    Command::new("sh")
        .args(["-c", &format!("{limits}\nexec \"$0\" \"$@\"")])
        .arg(env!("CARGO_BIN_EXE_clock-migrate"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap()
}

fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

#[test]
fn each_folder_of_the_copy_has_its_mode() {
    let host = host_scene("", "");
    let old = project(&[("keys/host.tscn", &host), ("art/fixed/a.png", "")]);
    let modes = [("keys", 0o700), ("art/fixed", 0o500), ("art", 0o555)];
    for (name, mode) in modes.into_iter().chain([("", 0o710)]) {
        set_mode(old.path().join(name), mode);
    }
    let parent = tempdir().unwrap();
    let (new, empty) = (parent.path().join("new"), parent.path().join("empty"));
    fs::create_dir(&empty).unwrap();
    set_mode(&empty, 0o750);
    for (copy, own_mode) in [(&new, 0o710), (&empty, 0o750)] {
        convert_project(&old, copy).unwrap();
        assert_eq!(modes.map(|(name, _)| (name, mode(copy.join(name)))), modes);
        assert_eq!(mode(copy), own_mode);
    }
    // Or the temporary folders could not be removed.
    for folder in [old.path(), &new, &empty] {
        modes
            .iter()
            .for_each(|it| set_mode(folder.join(it.0), 0o700));
    }
}

#[test]
fn a_project_file_behind_a_link_is_converted_and_gets_one_line() {
    let outside = project(&[("project.godot", PLUGINS)]);
    for is_outside in [true, false] {
        let old = project(&[("config/game.cfg", PLUGINS)]);
        let end = match is_outside {
            true => outside.path().join("project.godot"),
            false => "config/game.cfg".into(),
        };
        let link = old.path().join("project.godot");
        fs::remove_file(&link).unwrap();
        symlink(end, &link).unwrap();

        let new = Converted::from(&old);
        assert_eq!(new.text("project.godot"), NO_PLUGINS);
        assert_eq!(fs::read_to_string(&link).unwrap(), PLUGINS);
        let is_link = new.folder.path().join("project.godot").is_symlink();
        assert_eq!(is_link, !is_outside);
        let report = new.report.to_string();
        assert!(report.starts_with("changed: project.godot:2:"), "{report}");
        assert_eq!(report.lines().count(), 1, "{report}");
        assert_eq!(report.contains("the place of the link"), is_outside);
    }
}

#[test]
fn a_scene_that_only_a_link_shows_is_converted() {
    let host = host_scene("", "");
    let old = project(&[(".a/host.tscn", &host), (".b/deep/host.tscn", &host)]);
    symlink(".a/host.tscn", old.path().join("one.tscn")).unwrap();
    symlink(".b", old.path().join("levels")).unwrap();
    let new = Converted::from(&old);
    for name in ["one.tscn", "levels/deep/host.tscn"] {
        assert!(new.text(name).contains("type=\"TimeHost\""), "{name}");
    }
}

#[test]
fn a_failed_write_replaces_no_file_and_leaves_no_folder() {
    let months = r#"{ "name": "A", "numberOfDays": 1 },"#.repeat(300);
    let long = format!(
        r#"{{ "calendar": {{ "months": [{}] }} }}"#,
        months.trim_end_matches(',')
    );
    let folder = project(&[
        (
            "in/a.json",
            r#"{ "time_scale": { "delta_multiplier": 3 } }"#,
        ),
        ("in/b.json", &long),
    ]);
    let mut arguments = ["in", "--force", "--out-dir", "out"];
    assert!(run_after("", &folder, &arguments).status.success());
    for name in files_in(folder.path().join("out")).keys() {
        fs::write(folder.path().join("out").join(name), "mine").unwrap();
    }
    let before = files_in(&folder);
    assert_eq!(before.len(), 5);

    for out in ["out", "new/out"] {
        arguments[3] = out;
        let output = run_after("trap '' XFSZ; ulimit -f 2", &folder, &arguments);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        assert_eq!(files_in(&folder), before);
    }
    assert!(!folder.path().join("new").exists());
}

#[test]
fn force_keeps_a_files_mode_and_writes_through_no_link() {
    let folder = project(&[
        ("a.json", r#"{ "delta_multiplier": 3 }"#),
        ("notes", "mine"),
    ]);
    let target = folder.path().join("out/a.toml");
    let run = || {
        run_after("umask 022", &folder, &["a.json", "-f", "-o", "out"])
            .status
            .code()
    };
    assert_eq!((run(), mode(&target)), (Some(0), 0o644));
    set_mode(&target, 0o600);
    assert_eq!((run(), mode(&target)), (Some(0), 0o600));

    fs::remove_file(&target).unwrap();
    symlink("../notes", &target).unwrap();
    assert_eq!((run(), target.is_symlink()), (Some(0), false));
    assert_eq!(files_in(&folder)["notes"], b"mine");

    fs::remove_file(&target).unwrap();
    fs::create_dir(&target).unwrap();
    assert_eq!((run(), target.is_dir()), (Some(1), true));
}

#[test]
fn nothing_that_is_printed_can_steer_a_terminal() {
    for control in [
        '\u{1b}', '\u{85}', '\u{9b}', '\u{202e}', '\u{2067}', '\u{200f}',
    ] {
        // TOML has four kinds of string, and quotes, a backslash and a line break choose among them.
        let names = ["a@", "b\"@", "c\\@", "d\n@", "e\"'@", "f\n\\@", "g\n'''\\@"];
        let names = names.map(|name| name.replace('@', &control.to_string()));
        let months = names
            .each_ref()
            .map(|name| serde_json::json!({ "name": name, "numberOfDays": 1 }));
        let calendar = serde_json::json!({ "calendar": { "name": names[0], "months": months } });
        let (file, out, copy) = (
            format!("{control}.json"),
            format!("o{control}"),
            format!("c'{control}"),
        );
        let folder = project(&[
            (&file, &calendar.to_string()),
            ("game/project.godot", ""),
            (
                &format!("game/{control}.tscn"),
                &host_scene("", &format!("k{control} = 1")),
            ),
        ]);
        for arguments in [
            &[&*file][..],
            &[&file, "--list"],
            &[&file, "--pick", &out],
            &[&file, "--out-dir", &out],
            &[&file, "--out-dir", &out],
            &["game", "--convert-to", &copy],
            &["game", "--convert-to", &copy],
            &[&file, &out],
        ] {
            let output = run_after("export CLICOLOR_FORCE=0 NO_COLOR=1", &folder, arguments);
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                !printed.is_empty() && !printed.contains(control),
                "{printed:?}"
            );
        }
        let printed = String::from_utf8(run_after("", &folder, &[&file]).stdout).unwrap();
        let import = only(migrate(folder.path().join(&file)));
        assert_eq!(
            &HostSettings::from_toml(&printed).unwrap(),
            import.settings()
        );
        assert!(import.calendar().month_names().eq(&names));
    }
}
