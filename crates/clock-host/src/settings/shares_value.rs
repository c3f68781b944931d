//! A clock's `day_shares` in the settings file.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use clock_calendar::__private::checks::Locate;
use clock_calendar::__private::files::{Int, WrittenTime};
use clock_calendar::__private::names::same_name;
use clock_calendar::{Error as CalendarError, GameCalendar, HoursTime, Timestamp};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::clock::day_shares::DayShares;

/// A list of parts, or `None` for `"off"`.
pub(super) struct SharesValue(Option<Vec<PartTable>>);

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { from = \"6:00\", share = 21 }"
)]
struct PartTable {
    from: WrittenTime,
    share: Int,
}

impl SharesValue {
    pub(super) fn check(self, calendar: &GameCalendar) -> Result<Option<DayShares>, CalendarError> {
        let Some(tables) = self.0 else {
            return Ok(None);
        };
        let mut parts: Vec<(HoursTime, u32)> = Vec::new();
        for (index, table) in tables.into_iter().enumerate() {
            parts.push(table.check(calendar).at_entry("day_shares", index)?);
        }
        DayShares::checked(parts).map(Some)
    }
}

impl PartTable {
    fn check(mut self, calendar: &GameCalendar) -> Result<(HoursTime, u32), CalendarError> {
        let from = self.from.settle(calendar.units()).at("from")?;
        // The shares will sort their parts, so only here can an error name the file's own entry.
        calendar.date_time(Timestamp::EPOCH).next_time(from)?;
        let share = self.share.within(1..=u32::MAX.into()).at("share")?;
        Ok((from, share as u32))
    }
}

impl<'de> Deserialize<'de> for SharesValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SharesVisitor)
    }
}

struct SharesVisitor;

impl<'de> Visitor<'de> for SharesVisitor {
    type Value = SharesValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list such as [{ from = \"6:00\", share = 21 }], or \"off\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<SharesValue, E> {
        if same_name(text, "off") {
            Ok(SharesValue(None))
        } else {
            Err(E::invalid_value(de::Unexpected::Str(text), &self))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<SharesValue, A::Error> {
        let parts = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(SharesValue(Some(parts)))
    }
}

/// What stands after `day_shares =`.
pub(super) fn shares_text(shares: Option<&DayShares>) -> String {
    let Some(shares) = shares else {
        return "\"off\"".into();
    };
    let parts: Vec<String> = shares
        .parts()
        .map(|(from, share)| format!("{{ from = \"{from}\", share = {share} }}"))
        .collect();
    format!("[{}]", parts.join(", "))
}
