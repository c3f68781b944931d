use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

/// The reason that a calendar, a date, a rule or a text was refused.
///
/// The message names the key, the value and what is allowed, and the line if it came from a file.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, ErrorKind, GameCalendar, HoursTime};
///
/// let error = GameCalendar::gregorian()
///     .timestamp(Date::new(2023, 2, 29), HoursTime::MIDNIGHT)
///     .unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::OutOfRange);
/// assert_eq!(error.to_string(), "day is 29, but February has days 1 to 28 in year 2023");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Error(Box<Details>);

/// The cause of an [`Error`], for code that reacts to it.
///
/// # Examples
/// ```
/// use clock_calendar::{ErrorKind, GameCalendar};
///
/// let error = GameCalendar::four_seasons().month_position("Autumn").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownName);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A float was NaN or infinite.
    NotFinite,
    /// A span or rate was below zero.
    Negative,
    /// A value is outside its range, such as day 31 of a 30-day month.
    OutOfRange,
    /// The result lies beyond what a timestamp or span holds.
    Overflow,
    /// A reference matches nothing.
    UnknownName,
    /// A reference matches more than one thing.
    AmbiguousName,
    /// A rule can never occur in this calendar.
    NeverOccurs,
    /// The parts of a definition do not fit together, such as a year with no days.
    Inconsistent,
    /// A definition or file is past one of the stated limits.
    LimitExceeded,
    /// A file, pattern or text is not in a form that is read.
    Parse,
}

/// One step of the way from the top of a definition to a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    kind: ErrorKind,
    pub(crate) line: Option<usize>,
    pub(crate) path: Vec<Segment>,
    message: String,
    /// Whether the key is the subject of the message, as in "day is 31".
    continues_key: bool,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

// A `main` that returns an error prints this, so it holds the message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl core::error::Error for Error {}

impl Error {
    /// Returns the cause of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Returns the line of the file, from 1, if the error came from a file.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Returns the way to the value that was refused, such as `months[2].days`, or `None` if the
    /// error is about no one key. An editor can use it to point at the field.
    ///
    /// The path is as the message shows it: lists count from 0, and a very long key is cut short.
    /// For a key that is missing or unknown, it leads to the table.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month};
    ///
    /// let builder =
    ///     GameCalendar::builder().month(Month::new("Thaw", 30)).month(Month::new("", 30));
    /// let error = builder.build().unwrap_err();
    /// assert_eq!(error.key_path().as_deref(), Some("months[1].name"));
    /// ```
    pub fn key_path(&self) -> Option<String> {
        let path = &self.0.path;
        (!path.is_empty()).then(|| KeyPath(path).to_string())
    }

    /// An error whose message stands alone.
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            line: None,
            path: Vec::new(),
            message: message.to_string(),
            continues_key: false,
        }))
    }

    /// An error about a value, whose key is added by [`Locate`] on the way out.
    #[cold]
    pub(crate) fn about(kind: ErrorKind, predicate: impl Display) -> Self {
        let mut error = Self::new(kind, predicate);
        error.0.continues_key = true;
        error
    }

    #[cold]
    pub(crate) fn out_of_range(given: impl Display, rule: impl Display) -> Self {
        Self::about(
            ErrorKind::OutOfRange,
            format_args!("is {given}, but {rule}"),
        )
    }

    #[cold]
    pub(crate) fn overflow(subject: impl Display) -> Self {
        Self::new(
            ErrorKind::Overflow,
            format_args!("{subject} is beyond the limit of 2^63 microseconds either way"),
        )
    }

    #[cfg(feature = "toml")]
    pub(crate) fn details_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// Shows a path as `months[2].days`.
struct KeyPath<'a>(&'a [Segment]);

impl Display for KeyPath<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Key(key) if depth == 0 => f.write_str(&shorten(key))?,
                Segment::Key(key) => write!(f, ".{}", shorten(key))?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}

impl Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}", KeyPath(&self.path))?;
        if !self.path.is_empty() {
            f.write_str(if self.continues_key { " " } else { ": " })?;
        }
        f.write_str(&self.message)
    }
}

impl From<clock_core::Error> for Error {
    fn from(error: clock_core::Error) -> Self {
        let kind = match error.kind() {
            clock_core::ErrorKind::NotFinite => ErrorKind::NotFinite,
            clock_core::ErrorKind::Negative => ErrorKind::Negative,
            clock_core::ErrorKind::Overflow => ErrorKind::Overflow,
            clock_core::ErrorKind::Parse => ErrorKind::Parse,
            _ => ErrorKind::OutOfRange,
        };
        Self::new(kind, error)
    }
}

/// Says where in a definition an error arose. Calls go from the innermost key outwards.
#[doc(hidden)]
pub trait Locate: Sized {
    /// It arose under `key`.
    fn at(self, key: &str) -> Self;
    /// It arose in entry `index` of the list under `key`.
    fn at_entry(self, key: &str, index: usize) -> Self;
}

impl Locate for Error {
    #[cold]
    fn at(mut self, key: &str) -> Self {
        self.0.path.insert(0, Segment::Key(key.into()));
        self
    }

    #[cold]
    fn at_entry(mut self, key: &str, index: usize) -> Self {
        self.0.path.insert(0, Segment::Index(index));
        self.at(key)
    }
}

impl<T> Locate for Result<T, Error> {
    #[inline]
    fn at(self, key: &str) -> Self {
        self.map_err(|error| error.at(key))
    }

    #[inline]
    fn at_entry(self, key: &str, index: usize) -> Self {
        self.map_err(|error| error.at_entry(key, index))
    }
}

/// An error about a value, for the layers above, whose files hold calendars. [`Locate`] adds its
/// key.
pub fn refusal(kind: ErrorKind, predicate: impl Display) -> Error {
    Error::about(kind, predicate)
}

/// Takes `key` off the start of the error's path, for a value that a file keeps under another key.
pub fn without_key(mut error: Error, key: &str) -> Error {
    if matches!(error.0.path.first(), Some(Segment::Key(first)) if first == key) {
        error.0.path.remove(0);
    }
    error
}

pub(crate) fn check_range(value: i64, range: RangeInclusive<i64>) -> Result<i64, Error> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::out_of_range(
        value,
        format_args!("must be from {} to {}", range.start(), range.end()),
    ))
}

pub(crate) fn check_positive(value: i64) -> Result<i64, Error> {
    if value >= 1 {
        Ok(value)
    } else {
        Err(Error::out_of_range(value, "must be at least 1"))
    }
}

/// Refuses a list of over `limit` entries.
///
/// # Errors
/// For such a list.
pub fn check_count(count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::about(
        ErrorKind::LimitExceeded,
        format_args!("has {count} entries, but the limit is {limit}"),
    ))
}

/// A user's text for a message: in quotes, on one line, and short.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text))
}

/// A user's text on one line, and short.
pub(crate) fn shorten(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        // A name with one of these looks just like the name that it fails to match.
        let is_hidden = matches!(
            character,
            '\u{a0}' | '\u{ad}' | '\u{200b}' | '\u{202f}' | '\u{2060}' | '\u{feff}'
        );
        if character.is_control() || is_hidden {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
        + if text.chars().nth(SHOWN).is_some() {
            "…"
        } else {
            ""
        }
}
