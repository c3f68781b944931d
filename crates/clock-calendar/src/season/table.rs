//! Seasons, checked and placed in the year.

use super::sun::Sun;
use crate::calendar::definition::{Definition, MonthDayDef, MonthDef, SeasonDef};
use crate::day::units::CalendarUnits;
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::names::{NameIndex, check_name};
use crate::year::cycle::Cycle;
use crate::year::marks::YearMarks;
use crate::year::shape::Anchor;

#[derive(Debug, Default)]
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
        let mut seasons = Self::default();
        for (index, season) in definition.seasons.iter_mut().enumerate() {
            check_start(&mut season.starts, &definition.months, names, cycle)
                .at("starts")
                .and_then(|start| seasons.add(index, season, start, units))
                .at_entry("seasons", index)?;
        }
        Ok(seasons)
    }

    fn add(
        &mut self,
        index: usize,
        season: &SeasonDef,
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
