//! The one place that turns a timestamp into a date's number and a clock face, and back.
//!
//! A moment is a day number and an *offset*: the microseconds since that date began. Only this file
//! knows where on the clock face a date begins, so other code works in offsets, and never takes one
//! for a time since midnight.

use core::ops::Range;

use clock_core::__private::arithmetic::{Divisor, FloorDivisor};
use clock_core::Timestamp;

use super::hours_time::HoursTime;
use super::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::error::{Error, Locate};

/// A calendar's day, prepared for splitting timestamps quickly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    units: CalendarUnits,
    /// The microseconds from midnight to the start of a date; under a day.
    date_start: u64,
    micros_per_day: FloorDivisor,
    seconds_per_minute: Divisor,
    minutes_per_hour: Divisor,
}

impl Dial {
    pub(crate) fn new(units: CalendarUnits, date_start: u64) -> Self {
        Self {
            units,
            date_start,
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

    /// The same, for a moment that timestamps are known to reach.
    #[inline]
    pub(crate) fn join_in_range(&self, day: i64, offset: u64) -> Timestamp {
        Timestamp::from_micros(day * self.micros_per_day.get() as i64 + offset as i64)
    }

    /// The first day whose moment at `offset`, which is at most a day, is later than `after`.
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

    /// The offset of `time`, if it lies between the start of a date and the next midnight. That is
    /// every time in most calendars, and it is the quick part of `checked_offset_of`.
    #[inline]
    pub(crate) fn offset_before_midnight(&self, time: HoursTime) -> Option<u64> {
        self.units
            .micros_within_day(time)?
            .checked_sub(self.date_start)
    }

    /// The offset at which the clock face shows `time`, if it ever does. A time in the night that
    /// ends the date may also go on counting its hours, as in 26:00.
    fn checked_offset_of(&self, time: HoursTime) -> Option<u64> {
        match self.units.micros_within_day(time) {
            Some(micros) => Some(self.offset_after_midnight(micros)),
            None => self
                .extended_offset(time)
                .filter(|&offset| offset < self.micros_per_day.get()),
        }
    }

    /// The same, with an error that names the part at fault.
    pub(crate) fn offset_of(&self, time: HoursTime) -> Result<u64, Error> {
        self.checked_offset_of(time)
            .ok_or_else(|| self.no_such_time(time))
    }

    /// The same, but `time` may also be the very end of the date, as 24:00 is on Earth.
    #[inline]
    pub(crate) fn offset_or_end(&self, time: HoursTime) -> Result<u64, Error> {
        match self.offset_before_midnight(time) {
            Some(offset) => Ok(offset),
            None => self.late_offset_or_end(time),
        }
    }

    #[cold]
    fn late_offset_or_end(&self, time: HoursTime) -> Result<u64, Error> {
        let end = || {
            self.extended_offset(time)
                .filter(|&offset| offset == self.micros_per_day.get())
        };
        self.checked_offset_of(time)
            .or_else(end)
            .ok_or_else(|| self.no_such_time(time))
    }

    /// The offsets from `opens` until the clock face next shows `closes`.
    pub(crate) fn window(&self, opens: HoursTime, closes: HoursTime) -> Result<Range<u64>, Error> {
        let day = self.micros_per_day.get();
        let start = self.offset_or_end(opens).at("opens")?;
        let end = self.offset_or_end(closes).at("closes")?;
        // From a microsecond to a whole day.
        let length = (end + 2 * day - start - 1) % day + 1;
        Ok(start..start + length)
    }

    /// The offset of a time whose hours go on past a day's, if its other parts are valid.
    #[cold]
    fn extended_offset(&self, time: HoursTime) -> Option<u64> {
        let next_day = time.with_hour(time.hour().checked_sub(self.units.hours_per_day())?);
        Some(self.micros_per_day.get() + self.units.micros_within_day(next_day)? - self.date_start)
    }

    #[cold]
    fn no_such_time(&self, time: HoursTime) -> Error {
        if self.date_start == 0 || time.hour() < self.units.hours_per_day() {
            return self.units.no_such_time(time);
        }
        let start = self.face_at(0);
        let end = start.with_hour(start.hour().saturating_add(self.units.hours_per_day()));
        Error::out_of_range(
            time,
            format_args!("must be a time before {end}, when the date ends"),
        )
    }

    /// The hour at `offset`, where the hours after midnight go on counting until the date ends.
    pub(crate) fn extended_hour(&self, offset: u64) -> u64 {
        (self.date_start + offset) / MICROS_PER_SECOND / self.units.seconds_per_hour()
    }

    /// The offset that is nearest to a time of another calendar, whose hour goes on counting past
    /// midnight, and whether it is that very time.
    pub(crate) fn nearest_offset(&self, extended_hour: u64, time: HoursTime) -> (u64, bool) {
        let second = MICROS_PER_SECOND;
        let minute = self.units.seconds_per_minute() * second;
        let hour = self.units.seconds_per_hour() * second;
        let in_minute = u64::from(time.second()) * second + u64::from(time.microsecond());
        let in_hour = u64::from(time.minute())
            .saturating_mul(minute)
            .saturating_add(in_minute.min(minute - 1));
        let wanted = extended_hour
            .saturating_mul(hour)
            .saturating_add(in_hour.min(hour - 1));
        let offset = (wanted.saturating_sub(self.date_start)).min(self.micros_per_day.get() - 1);
        let is_exact = in_minute < minute && in_hour < hour && offset + self.date_start == wanted;
        (offset, is_exact)
    }

    /// The microseconds since the last midnight at `offset`, which is within a day.
    #[inline]
    pub(crate) fn since_midnight(&self, offset: u64) -> u64 {
        // A test is quicker than the sum, and most calendars turn at midnight.
        if self.date_start != 0 {
            rarely_reached();
            return self.within_day(offset + self.date_start);
        }
        offset
    }

    /// The offset that is `micros` after a midnight. It undoes `since_midnight`.
    #[inline]
    pub(crate) fn offset_after_midnight(&self, micros: u64) -> u64 {
        self.within_day(micros + self.micros_per_day.get() - self.date_start)
    }

    /// `micros`, which is under two days, without a whole day. If there is none to take away, the
    /// subtraction wraps and loses the comparison.
    #[inline]
    fn within_day(&self, micros: u64) -> u64 {
        micros.min(micros.wrapping_sub(self.micros_per_day.get()))
    }

    /// As `split`, for days that run from midnight to midnight, as the sun's do. Each has the
    /// number of the date that begins in it.
    pub(crate) fn split_at_midnight(&self, timestamp: Timestamp) -> (i64, u64) {
        let (day, offset) = self.split(timestamp);
        let micros = self.since_midnight(offset);
        (day + i64::from(micros < offset), micros)
    }

    /// It undoes `split_at_midnight`. `micros` may pass a day.
    pub(crate) fn join_after_midnight(&self, day: i64, micros: u64) -> Option<Timestamp> {
        self.join(
            day - 1,
            micros + self.micros_per_day.get() - self.date_start,
        )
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

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline]
const fn rarely_reached() {}
