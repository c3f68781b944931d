//! The library's own two formats: the calendar file and the settings file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clock_host::{Error, ErrorKind, GameCalendar, HostSettings, limits};
use toml::de::DeTable;

use super::subject::Subject;
use super::{Input, read_start};
use crate::diagnostic::{Diagnostic, Source};

/// Finding a line takes a pass over the file, and nobody reads more of them than this.
const MOST_WARNINGS_MARKED: usize = 50;

pub(super) enum Native {
    Read(Input),
    /// It has the keys of one of the two formats, and this fault.
    Faulty(Diagnostic),
    /// It has this fault, unless it is in some other format.
    Doubtful(Diagnostic),
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Native {
    let file = match TomlFile::new(path, bytes) {
        Ok(file) => file,
        Err(fault) => return Native::Faulty(fault),
    };
    let as_calendar = match GameCalendar::from_toml(file.text) {
        Ok(calendar) => {
            return Native::Read(Input {
                warnings: file.warnings([(String::new(), &calendar)]),
                ..Input::of_calendar(calendar)
            });
        }
        Err(error) => Error::from(error),
    };
    let as_settings = match HostSettings::from_toml(file.text) {
        // A file that says nothing is valid settings, but likelier a calendar that lacks its
        // months.
        Ok(settings) if settings == HostSettings::new() => {
            return Native::Faulty(file.calendar_fault(&as_calendar));
        }
        Ok(settings) => {
            return file
                .settings(&settings, &[])
                .map_or_else(Native::Faulty, Native::Read);
        }
        Err(error) if error.kind() == ErrorKind::LimitExceeded => {
            return Native::Faulty(file.fault(&error));
        }
        Err(error) => error,
    };

    // Both readers refuse it, so its keys must tell which of them it was meant for.
    let (table, _) = DeTable::parse_recoverable(file.text.trim_start_matches('\u{feff}'));
    let has = |key: &str| table.get_ref().contains_key(key);
    if has("months") {
        Native::Faulty(file.calendar_fault(&as_calendar))
    } else if [
        "clocks",
        "calendars",
        "pacing",
        "max_delta_ms",
        "stages",
        "routines",
    ]
    .into_iter()
    .any(has)
    {
        Native::Faulty(file.fault(&as_settings))
    } else if has("drive_mode") {
        // Old TimeScale settings have this key too.
        Native::Doubtful(file.fault(&as_settings))
    } else {
        Native::Doubtful(file.calendar_fault(&as_calendar))
    }
}

/// Reads settings whose clocks may name calendars that have files of their own.
pub(super) fn settings_with(path: &Path, calendar_files: &[(String, PathBuf)]) -> Result<Input> {
    let read = |path: &Path| {
        read_start(path, HostSettings::MAX_FILE_BYTES).with_context(|| path.display().to_string())
    };
    let (mut calendars, mut warnings) = (Vec::new(), Vec::new());
    for (name, path) in calendar_files {
        let bytes = read(path)?;
        let file = TomlFile::new(path, &bytes)?;
        let calendar = GameCalendar::from_toml(file.text)
            .map_err(|error| file.calendar_fault(&error.into()))?;
        warnings.extend(file.warnings([(String::new(), &calendar)]));
        calendars.push((name.as_str(), calendar));
    }

    let names: Vec<&str> = calendars.iter().map(|(name, _)| *name).collect();
    let bytes = read(path)?;
    let file = TomlFile::new(path, &bytes)?;
    let settings =
        HostSettings::from_toml_with(file.text, calendars).map_err(|error| file.fault(&error))?;
    let mut input = file.settings(&settings, &names)?;
    input.warnings.append(&mut warnings);
    Ok(input)
}

struct TomlFile<'a> {
    path: &'a Path,
    text: &'a str,
}

impl<'a> TomlFile<'a> {
    fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let refusal = |cause: &str| Diagnostic::error(format!("{}: {cause}", path.display()));
        if bytes.len() > HostSettings::MAX_FILE_BYTES {
            return Err(refusal(
                "the file is over 8 MiB; a calendar may take 4 MiB, and settings 8 MiB",
            ));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let valid = bytes[..error.valid_up_to()].iter();
            let line = 1 + valid.filter(|&&byte| byte == b'\n').count();
            let text = String::from_utf8_lossy(bytes);
            // UTF-16 and binary files, which have zeros, hold no line worth showing.
            let excerpt = Source::plain(&text).excerpt(Some(line), None);
            let cause = "the text is not UTF-8; save the file with that encoding";
            refusal(&format!("line {line}: {cause}"))
                .showing(excerpt.filter(|_| !bytes.contains(&0)))
        })?;
        Ok(Self { path, text })
    }

    /// `elsewhere` names the calendars that are not in this file.
    fn settings(&self, settings: &HostSettings, elsewhere: &[&str]) -> Result<Input, Diagnostic> {
        let calendars = settings
            .calendars()
            .filter(|(name, _)| !elsewhere.contains(name))
            .map(|(name, calendar)| (format!("calendars.{name}."), calendar));
        Ok(Input {
            subjects: Subject::all_of(settings).map_err(|error| self.fault(&error))?,
            warnings: self.warnings(calendars),
        })
    }

    /// Each calendar comes with the start of its key paths in this file.
    fn warnings<'c>(
        &self,
        calendars: impl IntoIterator<Item = (String, &'c GameCalendar)>,
    ) -> Vec<Diagnostic> {
        let mut source = None;
        let mut warnings = Vec::new();
        for (prefix, calendar) in calendars {
            for warning in calendar.warnings() {
                let mut excerpt = None;
                if warnings.len() < MOST_WARNINGS_MARKED {
                    let source = source.get_or_insert_with(|| Source::toml(self.text));
                    excerpt = source.excerpt(None, Some(&(prefix.clone() + warning.key_path())));
                }
                let message = format!("{}: {prefix}{warning}", self.path.display());
                warnings.push(Diagnostic::warning(message).showing(excerpt));
            }
        }
        warnings
    }

    fn calendar_fault(&self, error: &Error) -> Diagnostic {
        if self.text.len() <= limits::FILE_BYTES {
            return self.fault(error);
        }
        Diagnostic::error(format!(
            "{}: the file is over 4 MiB, the most that a calendar may take",
            self.path.display()
        ))
    }

    fn fault(&self, error: &Error) -> Diagnostic {
        let key_path = error.key_path();
        // A limit with no key is one of those that make a text unsafe to parse.
        let source = if error.kind() == ErrorKind::LimitExceeded && key_path.is_none() {
            Source::plain(self.text)
        } else {
            Source::toml(self.text)
        };
        Diagnostic::error(format!("{}: {error}", self.path.display()))
            .showing(source.excerpt(error.line(), key_path.as_deref()))
    }
}
