use clock_core::__private::save::Versioned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::calendar::GameCalendar;
use crate::calendar::definition::Definition;

/// Human-readable formats get the keys of the calendar file, which can grow by adding keys. Other
/// formats go by position, so they get a version too.
impl Serialize for GameCalendar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let definition = &self.model.definition;
        if serializer.is_human_readable() {
            definition.serialize(serializer)
        } else {
            Versioned::V1(definition).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for GameCalendar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(definition) = if deserializer.is_human_readable() {
            Versioned::V1(Definition::deserialize(deserializer)?)
        } else {
            Versioned::deserialize(deserializer)?
        };
        definition.build().map_err(de::Error::custom)
    }
}
