//! Writes TOML as a designer would: one line for each month or festival, and no headers, so that
//! the same text can also stand under a header of a settings file.

use alloc::format;
use alloc::string::String;

use serde::Serialize;
use toml::ser::ValueSerializer;
use toml_writer::{ToTomlKey, TomlKeyBuilder};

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

/// `key` as TOML on the left of an `=` or in a header, in quotes if it needs them.
pub fn toml_key(key: &str) -> String {
    TomlKeyBuilder::new(key).as_default().to_toml_key()
}

pub(super) fn write_definition(definition: &Definition) -> Result<String, Error> {
    let Definition {
        months,
        name,
        units,
        epoch,
        weekdays,
        week_restarts,
        leap_rules,
        seasons,
        moons,
        times_of_day,
        festivals,
        eras,
        year_names,
    } = definition;
    Ok([
        entry("name", name)?,
        entry("units", units)?,
        entry("epoch", epoch)?,
        if weekdays.iter().any(|day| day.0.abbreviation.is_some()) {
            list("weekdays", weekdays)?
        } else {
            entry("weekdays", weekdays)?
        },
        entry("week_restarts", week_restarts)?,
        list("months", months)?,
        list("leap_rules", leap_rules)?,
        list("seasons", seasons)?,
        list("moons", moons)?,
        list("times_of_day", times_of_day)?,
        list("festivals", festivals)?,
        list("eras", eras)?,
        entry("year_names", year_names)?,
    ]
    .concat())
}

fn entry<T: Serialize + Default + PartialEq>(key: &str, value: &T) -> Result<String, Error> {
    Ok(if *value == T::default() {
        String::new()
    } else {
        format!("{key} = {}\n", toml_value(value)?)
    })
}

fn list(key: &str, values: &[impl Serialize]) -> Result<String, Error> {
    let lines: String = values
        .iter()
        .map(|value| Ok(format!("    {},\n", toml_value(value)?)))
        .collect::<Result<_, Error>>()?;
    Ok(if lines.is_empty() {
        lines
    } else {
        format!("{key} = [\n{lines}]\n")
    })
}
