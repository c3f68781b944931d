//! The days on which a moon enters a phase.

use core::ops::Range;

use clock_core::__private::arithmetic::gcd;

use crate::calendar::compiled::Model;
use crate::moon::orbit::Orbit;
use crate::year::periodic::periodic_sum;

/// A moon that resets runs evenly only from one reset to the next. This calls those years a block,
/// and a moon that never resets has one endless block.
pub(super) struct MoonRule<'a> {
    model: &'a Model,
    orbit: &'a Orbit,
    phase: usize,
    /// The age at which the phase starts.
    pub(super) start: i128,
}

impl<'a> MoonRule<'a> {
    pub(super) fn new(model: &'a Model, moon: u32, phase: u32) -> Self {
        let (orbit, phase) = (&model.orbits[moon as usize], phase as usize);
        let start = match (phase, orbit.phase_ends.as_slice()) {
            // Ages past the last phase belong to the first, so it starts there.
            (0, [_, .., last]) if *last < orbit.period => *last,
            (0, _) => 0,
            (_, ends) => ends[phase - 1],
        };
        Self {
            model,
            orbit,
            phase,
            start,
        }
    }

    #[inline]
    pub(super) fn ever_occurs(&self) -> bool {
        self.start < self.orbit.period
            && self.orbit.reset_every.is_none_or(|years| {
                (0..self.blocks_to_repeat(years) as i64)
                    .any(|block| self.count(self.block_days(block, years)) > 0)
            })
    }

    /// The first of its days from `day` on.
    #[inline]
    pub(super) fn first_from(&self, day: i64) -> Option<i64> {
        let Some(years) = self.orbit.reset_every else {
            return Some(self.first_crossing(day));
        };
        let first_block = self.block_of(day, years);
        (first_block..=first_block + self.blocks_to_repeat(years) as i64)
            .take_while(|block| block * years <= *self.model.years.end())
            .find_map(|block| {
                let days = self.block_days(block, years);
                if day <= days.start && self.occurs_on_reset(days.start) {
                    return Some(days.start);
                }
                let from = day.max(days.start + 1);
                (from < days.end)
                    .then(|| self.first_crossing(from))
                    .filter(|found| *found < days.end)
            })
    }

    /// The last of its days up to and including `day`.
    #[inline]
    pub(super) fn last_until(&self, day: i64) -> Option<i64> {
        let Some(years) = self.orbit.reset_every else {
            return Some(self.last_crossing(day));
        };
        let last_block = self.block_of(day, years);
        (last_block - self.blocks_to_repeat(years) as i64..=last_block)
            .rev()
            .take_while(|block| (block + 1) * years > *self.model.years.start())
            .find_map(|block| {
                let days = self.block_days(block, years);
                let found = self.last_crossing(day.min(days.end - 1));
                if found > days.start {
                    Some(found)
                } else {
                    self.occurs_on_reset(days.start).then_some(days.start)
                }
            })
    }

    /// How many of its days are in `days`.
    #[inline]
    pub(super) fn count(&self, days: Range<i64>) -> u64 {
        let Some(years) = self.orbit.reset_every else {
            return self.count_crossings(days);
        };
        let count_before = |block: i64, day: i64| {
            let start = self.block_days(block, years).start;
            u64::from(day > start && self.occurs_on_reset(start))
                + self.count_crossings(start + 1..day)
        };
        let (first, last) = (
            self.block_of(days.start, years),
            self.block_of(days.end, years),
        );
        let whole = |block: i64| count_before(block, self.block_days(block, years).end);
        periodic_sum(first..last, self.blocks_to_repeat(years), whole)
            + count_before(last, days.end)
            - count_before(first, days.start)
    }

    /// Ticks from the phase's latest start to the start of `day`.
    fn ticks_into_phase(&self, day: i64) -> i128 {
        (self.orbit.ticks_since_new(&self.model.cycle, day) - self.start)
            .rem_euclid(self.orbit.period)
    }

    /// The first day from `day` on that starts less than a day into the phase, if `day`'s block
    /// went on for ever.
    fn first_crossing(&self, day: i64) -> i64 {
        let (ticks, one_day) = (self.ticks_into_phase(day), self.orbit.ticks_per_day);
        if ticks < one_day {
            day
        } else {
            day + ((self.orbit.period - ticks + one_day - 1) / one_day) as i64
        }
    }

    /// Like `first_crossing`, but backwards.
    fn last_crossing(&self, day: i64) -> i64 {
        day - (self.ticks_into_phase(day) / self.orbit.ticks_per_day) as i64
    }

    /// How many of `days`, which share a block, start less than a day into the phase.
    fn count_crossings(&self, days: Range<i64>) -> u64 {
        if days.is_empty() {
            return 0;
        }
        let (ticks, one_day) = (self.ticks_into_phase(days.start), self.orbit.ticks_per_day);
        let later_days = i128::from(days.end - days.start - 1);
        u64::from(ticks < one_day)
            + ((ticks + later_days * one_day) / self.orbit.period).min(later_days) as u64
    }

    /// A reset can jump into the phase, or land in it when the moon was there already, or make no
    /// jump at all.
    #[inline]
    fn occurs_on_reset(&self, day: i64) -> bool {
        let [yesterday, today] = [day - 1, day].map(|day| self.orbit.age(&self.model.cycle, day));
        let crosses = self.first_crossing(day) == day;
        if (yesterday + self.orbit.ticks_per_day) % self.orbit.period == today {
            return crosses;
        }
        let is_in_phase = |age: i128| self.orbit.phase_at(age) == Some(self.phase);
        (is_in_phase(today) || crosses) && !is_in_phase(yesterday)
    }

    fn block_of(&self, day: i64, years: i64) -> i64 {
        self.model.cycle.year_of(day).0.number.div_euclid(years)
    }

    fn block_days(&self, block: i64, years: i64) -> Range<i64> {
        let start = |block: i64| self.model.cycle.year(block * years).before.days;
        start(block)..start(block + 1)
    }

    fn blocks_to_repeat(&self, years: i64) -> u64 {
        self.model.cycle.years() / gcd(self.model.cycle.years(), years as u64)
    }
}
