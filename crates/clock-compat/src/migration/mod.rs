//! Converts all that a file or a folder holds.

mod search;
mod variants;

use std::path::Path;

use search::Search;

use crate::error::{Error, ErrorKind};
use crate::import::Import;
use crate::importers::formats_read;
use crate::input::text;
use crate::place::Place;
use crate::report::Report;

/// All that [`migrate`] found in a file or a folder.
///
/// # Examples
/// ```
/// use clock_compat::{Migration, migrate};
/// # let folder = tempfile::tempdir()?;
/// # let my_game = folder.path();
/// std::fs::write(my_game.join("hud.gd"), "func stop():\n\t$Host.auto_increment_time = false\n")?;
/// let migration: Migration = migrate(my_game)?;
/// assert!(migration.imports().is_empty());
/// assert_eq!(migration.report().warnings()[0].line(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Migration {
    imports: Vec<Import>,
    report: Report,
}

impl Migration {
    /// Returns one import for each host, and for each calendar, clock or `TimeScale` file that no
    /// host uses. There are none if only scripts need changing.
    pub fn imports(&self) -> &[Import] {
        &self.imports
    }

    /// Returns what concerns no one import: files that were skipped, and the lines of GDScript that
    /// use a deprecated name.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

/// Converts a folder or one file, of any kind that this crate reads. It writes nothing.
///
/// | `path` | What is read |
/// | --- | --- |
/// | A folder | Every file under it of the kinds below. A 1.x clock starts at its first save by name |
/// | A `.tscn` or `.tres` | Its hosts and calendars, and the files that they refer to |
/// | A 1.x save | The Godot project around it, with this save alone |
/// | A `.gd` | Its lines that use a deprecated name |
/// | Seasons & Stars variants | Each variant, of the base calendar that is beside the file or in the folder given |
/// | Other JSON or TOML | As [`calendaria`](crate::calendaria), [`fantasy_calendar`](crate::fantasy_calendar), [`seasons_and_stars`](crate::seasons_and_stars), [`simple_calendar`](crate::simple_calendar) or [`old_settings`](crate::old_settings) |
///
/// `res://` is the nearest folder above a file that has a `project.godot`, or else the folder
/// given. Reports and errors name files from the folder given, or from that of the file given.
///
/// # Errors
/// Returns an error if there is nothing to migrate, or a file that has to do with time cannot be
/// read or converted. In a folder, a file that is not clearly of one of these kinds is never
/// converted, and is at most a warning.
///
/// # Examples
/// ```
/// use clock_compat::migrate;
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("time.json");
/// std::fs::write(&file, r#"{ "time_scale": { "delta_multiplier": 60 } }"#)?;
/// let migration = migrate(&file)?;
/// assert!(migration.imports()[0].settings().to_toml()?.starts_with("pacing = 60\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn migrate(path: impl AsRef<Path>) -> Result<Migration, Error> {
    let given = Place::file(&path.as_ref().to_string_lossy());
    let path = path
        .as_ref()
        .canonicalize()
        .map_err(|error| text::unreadable(error).at(&given))?;
    let (imports, report) = Search::of(&path)?
        .finish()
        .map_err(|error| error.at(&given))?;
    // Only the warning about a deprecated name has a new name.
    let has_old_names = report
        .warnings()
        .iter()
        .any(|warning| warning.new_name().is_some());
    if imports.is_empty() && !has_old_names {
        return Err(nothing_to_migrate(&report).at(&given));
    }
    Ok(Migration { imports, report })
}

/// An error has no report, so it quotes the first warnings, which may say why nothing was found.
fn nothing_to_migrate(report: &Report) -> Error {
    const MOST_QUOTED: usize = 3;
    let warnings = report.warnings();
    let mut message = String::from(
        "nothing to migrate: found no host, calendar, old settings or deprecated name",
    );
    for warning in warnings.iter().take(MOST_QUOTED) {
        message += &format!("; {warning}");
    }
    if warnings.len() > MOST_QUOTED {
        message += &format!("; and {} more", warnings.len() - MOST_QUOTED);
    }
    message += &format!("; {}", formats_read());
    Error::new(ErrorKind::NothingToMigrate, message)
}
