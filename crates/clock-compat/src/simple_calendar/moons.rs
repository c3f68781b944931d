//! Moons, and the days that they count from.

use clock_calendar::__private::names::quote;
use clock_host::{CalendarBuilder, Moon};

use super::phases::Phases;
use super::source;
use super::source::Source;
use super::structure::{Structure, days_before};
use super::years::LeapYears;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::lengths::{DAY, days, length};
use crate::input::names::DistinctNames;
use crate::place::Place;
use crate::report::Report;

pub(super) fn add(
    mut builder: CalendarBuilder,
    source: &Source<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let mut names = DistinctNames::default();
    for (position, table) in (1..).zip(&source.moons) {
        let days = |length| days(length).map_err(|error| error.under(&table.path));
        let name = source::name(table, &format!("Moon {position}"), report)?;
        let (period, adjustment) = (
            length(&table.get("cycleLength"))?,
            length(&table.get("cycleDayAdjust"))?,
        );
        if period <= 0 {
            let message = format!(
                "{} was left out, since its cycleLength is not above 0",
                quote(&name)
            );
            report.warn(&Place::NONE, &table.path, message);
            continue;
        }
        let name = names.claim(&name, &Place::NONE, &table.path, report);
        report.change(
            &Place::NONE,
            &table.path,
            "moons",
            format_args!("{}, every {} days", quote(&name), days(period)?),
        );
        let Phases { list, first_start } = Phases::read(table, period, adjustment, report)?;
        let phases = list
            .into_iter()
            .map(|(name, length)| Ok((name, days(length)?)));
        let moon =
            Moon::new(name, days(period)?).phases(phases.collect::<Result<Vec<_>, Error>>()?);

        let first = table.table("firstNewMoon")?;
        let reset = reset_years(&first, structure.leap_years, report)?;
        let (moon, days_late) =
            set_new_on(moon, &first, reset.is_some(), source, structure, report)?;
        let offset = adjustment - (i128::from(days_late) * DAY + first_start) % period;
        let mut moon = moon.offset(days(offset)?);
        if let Some(years) = reset {
            moon = moon.reset_every(years);
            warn_of_drift(table, years, report)?;
        }
        builder = builder.moon(moon);
    }
    Ok(builder)
}

/// The module's arithmetic for a moon that resets departs from what the file says.
fn warn_of_drift(moon: &Json<'_>, years: u32, report: &mut Report) -> Result<(), Error> {
    let mut quirks: Vec<&str> = Vec::new();
    if years > 1 {
        quirks.push("adds a fraction of a day for each year since the last reset");
    }
    if moon.get("firstNewMoon").get("yearReset").text()? == "x-years" {
        quirks.push("counts from the first new moon's own year in the year of a reset");
    }
    if !quirks.is_empty() {
        let message = format!(
            "the moon resets as its yearReset says, but the module also {}, so on some days it shows another phase",
            quirks.join(", and ")
        );
        report.warn(&Place::NONE, &moon.path, message);
    }
    Ok(())
}

fn reset_years(
    first: &Json<'_>,
    leap_years: LeapYears,
    report: &mut Report,
) -> Result<Option<u32>, Error> {
    let rule = first.get("yearReset");
    let (years, loss) = match (rule.text()?, leap_years) {
        ("" | "none", _) | ("leap-year", LeapYears::Never) => (0, None),
        ("x-years", _) => (first.get("yearX").integer_or(0)?, None),
        ("leap-year", LeapYears::Every { years, start }) if start % years == 0 => (years, None),
        ("leap-year", LeapYears::Gregorian { start }) if start % 4 == 0 => (
            4,
            Some(
                "it now resets every 4 years, so its phase differs for 4 years from each skipped leap year",
            ),
        ),
        ("leap-year", _) => (
            0,
            Some("was left out: a moon resets only in multiples of a year, which these are not"),
        ),
        _ => return Err(rule.must_be("none, leap-year or x-years")),
    };
    if let Some(loss) = loss {
        report.warn(&Place::NONE, &rule.path, loss);
    }
    Ok((years > 0).then_some(years as u32))
}

/// The file's day may not exist. Then the moon counts from one that does, and this returns the days
/// between them.
fn set_new_on(
    moon: Moon,
    first: &Json<'_>,
    resets: bool,
    source: &Source<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<(Moon, i64), Error> {
    let year = first.get("year").integer_or(0)?;
    let stated = (
        source.month_index(&first.get("month"))?,
        source.day_index(&first.get("day"))?,
    );
    if source.is_unknown_number(&first.get("month"))? {
        let message = "no month has this number, so the first month was used";
        report.warn(&Place::NONE, first.get("month").path, message);
    }
    let (month, day) = (
        stated.0.clamp(0, structure.month_count() as i64 - 1) as usize,
        stated.1.max(0),
    );

    // A moon that resets takes only the month and the day from its date, so any year that has them
    // will do.
    let leap_year = structure.leap_years.example();
    let years = if resets {
        &[year, leap_year, leap_year + 1][..]
    } else {
        &[year]
    };
    let (year, new_month, new_day, days_late) = match years
        .iter()
        .find(|&&year| structure.lengths_in(year)[month] > 0)
    {
        Some(&year) if day < structure.lengths_in(year)[month].into() => (year, month, day, 0),
        Some(&year) => (year, month, 0, day),
        None => {
            let lengths = structure.lengths_in(year);
            let has_days = |other: &usize| lengths[*other] > 0;
            let near = (month..lengths.len())
                .find(has_days)
                .or((0..month).rfind(has_days))
                .unwrap_or(0);
            let gap = |lengths: &[u32]| days_before(lengths, month) - days_before(lengths, near);
            if resets && gap(&structure.lengths[0]) != gap(&structure.lengths[1]) {
                let message = "is in a month that no year has, so after some resets the phase is off by the leap days";
                report.warn(&Place::NONE, &first.path, message);
            }
            (year, near, 0, gap(lengths) + day)
        }
    };
    if stated != (new_month as i64, new_day) {
        let message = "its day does not exist, so the same new moon is counted from one that does";
        report.change(&Place::NONE, &first.path, "moons.new_on", message);
    }
    Ok((
        moon.new_on(year, new_month as u32 + 1, new_day as u32 + 1),
        days_late,
    ))
}
