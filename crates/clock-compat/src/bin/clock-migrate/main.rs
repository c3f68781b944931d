//! Prints the settings for an old Godot project, a world's calendar or old settings, or
//! writes a converted copy of a Godot project.

mod out_dir;
mod printing;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use clock_compat::__private::{OneLine, parse_arguments};
use clock_compat::{Import, convert_project, migrate};

use crate::printing::{UntilClosed, printable_toml, shown};

const MUST_CHOOSE: u8 = 3;

const AFTER_HELP: &str = "\
Examples:
  clock-migrate my_game --convert-to my_new_game
  clock-migrate my_game > time.toml
  clock-migrate my_game --pick World/TimeHost
  clock-migrate export.json --out-dir settings

Exit codes:
  0  Done. Read the warnings for what could not be carried over
  1  The input cannot be read or has nothing to migrate, or the output cannot be written
  2  The command line is wrong
  3  The input has several hosts or calendars, and none or no single one was picked";

/// Converts a Godot project that used World Time 1.x or Calendar Time 2.x, a file of Simple
/// Calendar, Fantasy-Calendar, Calendaria or Seasons & Stars, or old TimeScale settings, to the
/// TOML that HostSettings::from_toml reads. With --convert-to, it writes a copy of a Godot project
/// that uses the clock add-on instead.
///
/// The settings go to standard output, and the report of each change and loss to standard error.
/// The input is never altered.
#[derive(Parser)]
#[command(name = "clock-migrate", version, after_help = AFTER_HELP)]
struct Arguments {
    /// A project folder, or a .tscn, .tres, .gd, .json or .toml file
    path: PathBuf,

    /// List the hosts and calendars that were found, and stop
    #[arg(short, long, conflicts_with_all = ["pick", "out_dir"])]
    list: bool,

    /// Convert only this one: its number in the list, its name, its file, or FILE:NAME
    #[arg(short, long, value_name = "WHICH")]
    pick: Option<String>,

    /// Write each to its own file in this folder
    #[arg(short, long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,

    /// Replace files that are already in that folder
    #[arg(short, long, requires = "out_dir")]
    force: bool,

    /// Write a copy of a Godot project, for the clock add-on, to this new or empty folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["list", "pick", "out_dir", "force"])]
    convert_to: Option<PathBuf>,
}

fn main() -> ExitCode {
    run(&parse_arguments()).unwrap_or_else(|error| {
        // If standard error is closed too, the exit code is all that is left to say it with.
        let _ = writeln!(io::stderr(), "error: {}", OneLine(&error.to_string()));
        ExitCode::FAILURE
    })
}

fn run(arguments: &Arguments) -> Result<ExitCode, Box<dyn Error>> {
    if let Some(folder) = &arguments.convert_to {
        return convert(&arguments.path, folder);
    }
    let migration = migrate(&arguments.path)?;
    let all = migration.imports();
    let mut out = UntilClosed(io::stdout().lock());
    let mut report = BufWriter::new(UntilClosed(io::stderr().lock()));
    write!(report, "{}", migration.report())?;
    if arguments.list {
        report.flush()?;
        write_list(&mut out, all)?;
        return Ok(ExitCode::SUCCESS);
    }

    let chosen = arguments
        .pick
        .as_deref()
        .map_or_else(|| all.iter().collect(), |which| pick(all, which));
    let problem = match &arguments.pick {
        Some(which) if chosen.len() != 1 => Some(format!(
            "--pick {which:?} matches {} of these",
            chosen.len()
        )),
        None if chosen.len() > 1 && arguments.out_dir.is_none() => Some(format!(
            "found {} hosts or calendars; choose with --pick, or write all with --out-dir",
            all.len()
        )),
        _ => None,
    };
    if let Some(problem) = problem {
        writeln!(report, "error: {problem}:")?;
        write_list(&mut report, all)?;
        return Ok(ExitCode::from(MUST_CHOOSE));
    }

    let texts = chosen
        .iter()
        .map(|import| Ok(printable_toml(&import.settings().to_toml()?)))
        .collect::<Result<Vec<_>, clock_compat::Error>>()?;
    if let Some(folder) = &arguments.out_dir {
        let targets = out_dir::targets(folder, &chosen, all, &arguments.path, arguments.force)?;
        out_dir::write_all(folder, &targets, &texts)?;
        for (import, target) in chosen.iter().zip(&targets) {
            write!(report, "{}", import.report())?;
            writeln!(report, "wrote {} from {import}", shown(target))?;
        }
    } else {
        for (import, text) in chosen.iter().zip(texts) {
            write!(report, "{}", import.report())?;
            report.flush()?;
            out.write_all(text.as_bytes())?;
        }
    }
    if chosen.is_empty() {
        writeln!(
            report,
            "found no host or calendar, so there are no settings"
        )?;
    }
    report.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn convert(project: &Path, folder: &Path) -> Result<ExitCode, Box<dyn Error>> {
    let conversion = convert_project(project, folder)?;
    let mut report = BufWriter::new(UntilClosed(io::stderr().lock()));
    write!(report, "{conversion}")?;
    writeln!(
        report,
        "wrote {}; the line numbers above are those of the old project",
        shown(folder)
    )?;
    writeln!(
        report,
        "Before you open it in Godot, unzip the add-on into {}",
        shown(folder)
    )?;
    report.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write_list(out: &mut impl Write, imports: &[Import]) -> io::Result<()> {
    (1..)
        .zip(imports)
        .try_for_each(|(number, import)| writeln!(out, "{number:>3}  {import}"))
}

fn pick<'a>(imports: &'a [Import], which: &str) -> Vec<&'a Import> {
    if let Some(import) = which
        .parse::<usize>()
        .ok()
        .and_then(|number| imports.get(number.checked_sub(1)?))
    {
        return vec![import];
    }
    let is_meant = |import: &&Import| {
        [
            import.name(),
            import.file().unwrap_or_default(),
            &import.to_string(),
        ]
        .contains(&which)
    };
    imports.iter().filter(is_meant).collect()
}
