//! Hands parsed TOML to serde. The toml crate can do that too, but its errors are only text, from
//! which neither the cause nor the key path can be had.

use alloc::string::ToString;
use core::iter;
use core::marker::PhantomData;
use core::ops::Range;

use serde::Deserializer;
use serde::de::value::{MapDeserializer, StrDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Error as _, Expected, MapAccess, SeqAccess, Visitor,
};
use toml::Spanned;
use toml::de::{DeInteger, DeString, DeValue};

use super::value_error::ValueError;
use crate::error::{Error, Locate, Segment};

pub(super) type Value<'t> = Spanned<DeValue<'t>>;

/// Reads `root`, which was parsed from `text`, as a `T`.
pub(super) fn read_value<T: DeserializeOwned>(root: &Value<'_>, text: &str) -> Result<T, Error> {
    Reader { value: root, text }.read(PhantomData)
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    let before = text.as_ref().iter().take(offset);
    1 + before.filter(|&&byte| byte == b'\n').count()
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value<'a>,
    text: &'a str,
}

impl<'a> Reader<'a> {
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
            .map_err(|error| self.word(error, self.value.span()))
    }

    fn word(self, error: ValueError, place: Range<usize>) -> Error {
        let written = self.text.get(place.clone()).unwrap_or_default();
        error.word(self.value.get_ref(), written, || {
            line_at(self.text, place.start)
        })
    }

    fn inner(self, value: &'a Value<'a>) -> Self {
        Self { value, ..self }
    }

    /// Visits the value if it `fits`, and otherwise says what is `allowed`.
    fn visit_if<'de, V: Visitor<'de>>(
        self,
        fits: bool,
        allowed: &str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        if fits {
            self.deserialize_any(visitor)
        } else {
            Err(ValueError::MustBe(allowed.into()))
        }
    }
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = ValueError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        match self.value.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            DeValue::Integer(number) => visit_integer(number, visitor),
            DeValue::Float(number) => match number.as_str().parse::<f64>() {
                Ok(float) if !float.is_infinite() || number.as_str().ends_with("inf") => {
                    visitor.visit_f64(float)
                }
                _ => Err(ValueError::custom("floating-point number overflowed")),
            },
            // As the toml crate does, so that a time has one reader for both.
            DeValue::Datetime(time) => visitor.visit_map(MapDeserializer::new(iter::once((
                "$datetime",
                time.to_string(),
            )))),
            DeValue::Array(list) => visitor.visit_seq(Items {
                list: self,
                rest: list.iter().enumerate(),
            }),
            DeValue::Table(table) => visitor.visit_map(Entries {
                table: self,
                rest: table.iter(),
                current: None,
            }),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.visit_if(self.value.get_ref().is_bool(), "true or false", visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.visit_if(self.value.get_ref().is_str(), "text, in quotes", visitor)
    }

    /// A visitor that does not keep the text is choosing among words, which it lists as what it
    /// expects.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let Some(word) = self.value.get_ref().as_str() else {
            return self.deserialize_string(visitor);
        };
        let choices = (&visitor as &dyn Expected).to_string();
        visitor
            .visit_str(word)
            .map_err(|_: ValueError| ValueError::UnknownWord {
                word: word.into(),
                choices,
            })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let allowed = if self.value.get_ref().is_table() {
            "a list; write its header in double brackets"
        } else {
            "a list, in square brackets"
        };
        self.visit_if(self.value.get_ref().is_array(), allowed, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.visit_if(self.value.get_ref().is_table(), "a table", visitor)
    }

    /// TOML has no null: a key with no value is left out.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char bytes byte_buf unit unit_struct tuple
        tuple_struct struct enum identifier ignored_any
    }
}

fn visit_integer<'de, V: Visitor<'de>>(
    number: &DeInteger<'_>,
    visitor: V,
) -> Result<V::Value, ValueError> {
    let number = i128::from_str_radix(number.as_str(), number.radix())
        .map_err(|_| ValueError::custom("integer number overflowed"))?;
    match (i64::try_from(number), u64::try_from(number)) {
        (Ok(number), _) => visitor.visit_i64(number),
        (_, Ok(number)) => visitor.visit_u64(number),
        _ => visitor.visit_i128(number),
    }
}

struct Items<'a, I> {
    list: Reader<'a>,
    rest: I,
}

impl<'de, 'a, I: Iterator<Item = (usize, &'a Value<'a>)>> SeqAccess<'de> for Items<'a, I> {
    type Error = ValueError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        let Some((index, item)) = self.rest.next() else {
            return Ok(None);
        };
        self.list
            .inner(item)
            .read(seed)
            .map(Some)
            .map_err(|mut error| {
                error.details_mut().path.insert(0, Segment::Index(index));
                ValueError::Worded(error)
            })
    }
}

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Value<'a>);

struct Entries<'a, I> {
    table: Reader<'a>,
    rest: I,
    /// The entry whose key has been read, but not its value.
    current: Option<Entry<'a>>,
}

impl<'de, 'a, I: Iterator<Item = Entry<'a>>> MapAccess<'de> for Entries<'a, I> {
    type Error = ValueError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ValueError> {
        self.current = self.rest.next();
        let Some((key, _)) = self.current else {
            return Ok(None);
        };
        seed.deserialize(StrDeserializer::new(key.get_ref()))
            .map(Some)
            .map_err(|error| ValueError::Worded(self.table.word(error, key.span())))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, ValueError> {
        let Some((key, value)) = self.current.take() else {
            return Err(ValueError::custom("a value was asked for before its key"));
        };
        let read = self.table.inner(value).read(seed);
        read.at(key.get_ref()).map_err(ValueError::Worded)
    }
}
