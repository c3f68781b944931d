//! Compiles a user's code against the library that this test was linked with, so nothing is built
//! twice.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// A line of a user's code, and what its warning must name. The new names must give none.
const USES: [(&str, &[&str]); 8] = [
    (
        "let old = TimeScale::default();",
        &["`ClockPacing`", "`CalendarUnits`"],
    ),
    ("host.auto_increment_time();", &["`drive_mode`"]),
    (
        "host.set_auto_increment_time(false);",
        &["`set_drive_mode`"],
    ),
    ("host.time_scale();", &["`pacing`"]),
    ("host.set_time_scale(&old)?;", &["`set_pacing`"]),
    ("calendar.time_scale();", &["`units`"]),
    (
        "calendar.with_time_scale(&old)?;",
        &["`to_builder().units("],
    ),
    (
        "host.set_drive_mode(DriveMode::Manual); host.set_pacing(host.pacing()); calendar.units();",
        &[],
    ),
];

/// Other features and older sources leave builds beside it, so take the last one made before this
/// test.
fn library(test: &Path) -> PathBuf {
    let modified = |path: &Path| fs::metadata(path).unwrap().modified().unwrap();
    let entries = fs::read_dir(test.parent().unwrap()).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.file_name()
                .unwrap()
                .to_string_lossy()
                .starts_with("libclock_compat-")
        })
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "rlib")
                && modified(path) <= modified(test)
        })
        .max_by_key(|path| modified(path))
        .expect("cargo puts the library beside its tests")
}

#[test]
fn each_old_name_warns_a_user_and_names_its_replacement() {
    let folder = tempfile::tempdir().unwrap();
    let head = "use clock_compat::*; pub fn run(host: &mut TimeHost, calendar: &GameCalendar) -> Result<(), Error> {";
    let body = USES.map(|(line, _)| line).join("\n");
    fs::write(
        folder.path().join("user.rs"),
        format!("{head}\n{body}\nOk(()) }}"),
    )
    .unwrap();

    let test = env::current_exe().unwrap();
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "--error-format=short",
            "--color=never",
        ])
        .arg(format!(
            "--extern=clock_compat={}",
            library(&test).display()
        ))
        .arg(format!("-Ldependency={}", test.parent().unwrap().display()))
        .arg("--out-dir")
        .args([folder.path(), &folder.path().join("user.rs")])
        .output()
        .unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{messages}");

    for (index, (code, replacements)) in USES.into_iter().enumerate() {
        let warning = messages
            .lines()
            .find(|message| message.contains(&format!("user.rs:{}:", index + 2)));
        assert_eq!(
            warning.is_some(),
            !replacements.is_empty(),
            "{code}\n{messages}"
        );
        for expected in warning
            .map(|_| &"warning: use of deprecated")
            .into_iter()
            .chain(replacements)
        {
            assert!(
                warning.unwrap().contains(expected),
                "{code} does not name {expected}\n{messages}"
            );
        }
    }
}
