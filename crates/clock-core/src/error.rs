use core::fmt;

use crate::micros::Micros;

/// The reason that a call was refused. A call that fails changes nothing.
///
/// Its message names the value and the rule that it breaks. To react in code, match on its
/// [`kind`](Self::kind).
///
/// # Examples
/// ```
/// use clock_core::{ErrorKind, TimeData};
///
/// let error = TimeData::new().update(f64::NAN).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::NotFinite);
/// assert_eq!(error.to_string(), "delta is NaN, but must be a finite number");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error {
    kind: ErrorKind,
    subject: &'static str,
    given: Given,
    rule: &'static str,
}

/// The cause of an [`Error`], for code that reacts to it.
///
/// # Examples
/// ```
/// use clock_core::{ErrorKind, TimeData};
///
/// let mut time = TimeData::new();
/// // Some platforms report a negative delta after the system's clock is set back.
/// let refused = time.update(-0.016).unwrap_err();
/// assert_eq!(refused.kind(), ErrorKind::Negative);
/// assert_eq!(time.frame_count(), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A float was NaN or infinite.
    NotFinite,
    /// A delta or a rate was below zero.
    Negative,
    /// A setting was outside its range.
    OutOfRange,
    /// The result does not fit its type.
    Overflow,
    /// Text is not in a form that is read.
    Parse,
    /// A [`TimeStack`](crate::TimeStack) has no room for another context, or a
    /// [`SpeedEffects`](crate::SpeedEffects) for another effect.
    StackFull,
    /// Only the base of a [`TimeStack`](crate::TimeStack) is left.
    StackAtBase,
}

/// The refused value. Floats are kept as bits, so that errors are `Eq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Given {
    Nothing,
    Count(u64),
    Span(Micros),
    Float(u64),
}

impl Given {
    pub(crate) const fn float(value: f64) -> Self {
        Self::Float(value.to_bits())
    }
}

impl fmt::Display for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => Ok(()),
            Self::Count(count) => write!(f, "is {count}, but "),
            Self::Span(span) => write!(f, "is {span}, but "),
            Self::Float(bits) => write!(f, "is {:?}, but ", f64::from_bits(bits)),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.subject, self.given, self.rule)
    }
}

impl core::error::Error for Error {}

impl Error {
    /// Returns the cause of this error.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) const fn new(
        kind: ErrorKind,
        subject: &'static str,
        given: Given,
        rule: &'static str,
    ) -> Self {
        Self {
            kind,
            subject,
            given,
            rule,
        }
    }

    pub(crate) const fn out_of_range(
        subject: &'static str,
        given: Given,
        rule: &'static str,
    ) -> Self {
        Self::new(ErrorKind::OutOfRange, subject, given, rule)
    }

    pub(crate) const fn negative(subject: &'static str, given: Given) -> Self {
        Self::new(ErrorKind::Negative, subject, given, "must not be negative")
    }

    pub(crate) const fn overflow(subject: &'static str) -> Self {
        let rule = "would pass the limit of 2^63 - 1 microseconds (292,277 years)";
        Self::new(ErrorKind::Overflow, subject, Given::Nothing, rule)
    }

    pub(crate) const fn count_overflow(subject: &'static str) -> Self {
        Self::new(
            ErrorKind::Overflow,
            subject,
            Given::Nothing,
            "would pass the limit of 2^64 - 1",
        )
    }
}

/// Refuses NaN, the infinities and values below zero.
#[inline]
pub(crate) fn check_float(subject: &'static str, value: f64) -> Result<(), Error> {
    if (0.0..f64::INFINITY).contains(&value) {
        Ok(())
    } else if value.is_finite() {
        Err(Error::negative(subject, Given::float(value)))
    } else {
        Err(Error::new(
            ErrorKind::NotFinite,
            subject,
            Given::float(value),
            "must be a finite number",
        ))
    }
}

/// The span's microseconds, unless it runs backwards.
#[inline]
pub(crate) fn check_span(subject: &'static str, span: Micros) -> Result<u64, Error> {
    u64::try_from(span.as_micros()).map_err(|_| Error::negative(subject, Given::Span(span)))
}
