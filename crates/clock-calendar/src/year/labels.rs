//! Checks the labels of years, which are eras and year names, and works out how years are shown.

use alloc::format;
use alloc::vec::Vec;

use super::cycle::Cycle;
use crate::calendar::definition::{Definition, EraDef, Int, MonthDef, YearNamesDef};
use crate::error::{Error, ErrorKind, Locate};
use crate::names::{NameIndex, check_name, check_names};

impl Definition {
    /// The number that players see for the plain `year`.
    #[inline]
    pub(crate) fn displayed_year(&self, year: i64) -> i64 {
        year - i64::from(year <= 0 && !self.year_zero.0)
    }

    /// The plain year that players see as `displayed`.
    pub(crate) fn plain_year(&self, displayed: i64) -> Result<i64, Error> {
        match displayed {
            _ if self.year_zero.0 => Ok(displayed),
            0 => {
                Err(Error::out_of_range(0, "this calendar goes from year -1 to year 1").at("year"))
            }
            ..0 => Ok(displayed + 1),
            1.. => Ok(displayed),
        }
    }
}

impl EraDef {
    pub(crate) fn short_name(&self) -> &str {
        self.abbreviation.as_deref().unwrap_or(&self.name)
    }
}

/// How an era numbers its years. `zero` is the plain year that it would call 0.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Numbering {
    AsTheCalendar,
    Up { zero: i64 },
    Down { zero: i64 },
}

impl Numbering {
    /// The era's number for the plain `year`.
    pub(crate) fn number(self, definition: &Definition, year: i64) -> i64 {
        match self {
            Self::AsTheCalendar => definition.displayed_year(year),
            Self::Up { zero } => year - zero,
            Self::Down { zero } => zero - year,
        }
    }

    /// The plain year that has the era's `number`.
    pub(crate) fn year(self, definition: &Definition, number: i64) -> Result<i64, Error> {
        match self {
            Self::AsTheCalendar => definition.plain_year(number),
            Self::Up { zero } => Ok(zero.saturating_add(number)),
            Self::Down { zero } => Ok(zero.saturating_sub(number)),
        }
    }
}

/// An era, placed among the days.
#[derive(Debug)]
pub(crate) struct EraSpan {
    /// A day number, or the least `i64` for an era with no start.
    pub(crate) first_day: i64,
    pub(crate) numbering: Numbering,
}

/// Places the eras, which have passed [`check_year_labels`], and checks that their dates rise.
#[inline]
pub(crate) fn place_eras(
    definition: &mut Definition,
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<Vec<EraSpan>, Error> {
    let mut spans: Vec<EraSpan> = Vec::new();
    for index in 0..definition.eras.len() {
        let era = &mut definition.eras[index];
        let first_day = settle_start(era, &definition.months, names, cycle)
            .at("starts")
            .at_entry("eras", index)?;
        if spans.last().is_some_and(|last| first_day <= last.first_day) {
            let predicate = "must be after the previous era's start, which is in the same year";
            let error = Error::about(ErrorKind::OutOfRange, predicate);
            return Err(error.at("starts").at_entry("eras", index));
        }
        if era.first_number == Some(Int(1)) {
            (era.first_number, era.restarts_count) = (None, true);
        }
        let first_number = era.first_number.or(era.restarts_count.then_some(Int(1)));
        let numbering = match (era.start_year, first_number) {
            (Some(Int(start)), Some(Int(first))) => Numbering::Up {
                zero: start - first,
            },
            _ => Numbering::AsTheCalendar,
        };
        spans.push(EraSpan {
            first_day,
            numbering,
        });
    }
    for index in 1..spans.len() {
        if definition.eras[index - 1].counts_down {
            // The year of its last day is its year 1, however little of that year it has.
            let last_year = cycle.date_of(spans[index].first_day - 1).year();
            spans[index - 1].numbering = Numbering::Down {
                zero: last_year + 1,
            };
        }
    }
    Ok(spans)
}

/// The era's first day. Drops a `starts` that only names the first day of the year.
#[inline]
fn settle_start(
    era: &mut EraDef,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<i64, Error> {
    let Some(Int(start_year)) = era.start_year else {
        return Ok(i64::MIN);
    };
    let year = cycle.year(start_year);
    let Some(starts) = &mut era.starts else {
        return Ok(year.before.days);
    };
    let month = names.settle(&mut starts.month).at("month")?;
    let day = months[month].check_day(
        starts.day.0,
        year.shape.month_days(month),
        format_args!(" in year {start_year}"),
    )?;
    let first_day = year.day_number(month, day);
    if first_day == year.before.days {
        era.starts = None;
    }
    Ok(first_day)
}

#[inline]
pub(crate) fn check_year_labels(definition: &Definition) -> Result<(), Error> {
    for index in 0..definition.eras.len() {
        check_era(&definition.eras, index).at_entry("eras", index)?;
    }
    definition
        .year_names
        .as_ref()
        .map_or(Ok(()), check_year_names)
        .at("year_names")
}

#[inline]
fn check_era(eras: &[EraDef], index: usize) -> Result<(), Error> {
    let era = &eras[index];
    check_name(&era.name).at("name")?;
    check_name(era.short_name()).at("abbreviation")?;
    let previous_start = index
        .checked_sub(1)
        .and_then(|previous| eras[previous].start_year);
    match (era.start_year, previous_start) {
        (None, _) if index > 0 => {
            return inconsistent(
                "start_year",
                "is missing, but only the first era may lack it",
            );
        }
        (None, _) => {
            let needs_a_start = [
                ("restarts_count", era.restarts_count),
                ("starts", era.starts.is_some()),
                ("first_number", era.first_number.is_some()),
            ];
            if let Some((key, _)) = needs_a_start.iter().find(|(_, is_set)| *is_set) {
                return inconsistent(key, "is set, but there is no start_year");
            }
        }
        (Some(Int(start)), Some(Int(previous)))
            if start < previous || (start == previous && era.starts.is_none()) =>
        {
            let rule = format!("must be after the previous era's start, {previous}");
            return Err(Error::out_of_range(start, rule).at("start_year"));
        }
        (Some(start), _) => {
            start.as_year().at("start_year")?;
        }
    }
    if era.counts_down && index + 1 == eras.len() {
        return inconsistent("counts_down", "is set, but no era follows to count down to");
    }
    check_numbering(era)
}

fn check_numbering(era: &EraDef) -> Result<(), Error> {
    if era.counts_down && era.restarts_count {
        return inconsistent(
            "counts_down",
            "is set, but so is restarts_count; choose one",
        );
    }
    let Some(first_number) = era.first_number else {
        return Ok(());
    };
    if era.counts_down {
        return inconsistent("first_number", "is set, but so is counts_down; choose one");
    }
    if era.restarts_count && first_number != Int(1) {
        return inconsistent(
            "first_number",
            "is set, but restarts_count makes it 1; choose one",
        );
    }
    first_number.as_year().at("first_number").map(drop)
}

fn inconsistent(key: &str, predicate: &str) -> Result<(), Error> {
    Err(Error::about(ErrorKind::Inconsistent, predicate).at(key))
}

#[inline]
fn check_year_names(year_names: &YearNamesDef) -> Result<(), Error> {
    check_names(&year_names.names, false)?;
    year_names.first_year.as_year().at("first_year").map(drop)
}
