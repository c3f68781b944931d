//! Checks the labels of years, which are eras and year names, and works out how an era counts.

use crate::calendar::definition::{Definition, EraDef, Int, YearNamesDef};
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::limits;
use crate::names::check_name;

impl EraDef {
    pub(crate) fn short_name(&self) -> &str {
        self.abbreviation.as_deref().unwrap_or(&self.name)
    }
}

/// The calendar year that era `index` would call 0, and whether it counts up (1) or down (-1) from
/// there.
pub(crate) fn numbering(eras: &[EraDef], index: usize) -> (i64, i64) {
    let era = &eras[index];
    match (
        era.start_year,
        eras.get(index + 1).and_then(|next| next.start_year),
    ) {
        (_, Some(Int(next_start))) if era.counts_down => (next_start, -1),
        (Some(Int(start)), _) if era.restarts_count => (start - 1, 1),
        _ => (0, 1),
    }
}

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

fn check_era(eras: &[EraDef], index: usize) -> Result<(), Error> {
    let inconsistent =
        |key: &str, predicate: &str| Err(Error::about(ErrorKind::Inconsistent, predicate).at(key));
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
        (None, _) if era.restarts_count => {
            return inconsistent("restarts_count", "is set, but there is no start_year");
        }
        (Some(Int(start)), Some(Int(previous))) if start <= previous => {
            let rule = format_args!("must be after the previous era's start, {previous}");
            return Err(Error::out_of_range(start, rule).at("start_year"));
        }
        (start, _) => start.map_or(Ok(0), Int::as_year).at("start_year")?,
    };
    if era.counts_down && index + 1 == eras.len() {
        return inconsistent("counts_down", "is set, but no era follows to count down to");
    }
    if era.counts_down && era.restarts_count {
        return inconsistent(
            "counts_down",
            "is set, but so is restarts_count; choose one",
        );
    }
    Ok(())
}

fn check_year_names(year_names: &YearNamesDef) -> Result<(), Error> {
    if year_names.names.is_empty() {
        return Err(Error::about(
            ErrorKind::Inconsistent,
            "is empty, but needs at least one name",
        )
        .at("names"));
    }
    check_count(year_names.names.len(), limits::LIST_ENTRIES).at("names")?;
    for (index, name) in year_names.names.iter().enumerate() {
        check_name(name).at_entry("names", index)?;
    }
    year_names.first_year.as_year().at("first_year").map(drop)
}
