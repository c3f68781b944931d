//! Plays a capture of frame times through a timekeeper, and shows that its clocks are exact.

mod capture;
mod playback;
mod recut;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Plays frame times through a timekeeper, and shows that its clocks are exact.
#[derive(Parser)]
struct Arguments {
    /// Frame deltas in seconds, one a line. Without it, standard input is read; with no input, a
    /// trace is generated
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Unlike `eprintln!`, this does not panic on a closed pipe.
            let _ = writeln!(io::stderr(), "replay: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    let (source, deltas) = load(arguments.file.filter(|path| path.as_os_str() != "-"))?;
    let (played, engine_time) = playback::play(&deltas)?;
    let report = format!(
        "Source: {source}\n\n{played}\n{}",
        recut::compare(engine_time)?
    );
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn load(file: Option<PathBuf>) -> Result<(String, Vec<f64>)> {
    if let Some(path) = file {
        let name = path.display().to_string();
        let deltas = File::open(&path)
            .map_err(Into::into)
            .and_then(capture::read)
            .context(name.clone())?;
        ensure!(!deltas.is_empty(), "{name}: it holds no frames");
        return Ok((name, deltas));
    }
    let piped = if io::stdin().is_terminal() {
        Vec::new()
    } else {
        capture::read(io::stdin()).context("standard input")?
    };
    Ok(if piped.is_empty() {
        ("a generated trace".into(), capture::generate())
    } else {
        ("standard input".into(), piped)
    })
}
