//! A `GString` in a save, for `#[serde(with)]`.

use godot::builtin::GString;
use serde::{Deserialize, Deserializer, Serializer};

use super::to_utf8;

pub(crate) fn serialize<S: Serializer>(text: &GString, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&to_utf8(text))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GString, D::Error> {
    Ok(GString::from(&String::deserialize(deserializer)?))
}
