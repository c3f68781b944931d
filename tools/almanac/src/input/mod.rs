//! Finds the clocks and calendars that the command line names.

mod imported;
mod native;
mod subject;

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clock_host::{GameCalendar, HostSettings};

use self::native::Native;
use self::subject::Subject;
use crate::diagnostic::Diagnostic;

pub(crate) struct Input {
    /// There is at least one.
    pub(crate) subjects: Vec<Subject>,
    /// Those that hold whichever subject is shown.
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Opens a preset, a file or a folder. `calendars` are the files that settings may refer to by
/// name.
pub(crate) fn open(path: &Path, calendars: &[(String, PathBuf)]) -> Result<Input> {
    if !calendars.is_empty() {
        return native::settings_with(path, calendars);
    }
    match path.to_string_lossy().to_lowercase().as_str() {
        "gregorian" => Ok(Input::of_calendar(GameCalendar::gregorian())),
        "four_seasons" => Ok(Input::of_calendar(GameCalendar::four_seasons())),
        _ if path.is_dir() => imported::open(path),
        _ => open_file(path),
    }
}

fn open_file(path: &Path) -> Result<Input> {
    let bytes = match read_start(path, HostSettings::MAX_FILE_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "{}: no such file or preset; the presets are gregorian and four_seasons",
            path.display()
        ),
        bytes => bytes.with_context(|| path.display().to_string())?,
    };
    // Our own formats come first, since a calendar file may have any name.
    let (fault, is_surely_ours) = match native::read(path, &bytes) {
        Native::Read(input) => return Ok(input),
        Native::Faulty(fault) => (fault, true),
        Native::Doubtful(fault) => (fault, false),
    };
    if imported::is_foreign(path, &bytes) {
        // The importers read the file anew, which a pipe does not allow.
        ensure!(
            path.is_file(),
            "{}: only a calendar or settings file can come through a pipe; save this one first",
            path.display()
        );
        return imported::open(path);
    }
    if is_surely_ours || !path.is_file() {
        return Err(fault.into());
    }
    imported::open_if_known(path).unwrap_or_else(|| Err(fault.into()))
}

/// Reads at most one byte over `limit`, which keeps a wrong path, such as a video's, from filling
/// memory.
fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Input {
    fn of_calendar(calendar: GameCalendar) -> Self {
        Self {
            subjects: vec![Subject::of_calendar(calendar.name(), &calendar)],
            warnings: Vec::new(),
        }
    }

    pub(crate) fn list(&self) -> Vec<String> {
        (1..)
            .zip(&self.subjects)
            .map(|(number, subject)| format!("{number:>3}  {}", subject.label))
            .collect()
    }

    /// Returns the subject with this number or name, or else the first.
    pub(crate) fn pick(&self, which: Option<&str>) -> Result<&Subject> {
        let which = which.unwrap_or("1").trim();
        let index = which.parse::<usize>().ok().and_then(|n| n.checked_sub(1));
        if let Some(subject) = index.and_then(|index| self.subjects.get(index)) {
            return Ok(subject);
        }
        let named: Vec<_> = self
            .subjects
            .iter()
            .filter(|subject| subject.is_called(which))
            .collect();
        match named[..] {
            [subject] => Ok(subject),
            [] => bail!("--pick {which:?} matches no clock or calendar; --list shows them"),
            _ => bail!(
                "--pick {which:?} matches {} clocks or calendars; give a number from --list",
                named.len()
            ),
        }
    }
}
