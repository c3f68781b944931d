//! What can be wrong with a value in valid TOML, in a designer's words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use serde::de::{self, Expected, Unexpected};
use toml::de::DeValue;

use crate::error::{Error, ErrorKind, quote, shorten};

/// An error of serde's, kept in parts until the value that it is about is at hand.
#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
    #[error("must be {0}")]
    MustBe(String),
    #[error("is {}, but must be {choices}", quote(word))]
    UnknownWord { word: String, choices: String },
    #[error("unknown key `{}`, expected {}{}", shorten(key), if known.len() > 2 { "one of " } else { "" }, list_keys(known))]
    UnknownKey {
        key: String,
        known: &'static [&'static str],
    },
    #[error("missing key `{0}`")]
    MissingKey(&'static str),
    #[error("{0}")]
    Other(String),
    /// It arose in an inner value, and has its words and its line already.
    #[error("{0}")]
    Worded(Error),
}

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
