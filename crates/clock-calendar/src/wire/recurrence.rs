use clock_core::Micros;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::recurrence::Rule;
use crate::{HoursTime, MissingDay, NameRef, Recurrence};

/// Some formats store a variant as its index, so new ones go at the end.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rule", rename = "Recurrence", rename_all = "snake_case")]
enum StoredRule {
    Every(Micros),
    EachMinute,
    EachHour,
    Daily(HoursTime),
    Weekly(NameRef, HoursTime),
    Monthly(u32, MissingDay, HoursTime),
    NthWeekday(u32, NameRef, HoursTime),
    LastWeekday(NameRef, HoursTime),
    EachYear,
    Yearly(NameRef, u32, MissingDay, HoursTime),
    AnySeason,
    Season(NameRef),
    AnyTimeOfDay,
    TimeOfDay(NameRef),
    AnyFestival,
    Festival(NameRef),
    MoonPhase(NameRef, NameRef),
    Sunrise,
    Sunset,
}

/// Such as `{ "weekly": ["Friday", "9:00"] }`. The kinds of rule only grow, so it needs no version.
impl Serialize for Recurrence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRule::serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Recurrence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredRule::deserialize(deserializer).map(Self)
    }
}
