//! What `convert_project` does with folders, links and the files that it has no reason to change.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clock_compat::{ErrorKind, Report, convert_project};
use tempfile::{TempDir, tempdir};

use crate::support::{farm, fixture, host_scene, project};

/// A converted project.
pub struct Converted {
    pub folder: TempDir,
    pub report: Report,
}

impl Converted {
    /// Checks too that the project is left as it was.
    #[track_caller]
    pub fn from(project: impl AsRef<Path>) -> Self {
        let (before, folder) = (files_in(&project), tempdir().unwrap());
        let report = convert_project(&project, &folder).unwrap();
        assert_eq!(files_in(&project), before);
        Self { folder, report }
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        files_in(&self.folder).into_keys().collect()
    }

    /// Each as `file:line name`.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.report.warnings().iter();
        warnings
            .map(|it| {
                let line = it.line().map(|line| format!(":{line}")).unwrap_or_default();
                format!("{}{line} {}", it.file().unwrap(), it.old_name())
            })
            .collect()
    }
}

/// The bytes of each file. Links are not followed.
pub fn files_in(folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(&folder).into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| {
            let name = entry.path().strip_prefix(&folder).unwrap();
            let name = name.to_string_lossy().replace('\\', "/");
            (name, fs::read(entry.path()).unwrap())
        })
        .collect()
}

fn entries_of(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn all_but_the_add_on_and_the_cache_is_copied_byte_for_byte() {
    let host = host_scene("", "");
    let same = [
        (
            "art/menu.tscn",
            "\u{feff}[gd_scene   format=3]\r\n; odd\n[node name=\"A\" type=\"Node\"]",
        ),
        ("art/cut.tscn", "[gd_scene format=3]\n[node name=\"A"),
        ("player.gd", "extends Node\n"),
        ("player.gd.uid", "uid://b1\n"),
        (".git/HEAD", "ref: refs/heads/main\n"),
        ("addons/other/time_keeper.gd", "extends Node\n"),
        ("backup/.gdignore", ""),
        ("backup/host.tscn", &host),
        ("inner/project.godot", "config_version=5\n"),
        ("inner/host.tscn", &host),
    ];
    let others = [
        ("host.tscn", &*host),
        (".godot/global_script_class_cache.cfg", "list=[]"),
        ("addons/calendar_time/icon.svg", "<svg/>"),
        ("time_host.gd", "extends Node\n@export var clocks := []\n"),
        ("time_host.gd.uid", "uid://b2\n"),
    ];
    let old = project(&[&same[..], &others].concat());
    fs::write(old.path().join("art/hero.png"), [0x89, 0xff, 0, 13]).unwrap();
    fs::create_dir(old.path().join("empty")).unwrap();
    let new = Converted::from(&old);

    let (mut expected, mut copied) = (files_in(&old), files_in(&new.folder));
    expected.retain(|name, _| others.iter().all(|other| other.0 != name));
    assert!(copied.remove("host.tscn").is_some());
    assert_eq!(copied, expected);
    assert!(new.folder.path().join("empty").is_dir());
    assert!(!new.folder.path().join("addons/calendar_time").exists());
    assert_eq!(new.warnings(), ["art/cut.tscn:2 skipped", "inner project"]);
}

#[test]
fn a_folder_called_godot_is_left_out_only_if_it_is_the_cache() {
    for is_hidden in [true, false] {
        let key = "config/use_hidden_project_data_directory";
        let settings = format!("config_version=5\r\n[application]\r\n{key}={is_hidden}\r\n");
        let new = Converted::from(project(&[
            ("project.godot", &settings),
            ("host.tscn", &host_scene("", "")),
            ("godot/global_script_class_cache.cfg", "list=[]"),
        ]));
        assert_eq!(new.folder.path().join("godot").exists(), is_hidden);
    }
}

#[test]
fn crlf_is_kept_but_not_the_bom_that_godot_refuses() {
    let clean = Converted::from(fixture("godot/v1"));
    for (mark, ending) in [
        ("\u{feff}", "\n"),
        ("", "\r\n"),
        ("\u{feff}", "\r\n"),
        ("", "\r"),
    ] {
        let saved = |text: String| format!("{mark}{}", text.replace('\n', ending));
        let new = Converted::from(farm(|_, text| saved(text)));
        for name in ["farm.tscn", "time/calendar.tres"] {
            let ending = if ending == "\r" { "\n" } else { ending };
            assert_eq!(new.text(name), clean.text(name).replace('\n', ending));
        }
        assert_eq!(new.report, clean.report);
    }
}

#[test]
fn binary_files_that_may_hold_a_script_are_copied_and_reported() {
    let new = Converted::from(project(&[
        ("host.tscn", &host_scene("", "")),
        ("level.scn", "RSRC\0\0PackedScene"),
        ("mesh.res", "RSRC\0\0ArrayMesh"),
        ("packed.res", "RSCC\0\0"),
        ("speed.res", "RSRC\0\0Script\0res://time_scale.gd"),
    ]));
    assert_eq!(new.text("level.scn"), "RSRC\0\0PackedScene");
    let expected = ["level.scn", "packed.res", "speed.res"].map(|it| format!("{it} binary file"));
    assert_eq!(new.warnings(), expected);
}

#[test]
fn a_destination_in_use_or_within_the_project_is_refused() {
    let (old, outside) = (farm(|_, text| text), project(&[("file", "")]));
    let before = (files_in(&old), entries_of(&old), files_in(&outside));
    let name = old.path().file_name().unwrap();
    for (destination, cause) in [
        (old.path().into(), "is within the project"),
        (old.path().join("new/deep"), "is within the project"),
        (
            old.path().join("../absent/..").join(name).join("new"),
            "is within the project",
        ),
        (outside.path().into(), "is not empty"),
        (outside.path().join("file"), "is not a folder"),
        (outside.path().join("file/new"), "cannot be written"),
    ] {
        let error = convert_project(&old, destination).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(
        (files_in(&old), entries_of(&old), files_in(&outside)),
        before
    );
}

#[test]
fn input_that_cannot_be_converted_leaves_nothing() {
    let cut = farm(|name, text| match name {
        "time/calendar.tres" => text[..900].into(),
        _ => text,
    });
    let negative = farm(|_, text| text.replace("= 90.0", "= -90.0"));
    let (unrelated, done) = (project(&[]), Converted::from(fixture("godot/v2")));
    let parent = tempdir().unwrap();
    for (old, kind) in [
        (cut.path(), ErrorKind::Parse),
        (negative.path(), ErrorKind::InvalidValue),
        (unrelated.path(), ErrorKind::NothingToMigrate),
        (done.folder.path(), ErrorKind::NothingToMigrate),
        (&fixture("godot/v1/farm.tscn"), ErrorKind::NothingToMigrate),
        (&fixture("godot/absent"), ErrorKind::Io),
    ] {
        let error = convert_project(old, parent.path().join("a/b")).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(entries_of(&parent).is_empty());
    }
}

/// Linux refuses a path of 4,096 bytes, which even the superuser cannot get round.
#[cfg(target_os = "linux")]
#[test]
fn a_failure_while_copying_leaves_nothing() {
    let long = |levels: usize| vec!["n".repeat(200); levels].join("/");
    let deep = format!("{}/notes.txt", long(19));
    let old = project(&[("host.tscn", &host_scene("", "")), (&deep, "")]);
    let parent = tempdir().unwrap();
    let destination = parent.path().join(long(3));

    let error = convert_project(&old, &destination).unwrap_err();
    assert!(error.to_string().contains("cannot be copied"), "{error}");
    assert!(entries_of(&parent).is_empty());

    fs::create_dir_all(&destination).unwrap();
    convert_project(&old, &destination).unwrap_err();
    assert!(entries_of(&destination).is_empty());
}

#[cfg(unix)]
#[test]
fn no_link_in_the_copy_leads_back_into_the_project() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let old = project(&[
        ("scenes/host.tscn", &host_scene("", "")),
        ("addons/note", ""),
    ]);
    let (root, shared) = (old.path(), project(&[("art.png", "")]));
    let shared_name = shared.path().file_name().unwrap();
    symlink(
        root.join("scenes/host.tscn"),
        root.join("addons/alias.tscn"),
    )
    .unwrap();
    symlink(root, root.join("loop")).unwrap();
    symlink(Path::new("..").join(shared_name), root.join("shared")).unwrap();
    symlink(shared.path(), root.join("addons/world_time")).unwrap();
    symlink("absent", root.join("broken")).unwrap();
    let mode = fs::Permissions::from_mode(0o751);
    fs::set_permissions(root.join("scenes/host.tscn"), mode).unwrap();

    let new = Converted::from(&old);
    let link = |name: &str| fs::read_link(new.folder.path().join(name)).ok();
    assert_eq!(
        link("addons/alias.tscn"),
        Some("../scenes/host.tscn".into())
    );
    assert_eq!(link("loop"), Some(".".into()));
    assert_eq!(link("shared"), shared.path().canonicalize().ok());
    assert_eq!(link("broken"), Some("absent".into()));
    assert_eq!(link("addons/world_time"), None);
    assert_eq!(new.warnings(), ["broken link", "shared link"]);
    let metadata = fs::metadata(new.folder.path().join("scenes/host.tscn"));
    assert_eq!(metadata.unwrap().permissions().mode() & 0o777, 0o751);

    symlink(root, shared.path().join("way_in")).unwrap();
    let error = convert_project(root, shared.path().join("way_in/new")).unwrap_err();
    assert!(error.to_string().contains("is within the project"));
}

#[test]
fn the_command_ends_with_how_to_install_the_add_on() {
    let parent = tempdir().unwrap();
    let run = |more: &[&str]| {
        let output = Command::new(env!("CARGO_BIN_EXE_clock-migrate"))
            .current_dir(&parent)
            .arg(fixture("godot/v1/project.godot"))
            .args(["--convert-to", "new farm"])
            .args(more)
            .output()
            .unwrap();
        assert!(output.stdout.is_empty());
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    assert_eq!(run(&["--list"]).0, Some(2));
    let (code, report) = run(&[]);
    let advice = "unzip the add-on into new farm\n";
    assert!(code == Some(0) && report.ends_with(advice), "{report}");
    assert_eq!(entries_of(&parent).len(), 1);
    assert_eq!(run(&[]).0, Some(1));
}
