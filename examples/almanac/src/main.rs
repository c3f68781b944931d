//! Prints a year of any calendar as month grids. A faulty file gets its error, so this is also a
//! checker.

mod grid;
mod marks;
mod page;
mod source;
mod text;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use clock_calendar::Timestamp;

/// Prints a year of a calendar, with its festivals, seasons and moons. Fails if the file is faulty.
#[derive(Parser)]
struct Options {
    /// A calendar file, or a preset: gregorian, four_seasons
    calendar: PathBuf,
    /// The plain year number, whatever its era [default: the calendar's epoch year]
    #[arg(allow_negative_numbers = true)]
    year: Option<i64>,
    /// List the first day of every named moon phase
    #[arg(long)]
    phases: bool,
    /// Put as many months side by side as fit in this many columns
    #[arg(long, default_value_t = 80)]
    width: usize,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Unlike `eprintln!`, this does not panic on a closed pipe.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let calendar = source::open(&options.calendar)?;
    for warning in calendar.warnings() {
        let _ = writeln!(
            io::stderr(),
            "warning: {}: {warning}",
            options.calendar.display()
        );
    }
    let year = options
        .year
        .unwrap_or_else(|| calendar.date_time(Timestamp::EPOCH).year());
    let lines = page::year(&calendar, year, options.phases, options.width)?;

    // A name may hold a tab or a newline, which would break the grid.
    let mut lines = lines.iter().map(|line| line.replace(char::is_control, "?"));
    let mut out = io::BufWriter::new(io::stdout().lock());
    match lines
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
        .and_then(|()| out.flush())
    {
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the almanac"),
    }
}
