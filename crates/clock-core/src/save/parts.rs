//! The pieces that every layer's saves are made of.

use core::fmt;
use core::time::Duration;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::numbers::{Wide, read_whole};

/// The last field of a save that holds tables. TOML cut off between two tables is still TOML, so
/// without it such a save would load with parts missing.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct End {}

#[derive(Deserialize)]
#[serde(remote = "End", rename = "End", deny_unknown_fields)]
struct EmptyStruct {}

/// RON writes an empty struct as `()`, which serde's buffer then holds as a unit.
impl<'de> Deserialize<'de> for End {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(EndVisitor)
        } else {
            EmptyStruct::deserialize(deserializer)
        }
    }
}

struct EndVisitor;

impl<'de> Visitor<'de> for EndVisitor {
    type Value = End;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the empty table that ends a save")
    }

    fn visit_unit<E: de::Error>(self) -> Result<End, E> {
        Ok(End {})
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<End, A::Error> {
        EmptyStruct::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<End, A::Error> {
        EmptyStruct::deserialize(MapAccessDeserializer::new(map))
    }
}

/// A hitch cap. It is an enum rather than an `Option`, which may be left out, so that a lost key is
/// noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cap {
    /// No cap.
    Off,
    /// Seconds and nanoseconds.
    At(Wide<u64>, #[serde(deserialize_with = "read_whole")] u32),
}

impl Cap {
    /// The saved form of `cap`.
    pub fn save(cap: Option<Duration>) -> Self {
        cap.map_or(Self::Off, |cap| {
            Self::At(Wide(cap.as_secs()), cap.subsec_nanos())
        })
    }

    /// The cap that was saved.
    ///
    /// # Errors
    /// If the nanoseconds make a second or more.
    pub fn load<E: de::Error>(self) -> Result<Option<Duration>, E> {
        match self {
            Self::Off => Ok(None),
            Self::At(Wide(secs), nanos @ ..1_000_000_000) => Ok(Some(Duration::new(secs, nanos))),
            Self::At(_, nanos) => Err(E::custom(format_args!(
                "max_delta has {nanos} nanoseconds, but must have under a second of them"
            ))),
        }
    }
}
