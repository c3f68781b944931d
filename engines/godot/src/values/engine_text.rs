//! A `GString` in a save, for `#[serde(with)]`.

use std::fmt;

use godot::builtin::GString;
use serde::de::{self, Visitor};
use serde::{Deserializer, Serializer};

use super::to_utf8;
use crate::fault::Outcome;

pub(crate) fn serialize<S: Serializer>(text: &GString, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&to_utf8(text))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GString, D::Error> {
    read_text(deserializer, |text| Ok(text.into()))
}

/// Reads a value from a text, with no `String` between the two.
pub(super) fn read_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: fn(&str) -> Outcome<T>,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(Text(read))
}

struct Text<T>(fn(&str) -> Outcome<T>);

impl<T> Visitor<'_> for Text<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.0)(text).map_err(E::custom)
    }
}
