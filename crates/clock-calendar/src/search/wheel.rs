//! Something that turns evenly whatever the year, as a moon does.

use clock_core::__private::sorting::sort;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

/// A wheel turns by `per_day` ticks each day. What depends on it changes only at its `marks`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wheel {
    period: i128,
    per_day: i128,
    on_day_zero: i128,
    /// `per_day` in 2⁶⁴ths of a turn, which is good enough for estimates.
    rough_per_day: u64,
    /// Sorted, and under `period`.
    marks: Vec<i128>,
}

impl Wheel {
    pub(crate) fn new(
        (period, per_day): (i128, i128),
        on_day_zero: i128,
        marks: impl Iterator<Item = i128>,
    ) -> Self {
        let per_day = per_day % period;
        let spare_bits = 64u32.saturating_sub(period.leading_zeros());
        let [part, whole] = [per_day, period].map(|ticks| (ticks >> spare_bits) as u128);
        let mut wheel = Self {
            period,
            per_day,
            on_day_zero,
            rough_per_day: ((part << 64) / whole) as u64,
            marks: Vec::new(),
        };
        wheel.mark(marks);
        wheel
    }

    fn mark(&mut self, marks: impl Iterator<Item = i128>) {
        let period = self.period;
        self.marks.extend(marks.map(|mark| mark.rem_euclid(period)));
        sort(&mut self.marks);
        self.marks.dedup();
    }

    /// Takes on the marks of `other` if that is the same wheel, and returns whether it is.
    #[inline]
    pub(super) fn merge(&mut self, other: &Self) -> bool {
        let motion = |wheel: &Self| (wheel.period, wheel.per_day, wheel.on_day_zero);
        let is_same = motion(self) == motion(other);
        if is_same {
            self.mark(other.marks.iter().copied());
        }
        is_same
    }

    /// Moves the marks, for something that depends on where the wheel was so many `days` ago.
    #[inline]
    pub(super) fn look_back(&mut self, days: RangeInclusive<i64>) {
        let (marks, per_day) = (core::mem::take(&mut self.marks), self.per_day);
        let moved = |days: i64| (marks.iter()).map(move |mark| mark + i128::from(days) * per_day);
        self.mark(days.flat_map(moved));
    }

    /// About how many marks it passes in all, if `days` days are each followed by the one that is
    /// `stride` later.
    pub(super) fn crossings(&self, stride: u64, days: u64) -> u64 {
        let drift = (self.rough_per_day.wrapping_mul(stride) as i64).unsigned_abs();
        let turns = (u128::from(drift) * u128::from(days)) >> 48;
        ((turns * self.marks.len() as u128) >> 16) as u64
    }

    /// How many days, from `day` on and `stride` apart, find it between the same two marks.
    pub(super) fn run(&self, day: i64, stride: i64) -> u64 {
        let ahead = (i128::from(stride) * self.per_day).rem_euclid(self.period);
        let (Some(first), Some(last), 1..) = (self.marks.first(), self.marks.last(), ahead) else {
            return u64::MAX;
        };
        let now = (self.on_day_zero + i128::from(day) * self.per_day).rem_euclid(self.period);
        let (passed, coming) = (self.marks).split_at(self.marks.partition_point(|&at| at <= now));
        let further = if ahead <= self.period / 2 {
            let mark = coming.first().copied().unwrap_or(first + self.period);
            (mark - 1 - now) / ahead
        } else {
            let mark = passed.last().copied().unwrap_or(last - self.period);
            (now - mark) / (self.period - ahead)
        };
        u64::try_from(further + 1).unwrap_or(u64::MAX)
    }
}
