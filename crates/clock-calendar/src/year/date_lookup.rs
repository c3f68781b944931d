//! Finds the date of a day number in two lookups, with no loop and no unpredictable branch.
//!
//! 1. A multiplication gives the whole cycles before the day, and so its day of the cycle.
//! 2. The cycle is cut into equal *stretches*, too short to hold two New Years. The day's stretch
//!    names the year in which the stretch starts, and one comparison tells that year from the next.
//! 3. Each shape of year has a list of its days' months and days, which gives the rest.
//!
//! The tables may lack some days, or all, where they would be out of proportion to the calendar.
//! Every such case ends as an index past the end of a table, so the bounds checks are the only
//! tests needed, and the caller then searches for the date instead.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::shape::YearShape;
use crate::sorted_map::SortedMap;

/// The most days, of all shapes of year together, that get an entry.
const MOST_DATES: usize = u16::MAX as usize;
/// Within that, the days that get an entry in any calendar, and the further days for each month.
/// They keep the table in proportion to the definition.
const BASE_DATES: usize = 4_096;
const DATES_PER_MONTH: usize = 512;
/// Added to a day of the cycle, this gives an index past every entry. That needs the cycle to be
/// shorter than this, so that the sum cannot wrap.
const NO_ENTRY: u32 = 1 << 31;

/// Where a day lies among the repeating years.
#[derive(Clone, Copy, Debug)]
pub(super) struct CycleDate {
    /// The whole cycles since the epoch; negative before it.
    pub(super) cycles: i64,
    /// From 0.
    pub(super) year_of_cycle: u32,
    /// The month's position and the day, from 1.
    pub(super) month: u32,
    pub(super) day: u32,
}

/// The default is empty, and finds no day.
#[derive(Debug, Default)]
pub(super) struct DateLookup {
    cycle_days: i64,
    /// `2^63 / cycle_days`.
    reciprocal: i64,
    stretches: Box<[Stretch]>,
    /// A stretch has `1 << stretch_bits` days.
    stretch_bits: u32,
    /// The month and day, from 1, of each day of each shape of year.
    dates: Box<[[u16; 2]]>,
}

#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// The year of the cycle in which it starts.
    year: u32,
    /// The day of the cycle on which the next year starts.
    new_year: u32,
    /// What a wrapping addition takes a day of the cycle to its index in `dates` by, in that year
    /// and in the next.
    to_dates: [u32; 2],
}

impl DateLookup {
    /// `order` gives the shape of each year of the cycle. `starts` gives the first day of each, and
    /// last the length of the cycle.
    pub(super) fn new(shapes: &[YearShape], order: &[u8], starts: &[i64]) -> Self {
        let cycle_days = starts[order.len()];
        if cycle_days >= NO_ENTRY.into() {
            return Self::default();
        }
        let (dates, first_dates) = list_dates(shapes);
        let to_dates = |year: usize| {
            let first_date = order
                .get(year)
                .and_then(|&shape| first_dates[usize::from(shape)]);
            first_date.map_or(NO_ENTRY, |first| first.wrapping_sub(starts[year] as u32))
        };

        let stretch_bits = stretch_bits(shapes, cycle_days / order.len() as i64);
        let stretch_from = |first_day: i64| {
            let end = cycle_days.min(first_day + (1 << stretch_bits));
            let year = starts.partition_point(|&start| start <= first_day) - 1;
            // If a third year starts within the stretch, one comparison cannot place the days
            // after the first New Year.
            let next_year_fills_it = starts.get(year + 2).is_some_and(|&third| third >= end);
            let to_next_year = if next_year_fills_it {
                to_dates(year + 1)
            } else {
                NO_ENTRY
            };
            Stretch {
                year: year as u32,
                new_year: starts[year + 1] as u32,
                to_dates: [to_dates(year), to_next_year],
            }
        };
        Self {
            cycle_days,
            reciprocal: i64::MAX / cycle_days,
            stretches: (0..cycle_days)
                .step_by(1 << stretch_bits)
                .map(stretch_from)
                .collect(),
            stretch_bits,
            dates: dates.into(),
        }
    }

    /// The date of the day number `day`, unless the tables lack it.
    #[inline]
    pub(super) fn get(&self, day: i64) -> Option<CycleDate> {
        // This divides the middle of the day, which is never on a cycle's boundary, so the short
        // reciprocal gives the right quotient unless both day and cycle are huge. A wrong quotient
        // puts the day outside the cycle, and so outside the tables.
        let cycles = ((i128::from(2 * day + 1) * i128::from(self.reciprocal)) >> 64) as i64;
        let day_of_cycle = (day - cycles * self.cycle_days) as u64;
        let stretch = self
            .stretches
            .get((day_of_cycle >> self.stretch_bits) as usize)?;

        // The day has a stretch, so it fits.
        let day_of_cycle = day_of_cycle as u32;
        let is_next_year = day_of_cycle >= stretch.new_year;
        let index = day_of_cycle.wrapping_add(stretch.to_dates[usize::from(is_next_year)]);
        let [month, day] = *self.dates.get(index as usize)?;
        Some(CycleDate {
            cycles,
            year_of_cycle: stretch.year + u32::from(is_next_year),
            month: month.into(),
            day: day.into(),
        })
    }
}

/// Stretches are as long as a power of two can be within the shortest year. A few very short years
/// would make too many of them, so they are never much under a quarter of the mean year.
fn stretch_bits(shapes: &[YearShape], mean_year: i64) -> u32 {
    let shortest_year = shapes.iter().map(|shape| shape.total().days).min();
    shortest_year
        .unwrap_or(1)
        .max((mean_year / 4) as u32)
        .ilog2()
}

/// The days of as many shapes as there is room for, and the index of each shape's first.
fn list_dates(shapes: &[YearShape]) -> (Vec<[u16; 2]>, Vec<Option<u32>>) {
    let mut dates: Vec<[u16; 2]> = Vec::new();
    // Shapes that differ only in their festivals share their days.
    let mut first_by_lengths: SortedMap<Vec<u32>, Option<u32>> = SortedMap::new();
    let mut first_dates = Vec::with_capacity(shapes.len());
    for shape in shapes {
        let lengths = (0..shape.month_count()).map(|month| shape.month_days(month));
        let first =
            first_by_lengths.get_or_insert_with(lengths.collect(), || add_dates(&mut dates, shape));
        first_dates.push(*first);
    }
    (dates, first_dates)
}

/// Appends the days of `shape` if there is room, and returns the index of the first.
fn add_dates(dates: &mut Vec<[u16; 2]>, shape: &YearShape) -> Option<u32> {
    let first = dates.len();
    let room = MOST_DATES.min(BASE_DATES + DATES_PER_MONTH * shape.month_count());
    if first + shape.total().days as usize > room {
        return None;
    }
    for month in 0..shape.month_count() {
        dates.extend((1..=shape.month_days(month)).map(|day| [month as u16 + 1, day as u16]));
    }
    Some(first as u32)
}
