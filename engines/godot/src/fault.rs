//! What goes wrong, and how a script hears of it.

use std::fmt::Display;

use clock_host::{ErrorKind, Micros, Timestamp};
use godot::global::{Error, push_error, push_warning};
use godot::init::is_main_thread;
use godot::prelude::*;

/// What a call gives in place of a time or a span when there is none.
pub(crate) const NO_TIME: i64 = i64::MIN;

/// The cause of a failure, with the code that a script gets for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Fault {
    code: Error,
    message: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

impl Fault {
    pub(crate) fn new(code: Error, message: impl Display) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }

    /// A value that a script passed or set is wrong.
    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(Error::ERR_INVALID_PARAMETER, message)
    }

    /// A save or a file is wrong.
    pub(crate) fn data(message: impl Display) -> Self {
        Self::new(Error::ERR_INVALID_DATA, message)
    }

    pub(crate) fn is_runaway(&self) -> bool {
        self.code == Error::ERR_BUSY
    }

    /// Says which part of a larger thing is at fault.
    pub(crate) fn within(self, part: impl Display) -> Self {
        Self::new(self.code, format_args!("{part}: {}", self.message))
    }

    /// Names the file of the resource that is at fault, if it has one.
    pub(crate) fn in_file(self, resource: &Resource) -> Self {
        match resource.get_path() {
            path if path.is_empty() => self,
            path => self.within(path),
        }
    }

    /// Names the node that is at fault. Only the main thread may ask for a node's path.
    pub(crate) fn in_node(self, node: InstanceId) -> Self {
        match Gd::<Node>::try_from_instance_id(node) {
            Ok(node) if is_main_thread() && node.is_inside_tree() => {
                self.within(format_args!("node {}", node.get_path()))
            }
            Ok(node) if !node.get_name().is_empty() => {
                self.within(format_args!("node {}", node.get_name()))
            }
            _ => self,
        }
    }

    /// Shows it in the debugger, as a failure of `call`.
    pub(crate) fn report(&self, call: &str) -> Error {
        push_error(&[format!("{call}: {self}").to_variant()]);
        self.code
    }
}

impl From<clock_host::Error> for Fault {
    fn from(error: clock_host::Error) -> Self {
        match error.kind() {
            ErrorKind::Runaway => Self::new(Error::ERR_BUSY, error),
            _ => Self::argument(error),
        }
    }
}

impl From<clock_host::CalendarError> for Fault {
    fn from(error: clock_host::CalendarError) -> Self {
        Self::argument(error)
    }
}

impl From<clock_host::CoreError> for Fault {
    fn from(error: clock_host::CoreError) -> Self {
        Self::argument(error)
    }
}

pub(crate) fn warn(message: impl Display) {
    push_warning(&[message.to_string().to_variant()]);
}

/// Runs the body of `call`, and reports its failure.
pub(crate) fn attempt<T>(call: &str, body: impl FnOnce() -> Outcome<T>) -> Option<T> {
    body().inspect_err(|fault| _ = fault.report(call)).ok()
}

/// Runs the body of a call that returns an error code.
pub(crate) fn error_code(call: &str, body: impl FnOnce() -> Outcome) -> Error {
    body().map_or_else(|fault| fault.report(call), |()| Error::OK)
}

pub(crate) fn time_or_none(time: Option<Timestamp>) -> i64 {
    time.map_or(NO_TIME, Timestamp::as_micros)
}

pub(crate) fn span_or_none(span: Option<Micros>) -> i64 {
    span.map_or(NO_TIME, Micros::as_micros)
}

/// Reads a time that a script passed. The result of a failed call must not pass for a date.
pub(crate) fn given_time(micros: i64) -> Outcome<Timestamp> {
    if micros == NO_TIME {
        return Err(Fault::argument("the time is GameClock.NO_TIME"));
    }
    Ok(Timestamp::from_micros(micros))
}

/// Reads a span that a script passed, and that must not be negative.
pub(crate) fn given_span(micros: i64) -> Outcome<Micros> {
    if micros < 0 {
        return Err(Fault::argument(format_args!(
            "the span is {micros} microseconds, but must not be negative"
        )));
    }
    Ok(Micros::from_micros(micros))
}

/// Reads a script's integer as a count, a position or a part of a date.
pub(crate) fn given_count<T: TryFrom<i64>>(name: &str, number: i64) -> Outcome<T> {
    T::try_from(number)
        .map_err(|_| Fault::argument(format_args!("{name} is {number}, which is out of range")))
}

/// Reads a number that must be whole. Godot would round a float to an `int` argument in silence.
pub(crate) fn given_whole(name: &str, number: f64) -> Outcome<i64> {
    if number.fract() != 0.0 {
        return Err(Fault::argument(format_args!(
            "{name} is {number}, but must be a whole number"
        )));
    }
    Ok(number as i64)
}

/// Returns the time `span` after `time`.
pub(crate) fn later(time: Timestamp, span: Micros) -> Outcome<Timestamp> {
    time.checked_add(span)
        .ok_or_else(|| Fault::argument("that is past the last time that a clock can show"))
}
