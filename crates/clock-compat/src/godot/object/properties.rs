//! Reads the properties that hold plain values.

use super::Object;
use crate::error::Error;
use crate::godot::text_format::value::Value;
use crate::input::names;
use crate::report::Report;

impl Object<'_> {
    pub(in crate::godot) fn flag(&self, key: &str) -> Result<Option<bool>, Error> {
        self.read(key, "true or false", |value| value.as_flag())
    }

    pub(in crate::godot) fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        self.read(key, "a number", |value| value.as_number())
    }

    pub(in crate::godot) fn count(&self, key: &str) -> Result<Option<u32>, Error> {
        self.read(key, "a whole number from 0 to 2^32 - 1", |value| {
            value.as_whole()?.try_into().ok()
        })
    }

    /// Any of Godot's 64-bit integers.
    pub(in crate::godot) fn integer(&self, key: &str) -> Result<Option<i64>, Error> {
        // A `Value` holds a float, which would round the largest.
        let exact = self
            .field(key)
            .and_then(|(_, field)| field.raw().parse().ok());
        self.read(key, "a whole number", |value| exact.or(value.as_whole()))
    }

    /// Its text, which is empty if it is absent.
    pub(in crate::godot) fn text(&self, key: &str) -> Result<String, Error> {
        Ok(self.read(key, "text", Value::into_id)?.unwrap_or_default())
    }

    /// The text of `key`, made fit to be a name.
    pub(in crate::godot) fn name(
        &self,
        key: &str,
        fallback: &str,
        report: &mut Report,
    ) -> Result<String, Error> {
        Ok(names::usable(
            &self.text(key)?,
            fallback,
            &self.place_of(key),
            &self.label(key),
            report,
        ))
    }

    fn read<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        self.value(key)?
            .map(|(_, value)| convert(value).ok_or_else(|| self.must_be(key, expected)))
            .transpose()
    }
}
