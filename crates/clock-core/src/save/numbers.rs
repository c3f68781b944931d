//! Whole numbers, which other programs may have rewritten as `1.0`, as Godot's JSON does.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The whole number that `number` is, if any. Past 2^53 there is none, since the float may not be
/// the number that was written.
pub fn exactly_whole(number: f64) -> Option<i64> {
    let whole = number as i64;
    let is_exact = whole as f64 == number && whole.unsigned_abs() <= 1 << 53;
    is_exact.then_some(whole)
}

/// An integer of up to 32 bits. It is written as the bare integer is, and also reads `1.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
#[expect(clippy::exhaustive_structs, reason = "a transparent wrapper")]
pub struct Whole<T>(pub T);

impl<'de, T: Deserialize<'de> + FromStr + TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_whole(deserializer).map(Self)
    }
}

/// Reads a bare integer as [`Whole`] does, for `#[serde(deserialize_with)]`.
///
/// # Errors
/// Returns an error if the value is not a whole number that fits `T`.
pub fn read_whole<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Deserialize<'de> + FromStr + TryFrom<i128>,
    D: Deserializer<'de>,
{
    read_integer(deserializer, "")
}

/// A 64-bit integer. Human-readable formats get a string, since JavaScript and Godot round numbers
/// past 2^53.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::exhaustive_structs, reason = "a transparent wrapper")]
pub struct Wide<T>(pub T);

impl<T: Serialize + Display> Serialize for Wide<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&self.0)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de, T: Deserialize<'de> + FromStr + TryFrom<i128>> Deserialize<'de> for Wide<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_integer(deserializer, ", in a string").map(Self)
    }
}

/// `advice` ends an error's account of what was expected.
fn read_integer<'de, T, D>(deserializer: D, advice: &'static str) -> Result<T, D::Error>
where
    T: Deserialize<'de> + FromStr + TryFrom<i128>,
    D: Deserializer<'de>,
{
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(IntegerVisitor(advice, PhantomData))
    } else {
        T::deserialize(deserializer)
    }
}

struct IntegerVisitor<T>(&'static str, PhantomData<T>);

impl<T: FromStr + TryFrom<i128>> Visitor<'_> for IntegerVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let integer = core::any::type_name::<T>();
        write!(f, "a whole number that fits {integer}{}", self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse()
            .map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::try_from(number.into()).map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::try_from(number.into())
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        let whole = exactly_whole(number)
            .ok_or_else(|| E::invalid_type(Unexpected::Float(number), &self))?;
        self.visit_i64(whole)
    }
}
