use alloc::string::String;
use core::fmt::Display;

use crate::calendar::definition::{Definition, Int, MonthDef, TrueByDefault};
use crate::error::{Error, ErrorKind, Locate, shorten};
use crate::limits;
use crate::names::{NameRef, check_name};

/// A month, for [`CalendarBuilder::month`](crate::CalendarBuilder::month).
///
/// A lone festival day between two months is a month too:
///
/// ```
/// use clock_calendar::Month;
///
/// let lantern_day = Month::new("Lantern", 1).intercalary().outside_week();
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Month(pub(crate) MonthDef);

impl Month {
    /// A month of `days` days before any leap rule. Zero makes a month that only leap years have.
    pub fn new(name: impl Into<String>, days: u32) -> Self {
        Self(MonthDef::new(name.into(), Int(days.into())))
    }

    /// Sets the short name. The default is the name's first three characters.
    pub fn abbreviation(mut self, abbreviation: impl Into<String>) -> Self {
        self.0.abbreviation = Some(abbreviation.into());
        self
    }

    /// Gives it no month number. Monthly rules and month arithmetic pass over it.
    pub fn intercalary(mut self) -> Self {
        self.0.intercalary = true;
        self
    }

    /// Gives its days no weekday. The week pauses over them.
    pub fn outside_week(mut self) -> Self {
        self.0.in_week = TrueByDefault(false);
        self
    }

    /// Starts it on `weekday` in every year. Other months keep the weekdays they would have had.
    pub fn starts_on(mut self, weekday: impl Into<NameRef>) -> Self {
        self.0.starts_on = Some(weekday.into());
        self
    }

    /// Adds `offset` to the day numbers that players see: 1 numbers the days from 2, and −1 from 0.
    pub fn day_offset(mut self, offset: i32) -> Self {
        self.0.day_offset = Int(offset.into());
        self
    }
}

pub(crate) fn check_months(definition: &Definition) -> Result<(), Error> {
    if definition.months.is_empty() {
        return Err(Error::about(
            ErrorKind::Inconsistent,
            "is empty, but a year needs at least one month",
        )
        .at("months"));
    }
    for (index, month) in definition.months.iter().enumerate() {
        check_month(month).at_entry("months", index)?;
    }
    Ok(())
}

fn check_month(month: &MonthDef) -> Result<(), Error> {
    check_name(&month.name).at("name")?;
    month
        .abbreviation
        .as_deref()
        .map_or(Ok(()), check_name)
        .at("abbreviation")?;
    month.days.within(0..=limits::YEAR_DAYS).at("days")?;
    month
        .day_offset
        .within(-1..=limits::YEAR_DAYS)
        .at("day_offset")?;
    if month.starts_on.is_some() && !month.in_week.0 {
        return Err(
            Error::about(ErrorKind::Inconsistent, "is set, but in_week is false").at("starts_on"),
        );
    }
    Ok(())
}

impl MonthDef {
    /// `day` counted from 0, if it is one of the `days` that this month has `when`.
    #[inline]
    pub(crate) fn check_day(&self, day: i64, days: u32, when: impl Display) -> Result<u32, Error> {
        if (1..=i64::from(days)).contains(&day) {
            Ok(day as u32 - 1)
        } else {
            Err(self.no_such_day(day, days, &when))
        }
    }

    #[cold]
    fn no_such_day(&self, day: i64, days: u32, when: &dyn Display) -> Error {
        let name = shorten(self.name.trim());
        match days {
            0 => Error::out_of_range(day, format_args!("{name} has no days{when}")),
            1 => Error::out_of_range(day, format_args!("{name} has only day 1{when}")),
            _ => Error::out_of_range(day, format_args!("{name} has days 1 to {days}{when}")),
        }
        .at("day")
    }
}
