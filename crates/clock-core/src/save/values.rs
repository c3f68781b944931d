//! Plain values. Their forms are too simple to change, so they carry no version.

use core::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::compact::{BothForms, Shape};
use super::numbers::Wide;
use crate::frame::delta::DeltaRounder;
use crate::micros::Micros;
use crate::rate::Rate;
use crate::timestamp::Timestamp;

impl Serialize for Micros {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.as_micros()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Micros {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wide::deserialize(deserializer).map(|Wide(micros)| Self::from_micros(micros))
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.as_micros()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wide::deserialize(deserializer).map(|Wide(micros)| Self::from_micros(micros))
    }
}

impl Serialize for DeltaRounder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.residue).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DeltaRounder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wide::deserialize(deserializer).map(|Wide(residue)| Self { residue })
    }
}

/// Text such as `"600/7"` in human-readable formats, and the two parts in others.
impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.numerator(), self.denominator()).serialize(serializer)
        }
    }
}

/// Human-readable formats may also give a bare number, such as `1000` or `0.5`.
impl<'de> Deserialize<'de> for Rate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RateVisitor.read(deserializer)
    }
}

struct RateVisitor;

impl<'de> BothForms<'de> for RateVisitor {
    const COMPACT: Shape = Shape::Tuple(2);

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<Rate, D::Error> {
        let (numerator, denominator) = Deserialize::deserialize(deserializer)?;
        Rate::new(numerator, denominator).map_err(de::Error::custom)
    }
}

impl Visitor<'_> for RateVisitor {
    type Value = Rate;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number that is not negative, or text such as \"1/3\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Rate, E> {
        text.parse()
            .map_err(|error| E::custom(format_args!("cannot read {text:?}: {error}")))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Rate, E> {
        Rate::new(number, 1).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Rate, E> {
        match u64::try_from(number) {
            Ok(number) => self.visit_u64(number),
            Err(_) => Err(E::invalid_value(de::Unexpected::Signed(number), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Rate, E> {
        Rate::from_f64(number).map_err(E::custom)
    }
}
