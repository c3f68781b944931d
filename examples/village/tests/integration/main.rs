//! Runs the real binary, with output that is not a terminal.
#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

use std::process::{Command, Output};

const SETTINGS: &str = include_str!("../../village.toml");

fn village() -> Command {
    Command::new(env!("CARGO_BIN_EXE_village"))
}

fn run_with(settings: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), settings).unwrap();
    village()
        .args(["--settings", "mine.toml"])
        .current_dir(&folder)
        .output()
        .unwrap()
}

#[test]
fn plays_four_days_from_any_folder_and_prints_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let output = village().current_dir(&folder).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    insta::assert_snapshot!("log", String::from_utf8(output.stdout).unwrap());
}

#[test]
fn other_settings_make_another_village() {
    let output = run_with(SETTINGS.replace("Lantern Fair", "Kite Day"));
    assert!(
        String::from_utf8(output.stdout)
            .unwrap()
            .contains("Blossom 14 06:00  Kite Day begins!")
    );
}

#[test]
fn faulty_settings_get_an_error_and_nothing_else() {
    let files: [Vec<u8>; 8] = [
        SETTINGS.replace("max_delta_ms", "max_delta").into(),
        SETTINGS.replace("day = 11", "day = 29").into(),
        SETTINGS
            .replace("name = \"world\"", "name = \"earth\"")
            .into(),
        SETTINGS
            .replace("game_seconds = 86400", "game_seconds = 0")
            .into(),
        SETTINGS
            .replace("game_seconds = 86400", "game_seconds = 1e12")
            .into(),
        format!("drive_mode = 'manual'\n{SETTINGS}").into(),
        b"clocks = [{ name = 'world' }]".into(),
        b"# caf\xe9".into(),
    ];
    let errors = files.map(run_with).map(|output| {
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty(),
            "{output:?}"
        );
        String::from_utf8(output.stderr).unwrap()
    });
    insta::assert_snapshot!("errors", errors.concat());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = village().stdout(writer).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
