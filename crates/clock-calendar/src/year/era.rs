//! Eras and year names, as a game defines and reads them.

use alloc::string::String;

use super::labels::numbering;
use crate::calendar::definition::{EraDef, Int, YearNamesDef};
use crate::date::date_time::DateTime;

/// An era, for [`CalendarBuilder::era`](crate::CalendarBuilder::era). It only labels years, until
/// the next starts.
///
/// ```
/// use clock_calendar::{Date, Era, GameCalendar, HoursTime};
///
/// let calendar = GameCalendar::gregorian().to_builder()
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
