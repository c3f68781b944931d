//! The one place that turns a timestamp into a date's number and a clock face, and back.
//!
//! A moment is a day number and an *offset*: the microseconds since that date began. Only this file
//! knows where on the clock face a date begins, so other code works in offsets, and never takes one
//! for a time since midnight.

use clock_core::__private::arithmetic::{Divisor, FloorDivisor};
use clock_core::Timestamp;

use super::hours_time::HoursTime;
use super::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::error::Error;

/// A calendar's day, prepared for splitting timestamps quickly. Its dates begin at midnight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    units: CalendarUnits,
    micros_per_day: FloorDivisor,
    seconds_per_minute: Divisor,
    minutes_per_hour: Divisor,
}

impl Dial {
    pub(crate) fn new(units: CalendarUnits) -> Self {
        Self {
            units,
            micros_per_day: FloorDivisor::new(units.micros_per_day()),
            seconds_per_minute: Divisor::new(units.seconds_per_minute()),
            minutes_per_hour: Divisor::new(units.minutes_per_hour().into()),
        }
    }

    #[inline]
    pub(crate) const fn units(&self) -> CalendarUnits {
        self.units
    }

    /// The day number of `timestamp`, and its offset into that date.
    #[inline]
    pub(crate) fn split(&self, timestamp: Timestamp) -> (i64, u64) {
        self.micros_per_day.div_rem(timestamp.as_micros())
    }

    /// The moment at `offset` into `day`, if a timestamp reaches it. The offset may pass a day.
    #[inline]
    pub(crate) fn join(&self, day: i64, offset: u64) -> Option<Timestamp> {
        let day_length = self.micros_per_day.get() as i64;
        let since_epoch = match day.checked_mul(day_length) {
            Some(start) => start.checked_add(offset as i64),
            // The first day starts before the first timestamp.
            None => (i128::from(day) * i128::from(day_length) + i128::from(offset))
                .try_into()
                .ok(),
        };
        since_epoch.map(Timestamp::from_micros)
    }

    /// The first day whose moment at `offset`, which is within a day, is later than `after`.
    #[inline]
    pub(crate) fn first_day_after(&self, after: Timestamp, offset: u64) -> i64 {
        let (today, now) = self.split(after);
        today + i64::from(offset <= now)
    }

    /// What the clock face shows at `offset`, which is within a day.
    #[inline]
    pub(crate) fn face_at(&self, offset: u64) -> HoursTime {
        self.time_after_midnight(self.since_midnight(offset))
    }

    /// The offset at which the clock face shows `time`, if it ever does.
    #[inline]
    pub(crate) fn checked_offset_of(&self, time: HoursTime) -> Option<u64> {
        Some(self.offset_after_midnight(self.units.micros_within_day(time)?))
    }

    /// The same, with an error that names the part at fault.
    #[inline]
    pub(crate) fn offset_of(&self, time: HoursTime) -> Result<u64, Error> {
        Ok(self.offset_after_midnight(self.units.micros_at(time)?))
    }

    /// The microseconds since the last midnight at `offset`, which is within a day.
    #[inline]
    pub(crate) const fn since_midnight(&self, offset: u64) -> u64 {
        offset
    }

    /// The offset that is `micros` after a midnight. It undoes `since_midnight`.
    #[inline]
    pub(crate) const fn offset_after_midnight(&self, micros: u64) -> u64 {
        micros
    }

    /// What the clock face shows `micros` after midnight, which must be within a day.
    #[inline]
    pub(crate) fn time_after_midnight(&self, micros: u64) -> HoursTime {
        let seconds = (micros / MICROS_PER_SECOND) as u32;
        let (minutes, second) = self.seconds_per_minute.div_rem_small(seconds);
        let (hour, minute) = self.minutes_per_hour.div_rem_small(minutes);
        HoursTime::new(hour, minute, second).with_microsecond((micros % MICROS_PER_SECOND) as u32)
    }
}
