//! Festivals, checked and placed in the year.

use alloc::vec::Vec;

use crate::calendar::definition::{Definition, FestivalDef, MonthDef};
use crate::error::{Error, Locate};
use crate::names::{NameIndex, check_name};
use crate::year::cycle::Cycle;
use crate::year::leap_years::matches_no_year;
use crate::year::pattern::PatternSet;
use crate::year::shape::{Anchor, YearShape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FestivalStart {
    pub(crate) anchor: Anchor,
    /// The bit of its year pattern, or none for every year.
    pattern: u64,
}

impl FestivalStart {
    /// Its day of the year, from 0, if such a year holds it.
    pub(crate) fn day_in(self, shape: &YearShape) -> Option<u32> {
        shape
            .day_of_year(self.anchor)
            .filter(|_| self.is_held_in(shape))
    }

    fn is_held_in(self, shape: &YearShape) -> bool {
        shape.patterns & self.pattern == self.pattern
    }
}

#[derive(Debug)]
pub(crate) struct Festivals {
    /// In the definition's order.
    pub(crate) starts: Vec<FestivalStart>,
    /// In the order of the year.
    pub(crate) sorted: Vec<FestivalStart>,
}

impl Festivals {
    /// Adds each festival's years to `patterns`, and returns their bits. The cycle depends on them.
    pub(crate) fn add_patterns(
        definition: &mut Definition,
        patterns: &mut PatternSet,
    ) -> Result<Vec<u64>, Error> {
        definition
            .festivals
            .iter_mut()
            .enumerate()
            .map(|(index, festival)| {
                festival
                    .years
                    .as_mut()
                    .map_or(Ok(0), |years| patterns.add(years))
                    .at_entry("festivals", index)
            })
            .collect()
    }

    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
        patterns: &[u64],
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        let mut starts: Vec<FestivalStart> = Vec::new();
        for (index, (festival, &pattern)) in
            definition.festivals.iter_mut().zip(patterns).enumerate()
        {
            starts.push(
                check_festival(festival, pattern, &definition.months, names, cycle)
                    .at_entry("festivals", index)?,
            );
        }
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        Ok(Self { starts, sorted })
    }
}

fn check_festival(
    festival: &mut FestivalDef,
    pattern: u64,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<FestivalStart, Error> {
    check_name(&festival.name).at("name")?;
    let month = names
        .settle(&mut festival.starts.month)
        .at("month")
        .at("starts")?;
    let mut start = FestivalStart {
        anchor: Anchor { month, day: 0 },
        pattern,
    };
    let held = cycle.shapes.iter().filter(|shape| start.is_held_in(shape));
    let most_days = held
        .map(|shape| shape.month_days(month))
        .max()
        .ok_or_else(matches_no_year)?;
    let when = if pattern == 0 {
        ""
    } else {
        " in the festival's years"
    };
    start.anchor.day = months[month]
        .check_day(festival.starts.day.0, most_days, when)
        .at("starts")?;
    let shortest_year = cycle
        .shapes
        .iter()
        .map(|shape| shape.total().days)
        .min()
        .unwrap_or(1);
    if !(1..=shortest_year.into()).contains(&festival.days.0) {
        let rule =
            format_args!("must be from 1 to {shortest_year}, the length of the shortest year");
        return Err(Error::out_of_range(festival.days.0, rule).at("days"));
    }
    Ok(start)
}
