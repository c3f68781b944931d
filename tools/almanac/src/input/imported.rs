//! Whatever clock-migrate reads.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use clock_compat::{Error, ErrorKind, Import, Migration, Report, migrate};

use super::subject::Subject;
use super::{Input, read_start};
use crate::diagnostic::{Diagnostic, Excerpt, Source};

/// The importers' limit for any one file.
const FILE_BYTES: usize = 64 << 20;

/// Whether a file's name or first bytes show that it is not TOML, but for an importer to judge.
pub(super) fn is_foreign(path: &Path, bytes: &[u8]) -> bool {
    const EXTENSIONS: [&str; 7] = ["json", "tscn", "tres", "scn", "res", "gd", "godot"];
    let start = first_words(bytes);
    EXTENSIONS.contains(&extension(path).as_str())
        || start.starts_with(b"{")
        || start.starts_with(b"[gd_")
}

pub(super) fn open(path: &Path) -> Result<Input> {
    convert(path, migrate(path))
}

/// `None` if no importer knows the file's format.
pub(super) fn open_if_known(path: &Path) -> Option<Result<Input>> {
    match migrate(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NothingToMigrate | ErrorKind::Parse) => {
            None
        }
        outcome => Some(convert(path, outcome)),
    }
}

fn convert(path: &Path, outcome: Result<Migration, Error>) -> Result<Input> {
    let migration =
        outcome.map_err(|error| Diagnostic::error(&error).showing(excerpt(path, &error)))?;
    let mut subjects = Vec::new();
    for import in migration.imports() {
        subjects.extend(subjects_of(import)?);
    }
    ensure!(
        !subjects.is_empty(),
        "{}: found scripts for clock-migrate to report on, but no calendar to show",
        path.display()
    );
    Ok(Input {
        subjects,
        warnings: warnings(migration.report()).collect(),
    })
}

fn subjects_of(import: &Import) -> Result<Vec<Subject>> {
    let settings = import.settings();
    let of_calendars = settings.calendars().flat_map(|(name, calendar)| {
        let warnings = calendar.warnings().into_iter();
        warnings.map(move |warning| {
            Diagnostic::warning(format!(
                "{import}: once converted, calendars.{name}.{warning}"
            ))
        })
    });
    let warnings: Rc<[_]> = warnings(import.report()).chain(of_calendars).collect();

    let mut subjects = Subject::all_of(settings)?;
    let is_alone = subjects.len() == 1;
    for subject in &mut subjects {
        subject.label = if is_alone {
            import.to_string()
        } else {
            format!("{import}, {}", subject.label)
        };
        let names = [import.name(), import.file().unwrap_or_default()];
        subject.names.extend(names.map(String::from));
        subject.warnings = warnings.clone();
        // A worldbuilder's calendar may say nothing of speed, and our default is not theirs.
        if settings.pacing().is_none() {
            subject.pace = None;
        }
    }
    Ok(subjects)
}

fn warnings(report: &Report) -> impl Iterator<Item = Diagnostic> {
    report.warnings().iter().map(Diagnostic::warning)
}

fn excerpt(given: &Path, error: &Error) -> Option<Excerpt> {
    let key_path = error.key_path();
    if error.line().is_none() && key_path.is_none() {
        return None;
    }
    let file = find(given, error.file()?)?;
    let bytes = read_start(&file, FILE_BYTES).ok()?;
    // UTF-16 and binary files hold no line worth showing.
    if bytes.contains(&0) {
        return None;
    }
    let mut text = String::from_utf8_lossy(&bytes).into_owned();
    // The importers count a lone CR as a line's end in a file that has no other.
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    let source = if extension(&file) == "json" || first_words(&bytes).starts_with(b"{") {
        Source::json(&text)
    } else if key_path.is_some() && !is_foreign(&file, &bytes) {
        Source::toml(&text)
    } else {
        Source::plain(&text)
    };
    source.excerpt(error.line(), key_path.as_deref())
}

/// An error names its file from the folder that was given, from that of the file that was given,
/// or from the root of the project above a save.
fn find(given: &Path, name: &str) -> Option<PathBuf> {
    let given = given.canonicalize().ok()?;
    let mut candidates = given.ancestors().map(|folder| folder.join(name));
    candidates.find(|path| path.is_file())
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

fn first_words(bytes: &[u8]) -> &[u8] {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.trim_ascii_start()
}
