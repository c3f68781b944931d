//! Saves of calendars.

use alloc::borrow::Cow;

use clock_core::__private::save::read_versioned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::v1;
use super::v1_conversion::{from_v1, to_v1};
use crate::calendar::GameCalendar;
use crate::calendar::definition::Definition;

/// The versions of the binary form.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum CalendarSave<'a> {
    /// By position.
    V1(v1::Definition),
    /// By key, so that a further optional key needs no further version.
    V2(Cow<'a, Definition>),
}

/// Human-readable formats get the keys of the calendar file, which can grow by adding keys. Other
/// formats get the oldest version that holds the whole calendar.
impl Serialize for GameCalendar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let definition = &self.model.definition;
        if serializer.is_human_readable() {
            return definition.serialize(serializer);
        }
        match to_v1(definition) {
            Some(old) => CalendarSave::V1(old).serialize(serializer),
            None => CalendarSave::V2(Cow::Borrowed(definition)).serialize(serializer),
        }
    }
}

/// In human-readable formats, an error's message starts with the key path, such as
/// `months[2].days`.
impl<'de> Deserialize<'de> for GameCalendar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let definition = if deserializer.is_human_readable() {
            serde_path_to_error::deserialize(deserializer).map_err(with_key_path)?
        } else {
            match read_versioned(deserializer)? {
                CalendarSave::V1(old) => from_v1(&old)?,
                CalendarSave::V2(definition) => definition.into_owned(),
            }
        };
        definition.build().map_err(de::Error::custom)
    }
}

fn with_key_path<E: de::Error>(error: serde_path_to_error::Error<E>) -> E {
    let is_at_top = error.path().iter().next().is_none();
    if is_at_top {
        error.into_inner()
    } else {
        E::custom(error)
    }
}

// No calendar needs version 2 yet, so only this test can have it written.
#[cfg(test)]
mod tests {
    use alloc::boxed::Box;

    use super::*;

    #[test]
    fn a_calendar_comes_back_from_version_2() -> Result<(), Box<dyn core::error::Error>> {
        let calendar: GameCalendar =
            postcard::from_bytes(include_bytes!("../../tests/fixtures/v1/calendar.postcard"))?;
        let save = CalendarSave::V2(Cow::Borrowed(&calendar.model.definition));
        assert_eq!(
            postcard::to_allocvec(&save)?,
            include_bytes!("../../tests/fixtures/v2/calendar.postcard")
        );
        let loaded: GameCalendar = bincode::deserialize(&bincode::serialize(&save)?)?;
        assert_eq!(loaded, calendar);
        Ok(())
    }
}
