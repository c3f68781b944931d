//! A village in the terminal, driven by real time. The part to copy is in `game.rs`.

mod app;
mod draw;
mod event;
mod field;
mod files;
mod game;
mod loading;
mod pace;
mod terminal;
#[cfg(test)]
mod tests;
mod town;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::app::App;
use crate::game::Village;

const DAYS_TO_PRINT: u32 = 4;

/// A live village. When the output is not a terminal, it plays four days at once and prints the
/// log.
#[derive(Parser)]
struct Options {
    /// A settings file to use instead of the built-in village.toml
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Where to save and load
    #[arg(long, value_name = "FILE", default_value = "village-save.json")]
    save: PathBuf,
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Unlike `eprintln!`, this does not panic if the terminal has been closed.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<()> {
    let (settings, mut village) = files::new_game(options.settings.as_deref())?;
    if io::stdout().is_terminal() {
        return terminal::run(&mut App::new(settings, village, options.save)?);
    }
    village.pass(pace::day_length(&village.time)? * DAYS_TO_PRINT)?;
    match print_log(&village) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

fn print_log(village: &Village) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (when, news) in &village.log {
        writeln!(out, "{when}  {news}")?;
    }
    writeln!(out, "\nYou have {} coins.", village.coins)?;
    village.time.clocks().try_for_each(|(_, name, clock)| {
        writeln!(out, "The {name} clock reads {}.", clock.date_time())
    })
}
