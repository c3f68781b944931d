//! The values of a definition, in each of the ways that people write them.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use clock_core::__private::save::{BothForms, Shape, exactly_whole};
use clock_core::Rate;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::calendar::definition::{Int, WeekdayDef, WeekdayTable};
use crate::day::hours_time::HoursTime;
use crate::day::part_start::PartStart;
use crate::day::written_time::WrittenTime;
use crate::moon::days::Days;
use crate::names::{NameRef, Reference, find_name};
use crate::year::week_restart::WeekRestart;

impl<const DEFAULT: i64> Serialize for Int<DEFAULT> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.0)
    }
}

impl<'de, const DEFAULT: i64> Deserialize<'de> for Int<DEFAULT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(IntVisitor)
        } else {
            i64::deserialize(deserializer)
        }
        .map(Self)
    }
}

fn too_many_digits<E: de::Error>() -> E {
    E::invalid_value(
        Unexpected::Other("a longer number"),
        &"a whole number of at most 18 digits",
    )
}

struct IntVisitor;

impl Visitor<'_> for IntVisitor {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<i64, E> {
        number.try_into().map_err(|_| {
            E::invalid_value(Unexpected::Unsigned(number), &"a whole number below 2^63")
        })
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<i64, E> {
        number.try_into().map_err(|_| too_many_digits())
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<i64, E> {
        number.try_into().map_err(|_| too_many_digits())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<i64, E> {
        exactly_whole(number).ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<i64, E> {
        let digits = text
            .trim()
            .split_once('.')
            .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
        digits
            .map_or(text.trim(), |(whole, _)| whole)
            .parse()
            .map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reference")]
enum TaggedReference {
    Name(String),
    Position(u32),
}

/// The name or the position, bare in human-readable formats.
impl Serialize for NameRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            reference if !serializer.is_human_readable() => {
                TaggedReference::serialize(reference, serializer)
            }
            Reference::Name(name) => serializer.serialize_str(name),
            Reference::Position(position) => serializer.serialize_u32(*position),
        }
    }
}

impl<'de> Deserialize<'de> for NameRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NameRefVisitor.read(deserializer)
    }
}

struct NameRefVisitor;

impl<'de> BothForms<'de> for NameRefVisitor {
    const COMPACT: Shape = Shape::Variant;

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<NameRef, D::Error> {
        TaggedReference::deserialize(deserializer).map(NameRef)
    }
}

impl Visitor<'_> for NameRefVisitor {
    type Value = NameRef;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a position from 1")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<NameRef, E> {
        Ok(name.into())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<NameRef, E> {
        u32::try_from(number)
            .map(NameRef::from)
            .map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<NameRef, E> {
        self.visit_i64(IntVisitor.visit_u64(number)?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<NameRef, E> {
        self.visit_i64(IntVisitor.visit_f64(number)?)
    }
}

/// A whole number, or else text such as `"29.53"` or `"32/3"`, which no format rounds.
impl Serialize for Days {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (
            u32::try_from(self.size.numerator()),
            self.size.denominator(),
        ) {
            _ if !serializer.is_human_readable() => {
                (self.is_negative, self.size).serialize(serializer)
            }
            (Ok(whole), 1) if !self.is_negative => serializer.serialize_u32(whole),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Days {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DaysVisitor.read(deserializer)
    }
}

struct DaysVisitor;

impl<'de> BothForms<'de> for DaysVisitor {
    const COMPACT: Shape = Shape::Tuple(2);

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<Days, D::Error> {
        let (is_negative, size) = <(bool, Rate)>::deserialize(deserializer)?;
        Ok(Days::signed(is_negative, size))
    }
}

impl Visitor<'_> for DaysVisitor {
    type Value = Days;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of days such as 28, 29.5 or \"32/3\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Days, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, days: i64) -> Result<Days, E> {
        Days::new(days, 1).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, days: u64) -> Result<Days, E> {
        self.visit_i64(IntVisitor.visit_u64(days)?)
    }

    fn visit_f64<E: de::Error>(self, days: f64) -> Result<Days, E> {
        Days::from_f64(days).map_err(E::custom)
    }
}

/// Text such as `"6:00"` in human-readable formats, and the four parts in others.
impl Serialize for HoursTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        check_storable(*self).map_err(serde::ser::Error::custom)?;
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        (
            self.hour(),
            self.minute(),
            self.second(),
            self.microsecond(),
        )
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HoursTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TimeVisitor(PhantomData).read(deserializer)
    }
}

/// Text cannot hold a million microseconds, so no format may.
pub(super) fn check_storable(time: HoursTime) -> Result<HoursTime, String> {
    if time.microsecond() < 1_000_000 {
        Ok(time)
    } else {
        Err(format!("{time} is not a time in any calendar"))
    }
}

impl Serialize for WrittenTime {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.settled().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WrittenTime {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TimeVisitor(PhantomData).read(deserializer)
    }
}

impl<'de> Deserialize<'de> for PartStart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        TimeVisitor(PhantomData).read(deserializer)
    }
}

/// Reads a time as any type that may hold one.
struct TimeVisitor<T>(PhantomData<T>);

impl<'de, T: From<HoursTime> + FromStr<Err: fmt::Display>> BothForms<'de> for TimeVisitor<T> {
    const COMPACT: Shape = Shape::Tuple(4);

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        let (hour, minute, second, microsecond) = Deserialize::deserialize(deserializer)?;
        let time = HoursTime::new(hour, minute, second).with_microsecond(microsecond);
        check_storable(time).map(T::from).map_err(de::Error::custom)
    }
}

impl<'de, T: From<HoursTime> + FromStr<Err: fmt::Display>> Visitor<'de> for TimeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a time such as \"6:00\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    // The toml crate hands over TOML's own times as their text, under a private key that starts
    // with `$`.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        match map.next_key::<String>()? {
            Some(key) if key.starts_with('$') => self.visit_str(&map.next_value::<String>()?),
            _ => Err(de::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

impl Serialize for WeekdayDef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.abbreviation {
            None if serializer.is_human_readable() => serializer.serialize_str(&self.0.name),
            _ => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for WeekdayDef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(WeekdayVisitor).map(Self)
        } else {
            WeekdayTable::deserialize(deserializer).map(Self)
        }
    }
}

struct WeekdayVisitor;

impl<'de> Visitor<'de> for WeekdayVisitor {
    type Value = WeekdayTable;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a table of name and abbreviation")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<WeekdayTable, E> {
        Ok(WeekdayTable::new(name.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<WeekdayTable, A::Error> {
        WeekdayTable::deserialize(MapAccessDeserializer::new(map))
    }
}

impl Keyword for WeekRestart {
    const WORDS: &[(&str, Self)] = &[
        ("never", Self::Never),
        ("month", Self::Month),
        ("year", Self::Year),
    ];
}

/// `"never"`, `"month"` or `"year"`.
impl Serialize for WeekRestart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for WeekRestart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

/// A choice that is stored as a word, and read in any letter case.
#[doc(hidden)]
pub trait Keyword: Copy + PartialEq + 'static {
    /// Every choice, with its word.
    const WORDS: &[(&str, Self)];

    /// This choice's word.
    fn word(self) -> &'static str {
        Self::WORDS
            .iter()
            .find(|(_, choice)| *choice == self)
            .map_or("", |(word, _)| word)
    }

    /// Reads a word.
    ///
    /// # Errors
    /// If it is none of the choices.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(WordVisitor(Self::WORDS))
    }
}

struct WordVisitor<K: 'static>(&'static [(&'static str, K)]);

impl<K: Copy> Visitor<'_> for WordVisitor<K> {
    type Value = K;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (word, _)) in self.0.iter().enumerate() {
            let before = if index == 0 { "one of" } else { "," };
            write!(f, "{before} \"{word}\"")?;
        }
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<K, E> {
        find_name(text, self.0.iter().map(|(word, _)| *word))
            .map(|index| self.0[index].1)
            .map_err(|error| E::custom(format_args!("the word {error}")))
    }
}
