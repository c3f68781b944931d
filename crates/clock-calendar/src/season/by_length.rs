//! Seasons by length, which go round and round whatever the year.
//!
//! Lengths are in ticks: the longest fraction of a day that measures all of them exactly. A day has
//! under 2⁶⁴ ticks and day numbers are under 2⁴⁵, so every product here fits an `i128`.

use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use clock_core::__private::arithmetic::gcd;

use crate::error::{Error, ErrorKind, Locate};
use crate::limits::SEASON_DAYS;
use crate::moon::days::Days;
use crate::search::wheel::Wheel;
use crate::year::marks::Stretch;

/// Some starts that come again after each `period`. The *first day* of a start is the first that
/// begins at or after it, so starts that are under a day apart may share one.
#[derive(Debug)]
pub(crate) struct SeasonsByLength {
    ticks_per_day: i128,
    period: i128,
    /// From the start of day 0, in order, and all within one period of the first. Never empty.
    starts: Vec<i128>,
}

impl SeasonsByLength {
    /// Lays `lengths`, of which there is at least one, end to end from `offset`.
    #[inline]
    pub(super) fn new(lengths: &[Days], offset: Days) -> Result<Self, Error> {
        offset.check_offset(SEASON_DAYS).at("season_offset_days")?;
        let mut ticks_per_day = i128::from(offset.size.denominator());
        for (index, &days) in lengths.iter().enumerate() {
            ticks_per_day = refined(ticks_per_day, days)
                .at("days")
                .at_entry("seasons", index)?;
        }
        let ticks = |days: Days| days.in_ticks(ticks_per_day);
        let mut starts = Vec::with_capacity(lengths.len());
        let mut period = 0;
        for &days in lengths {
            starts.push(ticks(offset) + period);
            period += ticks(days);
        }
        Ok(Self {
            ticks_per_day,
            period,
            starts,
        })
    }

    /// The same round with only the starts at `indices`, which are in order. There must be one.
    pub(super) fn only(&self, indices: impl Iterator<Item = usize>) -> Self {
        Self {
            starts: indices.map(|index| self.starts[index]).collect(),
            ..*self
        }
    }

    /// The first day of the start at `index`, in the round that begins at the offset.
    pub(super) fn first_day(&self, index: usize) -> i64 {
        self.day_from(self.starts[index])
    }

    /// The indices of the start that is in force as `day` begins and of the next that is in force
    /// on any day, and the days between their first days.
    pub(crate) fn around(&self, day: i64) -> Stretch<usize> {
        let (from, days) = self.in_force(day);
        Stretch {
            from,
            to: self.in_force(days.end).0,
            days_passed: (day - days.start) as u32,
            days: (days.end - days.start) as u32,
        }
    }

    /// The index of the start that is in force as `day` begins, and all the days that it has then.
    pub(super) fn in_force(&self, day: i64) -> (usize, Range<i64>) {
        let now = self.ticks(day);
        let shift = (now - self.starts[0]).div_euclid(self.period) * self.period;
        let index = self.starts.partition_point(|start| start + shift <= now) - 1;
        let [first, end] = [self.starts[index], self.end_of(index)];
        (
            index,
            self.day_from(first + shift)..self.day_from(end + shift),
        )
    }

    /// The most days that any season has.
    pub(super) fn longest(&self) -> u32 {
        let lengths = (0..self.starts.len()).map(|index| self.length_of(index));
        self.day_from(lengths.max().unwrap_or(0)) as u32
    }

    /// After how many days the starts fall on the same parts of days again.
    pub(crate) fn repeat_days(&self) -> u128 {
        let rest = self.period % self.ticks_per_day;
        self.period as u128 / u128::from(gcd(rest as u64, self.ticks_per_day as u64))
    }

    /// The wheel on which the season in force changes.
    #[inline]
    pub(crate) fn wheel(&self) -> Wheel {
        let starts = self.starts.iter().copied();
        Wheel::new((self.period, self.ticks_per_day), 0, starts)
    }

    /// The earliest first day after `day`, of the season at `index` or else of any.
    pub(crate) fn first_day_after(&self, index: Option<usize>, day: i64) -> i64 {
        match index {
            Some(index) => self.day_from(self.latest_start(index, day) + self.period),
            None => self.in_force(day).1.end,
        }
    }

    /// The latest first day up to `day`, of the season at `index` or else of any.
    pub(crate) fn first_day_until(&self, index: Option<usize>, day: i64) -> i64 {
        match index {
            Some(index) => self.day_from(self.latest_start(index, day)),
            None => self.in_force(day).1.start,
        }
    }

    /// How many of `days` are a first day, of the season at `index` or else of any.
    #[inline]
    pub(crate) fn count_first_days(&self, index: Option<usize>, days: Range<i64>) -> u64 {
        match index {
            Some(index) => self.count_within(index, self.period, days),
            // A first day that several seasons share counts for the one in force on it.
            None => (0..self.starts.len())
                .map(|index| self.count_within(index, self.length_of(index), days.clone()))
                .sum(),
        }
    }

    /// How many of `days` begin under a day, and under `length`, after the start at `index`.
    fn count_within(&self, index: usize, length: i128, days: Range<i64>) -> u64 {
        // For a width of at most a period, `x mod period < width` just when `x / period` and
        // `(x - width) / period` differ, which is by one. Whole periods cancel out.
        let width = length.min(self.ticks_per_day);
        let first = self.ticks(days.start) - self.latest_start(index, days.start) + self.period;
        let (count, step) = (days.end - days.start, self.ticks_per_day % self.period);
        let sum_from = |first| sum_of_quotients(first, step, count.into(), self.period);
        (sum_from(first) - sum_from(first - width)) as u64
    }

    /// When the start at `index` last came, as `day` begins.
    fn latest_start(&self, index: usize, day: i64) -> i128 {
        let now = self.ticks(day);
        now - (now - self.starts[index]).rem_euclid(self.period)
    }

    fn end_of(&self, index: usize) -> i128 {
        let next = self.starts.get(index + 1).copied();
        next.unwrap_or(self.starts[0] + self.period)
    }

    fn length_of(&self, index: usize) -> i128 {
        self.end_of(index) - self.starts[index]
    }

    fn ticks(&self, day: i64) -> i128 {
        i128::from(day) * self.ticks_per_day
    }

    /// The first day that begins at or after `ticks`.
    fn day_from(&self, ticks: i128) -> i64 {
        (ticks + self.ticks_per_day - 1).div_euclid(self.ticks_per_day) as i64
    }
}

/// Checks a season's length, and returns the ticks in a day that measure it too.
#[inline]
fn refined(ticks_per_day: i128, days: Days) -> Result<i128, Error> {
    days.check_length(SEASON_DAYS)?;
    let refined = days
        .refine(ticks_per_day)
        .filter(|&ticks| ticks <= u64::MAX.into());
    refined.ok_or_else(|| {
        let predicate = format!(
            "is {days}, which with the other seasons splits a day into 2^64 parts or more; round it"
        );
        Error::about(ErrorKind::LimitExceeded, predicate)
    })
}

/// The sum of `(first + n * step) / divisor` for `n` in `0..count`. Nothing may be negative.
///
/// That is the number of grid points under a line. Once the whole part of its slope is taken out,
/// the rest are counted with the axes swapped, so the numbers shrink as in Euclid's algorithm.
fn sum_of_quotients(first: i128, step: i128, count: i128, divisor: i128) -> i128 {
    let whole = count * (first / divisor) + count * (count - 1) / 2 * (step / divisor);
    let step = step % divisor;
    let top = first % divisor + count * step;
    if top < divisor {
        return whole;
    }
    whole + sum_of_quotients(top % divisor, divisor, top / divisor, step)
}
