//! Seasons, checked and placed in the year.

use super::sun::Sun;
use crate::calendar::definition::{Definition, MonthDayDef, MonthDef, SeasonDef};
use crate::day::units::CalendarUnits;
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::names::{NameIndex, check_name};
use crate::year::cycle::Cycle;
use crate::year::marks::YearMarks;
use crate::year::shape::{Anchor, YearShape};

#[derive(Debug)]
pub(crate) struct Seasons {
    /// Each season's index in the definition.
    pub(crate) starts: YearMarks<usize>,
    pub(crate) sun: Sun,
}

impl Seasons {
    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
        units: CalendarUnits,
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        let mut seasons = Self {
            starts: YearMarks::default(),
            sun: Sun::new(units),
        };
        for (index, season) in definition.seasons.iter_mut().enumerate() {
            check_start(&mut season.starts, &definition.months, names, cycle)
                .at("starts")
                .and_then(|start| seasons.add(index, season, start, units))
                .at_entry("seasons", index)?;
        }
        seasons.sun.settle_sunsets(cycle);
        Ok(seasons)
    }

    /// The most days that a season can have, give or take leap days across New Year.
    pub(crate) fn longest(&self, cycle: &Cycle) -> u32 {
        let longest_in = |shape: &YearShape| {
            let starts = self
                .starts
                .0
                .iter()
                .filter_map(|(anchor, _)| shape.day_of_year(*anchor));
            let next_year = starts
                .clone()
                .take(1)
                .map(|first| first + shape.total().days);
            let ends = starts.clone().skip(1).chain(next_year);
            starts.zip(ends).map(|(start, end)| end - start).max()
        };
        cycle
            .shapes
            .iter()
            .filter_map(longest_in)
            .max()
            .unwrap_or(0)
    }

    fn add(
        &mut self,
        index: usize,
        season: &mut SeasonDef,
        anchor: Anchor,
        units: CalendarUnits,
    ) -> Result<(), Error> {
        check_name(&season.name).at("name")?;
        if let Some((_, other)) = self.starts.0.iter().find(|(start, _)| *start == anchor) {
            let predicate =
                format_args!("is the day on which seasons[{other}] starts, but each needs its own");
            return Err(Error::about(ErrorKind::Inconsistent, predicate).at("starts"));
        }
        self.starts.insert(anchor, index);
        self.sun.add(season, anchor, units)
    }
}

fn check_start(
    start: &mut MonthDayDef,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<Anchor, Error> {
    let month = names.settle(&mut start.month).at("month")?;
    let (fewest, most) = cycle.month_days_range(month);
    if fewest == 0 {
        return Err(Error::out_of_range(
            quote(&months[month].name),
            "must be a month that every year has",
        )
        .at("month"));
    }
    let when = if fewest == most {
        ""
    } else {
        " in some years, and a season starts in every year"
    };
    Ok(Anchor {
        month,
        day: months[month].check_day(start.day.0, fewest, when)?,
    })
}
