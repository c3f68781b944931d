//! Reads the version around a save.
//!
//! Each saved type lists its versions in an enum of its own, with the variants `V1`, `V2` and so
//! on, in that order. The enum derives serde's traits with `rename = "Save"` and
//! `rename_all = "lowercase"`. When a format changes its enum gains a variant, and none is removed.
//! Only the last is written, so the others have `skip_serializing`.

use core::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, IntoDeserializer, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// Reads an enum of versions. Unlike the derived code alone, it names a newer version as such,
/// rather than as an unknown variant.
///
/// # Errors
/// Returns an error if the version is not one of `T`'s, or the save does not fit it.
pub fn read_versioned<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(VersionReader(deserializer))
}

/// Stands between a format and a derived enum, from which it learns how many versions there are.
struct VersionReader<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for VersionReader<D> {
    type Error = D::Error;

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        versions: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let newest = Newest(versions.len() as u64);
        self.0
            .deserialize_enum(name, versions, Checked(visitor, newest))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The enum's visitor, or the format's access to the enum, with the version checked on the way.
struct Checked<T>(T, Newest);

impl<'de, V: Visitor<'de>> Visitor<'de> for Checked<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a save, under its format version such as `v1`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<V::Value, A::Error> {
        self.0.visit_enum(Checked(data, self.1))
    }
}

impl<'de, A: EnumAccess<'de>> EnumAccess<'de> for Checked<A> {
    type Error = A::Error;
    type Variant = A::Variant;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, A::Variant), A::Error> {
        let (index, save) = self.0.variant_seed(self.1)?;
        let version = seed.deserialize(IntoDeserializer::<A::Error>::into_deserializer(index))?;
        Ok((version, save))
    }
}

/// The number of a type's newest version. It reads a version up to that one, as an index from 0.
struct Newest(u64);

impl<'de> DeserializeSeed<'de> for Newest {
    type Value = u64;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<u64, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Newest {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a save's format version, such as `v1`")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<u64, E> {
        if index < self.0 {
            return Ok(index);
        }
        Err(E::custom(format_args!(
            "the save has format v{}, from a newer release; this one reads up to v{}",
            u128::from(index) + 1,
            self.0
        )))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<u64, E> {
        let index = name
            .strip_prefix('v')
            .and_then(|number| number.parse::<u64>().ok()?.checked_sub(1));
        match index {
            Some(index) => self.visit_u64(index),
            None => Err(E::invalid_value(Unexpected::Str(name), &self)),
        }
    }
}
