//! The labels of years: eras and year names.

use alloc::string::String;

use crate::calendar::definition::{Definition, EraDef, Int, YearNamesDef};
use crate::date::date_time::DateTime;
use crate::error::{Error, ErrorKind, Locate, check_count};
use crate::limits;
use crate::names::check_name;

/// An era, for [`CalendarBuilder::era`](crate::CalendarBuilder::era). It only labels years, until
/// the next starts.
///
/// ```
/// use clock_calendar::{Date, Era, GameCalendar, HoursTime};
///
/// let calendar = (GameCalendar::gregorian().to_builder())
///     .era(Era::first("BC").counts_down())
///     .era(Era::new("AD", 1))
///     .build()?;
/// let ides = calendar.timestamp(Date::new(-43, 3, 15), HoursTime::MIDNIGHT)?;
/// assert_eq!(calendar.date_time(ides).format("%Ey %EC")?.to_string(), "44 BC");
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Era(pub(crate) EraDef);

impl Era {
    /// An era that starts with `start_year`.
    pub fn new(name: impl Into<String>, start_year: i64) -> Self {
        Self(EraDef {
            start_year: Some(Int(start_year)),
            ..EraDef::new(name.into())
        })
    }

    /// An era with no start, which covers all the years before the next.
    pub fn first(name: impl Into<String>) -> Self {
        Self(EraDef::new(name.into()))
    }

    /// Sets the short name. The default is the whole name.
    pub fn abbreviation(mut self, abbreviation: impl Into<String>) -> Self {
        self.0.abbreviation = Some(abbreviation.into());
        self
    }

    /// Numbers its years from 1. Otherwise they keep the calendar's numbers.
    pub fn restarts_count(mut self) -> Self {
        self.0.restarts_count = true;
        self
    }

    /// Numbers its years down, to 1 in its last. Another era must follow.
    pub fn counts_down(mut self) -> Self {
        self.0.counts_down = true;
        self
    }
}

/// The era of some year, from [`DateTime::era`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentEra<'a> {
    name: &'a str,
    abbreviation: &'a str,
    year: i64,
}

impl<'a> CurrentEra<'a> {
    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its short name.
    pub const fn abbreviation(&self) -> &'a str {
        self.abbreviation
    }

    /// The year, as this era numbers it.
    pub const fn year(&self) -> i64 {
        self.year
    }
}

impl<'a> DateTime<'a> {
    /// The era, unless the year is before all of them.
    pub fn era(&self) -> Option<CurrentEra<'a>> {
        let eras = &self.model().definition.eras;
        let index = eras
            .partition_point(|era| era.start_year <= Some(Int(self.year())))
            .checked_sub(1)?;
        let (zero, direction) = numbering(eras, index);
        let era = &eras[index];
        Some(CurrentEra {
            name: &era.name,
            abbreviation: era.short_name(),
            year: (self.year() - zero) * direction,
        })
    }

    /// The year's name, unless the calendar names none.
    pub fn year_name(&self) -> Option<&'a str> {
        let YearNamesDef { names, first_year } = self.model().definition.year_names.as_ref()?;
        Some(&names[(self.year() - first_year.0).rem_euclid(names.len() as i64) as usize])
    }
}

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
