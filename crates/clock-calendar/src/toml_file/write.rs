//! Writes TOML as a designer would: one line for each month or festival, and no headers, so that
//! the same text can also stand under a header of a settings file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use toml::de::DeValue;
use toml::ser::ValueSerializer;
use toml_writer::{ToTomlKey, TomlKeyBuilder};

use super::value::Value;
use crate::calendar::definition::Definition;
use crate::error::{Error, ErrorKind};

/// `value` as TOML on the right of an `=`.
///
/// # Errors
/// If TOML cannot hold it.
pub fn toml_value(value: &impl Serialize) -> Result<String, Error> {
    let mut text = String::new();
    value
        .serialize(ValueSerializer::new(&mut text))
        .map_err(|error| Error::new(ErrorKind::Parse, error))?;
    Ok(text)
}

/// As [`toml_value`], but a list of tables gets a line for each.
///
/// # Errors
/// If TOML cannot hold it.
pub fn toml_list(list: &impl Serialize) -> Result<String, Error> {
    let inline = toml_value(list)?;
    let value = DeValue::parse(&inline).map_err(|error| Error::new(ErrorKind::Parse, error))?;
    Ok(lay_out(&value, &inline))
}

/// `key` as TOML on the left of an `=` or in a header, in quotes if it needs them.
pub fn toml_key(key: &str) -> String {
    TomlKeyBuilder::new(key).as_default().to_toml_key()
}

/// The keys that open a file. The rest follow in the order in which `Definition` declares them.
const OPENING_KEYS: [&str; 5] = ["name", "units", "epoch", "weekdays", "week_restarts"];

/// Writes the definition as one inline table, and then lays out whichever keys that has. So no key
/// can be forgotten here.
pub(super) fn write_definition(definition: &Definition) -> Result<String, Error> {
    let inline = toml_value(definition)?;
    let root = DeValue::parse(&inline).map_err(|error| Error::new(ErrorKind::Parse, error))?;
    let mut entries: Vec<_> = root.get_ref().as_table().into_iter().flatten().collect();
    entries.sort_by_key(|(key, _)| {
        let place = OPENING_KEYS
            .iter()
            .position(|opening| key.get_ref() == opening);
        (place.unwrap_or(OPENING_KEYS.len()), key.span().start)
    });
    let lines = entries
        .into_iter()
        .map(|(key, value)| format!("{} = {}\n", key.get_ref(), lay_out(value, &inline)));
    Ok(lines.collect())
}

/// The text of `value`, which was parsed from `inline`. A list that holds tables gets a line for
/// each entry.
fn lay_out(value: &Value<'_>, inline: &str) -> String {
    match value.get_ref() {
        DeValue::Array(list) if list.iter().any(|entry| entry.get_ref().is_table()) => {
            let lines: String = list
                .iter()
                .map(|entry| format!("    {},\n", &inline[entry.span()]))
                .collect();
            format!("[\n{lines}]")
        }
        _ => inline[value.span()].into(),
    }
}
