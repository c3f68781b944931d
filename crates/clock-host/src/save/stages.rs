//! Stages, as a designer's list in human-readable formats, and under a version in others.
//!
//! The list needs no version, since it can gain keys. Binary formats go by position, and cannot.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use clock_calendar::limits;
use clock_core::__private::save::{BothForms, Shape, read_versioned};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::span_text::SpanText;
use crate::stages::{Stage, Stages};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stage", deny_unknown_fields)]
#[serde(expecting = "a stage, with a `name` and how long it `lasts`")]
struct Entry {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "bare")]
    lasts: Option<SpanText>,
    #[serde(default, skip_serializing_if = "Option::is_none", with = "bare")]
    then: Option<String>,
}

/// An optional key that is either left out or given, so that RON needs no `Some` around it.
mod bare {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<T: Serialize, S: Serializer>(
        value: &Option<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }

    pub(super) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(deserializer).map(Some)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum StagesSave {
    /// Each entry's `name`, `lasts` and `then`.
    V1(Vec<(String, Option<SpanText>, Option<String>)>),
}

impl Serialize for Stages {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |stage: &Stage| Entry {
            name: String::from(&*stage.name),
            lasts: stage.lasts.map(SpanText),
            then: None,
        };
        let mut entries: Vec<Entry> = self.list.iter().map(entry).collect();
        if let Some(last) = entries.last_mut() {
            last.then = self
                .loops_to
                .map(|index| String::from(&*self.list[index].name));
        }
        if serializer.is_human_readable() {
            return entries.serialize(serializer);
        }
        let by_position = |entry: Entry| (entry.name, entry.lasts, entry.then);
        StagesSave::V1(entries.into_iter().map(by_position).collect()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stages {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StagesVisitor.read(deserializer)
    }
}

struct StagesVisitor;

impl<'de> BothForms<'de> for StagesVisitor {
    const COMPACT: Shape = Shape::Variant;

    fn read_compact<D: Deserializer<'de>>(deserializer: D) -> Result<Stages, D::Error> {
        let StagesSave::V1(entries) = read_versioned(deserializer)?;
        let by_key = |(name, lasts, then)| Entry { name, lasts, then };
        load(entries.into_iter().map(by_key).collect())
    }
}

impl<'de> Visitor<'de> for StagesVisitor {
    type Value = Stages;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of stages")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Stages, A::Error> {
        let mut entries = Vec::new();
        // One too many is enough for `load` to refuse.
        while entries.len() <= limits::LIST_ENTRIES
            && let Some(entry) = list.next_element()?
        {
            entries.push(entry);
        }
        load(entries)
    }
}

fn load<E: de::Error>(mut entries: Vec<Entry>) -> Result<Stages, E> {
    let then = entries.last_mut().and_then(|last| last.then.take());
    if let Some(index) = entries.iter().position(|entry| entry.then.is_some()) {
        return Err(E::custom(format_args!(
            "stages[{index}] has `then`, but only the last stage may"
        )));
    }
    let stages = entries.into_iter().map(|entry| Stage {
        name: entry.name.into(),
        lasts: entry.lasts.map(|SpanText(parts)| parts),
    });
    Stages::checked(stages, then.as_deref()).map_err(E::custom)
}
