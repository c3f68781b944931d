//! Day filters, timetables and routines in data files and saves. They are stored by key, so they
//! can grow without a version.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use clock_core::__private::save::{BothForms, Shape};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::depth::read_nested;
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;
use crate::timetable::Timetable;
use crate::timetable::day_filter::{AnyOf, DayFilter, FestivalChoice};
use crate::timetable::routine::Routine;

impl Serialize for DayFilter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DayFilter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_nested(deserializer).map(Self)
    }
}

impl Serialize for Timetable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Timetable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_nested(deserializer).map(Self)
    }
}

/// A key that is not set is never written.
impl<T: Serialize> Serialize for AnyOf<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyOf<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = if deserializer.is_human_readable() {
            deserializer.deserialize_any(OneOrList(PhantomData))?
        } else {
            Vec::deserialize(deserializer)?
        };
        Ok(Self(Some(entries)))
    }
}

/// Reads a list, or a single entry as a list of one.
struct OneOrList<T>(PhantomData<T>);

fn one<'de, T: Deserialize<'de>, D: Deserializer<'de>>(entry: D) -> Result<Vec<T>, D::Error> {
    Ok(vec![T::deserialize(entry)?])
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrList<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one entry, or a list of them")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
        one(MapAccessDeserializer::new(map))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<T>, E> {
        one(name.into_deserializer())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<T>, E> {
        one(number.into_deserializer())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Vec<T>, E> {
        one(number.into_deserializer())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Vec<T>, E> {
        one(number.into_deserializer())
    }
}

/// The form of a choice of festivals in binary formats.
#[derive(Serialize, Deserialize)]
#[serde(remote = "FestivalChoice")]
enum TaggedFestivals {
    Unset,
    Any(bool),
    Named(Vec<NameRef>),
}

impl Serialize for FestivalChoice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Any(wanted) if serializer.is_human_readable() => wanted.serialize(serializer),
            Self::Named(names) if serializer.is_human_readable() => names.serialize(serializer),
            choice => TaggedFestivals::serialize(choice, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for FestivalChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        FestivalsVisitor.read(deserializer)
    }
}

struct FestivalsVisitor;

impl<'de> BothForms<'de> for FestivalsVisitor {
    const COMPACT: Shape = Shape::Variant;

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<FestivalChoice, D::Error> {
        TaggedFestivals::deserialize(deserializer)
    }
}

impl<'de> Visitor<'de> for FestivalsVisitor {
    type Value = FestivalChoice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a festival's name, a list of them, or true for any")
    }

    fn visit_bool<E: de::Error>(self, wanted: bool) -> Result<FestivalChoice, E> {
        Ok(FestivalChoice::Any(wanted))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<FestivalChoice, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(FestivalChoice::Named)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<FestivalChoice, E> {
        one(name.into_deserializer()).map(FestivalChoice::Named)
    }

    fn visit_i64<E: de::Error>(self, position: i64) -> Result<FestivalChoice, E> {
        one(position.into_deserializer()).map(FestivalChoice::Named)
    }

    fn visit_u64<E: de::Error>(self, position: u64) -> Result<FestivalChoice, E> {
        one(position.into_deserializer()).map(FestivalChoice::Named)
    }

    fn visit_f64<E: de::Error>(self, position: f64) -> Result<FestivalChoice, E> {
        one(position.into_deserializer()).map(FestivalChoice::Named)
    }
}

#[derive(Deserialize)]
#[serde(
    rename = "Plan",
    deny_unknown_fields,
    expecting = "a table of days and steps"
)]
struct ReadPlan<T> {
    #[serde(default)]
    days: DayFilter,
    steps: Vec<(HoursTime, T)>,
}

struct WrittenPlan<'a, T>(&'a (DayFilter, Vec<(HoursTime, T)>));

/// A plan for every day has no `days`, except in formats that go by position.
impl<T: Serialize> Serialize for WrittenPlan<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (days, steps) = self.0;
        let has_days = !serializer.is_human_readable() || *days != DayFilter::new();
        let mut plan = serializer.serialize_struct("Plan", 1 + usize::from(has_days))?;
        if has_days {
            plan.serialize_field("days", days)?;
        }
        plan.serialize_field("steps", steps)?;
        plan.end()
    }
}

impl<T: Serialize> Serialize for Routine<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(WrittenPlan))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Routine<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plans = Vec::<ReadPlan<T>>::deserialize(deserializer)?;
        Ok(Self(
            plans
                .into_iter()
                .map(|plan| (plan.days, plan.steps))
                .collect(),
        ))
    }
}
