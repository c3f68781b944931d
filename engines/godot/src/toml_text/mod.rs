//! Changing a TOML text in place.
//!
//! `toml_edit` finds where each value lies, and a change replaces only those bytes. So comments,
//! spacing, line ends and the way that each table is written all stay.

pub(crate) mod items;
mod keys;
mod lines;

use std::ops::Range;

use serde_json::Value as Json;
use toml_edit::{Document, Item, Value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::fault::{Fault, Outcome};
use crate::lists::path::{Path, Step};

/// Some bytes, and what takes their place.
type Splice = (Range<usize>, String);

pub(crate) struct TomlText(Document<String>);

impl TomlText {
    pub(crate) fn parse(text: String) -> Option<Self> {
        Document::parse(text).ok().map(Self)
    }

    pub(crate) fn text(&self) -> &str {
        self.0.raw()
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.item(path).is_some()
    }

    /// Returns a value or a list of them. A table gives `None`.
    pub(crate) fn value(&self, path: &Path) -> Option<Json> {
        self.to_json(self.item(path)?.as_value()?)
    }

    pub(crate) fn count(&self, list: &Path) -> usize {
        match self.item(list) {
            Some(Item::ArrayOfTables(tables)) => tables.len(),
            Some(Item::Value(Value::Array(values))) => values.len(),
            _ => 0,
        }
    }

    fn item(&self, path: &Path) -> Option<&Item> {
        path.iter()
            .try_fold(self.0.as_item(), |item, step| match *step {
                Step::Key(key) => item.get(key),
                Step::Index(index) => item.get(index),
            })
    }

    fn to_json(&self, value: &Value) -> Option<Json> {
        Some(match value {
            Value::String(text) => text.value().as_str().into(),
            Value::Integer(number) => (*number.value()).into(),
            Value::Float(number) => (*number.value()).into(),
            Value::Boolean(flag) => (*flag.value()).into(),
            Value::Datetime(_) => self.text()[value.span()?].into(),
            Value::Array(values) => values.iter().filter_map(|it| self.to_json(it)).collect(),
            Value::InlineTable(_) => return None,
        })
    }

    /// `splices` is `None` where the text has no place for the change. The result is parsed, so
    /// no change can leave a text that is not TOML.
    fn spliced(&self, splices: Option<Vec<Splice>>) -> Outcome<Self> {
        let changed = splices.and_then(|mut splices| {
            splices.sort_by_key(|(range, _)| (range.start, range.end));
            let (old, mut new, mut done) = (self.text(), String::new(), 0);
            for (range, text) in splices {
                new.extend([old.get(done..range.start)?, &text]);
                done = range.end;
            }
            Self::parse(new + old.get(done..)?)
        });
        changed.ok_or_else(|| {
            Fault::data(
                "the source writes this in a way that the lists cannot change, so edit its text",
            )
        })
    }

    fn newline(&self) -> &'static str {
        if lines::has_crlf(self.text()) {
            "\r\n"
        } else {
            "\n"
        }
    }
}

/// Returns a value or a list of them as TOML, on one line.
pub(crate) fn literal(value: &Json) -> String {
    match value {
        Json::String(text) => TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Json::Array(values) => format!(
            "[{}]",
            values.iter().map(literal).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}
