//! Plain values. Their forms are too simple to change, so they carry no version.

use core::num::NonZeroU64;

use clock_calendar::__private::files::Keyword;
use clock_core::__private::save::Wide;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::scheduler::{CatchUp, EventId};

impl Serialize for ClockId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ClockId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Wide::deserialize(deserializer).map(|Wide(id)| Self(id))
    }
}

impl Serialize for EventId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Wide(self.0.get()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EventId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Wide(id) = Wide::deserialize(deserializer)?;
        NonZeroU64::new(id)
            .map(Self)
            .ok_or_else(|| de::Error::custom("event id is 0, but must be at least 1"))
    }
}

impl Keyword for DriveMode {
    const WORDS: &[(&str, Self)] = &[
        ("process", Self::Process),
        ("physics_process", Self::PhysicsProcess),
        ("manual", Self::Manual),
    ];
}

/// `"process"`, `"physics_process"` or `"manual"`.
impl Serialize for DriveMode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for DriveMode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

impl Keyword for CatchUp {
    const WORDS: &[(&str, Self)] = &[("each", Self::Each), ("latest", Self::Latest)];
}

/// `"each"` or `"latest"`.
impl Serialize for CatchUp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for CatchUp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}
