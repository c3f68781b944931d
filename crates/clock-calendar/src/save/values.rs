//! Small values that games keep in their own saves.

use clock_core::__private::save::{Wide, read_whole};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::lenient::Keyword;
use crate::date::{Date, MissingDay};
use crate::day::units::CalendarUnits;
use crate::season::sun_event::Always;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Date", deny_unknown_fields)]
struct DateParts {
    #[serde(deserialize_with = "read_whole")]
    month: u32,
    #[serde(deserialize_with = "read_whole")]
    day: u32,
    year: Wide<i64>,
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        DateParts {
            year: Wide(self.year()),
            month: self.month(),
            day: self.day(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        DateParts::deserialize(deserializer)
            .map(|date| Self::new(date.year.0, date.month, date.day))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "CalendarUnits", deny_unknown_fields)]
struct UnitsParts {
    #[serde(deserialize_with = "read_whole")]
    seconds_per_minute: u32,
    #[serde(deserialize_with = "read_whole")]
    minutes_per_hour: u32,
    #[serde(deserialize_with = "read_whole")]
    hours_per_day: u32,
}

impl Serialize for CalendarUnits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (minutes_per_hour, hours_per_day) = (self.minutes_per_hour(), self.hours_per_day());
        UnitsParts {
            seconds_per_minute: self.seconds_per_minute() as u32,
            minutes_per_hour,
            hours_per_day,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CalendarUnits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let units = UnitsParts::deserialize(deserializer)?;
        Self::new(
            units.seconds_per_minute,
            units.minutes_per_hour,
            units.hours_per_day,
        )
        .map_err(de::Error::custom)
    }
}

impl Keyword for MissingDay {
    const WORDS: &[(&str, Self)] = &[("clamp", Self::Clamp), ("skip", Self::Skip)];
}

/// `"clamp"` or `"skip"`.
impl Serialize for MissingDay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for MissingDay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

impl Keyword for Always {
    const WORDS: &[(&str, Self)] = &[("up", Self::Up), ("down", Self::Down)];
}

impl Serialize for Always {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for Always {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}
