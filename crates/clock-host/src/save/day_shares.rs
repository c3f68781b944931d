//! Saves of day shares, and of a clock's way through them.

use alloc::vec::Vec;

use clock_calendar::__private::tables::table;
use clock_calendar::{GameCalendar, HoursTime};
use clock_core::__private::save::{Whole, Wide};
use clock_core::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::clock::day_shares::DayShares;
use crate::clock::uneven_day::UnevenDay;

table! {
    struct DayPart as "a table such as { from = \"6:00\", share = 21 }" {
        from: HoursTime, share: Whole<u32>;
    }
}

/// A list such as `[{ from = "6:00", share = 21 }]`, as in the settings file.
impl Serialize for DayShares {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.parts()
                .map(|(from, share)| DayPart::new(from, Whole(share))),
        )
    }
}

impl<'de> Deserialize<'de> for DayShares {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Vec::<DayPart>::deserialize(deserializer)?;
        Self::new(parts.into_iter().map(|part| (part.from, part.share.0)))
            .map_err(de::Error::custom)
    }
}

table! {
    /// The two spans are since the clock was last put somewhere, without whole days.
    pub(super) struct UnevenDayV2 as "a clock's day shares", only_in_saves = true {
        shown: Wide<u64>, even: Wide<u64>, parts: DayShares;
    }
}

impl UnevenDayV2 {
    pub(super) fn save(day: &UnevenDay) -> Self {
        let (shown, even) = day.since_anchor();
        Self::new(Wide(shown), Wide(even), day.shares().clone())
    }

    pub(super) fn load<E: de::Error>(
        self,
        calendar: &GameCalendar,
        now: Timestamp,
    ) -> Result<UnevenDay, E> {
        let (Wide(shown), Wide(even)) = (self.shown, self.even);
        let day = UnevenDay::new(self.parts, calendar, now).map_err(E::custom)?;
        day.resumed(shown, even).ok_or_else(|| {
            E::custom(format_args!("day_shares has shown {shown} and even {even}, which do not lead to the clock's reading"))
        })
    }
}
