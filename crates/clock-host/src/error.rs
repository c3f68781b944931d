use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use clock_calendar::{Error as CalendarError, ErrorKind as CalendarErrorKind};
use clock_core::{Error as CoreError, ErrorKind as CoreErrorKind};

use crate::scheduler::event::EventId;

/// The reason that a call was refused. A call that fails changes nothing. The errors of the layers
/// below convert into it, so `?` works on all of them.
///
/// # Examples
/// ```
/// use clock_host::{Error, ErrorKind, GameClock, Micros, TimeHost};
///
/// fn day_length(host: &mut TimeHost) -> Result<Micros, Error> {
///     let world = host.add_clock("world", GameClock::default())?;
///     Ok(host[world].calendar().units().days(1)?)
/// }
///
/// let mut host = TimeHost::new();
/// assert_eq!(day_length(&mut host)?, Micros::from_secs(86_400));
/// assert_eq!(day_length(&mut host).unwrap_err().kind(), ErrorKind::DuplicateName);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Details {
    kind: ErrorKind,
    line: Option<usize>,
    key_path: Option<String>,
    event: Option<EventId>,
    message: String,
}

/// The cause of an [`Error`], for code that reacts to it.
///
/// # Examples
/// ```
/// use clock_host::{CatchUp, ErrorKind, GameCalendar, Recurrence, Scheduler, Timestamp};
///
/// let mut agenda = Scheduler::new(GameCalendar::gregorian());
/// let rule = Recurrence::season("Winter"); // This calendar has no seasons.
/// let refused = agenda.schedule_every(Timestamp::EPOCH, rule, CatchUp::Each, "snow");
/// assert_eq!(refused.unwrap_err().kind(), ErrorKind::UnknownName);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A float was NaN or infinite.
    NotFinite,
    /// A delta, span or rate was below zero.
    Negative,
    /// A value is outside its range, such as a date that a calendar lacks.
    OutOfRange,
    /// A clock or an event would pass the range of a timestamp.
    Overflow,
    /// A clock or calendar already has this name.
    DuplicateName,
    /// A reference matches nothing.
    UnknownName,
    /// A reference matches more than one thing.
    AmbiguousName,
    /// No pending event, growth or routine has this id.
    UnknownEvent,
    /// A rule can never occur in the calendar.
    NeverOccurs,
    /// Parts do not fit together, as when two of a file have one name, or a scheduler has another
    /// calendar than its clock.
    Inconsistent,
    /// A file or a list is past one of the stated limits.
    LimitExceeded,
    /// A file or text is not in a form that is read.
    Parse,
    /// A [`TimeStack`](crate::TimeStack) has no room for another context.
    StackFull,
    /// Only the base of a [`TimeStack`](crate::TimeStack) is left.
    StackAtBase,
    /// The host has no clock with this id.
    UnknownClock,
    /// Handlers keep time from passing, or nest it without end.
    Runaway,
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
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

    /// Returns the way to the value that was refused, such as `clocks[0].start.day`, or `None` if
    /// the error is about no one key. It has the form of [`CalendarError::key_path`].
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Error, GameCalendar, Month};
    ///
    /// let refused = GameCalendar::builder().month(Month::new(" ", 30)).build();
    /// let error = Error::from(refused.unwrap_err());
    /// assert_eq!(error.key_path().as_deref(), Some("months[0].name"));
    /// ```
    pub fn key_path(&self) -> Option<String> {
        self.0.key_path.clone()
    }

    /// Returns the event that could not [follow](crate::Scheduler::follow) a jump.
    /// [`follow_or_drop`](crate::Scheduler::follow_or_drop) goes on without such events.
    pub fn event(&self) -> Option<EventId> {
        self.0.event
    }

    #[cold]
    pub(crate) fn for_event(self, id: EventId) -> Self {
        let mut error = self.during(format_args!("event {}", id.0));
        error.0.event = Some(id);
        error
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            line: None,
            key_path: None,
            event: None,
            message: message.to_string(),
        }))
    }

    #[cold]
    pub(crate) fn overflow(subject: impl Display) -> Self {
        Self::new(
            ErrorKind::Overflow,
            format_args!("{subject} would pass the limit of 2^63 microseconds"),
        )
    }

    /// Puts what was being worked on before the message.
    #[cold]
    pub(crate) fn during(self, context: impl Display) -> Self {
        let mut error = Self::new(self.kind(), format_args!("{context}: {self}"));
        error.0.key_path = self.0.key_path;
        error
    }
}

impl From<CoreError> for Error {
    #[cold]
    fn from(error: CoreError) -> Self {
        let kind = match error.kind() {
            CoreErrorKind::NotFinite => ErrorKind::NotFinite,
            CoreErrorKind::Negative => ErrorKind::Negative,
            CoreErrorKind::Overflow => ErrorKind::Overflow,
            CoreErrorKind::Parse => ErrorKind::Parse,
            CoreErrorKind::StackFull => ErrorKind::StackFull,
            CoreErrorKind::StackAtBase => ErrorKind::StackAtBase,
            _ => ErrorKind::OutOfRange,
        };
        Self::new(kind, error)
    }
}

impl From<CalendarError> for Error {
    #[cold]
    fn from(error: CalendarError) -> Self {
        let kind = match error.kind() {
            CalendarErrorKind::NotFinite => ErrorKind::NotFinite,
            CalendarErrorKind::Negative => ErrorKind::Negative,
            CalendarErrorKind::Overflow => ErrorKind::Overflow,
            CalendarErrorKind::UnknownName => ErrorKind::UnknownName,
            CalendarErrorKind::AmbiguousName => ErrorKind::AmbiguousName,
            CalendarErrorKind::NeverOccurs => ErrorKind::NeverOccurs,
            CalendarErrorKind::Inconsistent => ErrorKind::Inconsistent,
            CalendarErrorKind::LimitExceeded => ErrorKind::LimitExceeded,
            CalendarErrorKind::Parse => ErrorKind::Parse,
            _ => ErrorKind::OutOfRange,
        };
        Self(Box::new(Details {
            kind,
            line: error.line(),
            key_path: error.key_path(),
            event: None,
            message: error.to_string(),
        }))
    }
}
