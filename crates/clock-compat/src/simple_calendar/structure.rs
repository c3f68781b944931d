//! Units, months, leap years and weeks: all that decides a date.

use clock_calendar::limits::YEAR_DAYS;
use clock_host::{CalendarBuilder, CalendarUnits, GameCalendar, LeapRule, Month, Weekday};

use super::source;
use super::source::Source;
use super::years::LeapYears;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::DistinctNames;
use crate::place::Place;
use crate::report::Report;

pub(super) struct Structure {
    /// With nothing yet that is fixed to its dates.
    pub(super) calendar: GameCalendar,
    pub(super) leap_years: LeapYears,
    /// The days of each month in a common year, and in a leap year. They are alike if there is only
    /// one kind.
    pub(super) lengths: [Vec<u32>; 2],
    pub(super) has_days_outside_week: bool,
}

impl Structure {
    pub(super) fn read(source: &Source<'_>, report: &mut Report) -> Result<Self, Error> {
        let count = |key: &str, default: u32| {
            source
                .time
                .get(key)
                .count()
                .map(|count| count.unwrap_or(default))
        };
        let units = CalendarUnits::new(
            count("secondsInMinute", 60)?,
            count("minutesInHour", 60)?,
            count("hoursInDay", 24)?,
        );
        let units = units.map_err(|error| Error::from(error).under(&source.time.path))?;
        let builder = GameCalendar::builder()
            .units(units)
            .epoch_year(source.year.get("yearZero").integer_or(0)?);
        let mut builder = add_week(builder, source, report)?;

        let leap_years = LeapYears::read(&source.leap_year)?;
        let mut lengths: [Vec<u32>; 2] = Default::default();
        let mut has_days_outside_week = false;
        let mut names = DistinctNames::default();
        for (position, table) in (1..).zip(&source.months) {
            let common = table.get("numberOfDays").required(Json::count)?;
            let leap = match leap_years {
                LeapYears::Never => common,
                _ => table.get("numberOfLeapYearDays").count()?.unwrap_or(0),
            };
            // If every year is a leap year, the common length is never seen.
            let common = if matches!(leap_years, LeapYears::Every { years: 1, .. }) {
                leap
            } else {
                common
            };
            let name =
                source::distinct_name(table, &format!("Month {position}"), &mut names, report)?;
            let (month, is_in_week) =
                read_month(table, &name, common, source.weekdays.len(), report)?;
            builder = builder.month(month);
            if leap != common {
                let added = (i64::from(leap) - i64::from(common))
                    .clamp(i32::MIN.into(), i32::MAX.into()) as i32;
                builder = builder.leap_rule(LeapRule::new(position, added, leap_years.pattern()));
                let key = table.get("numberOfLeapYearDays").path;
                report.change(
                    &Place::NONE,
                    key,
                    "leap_rules",
                    format_args!("days = {added}"),
                );
            }
            has_days_outside_week |= !is_in_week;
            lengths[0].push(common);
            lengths[1].push(leap);
        }
        let calendar = source.build(builder)?;
        let counts = format!(
            "{} months, {} weekdays",
            source.months.len(),
            source.weekdays.len()
        );
        report.change(&Place::NONE, "months, weekdays", "months, weekdays", counts);
        let structure = Self {
            calendar,
            leap_years,
            lengths,
            has_days_outside_week,
        };
        structure.check_month_numbers(source, report)?;
        Ok(structure)
    }

    pub(super) fn month_count(&self) -> usize {
        self.lengths[0].len()
    }

    pub(super) fn lengths_in(&self, year: i64) -> &[u32] {
        &self.lengths[usize::from(self.leap_years.includes(year))]
    }

    pub(super) fn fewest_days(&self, month: usize) -> u32 {
        self.lengths[0][month].min(self.lengths[1][month])
    }

    pub(super) fn most_days(&self, month: usize) -> u32 {
        self.lengths[0][month].max(self.lengths[1][month])
    }

    /// Here a month's number follows from its place; the file may state any.
    fn check_month_numbers(&self, source: &Source<'_>, report: &mut Report) -> Result<(), Error> {
        for lengths in &self.lengths {
            let mut number: i64 = 0;
            for (table, &days) in source.months.iter().zip(lengths) {
                if days == 0 || table.get("intercalary").flag()? == Some(true) {
                    continue;
                }
                number += 1;
                let stated = table.get("numericRepresentation");
                if let Some(other) = stated.integer()?.filter(|&other| other != number) {
                    let message =
                        format!("{other} became {number}: the months that a year has count from 1");
                    report.warn(&Place::NONE, stated.path, message);
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// The days of a year before `month`.
pub(super) fn days_before(lengths: &[u32], month: usize) -> i64 {
    lengths[..month].iter().copied().map(i64::from).sum()
}

fn add_week(
    builder: CalendarBuilder,
    source: &Source<'_>,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let mut weekdays: Vec<Weekday> = Vec::new();
    let mut names = DistinctNames::default();
    for (position, table) in (1..).zip(&source.weekdays) {
        let name = source::distinct_name(table, &format!("Day {position}"), &mut names, report)?;
        let mut weekday = Weekday::new(&name);
        if let Some(short) = abbreviation(table, &name, report)? {
            weekday = weekday.abbreviation(short);
        }
        weekdays.push(weekday);
    }
    let first = source.year.get("firstWeekday").integer_or(0)?;
    match first.checked_rem_euclid(weekdays.len() as i64) {
        Some(first) => Ok(builder.weekdays(weekdays).epoch_weekday(first as u32 + 1)),
        None => Ok(builder),
    }
}

/// The month, and whether its days have weekdays.
fn read_month(
    table: &Json<'_>,
    name: &str,
    days: u32,
    weekdays: usize,
    report: &mut Report,
) -> Result<(Month, bool), Error> {
    let mut month = Month::new(name, days);
    if let Some(short) = abbreviation(table, name, report)? {
        month = month.abbreviation(short);
    }
    let mut is_in_week = true;
    if table.get("intercalary").flag()? == Some(true) {
        is_in_week = table.get("intercalaryInclude").flag()? == Some(true);
        month = if is_in_week {
            month.intercalary()
        } else {
            month.intercalary().outside_week()
        };
    }
    let offset = table.get("numericRepresentationOffset");
    match offset.integer_or(0)? {
        days @ -1..=YEAR_DAYS => month = month.day_offset(days as i32),
        days => report.warn(
            &Place::NONE,
            offset.path,
            format_args!("{days} is not from -1 to {YEAR_DAYS}, and was left out"),
        ),
    }
    let start = table.get("startingWeekday");
    match start
        .integer()?
        .map(|weekday| (weekday - 1).checked_rem_euclid(weekdays as i64))
    {
        Some(Some(weekday)) if is_in_week => month = month.starts_on(weekday as u32 + 1),
        Some(_) => report.warn(
            &Place::NONE,
            start.path,
            "was left out, since the month's days have no weekdays",
        ),
        None => {}
    }
    Ok((month, is_in_week))
}

/// The abbreviation in `table`, unless it is the one that `name` gets anyway.
fn abbreviation(
    table: &Json<'_>,
    name: &str,
    report: &mut Report,
) -> Result<Option<String>, Error> {
    let value = table.get("abbreviation");
    let is_own = value.has_content() && !value.text()?.chars().eq(name.trim().chars().take(3));
    is_own
        .then(|| source::text_as_name(&value, "", report))
        .transpose()
}
