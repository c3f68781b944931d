//! Shows a year of any calendar, as text or as a web page. A faulty file gets its error, so this is
//! also a checker.

mod diagnostic;
mod festivals;
mod html;
mod input;
mod moon_turns;
mod output;
mod pace;
mod routines;
mod size_limit;
mod stages;
mod terminal;
mod wording;
mod year;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clock_compat::__private::parse_arguments;

use crate::diagnostic::Diagnostic;
use crate::input::open::open;
use crate::year::Year;

const EXAMPLES: &str = "\
Examples:
  almanac gregorian 2024
  almanac world.toml --html world.html
  almanac export.json --pick 2";

/// Shows a year of a calendar, with its festivals, seasons and moons. Fails if the file is faulty.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Options {
    /// A calendar file, a settings file, anything that clock-migrate reads, or a preset: gregorian,
    /// four_seasons
    calendar: PathBuf,
    /// The plain year number, whatever its era [default: the year in which the clock starts, or
    /// else the calendar's epoch year]
    #[arg(allow_negative_numbers = true)]
    year: Option<i64>,
    /// List the first day of every named moon phase
    #[arg(long)]
    phases: bool,
    /// Put as many months side by side as fit in this many columns
    #[arg(long, default_value_t = 80)]
    width: usize,
    /// Write the year as one self-contained web page, and print nothing
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// List the clocks and calendars that the input holds, and stop
    #[arg(long, conflicts_with_all = ["year", "html", "pick"])]
    list: bool,
    /// Show this one of them: its number in the list, or its name [default: the first]
    #[arg(long, value_name = "WHICH")]
    pick: Option<String>,
    /// Give the settings a calendar that has a file of its own. This may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = name_and_file)]
    with: Vec<(String, PathBuf)>,
}

fn name_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, file) = text
        .split_once('=')
        .ok_or("expected a name and a file, such as mars=mars.toml")?;
    Ok((name.into(), file.into()))
}

fn main() -> ExitCode {
    let Err(error) = run(&parse_arguments()) else {
        return ExitCode::SUCCESS;
    };
    let fault = error.downcast::<Diagnostic>();
    fault
        .unwrap_or_else(|error| Diagnostic::error(format!("{error:#}")))
        .print();
    ExitCode::FAILURE
}

fn run(options: &Options) -> Result<()> {
    let input = open(&options.calendar, &options.with)?;
    input.warnings.iter().for_each(Diagnostic::print);
    if options.list {
        return output::print(input.list());
    }
    let subject = input.pick(options.pick.as_deref())?;
    subject.warnings.iter().for_each(Diagnostic::print);
    if options.pick.is_none() && input.subjects.len() > 1 {
        let note = format!(
            "showing {}, the first of {}; see the others with --list and --pick",
            subject.label,
            input.subjects.len()
        );
        Diagnostic::note(note).print();
    }

    let start = subject.calendar.date_time(subject.start);
    let year = Year::new(&subject.calendar, options.year.unwrap_or(start.year()))?;
    let pace = subject.pace.as_ref();
    match &options.html {
        Some(file) => {
            let page = html::page(&year, pace, &subject.settings)?;
            output::write_page(file, &page, &options.calendar)
        }
        None => {
            let mut lines = terminal::lines(&year, pace, options.phases, options.width)?;
            lines.extend(terminal::lists::lines(
                &subject.settings,
                year.calendar,
                pace,
            ));
            output::print(lines)
        }
    }
}
