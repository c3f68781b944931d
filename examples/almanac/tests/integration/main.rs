//! Runs the real binary.
#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod errors;
mod grids;

use std::process::{Command, Output};

fn almanac(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_almanac"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(args);
    command
}

/// Runs it on a file named `world.toml` that holds `contents`.
fn run_on(contents: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), contents).unwrap();
    almanac(&["world.toml"])
        .args(args)
        .current_dir(&folder)
        .output()
        .unwrap()
}

fn page(output: Output) -> String {
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

fn page_of(args: &[&str]) -> String {
    page(almanac(args).output().unwrap())
}
