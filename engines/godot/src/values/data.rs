//! Rules, timetables and stages, which scripts write as dictionaries in their `serde` form.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use super::{text_of, wrong_type};
use crate::calendar::timetable::Timetable;
use crate::fault::{Fault, Outcome};

/// How deep containers may lie in one another. It is also what stops one that holds itself.
const MOST_NESTING: usize = 64;
/// How many values there may be. A container that is held in several places counts in each.
const MOST_VALUES: usize = 1_000_000;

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

fn to_json(value: &Variant, depth: usize, walk: &mut Walk) -> Outcome<Value> {
    walk.visit(depth)?;
    if let Some(text) = text_of(value) {
        return Ok(Value::String(text));
    }
    if let Ok(timetable) = value.try_to::<Gd<Timetable>>() {
        let plain = timetable.bind().as_dictionary();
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
