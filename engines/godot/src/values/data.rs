//! Rules, timetables and stages, which scripts write as dictionaries in their `serde` form.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use super::containers::{List, Table};
use super::{text_of, wrong_type};
use crate::fault::{Fault, Outcome};

/// How deep containers may lie in one another. It is also what stops one that holds itself.
const MOST_NESTING: usize = 64;
/// How many values there may be. A container that is held in several places counts in each.
const MOST_VALUES: usize = 1_000_000;

/// What stands between the opening and the closing of a timetable's window.
pub(crate) const WINDOW_DASHES: [char; 2] = ['-', '–'];

/// Bounds a walk through a script's containers.
#[derive(Default)]
pub(super) struct Walk {
    values: usize,
}

impl Walk {
    pub(super) fn visit(&mut self, depth: usize) -> Outcome {
        self.values += 1;
        if depth > MOST_NESTING {
            return Err(Fault::argument(format_args!(
                "it holds itself, or is nested more than {MOST_NESTING} deep"
            )));
        }
        if self.values > MOST_VALUES {
            return Err(Fault::argument(format_args!(
                "it holds more than {MOST_VALUES} values"
            )));
        }
        Ok(())
    }
}

/// Reads `value` as the library would read the same data from JSON.
pub(crate) fn read<T: DeserializeOwned>(value: &Variant) -> Outcome<T> {
    let json = to_json(value, 0, &mut Walk::default())?;
    serde_json::from_value(json).map_err(Fault::argument)
}

/// Returns the properties of a `Timetable` in the library's `serde` form.
pub(crate) fn timetable(hours: &List, days: &Table) -> VarDictionary {
    let as_pair = |window: Variant| {
        let text = text_of(&window).unwrap_or_default();
        match text.split_once(WINDOW_DASHES) {
            Some((opens, closes)) => varray![opens.trim(), closes.trim()].to_variant(),
            None => window,
        }
    };
    let mut plain = VarDictionary::new();
    if !hours.0.is_empty() {
        let hours: VarArray = hours.0.iter_shared().map(as_pair).collect();
        plain.set("hours", &hours.to_variant());
    }
    if !days.0.is_empty() {
        plain.set("days", &days.to_variant());
    }
    plain
}

/// Gives `value` the form that [`read`] takes.
pub(crate) fn write(value: &impl Serialize) -> Variant {
    from_json(serde_json::to_value(value).unwrap_or_default())
}

fn from_json(json: Value) -> Variant {
    match json {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => VarArray::from_iter(items.into_iter().map(from_json)).to_variant(),
        Value::Object(entries) => {
            let entries = entries.into_iter();
            let entries = entries.map(|(key, entry)| (key.to_variant(), from_json(entry)));
            VarDictionary::from_iter(entries).to_variant()
        }
    }
}

fn to_json(value: &Variant, depth: usize, walk: &mut Walk) -> Outcome<Value> {
    walk.visit(depth)?;
    if let Some(text) = text_of(value) {
        return Ok(Value::String(text));
    }
    if let Ok(object) = value.try_to::<Gd<Object>>()
        && object.is_class("Timetable")
        && let (Ok(hours), Ok(days)) = (object.get("hours").try_to(), object.get("days").try_to())
    {
        let plain = timetable(&hours, &days);
        return to_json(&plain.to_variant(), depth + 1, walk);
    }
    match value.get_type() {
        VariantType::NIL => Ok(Value::Null),
        VariantType::BOOL => Ok(Value::Bool(value.to())),
        VariantType::INT => Ok(value.to::<i64>().into()),
        VariantType::FLOAT => Number::from_f64(value.to())
            .map(Value::Number)
            .ok_or_else(|| Fault::argument(format_args!("{value} is not a finite number"))),
        VariantType::ARRAY => {
            let items: AnyArray = value.to();
            items
                .iter_shared()
                .map(|item| to_json(&item, depth + 1, walk))
                .collect()
        }
        VariantType::PACKED_STRING_ARRAY
        | VariantType::PACKED_INT32_ARRAY
        | VariantType::PACKED_INT64_ARRAY => {
            let as_array = godot::global::type_convert(value, VariantType::ARRAY.ord().into());
            to_json(&as_array, depth, walk)
        }
        VariantType::DICTIONARY => {
            let mut entries = Map::new();
            for (key, entry) in value.to::<AnyDictionary>().iter_shared() {
                let key = text_of(&key).ok_or_else(|| wrong_type(&key, "text as a key"))?;
                entries.insert(key, to_json(&entry, depth + 1, walk)?);
            }
            Ok(Value::Object(entries))
        }
        _ => Err(wrong_type(
            value,
            "text, a number, an Array or a Dictionary",
        )),
    }
}
