//! Saves of calendars.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use clock_core::__private::save::{Shape, read_versioned};
use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::table::Table;
use super::v1;
use super::v1_conversion::from_v1;
use crate::calendar::GameCalendar;
use crate::calendar::definition::Definition;

/// The versions of the binary form.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum CalendarSave<D> {
    /// By position.
    #[serde(skip_serializing)]
    V1(Box<v1::Definition>),
    /// By key, so that a further optional key needs no further version.
    V2(D),
}

/// Human-readable formats get the keys of the calendar file, which can grow by adding keys. Other
/// formats get the same keys, under a version.
impl Serialize for GameCalendar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let definition = &self.model.definition;
        if serializer.is_human_readable() {
            return definition.serialize(serializer);
        }
        CalendarSave::V2(definition).serialize(serializer)
    }
}

/// In human-readable formats, an error's message starts with the key path, such as
/// `months[2].days`.
impl<'de> Deserialize<'de> for GameCalendar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let definition = if deserializer.is_human_readable() {
            let Readable(definition) =
                serde_path_to_error::deserialize(deserializer).map_err(with_key_path)?;
            definition
        } else {
            read_compact(deserializer)?
        };
        definition.build().map_err(de::Error::custom)
    }
}

fn read_compact<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Definition, D::Error> {
    match read_versioned(deserializer)? {
        CalendarSave::V1(old) => from_v1(*old).map_err(de::Error::custom),
        CalendarSave::V2(definition) => Ok(definition),
    }
}

/// What a format that claims to be human-readable holds: the keys of the file or, if it is serde's
/// buffer, perhaps the binary form.
struct Readable(Definition);

impl<'de> Deserialize<'de> for Readable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_struct(Definition::NAME, Definition::KEYS, ReadableVisitor)
            .map(Self)
    }
}

struct ReadableVisitor;

impl<'de> Visitor<'de> for ReadableVisitor {
    type Value = Definition;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Definition::EXPECTING)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Definition, A::Error> {
        // A calendar with only its months has one key too, so the key must decide.
        let key: Option<String> = if Shape::Variant.fits_map(&map) {
            map.next_key()?
        } else {
            None
        };
        let version = key.as_deref().and_then(|key| key.strip_prefix('v'));
        let is_compact = version.is_some_and(|number| number.parse::<u64>().is_ok());
        let whole = MapAccessDeserializer::new(PutBack { key, map });
        if is_compact {
            read_compact(whole)
        } else {
            Definition::deserialize(whole)
        }
    }
}

/// A map, with the key that was taken from it put back.
struct PutBack<A> {
    key: Option<String>,
    map: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for PutBack<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(StringDeserializer::new(key)).map(Some),
            None => self.map.next_key_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

fn with_key_path<E: de::Error>(error: serde_path_to_error::Error<E>) -> E {
    let is_at_top = error.path().iter().next().is_none();
    if is_at_top {
        error.into_inner()
    } else {
        E::custom(error)
    }
}
