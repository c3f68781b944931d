//! The calendar file.

pub(crate) mod read;
mod syntax;
pub(crate) mod value;
mod value_error;
pub(crate) mod write;

use alloc::string::String;

use crate::calendar::GameCalendar;
use crate::calendar::definition::Definition;
use crate::error::Error;

impl GameCalendar {
    /// Reads a calendar file. Only `months` is required, and unknown keys are errors.
    ///
    /// A BOM, CRLF, any letter case in a reference, `30.0` for 30 and TOML's own times are all
    /// fine.
    ///
    /// # Errors
    /// Returns an error if the text is not TOML, is over 4 MiB, has over 131,072 tables and lists,
    /// or nests them far deeper than any calendar does. It also refuses what
    /// [`CalendarBuilder::build`](crate::CalendarBuilder::build) does. The error names the line.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::from_toml(r#"
    ///     weekdays = ["Anchor", "Bell", "Cleat"]
    ///     months = [{ name = "Thaw", days = 30 }, { name = "Frost", days = 29 }]
    /// "#)?;
    /// assert_eq!(calendar.days_in_year(1)?, 59);
    /// assert_eq!(GameCalendar::from_toml(&calendar.to_toml()?)?, calendar);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        read::read_toml(text, crate::limits::FILE_BYTES, Definition::build)
    }

    /// Writes the calendar file, leaving out the keys that have their default.
    ///
    /// # Errors
    /// Returns an error if the text would be too long to read back.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// assert_eq!(GameCalendar::from_toml(&calendar.to_toml()?)?, calendar);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_toml(&self) -> Result<String, Error> {
        let text = write::write_definition(&self.model.definition)?;
        read::check_size(&text, crate::limits::FILE_BYTES)?;
        Ok(text)
    }
}
