//! Stages, as a designer's list in human-readable formats, and under a version in others.
//!
//! The list needs no version, since it can gain keys. Binary formats go by position, and cannot.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use clock_calendar::__private::files::SpanVisitor;
use clock_calendar::__private::tables::table;
use clock_calendar::{SpanParts, limits};
use clock_core::__private::save::{BothForms, Shape, read_versioned};
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::stages::{self, Stages};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
struct Length(SpanParts);

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_str(SpanVisitor::Forwards)
            .map(Self)
    }
}

table! {
    struct Stage as "a stage, with a `name` and how long it `lasts`" {
        name: String;
        lasts: Option<Length> => Bare, then: Option<String> => Bare
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum StagesSave {
    /// Each entry's `name`, `lasts` and `then`.
    V1(Vec<(String, Option<Length>, Option<String>)>),
}

impl Serialize for Stages {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |stage: &stages::Stage| Stage {
            name: String::from(&*stage.name),
            lasts: stage.lasts.map(Length),
            then: None,
        };
        let mut entries: Vec<Stage> = self.list.iter().map(entry).collect();
        if let Some(last) = entries.last_mut() {
            last.then = self
                .loops_to
                .map(|index| String::from(&*self.list[index].name));
        }
        if serializer.is_human_readable() {
            return entries.serialize(serializer);
        }
        let by_position = |entry: Stage| (entry.name, entry.lasts, entry.then);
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
        let by_key = |(name, lasts, then)| Stage { name, lasts, then };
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

fn load<E: de::Error>(mut entries: Vec<Stage>) -> Result<Stages, E> {
    let then = entries.last_mut().and_then(|last| last.then.take());
    if let Some(index) = entries.iter().position(|entry| entry.then.is_some()) {
        return Err(E::custom(format_args!(
            "stages[{index}] has `then`, but only the last stage may"
        )));
    }
    let stages = entries.into_iter().map(|entry| stages::Stage {
        name: entry.name.into(),
        lasts: entry.lasts.map(|Length(span)| span),
    });
    Stages::checked(stages, then.as_deref()).map_err(E::custom)
}
