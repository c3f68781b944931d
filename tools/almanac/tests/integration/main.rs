//! Runs the real binary.
#![allow(missing_docs, unreachable_pub, clippy::unwrap_used)]

mod errors;
mod grids;
mod inputs;
mod legibility;
#[cfg(target_os = "linux")]
mod limits;
mod lists;
mod page_file;
mod schemas;
mod web_page;

use std::process::{Command, Output};

fn almanac(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_almanac"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(args);
    command.env("NO_COLOR", "1");
    command
}

/// Runs it after `limits`, which are commands of the shell.
#[cfg(unix)]
fn run_after(limits: &str, folder: impl AsRef<std::path::Path>, args: &[&str]) -> Output {
    Command::new("sh")
        .args(["-c", &format!("{limits}\nexec \"$0\" \"$@\"")])
        .arg(env!("CARGO_BIN_EXE_almanac"))
        .args(args)
        .current_dir(folder)
        .output()
        .unwrap()
}

/// Runs it in a new folder that holds `files`.
fn run_among(files: &[(&str, &[u8])], args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    almanac(args).current_dir(&folder).output().unwrap()
}

/// Runs it on a file named `world.toml` that holds `contents`.
fn run_on(contents: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let args = [&["world.toml"], args].concat();
    run_among(&[("world.toml", contents.as_ref())], &args)
}

fn error(output: Output) -> String {
    assert!(
        output.status.code() == Some(1) && output.stdout.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stderr).unwrap()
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
