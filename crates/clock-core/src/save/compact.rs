//! Reads values that have one form for people and a compact one for binary formats.
//!
//! For `#[serde(tag)]`, `flatten` and `untagged`, serde first reads a value into a buffer. That
//! buffer claims to be human-readable whatever the format was, so a compact form can turn up where
//! text is expected.
//!
//! A buffer knows the length of each list and table before it is read, and a reader of text does
//! not. So a compact form is taken only when its exact length is announced, and a designer's list
//! in the wrong place is still refused.

use core::fmt;

use serde::Deserializer;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};

/// How a compact form looks in serde's buffer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// A tuple of this many parts.
    Tuple(usize),
    /// An enum's variant that holds a value.
    Variant,
}

impl Shape {
    /// Whether `list` comes from a buffer and has this shape.
    fn fits_list<'de>(self, list: &impl SeqAccess<'de>) -> bool {
        matches!(self, Self::Tuple(parts) if list.size_hint() == Some(parts))
    }

    /// Whether `map` comes from a buffer and has this shape.
    pub fn fits_map<'de>(self, map: &impl MapAccess<'de>) -> bool {
        matches!(self, Self::Variant) && map.size_hint() == Some(1)
    }
}

/// A visitor of a value's human-readable form that can also read its compact form.
pub trait BothForms<'de>: Visitor<'de> {
    /// The shape of the compact form.
    const COMPACT: Shape;

    /// Reads the compact form.
    ///
    /// # Errors
    /// Returns an error if the value is not in that form, or is not valid.
    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<Self::Value, D::Error>;

    /// Reads whichever form was written.
    ///
    /// # Errors
    /// Returns an error if the value is in neither form, or is not valid.
    fn read<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(EitherForm(self))
        } else {
            Self::read_compact(deserializer)
        }
    }
}

struct EitherForm<V>(V);

macro_rules! forward {
    ($($visit:ident($kind:ty))*) => {$(
        fn $visit<E: de::Error>(self, value: $kind) -> Result<V::Value, E> {
            self.0.$visit(value)
        }
    )*};
}

impl<'de, V: BothForms<'de>> Visitor<'de> for EitherForm<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    forward! {
        visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128)
        visit_f64(f64) visit_str(&str)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        if V::COMPACT.fits_list(&list) {
            V::read_compact(SeqAccessDeserializer::new(list))
        } else {
            self.0.visit_seq(list)
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        if V::COMPACT.fits_map(&map) {
            V::read_compact(MapAccessDeserializer::new(map))
        } else {
            self.0.visit_map(map)
        }
    }
}
