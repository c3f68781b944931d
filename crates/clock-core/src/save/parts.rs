//! The pieces that every layer's saves are made of.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;
use core::time::Duration;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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
        if deserializer.is_human_readable() {
            deserializer
                .deserialize_any(WideVisitor(PhantomData))
                .map(Self)
        } else {
            T::deserialize(deserializer).map(Self)
        }
    }
}

struct WideVisitor<T>(PhantomData<T>);

impl<T: FromStr + TryFrom<i128>> Visitor<'_> for WideVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a whole number that fits {}, in a string",
            core::any::type_name::<T>()
        )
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
}

/// The last field of a save that holds tables. TOML cut off between two tables is still TOML, so
/// without it such a save would load with parts missing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct End {}

/// A hitch cap. It is an enum rather than an `Option`, which may be left out, so that a lost key is
/// noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cap {
    /// No cap.
    Off,
    /// Seconds and nanoseconds.
    At(Wide<u64>, u32),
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
