//! Reads a table by its keys. Serde's derive would also take a list by position, and so misread a
//! designer's slip.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub(crate) fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    name: &'static str,
    keys: &'static [&'static str],
    expecting: &'static str,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_struct(name, keys, TableVisitor(expecting, PhantomData))
    } else {
        T::deserialize(deserializer)
    }
}

struct TableVisitor<T>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}
