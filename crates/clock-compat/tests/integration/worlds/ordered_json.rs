//! Reads JSON without losing the order of keys.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// Parses JSON, and turns the objects that Calendaria uses as lists into lists, since a `Value`
/// would sort their keys.
pub fn parse(json: &str) -> Value {
    const LISTS: [&str; 9] = [
        "values",
        "moons",
        "phases",
        "eras",
        "cycles",
        "stages",
        "festivals",
        "names",
        "canonicalHours",
    ];
    fn convert(key: &str, json: &str, is_calendaria: bool) -> Value {
        let Ok(Members(members)) = serde_json::from_str(json) else {
            return serde_json::from_str(json).unwrap();
        };
        let values = members
            .iter()
            .map(|(key, value)| (key.clone(), convert(key, value.get(), is_calendaria)));
        if is_calendaria && LISTS.contains(&key) {
            values.map(|(_, value)| value).collect()
        } else {
            values.collect()
        }
    }
    convert("", json, json.contains("hoursPerDay"))
}

struct Members(Vec<(String, Box<RawValue>)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
