use std::fmt::{self, Display};

use crate::{CalendarError, CoreError, HostError, HostErrorKind};

/// Why something could not be carried over at all. The errors of the layers below convert into it.
///
/// The message names the file and the line, where they are known, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<usize>,
    message: String,
}

/// The cause of an [`Error`], for code that reacts to it.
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

impl Error {
    /// The cause of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, if the input came from one.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1, if it is known.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details { kind, file: None, line: None, message: message.to_string() }))
    }

    /// Puts what was being worked on before the message.
    pub(crate) fn during(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }
}

impl Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<HostError> for Error {
    fn from(error: HostError) -> Self {
        let kind = match error.kind() {
            HostErrorKind::Parse => ErrorKind::Parse,
            HostErrorKind::LimitExceeded => ErrorKind::LimitExceeded,
            _ => ErrorKind::InvalidValue,
        };
        Self::new(kind, error)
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
