//! What can be wrong with a value in valid TOML, in a designer's words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};
use toml::de::DeValue;

use crate::error::{Error, ErrorKind, quote, shorten};

/// An error of serde's, kept in parts until the value that it is about is at hand.
#[derive(Debug)]
pub(super) enum ValueError {
    MustBe(String),
    UnknownWord {
        word: String,
        choices: String,
    },
    UnknownKey {
        key: String,
        known: &'static [&'static str],
    },
    MissingKey(&'static str),
    Other(String),
    /// It arose in an inner value, and has its words and its line already.
    Worded(Error),
}

impl Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MustBe(allowed) => write!(f, "must be {allowed}"),
            Self::UnknownWord { word, choices } => {
                write!(f, "is {}, but must be {choices}", quote(word))
            }
            Self::UnknownKey { key, known } => {
                let one_of = if known.len() > 2 { "one of " } else { "" };
                let (key, known) = (shorten(key), list_keys(known));
                write!(f, "unknown key `{key}`, expected {one_of}{known}")
            }
            Self::MissingKey(key) => write!(f, "missing key `{key}`"),
            Self::Other(message) => f.write_str(message),
            Self::Worded(error) => write!(f, "{error}"),
        }
    }
}

impl core::error::Error for ValueError {}

impl ValueError {
    /// Puts it in words, for a `value` that the file spells as `written`. `line` gives its line.
    pub(super) fn word(
        self,
        value: &DeValue<'_>,
        written: &str,
        line: impl FnOnce() -> usize,
    ) -> Error {
        let must_be = |allowed: &str| {
            let given = match value {
                DeValue::Table(_) => "a table".into(),
                DeValue::Array(_) => "a list".into(),
                _ => shorten(written),
            };
            Error::about(
                ErrorKind::Parse,
                format_args!("is {given}, but must be {allowed}"),
            )
        };
        let mut error = match self {
            Self::Worded(error) => return error,
            Self::MustBe(allowed) => must_be(&allowed),
            // TOML's own dates reach serde as tables with a private key.
            Self::UnknownKey { known, .. } if value.is_datetime() => {
                must_be(&format!("a table of {}", list_keys(known)))
            }
            Self::UnknownWord { .. } => Error::about(ErrorKind::Parse, self),
            Self::UnknownKey { .. } | Self::MissingKey(_) | Self::Other(_) => {
                Error::new(ErrorKind::Parse, self)
            }
        };
        error.details_mut().line = Some(line());
        error
    }
}

fn list_keys(keys: &[&str]) -> String {
    let quoted: Vec<String> = keys.iter().map(|key| format!("`{key}`")).collect();
    quoted.join(if keys.len() == 2 { " or " } else { ", " })
}

impl de::Error for ValueError {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn invalid_value(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::MustBe(expected.to_string())
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey {
            key: key.into(),
            known,
        }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}
