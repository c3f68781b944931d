//! Telling what kind of input a path is, and handing it to its reader.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clock_host::{GameCalendar, HostSettings};

use super::native::{self, Native};
use super::{Input, imported, read_start};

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
