use std::collections::HashSet;
use std::fmt::{self, Display};

use crate::error::Error;
use crate::place::{OneLine, Place};

/// What a migration changed, and what it could not carry over. It prints one entry a line, warnings
/// last.
///
/// # Examples
/// ```
/// use clock_compat::{Report, old_settings};
///
/// let import =
///     old_settings::from_toml("time_scale = { delta_multiplier = 60, seconds_per_hour = 5400 }")?;
/// let report: &Report = import.report();
/// assert_eq!(report.changes()[0].new_name(), Some("pacing"));
/// assert_eq!(report.warnings()[0].old_name(), "TimeScale.seconds_per_hour");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Report {
    changes: Vec<ReportEntry>,
    warnings: Vec<ReportEntry>,
}

/// One line of a [`Report`]. Its wording is for people, and may change.
///
/// # Examples
/// ```
/// use clock_compat::{ReportEntry, old_settings};
///
/// let import = old_settings::from_toml("time_scale = { delta_multiplier = 60 }")?;
/// let entry: &ReportEntry = &import.report().changes()[0];
/// assert_eq!(entry.old_name(), "TimeScale.delta_multiplier");
/// assert_eq!(entry.new_name(), Some("pacing"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReportEntry {
    place: Place,
    old_name: String,
    new_name: Option<String>,
    message: String,
}

impl Report {
    /// Returns what was carried over with its meaning intact.
    pub fn changes(&self) -> &[ReportEntry] {
        &self.changes
    }

    /// Returns what was left out, behaves differently now, or is yours to change.
    pub fn warnings(&self) -> &[ReportEntry] {
        &self.warnings
    }

    pub(crate) fn change(
        &mut self,
        place: &Place,
        old_name: impl Display,
        new_name: &str,
        message: impl Display,
    ) {
        self.changes
            .push(ReportEntry::new(place, old_name, Some(new_name), message));
    }

    pub(crate) fn warn(&mut self, place: &Place, old_name: impl Display, message: impl Display) {
        self.warnings
            .push(ReportEntry::new(place, old_name, None, message));
    }

    pub(crate) fn deprecated(&mut self, place: &Place, old_name: &str, new_name: &str, code: &str) {
        self.warnings
            .push(ReportEntry::new(place, old_name, Some(new_name), code));
    }

    pub(crate) fn skipped(&mut self, error: &Error) {
        self.warn(error.place(), "skipped", error.message());
    }

    /// Adds the warnings of `other`, and those of its changes that are wanted.
    pub(crate) fn add(&mut self, other: &Self, is_wanted: impl Fn(&ReportEntry) -> bool) {
        let changes = other.changes.iter().filter(|entry| is_wanted(entry));
        self.changes.extend(changes.cloned());
        self.warnings.extend(other.warnings.iter().cloned());
    }

    /// Takes back the warnings about these lines.
    pub(crate) fn withdraw(&mut self, places: &HashSet<Place>) {
        self.warnings.retain(|entry| !places.contains(&entry.place));
    }

    /// Orders the entries by file and line.
    pub(crate) fn sort(&mut self) {
        for entries in [&mut self.changes, &mut self.warnings] {
            entries.sort_by(|a, b| (a.file(), a.line()).cmp(&(b.file(), b.line())));
        }
    }

    /// Names the file of the entries that came from its text, and drops repeats, which shared
    /// resources cause.
    pub(crate) fn finish(&mut self, file: Option<&str>) {
        for entries in [&mut self.changes, &mut self.warnings] {
            let mut seen = HashSet::new();
            entries.retain(|entry| seen.insert(entry.clone()));
            for entry in entries
                .iter_mut()
                .filter(|entry| entry.place.file.is_none())
            {
                entry.place.file = file.map(String::from);
            }
        }
    }
}

impl ReportEntry {
    fn new(
        place: &Place,
        old_name: impl Display,
        new_name: Option<&str>,
        message: impl Display,
    ) -> Self {
        Self {
            place: place.clone(),
            old_name: old_name.to_string(),
            new_name: new_name.map(String::from),
            message: message.to_string(),
        }
    }

    /// Returns the file, if the input came from one.
    pub fn file(&self) -> Option<&str> {
        self.place.file.as_deref()
    }

    /// Returns the line, from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// Returns what the old project called it.
    pub fn old_name(&self) -> &str {
        &self.old_name
    }

    /// Returns what it is called now, if anything takes its place.
    pub fn new_name(&self) -> Option<&str> {
        self.new_name.as_deref()
    }

    /// Returns the new value, or what happened to the old one.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.changes
            .iter()
            .try_for_each(|entry| writeln!(f, "changed: {entry}"))?;
        self.warnings
            .iter()
            .try_for_each(|entry| writeln!(f, "warning: {entry}"))
    }
}

/// `file:line: old name -> new name: message`, on one line.
impl Display for ReportEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, OneLine(&self.old_name))?;
        if let Some(name) = &self.new_name {
            write!(f, " -> {}", OneLine(name))?;
        }
        write!(f, ": {}", OneLine(&self.message))
    }
}
