//! Reads and writes the tables that `table!` declares.
//!
//! Human-readable formats get a struct. Others would store a struct by position, so they get a map
//! from each key's name to its value. The name tells the reader the value's type, so this works
//! even in formats that do not describe themselves.

use alloc::string::String;
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::shorten;

/// A struct that is stored by key.
pub trait Table: Sized {
    /// The struct's name, which RON may store.
    const NAME: &str;
    /// Every key, the required ones first.
    const KEYS: &[&str];
    /// What an error says was expected in place of something that is not a table.
    const EXPECTING: &str;
    /// Whether only this library writes the table, so that an unknown key cannot be a slip.
    const IS_ONLY_IN_SAVES: bool = false;

    /// Reads the entries of `map`, where `key` reads one of [`KEYS`](Self::KEYS).
    ///
    /// # Errors
    /// Returns an error if a key is unknown, missing or repeated, or its value does not fit.
    fn read_entries<'de, A: MapAccess<'de>>(
        map: A,
        key: impl Copy + DeserializeSeed<'de, Value = &'static str>,
    ) -> Result<Self, A::Error>;
}

/// Reads a table by its keys. Serde's derive would also take a list by position, and so misread a
/// designer's slip.
///
/// # Errors
/// Returns an error if the value is not a table, or as [`Table::read_entries`] does.
pub fn read_table<'de, T: Table, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let is_struct = deserializer.is_human_readable();
    let key = KeyReader {
        known: T::KEYS,
        is_struct,
        is_typed_by_hand: is_struct && !T::IS_ONLY_IN_SAVES,
    };
    let visitor = TableVisitor(key, PhantomData);
    if is_struct {
        deserializer.deserialize_struct(T::NAME, T::KEYS, visitor)
    } else {
        deserializer.deserialize_map(visitor)
    }
}

struct TableVisitor<T>(KeyReader, PhantomData<T>);

impl<'de, T: Table> Visitor<'de> for TableVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::read_entries(map, self.0)
    }
}

#[derive(Clone, Copy)]
struct KeyReader {
    known: &'static [&'static str],
    is_struct: bool,
    is_typed_by_hand: bool,
}

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        if self.is_struct {
            deserializer.deserialize_identifier(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl Visitor<'_> for KeyReader {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<&'static str, E> {
        match self.known.iter().find(|known| **known == key) {
            Some(known) => Ok(known),
            None if self.is_typed_by_hand => Err(E::unknown_field(key, self.known)),
            None => Err(E::custom(format_args!(
                "the save has the key `{}`, from a newer release",
                shorten(key)
            ))),
        }
    }
}

/// Reads the value of `key` into `slot`.
///
/// # Errors
/// Returns an error if the slot is filled already, or the value does not fit.
pub fn read_value<'de, T, A: MapAccess<'de>>(
    map: &mut A,
    key: &'static str,
    form: impl Form<T>,
    slot: &mut Option<T>,
) -> Result<(), A::Error> {
    if slot.is_some() {
        return Err(de::Error::duplicate_field(key));
    }
    *slot = Some(map.next_value_seed(ValueReader(form, PhantomData))?);
    Ok(())
}

struct ValueReader<F, T>(F, PhantomData<T>);

impl<'de, T, F: Form<T>> DeserializeSeed<'de> for ValueReader<F, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        self.0.read(deserializer)
    }
}

/// A table that is being written.
#[derive(Debug)]
#[non_exhaustive]
pub enum TableWriter<Struct, Map> {
    /// For a human-readable format.
    Struct(Struct),
    /// For any other.
    Map(Map),
}

#[expect(
    clippy::missing_errors_doc,
    reason = "the only errors are the format's"
)]
impl<Struct, Map> TableWriter<Struct, Map>
where
    Struct: SerializeStruct,
    Map: SerializeMap<Ok = Struct::Ok, Error = Struct::Error>,
{
    /// Begins a table of `length` entries.
    pub fn new<S>(serializer: S, name: &'static str, length: usize) -> Result<Self, S::Error>
    where
        S: Serializer<SerializeStruct = Struct, SerializeMap = Map>,
    {
        if serializer.is_human_readable() {
            serializer.serialize_struct(name, length).map(Self::Struct)
        } else {
            serializer.serialize_map(Some(length)).map(Self::Map)
        }
    }

    /// Writes one entry.
    pub fn write<T>(
        &mut self,
        key: &'static str,
        form: impl Form<T>,
        value: &T,
    ) -> Result<(), Struct::Error> {
        let value = ValueWriter(form, value);
        match self {
            Self::Struct(table) => table.serialize_field(key, &value),
            Self::Map(table) => table.serialize_entry(key, &value),
        }
    }

    /// Ends the table.
    pub fn end(self) -> Result<Struct::Ok, Struct::Error> {
        match self {
            Self::Struct(table) => table.end(),
            Self::Map(table) => table.end(),
        }
    }
}

struct ValueWriter<'a, F, T>(F, &'a T);

impl<T, F: Form<T>> Serialize for ValueWriter<'_, F, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(self.1, serializer)
    }
}

/// How a key's value is stored. It lets a key change its type in memory and keep its stored form.
pub trait Form<T> {
    /// Writes the value.
    fn write<S: Serializer>(&self, value: &T, serializer: S) -> Result<S::Ok, S::Error>;
    /// Reads the value.
    fn read<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<T, D::Error>;
}

/// The type's own form.
#[derive(Debug)]
#[expect(clippy::exhaustive_structs, reason = "a marker")]
pub struct AsIs;

impl<T: Serialize + DeserializeOwned> Form<T> for AsIs {
    fn write<S: Serializer>(&self, value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<T, D::Error> {
        T::deserialize(deserializer)
    }
}

/// An optional key that is stored as if it were required, with no `Some` around its value.
#[derive(Debug)]
#[expect(clippy::exhaustive_structs, reason = "a marker")]
pub struct Bare;

impl<T: Serialize + DeserializeOwned> Form<Option<T>> for Bare {
    fn write<S: Serializer>(&self, value: &Option<T>, serializer: S) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }

    fn read<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Option<T>, D::Error> {
        T::deserialize(deserializer).map(Some)
    }
}

/// Text even in binary formats, so that the value can gain new spellings.
#[derive(Debug)]
#[expect(clippy::exhaustive_structs, reason = "a marker")]
pub struct AsText;

impl<T: Display + FromStr<Err: Display> + DeserializeOwned> Form<T> for AsText {
    fn write<S: Serializer>(&self, value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    fn read<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<T, D::Error> {
        if deserializer.is_human_readable() {
            return T::deserialize(deserializer);
        }
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
