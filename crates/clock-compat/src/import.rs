use std::fmt::{self, Display};
use std::sync::LazyLock;

use clock_host::{GameCalendar, HostSettings};

use crate::place::OneLine;
use crate::report::{Report, ReportEntry};

/// One old host or calendar, as settings, with the report of how they came about.
///
/// It prints as its file and name, for a list to choose from.
///
/// # Examples
/// ```
/// use clock_compat::{DriveMode, Import, old_settings};
///
/// let import: Import = old_settings::from_toml("auto_increment_time = false")?;
/// assert_eq!(import.settings().build()?.drive_mode(), DriveMode::Manual);
/// assert!(import.warnings().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Import {
    name: String,
    file: Option<String>,
    settings: HostSettings,
    report: Report,
}

impl Import {
    /// Returns the host's path in its scene, or the calendar's name. It is empty if there is
    /// neither.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the file that holds it, if it came through [`migrate`](crate::migrate).
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Returns the settings: [`build`](HostSettings::build) a host from them, or write them
    /// [`to_toml`](HostSettings::to_toml).
    pub fn settings(&self) -> &HostSettings {
        &self.settings
    }

    /// Returns the first calendar that the settings define, or else the Gregorian one that their
    /// clocks then use.
    pub fn calendar(&self) -> &GameCalendar {
        static GREGORIAN: LazyLock<GameCalendar> = LazyLock::new(GameCalendar::gregorian);
        self.settings
            .calendars()
            .next()
            .map_or_else(|| &*GREGORIAN, |(_, calendar)| calendar)
    }

    /// Returns what was changed, and what could not be carried over.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Returns the report's warnings.
    pub fn warnings(&self) -> &[ReportEntry] {
        self.report.warnings()
    }

    pub(crate) fn new(name: &str, settings: HostSettings, mut report: Report) -> Self {
        report.finish(None);
        Self {
            name: name.into(),
            file: None,
            settings,
            report,
        }
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.report.finish(Some(file));
        Self {
            file: Some(file.into()),
            ..self
        }
    }
}

impl Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file().unwrap_or_default();
        let separator = if file.is_empty() || self.name.is_empty() {
            ""
        } else {
            ":"
        };
        write!(f, "{}{separator}{}", OneLine(file), OneLine(&self.name))
    }
}
