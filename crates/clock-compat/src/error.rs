use std::fmt::{self, Display};

use clock_host::{CalendarError, CoreError, Error as HostError, ErrorKind as HostErrorKind};

use crate::place::{OneLine, Place};

/// The reason that something could not be carried over at all. The errors of the layers below
/// convert into it.
///
/// The message names the file and the line, where they are known, and the cause.
///
/// # Examples
/// ```
/// use clock_compat::{Error, ErrorKind, old_settings};
///
/// let error: Error =
///     old_settings::from_toml("auto_increment_time = true\ntime_scale = {").unwrap_err();
/// assert_eq!((error.kind(), error.line()), (ErrorKind::Parse, Some(2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    kind: ErrorKind,
    place: Place,
    key_path: Option<String>,
    message: String,
}

/// The cause of an [`Error`], for code that reacts to it.
///
/// # Examples
/// ```
/// use clock_compat::{ErrorKind, old_settings};
///
/// let error = old_settings::from_json(r#"{ "volume": 11 }"#).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::NothingToMigrate);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder could not be read.
    Io,
    /// A file is cut off, or not in a form that is read.
    Parse,
    /// A scene or resource is in Godot's binary form.
    Binary,
    /// A value is of the wrong type, out of range, or does not fit the others.
    InvalidValue,
    /// A reference leads to a file or resource that is not there.
    MissingReference,
    /// A reference leads back to where it came from.
    ReferenceCycle,
    /// A reference leads out of the project's folder.
    OutsideProject,
    /// The input is past one of the stated limits.
    LimitExceeded,
    /// The input holds no host, calendar or deprecated name.
    NothingToMigrate,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Returns the cause of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the file at fault, if the input came from one.
    pub fn file(&self) -> Option<&str> {
        self.0.place.file.as_deref()
    }

    /// Returns the line at fault, from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.0.place.line
    }

    /// Returns the keys that lead to the value at fault, such as `months[2].days`, if the error is
    /// about a value in JSON or TOML. Positions in a list count from 0.
    ///
    /// Where several values do not fit together, the path leads to the table that holds them.
    ///
    /// # Examples
    ///
    /// ```
    /// let text = r#"{ "calendar": { "months": [{ "numberOfDays": "many" }] } }"#;
    /// let error = clock_compat::simple_calendar::import(text).unwrap_err();
    /// assert_eq!(error.key_path().as_deref(), Some("calendar.months[0].numberOfDays"));
    /// ```
    pub fn key_path(&self) -> Option<String> {
        self.0.key_path.clone()
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            place: Place::NONE,
            key_path: None,
            message: message.to_string(),
        }))
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::InvalidValue, message)
    }

    /// Says where it arose, unless a nearer place is known.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        if self.0.place.file.is_none() {
            self.0.place = Place {
                file: place.file.clone(),
                line: self.0.place.line.or(place.line),
            };
        }
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.place.line = Some(line);
        self
    }

    pub(crate) fn place(&self) -> &Place {
        &self.0.place
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    /// Records the key path of an error whose message names its value already. The top of a file
    /// has an empty path, which counts as none.
    pub(crate) fn with_key_path(mut self, path: &str) -> Self {
        self.0.key_path = (!path.is_empty()).then(|| path.into());
        self
    }

    /// For an error about something that was built from the input, whose keys are not the input's.
    pub(crate) fn without_key_path(self) -> Self {
        self.with_key_path("")
    }

    /// Records the key path, and puts it before the message.
    pub(crate) fn under(self, path: &str) -> Self {
        if path.is_empty() {
            return self;
        }
        self.during(path).with_key_path(path)
    }

    /// Puts what was being worked on before the message.
    pub(crate) fn during(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }
}

impl Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, OneLine(&self.message))
    }
}

impl From<HostError> for Error {
    fn from(error: HostError) -> Self {
        let kind = match error.kind() {
            HostErrorKind::Parse => ErrorKind::Parse,
            HostErrorKind::LimitExceeded => ErrorKind::LimitExceeded,
            _ => ErrorKind::InvalidValue,
        };
        let message = error.to_string();
        let path = error.key_path().unwrap_or_default();
        let Some(line) = error.line() else {
            return Self::new(kind, message).with_key_path(&path);
        };
        // A `Place` prints the line, after the file's name, so the message must not repeat it.
        let cause = message.strip_prefix(&format!("line {line}: "));
        Self::new(kind, cause.unwrap_or(&message))
            .on_line(line)
            .with_key_path(&path)
    }
}

impl From<CalendarError> for Error {
    fn from(error: CalendarError) -> Self {
        HostError::from(error).into()
    }
}

impl From<CoreError> for Error {
    fn from(error: CoreError) -> Self {
        HostError::from(error).into()
    }
}
