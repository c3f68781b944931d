//! The words in which a cycle's choices are stored.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lenient::Keyword;
use crate::named_cycle::kinds::{CycleCount, PastEnd};

impl Keyword for CycleCount {
    const WORDS: &[(&str, Self)] = &[
        ("years", Self::Years),
        ("days", Self::Days),
        ("months", Self::Months),
        ("month_of_year", Self::MonthOfYear),
        ("day_of_month", Self::DayOfMonth),
        ("day_of_year", Self::DayOfYear),
    ];
}

/// The word of the calendar file, such as `"day_of_month"`.
impl Serialize for CycleCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for CycleCount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

impl Keyword for PastEnd {
    const WORDS: &[(&str, Self)] = &[("wrap", Self::Wrap), ("last", Self::Last)];
}

impl Serialize for PastEnd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for PastEnd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}
