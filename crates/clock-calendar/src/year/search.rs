//! Searches and sums over many years. Years of one shape that start at one place in the week are
//! alike, so each such kind is looked at once, however long the calendar takes to repeat.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::cycle::{Cycle, Year};
use super::periodic::periodic_sum;
use super::week::Week;

/// Years that are simply walked, which allocates nothing. Longer than the wait for a leap day on a
/// given weekday.
const SHORT_WALK: i64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct YearSearch<'a> {
    cycle: &'a Cycle,
    /// Only if the weekdays matter.
    week: Option<&'a Week>,
}

impl<'a> YearSearch<'a> {
    pub(crate) const fn new(cycle: &'a Cycle, week: Option<&'a Week>) -> Self {
        Self { cycle, week }
    }

    /// What `look` first finds in the years after `start` (`direction` 1) or before it (-1), if it
    /// ever does.
    pub(crate) fn find<T>(
        self,
        start: i64,
        direction: i64,
        mut look: impl FnMut(&Year<'_>) -> Option<T>,
    ) -> Option<T> {
        let cycle = self.cycle;
        let year = |steps: i64| cycle.year(start + steps * direction);
        if let Some(found) = (1..=SHORT_WALK).find_map(|steps| look(&year(steps))) {
            return Some(found);
        }
        // A year is followed into the next cycle only if it is the first of its kind. Otherwise an
        // earlier year has the same future, and gets there sooner.
        let mut is_seen: Vec<bool> = vec![false; self.kinds()];
        let mut first_cycle = 1..=cycle.years() as i64;
        let mut later: VecDeque<i64> = VecDeque::new();
        loop {
            let steps = first_cycle.next().or_else(|| later.pop_front())?;
            let year = year(steps);
            if !core::mem::replace(&mut is_seen[self.kind(&year)], true) {
                if let Some(found) = look(&year) {
                    return Some(found);
                }
                later.push_back(steps + cycle.years() as i64);
            }
        }
    }

    /// The sum of `count` over `years`.
    pub(crate) fn sum(self, years: Range<i64>, count: impl Fn(&Year<'_>) -> u64) -> u64 {
        let cycle = self.cycle;
        if years.end - years.start <= SHORT_WALK {
            return years.map(|year| count(&cycle.year(year))).sum();
        }
        let mut counts: Vec<Option<u32>> = vec![None; self.kinds()];
        let mut count = |year: i64| {
            let year = cycle.year(year);
            u64::from(*counts[self.kind(&year)].get_or_insert_with(|| count(&year) as u32))
        };
        let length = cycle.years() as i64;
        let (cycles, spare_years) = (
            (years.end - years.start) / length,
            (years.end - years.start) % length,
        );
        let mut total: u64 = (years.end - spare_years..years.end).map(&mut count).sum();
        if cycles > 0 {
            // Each year of the first cycle stands for its place in all of them.
            let repeat = self.week.map_or(1, |week| week.cycles_to_repeat(cycle));
            let mut sums: Vec<Option<u64>> = vec![None; self.kinds()];
            for year in years.start..years.start + length {
                total += *sums[self.kind(&cycle.year(year))].get_or_insert_with(|| {
                    periodic_sum(0..cycles, repeat, |passed| count(year + passed * length))
                });
            }
        }
        total
    }

    fn kinds(self) -> usize {
        self.cycle.shapes.len() * self.week.map_or(1, |week| week.length() as usize)
    }

    fn kind(self, year: &Year<'_>) -> usize {
        let shape = usize::from(year.shape_index);
        self.week.map_or(shape, |week| {
            shape * week.length() as usize + week.phase(year) as usize
        })
    }
}
