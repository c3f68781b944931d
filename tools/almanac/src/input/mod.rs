//! Finds the clocks and calendars that the command line names.

mod imported;
mod native;
pub(crate) mod open;
mod subject;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};
use clock_host::GameCalendar;

use self::subject::Subject;
use crate::diagnostic::Diagnostic;

pub(crate) struct Input {
    /// There is at least one.
    pub(crate) subjects: Vec<Subject>,
    /// Those that hold whichever subject is shown.
    pub(crate) warnings: Vec<Diagnostic>,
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
