//! Finds the date of a day of the cycle in two lookups, with no loop and no unpredictable branch.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::shape::Layout;

/// The most days, of all kinds of year together, that get an entry.
const MOST_ENTRIES: usize = u16::MAX as usize;
/// Added to a day of the cycle, this gives an index past every entry.
const NO_ENTRY: u32 = 1 << 31;

/// It may lack some days, or all, where it would be out of proportion to the calendar. Those are
/// searched for.
#[derive(Debug, Default)]
pub(crate) struct DayTable {
    cycle_days: i64,
    /// `2^63 / cycle_days`.
    reciprocal: i64,
    /// The cycle, cut into stretches of `1 << shift` days. They are no longer than the shortest
    /// year, so each holds at most one New Year, unless years differ so much that there would be
    /// too many.
    stretches: Box<[Stretch]>,
    shift: u32,
    /// The month and day, from 1, of each day of each kind of year.
    dates: Box<[[u16; 2]]>,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// The year of the cycle in which it starts.
    year: u32,
    /// The day of the cycle on which the next year starts.
    new_year: u32,
    /// What takes a day of the cycle to its index in `dates`, in that year and in the next. It
    /// wraps.
    to_dates: [u32; 2],
}

impl DayTable {
    /// `starts` has the first day of each year of `order`, and last the length of the cycle.
    pub(crate) fn new(layouts: &[Layout], order: &[u8], starts: &[i64]) -> Self {
        let cycle_days = starts[order.len()];
        if cycle_days >= NO_ENTRY.into() {
            return Self::default();
        }
        let mut dates: Vec<[u16; 2]> = Vec::new();
        let firsts: Vec<Option<u32>> = layouts
            .iter()
            .map(|layout| add_dates(&mut dates, layout))
            .collect();
        let shortest = layouts
            .iter()
            .map(|layout| layout.total().days)
            .min()
            .unwrap_or(1);
        let shift = shortest
            .max((cycle_days / order.len() as i64 / 4) as u32)
            .ilog2();

        let to_dates = |year: usize| {
            Some(firsts[usize::from(*order.get(year)?)]?.wrapping_sub(starts[year] as u32))
        };
        let stretches = (0..cycle_days).step_by(1 << shift).map(|day| {
            let year = starts.partition_point(|&start| start <= day) - 1;
            let next_lasts = starts
                .get(year + 2)
                .is_some_and(|&end| end >= cycle_days.min(day + (1 << shift)));
            let to_dates = [to_dates(year), to_dates(year + 1).filter(|_| next_lasts)]
                .map(|to| to.unwrap_or(NO_ENTRY));
            Stretch {
                year: year as u32,
                new_year: starts[year + 1] as u32,
                to_dates,
            }
        });
        Self {
            cycle_days,
            reciprocal: i64::MAX / cycle_days,
            stretches: stretches.collect(),
            shift,
            dates: dates.into(),
        }
    }

    /// The whole cycles before `day`, the year of the cycle, and the month and day from 1.
    #[inline]
    pub(crate) fn get(&self, day: i64) -> Option<(i64, u32, u32, u32)> {
        // Dividing the day's midpoint is right unless both it and the cycle are huge. If it is
        // wrong, the day falls outside the cycle, and so outside the table.
        let cycles = ((i128::from(2 * day + 1) * i128::from(self.reciprocal)) >> 64) as i64;
        let day_of_cycle = (day - cycles * self.cycle_days) as u64;
        let stretch = self.stretches.get((day_of_cycle >> self.shift) as usize)?;
        let day = day_of_cycle as u32;
        let is_next_year = day >= stretch.new_year;
        let [month, day] = *self
            .dates
            .get(day.wrapping_add(stretch.to_dates[usize::from(is_next_year)]) as usize)?;
        Some((
            cycles,
            stretch.year + u32::from(is_next_year),
            month.into(),
            day.into(),
        ))
    }
}

/// Appends the days of `layout` if there is room, and returns the index of the first.
fn add_dates(dates: &mut Vec<[u16; 2]>, layout: &Layout) -> Option<u32> {
    let first = dates.len();
    if first + layout.total().days as usize > MOST_ENTRIES {
        return None;
    }
    for month in 0..layout.month_count() {
        dates.extend((1..=layout.month_days(month)).map(|day| [month as u16 + 1, day as u16]));
    }
    Some(first as u32)
}
