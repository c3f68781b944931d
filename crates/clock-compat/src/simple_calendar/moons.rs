//! Lengths are worked in 10⁻¹⁸ of a day, so the file's decimals stay exact.

use clock_calendar::__private::names::quote;
use clock_calendar::limits;
use clock_host::{CalendarBuilder, Days, Moon};

use super::source;
use super::source::Source;
use super::structure::{Structure, days_before};
use super::years::LeapYears;
use crate::error::Error;
use crate::input::json::Json;
use crate::place::Place;
use crate::report::Report;

const PLACES: usize = 18;
const DAY: i128 = 10i128.pow(PLACES as u32);

type Phase = (String, i128);

pub(super) fn add(
    mut builder: CalendarBuilder,
    source: &Source<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    for (position, table) in (1..).zip(&source.moons) {
        let days = |length| days(length).map_err(|error| error.under(&table.path));
        let name = source::name(table, &format!("Moon {position}"), report)?;
        let (period, adjustment) = (
            length(&table.get("cycleLength"))?,
            length(&table.get("cycleDayAdjust"))?,
        );
        if period <= 0 {
            let message = format_args!(
                "{} was left out, since its cycleLength is not above 0",
                quote(&name)
            );
            report.warn(&Place::NONE, &table.path, message);
            continue;
        }
        report.change(
            &Place::NONE,
            &table.path,
            "moons",
            format_args!("{}, every {} days", quote(&name), days(period)?),
        );
        let phases = read_phases(table, period, adjustment, report)?;
        let phases = phases
            .into_iter()
            .map(|(name, length)| Ok((name, days(length)?)));
        let moon =
            Moon::new(name, days(period)?).phases(phases.collect::<Result<Vec<_>, Error>>()?);

        let first = table.table("firstNewMoon")?;
        let reset = reset_years(&first, structure.leap_years, report)?;
        let (moon, days_late) =
            set_new_on(moon, &first, reset.is_some(), source, structure, report)?;
        let offset = adjustment - i128::from(days_late) * DAY % period;
        let mut moon = moon.offset(days(offset)?);
        if let Some(years) = reset {
            moon = moon.reset_every(years);
        }
        builder = builder.moon(moon);
    }
    Ok(builder)
}

/// A float prints as the shortest decimal that reads back to it, which is what the module wrote.
fn length(value: &Json<'_>) -> Result<i128, Error> {
    let number = value.number()?.unwrap_or(0.0);
    let text = number.to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    // Padding or cutting the fraction to `PLACES` digits multiplies by `DAY` with no float
    // arithmetic.
    let digits = format!("{whole}{fraction:0<PLACES$.PLACES$}");
    match digits.parse() {
        Ok(length) if number.abs() <= f64::from(limits::MOON_DAYS) => Ok(length),
        _ => Err(value.must_be(format_args!("within {} days of 0", limits::MOON_DAYS))),
    }
}

fn days(length: i128) -> Result<Days, Error> {
    Ok(format!("{length}e-{PLACES}").parse()?)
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
        source.index(&first.get("month"))?,
        source.index(&first.get("day"))?,
    );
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

/// The module adjusts the age after wrapping it, and a calendar before. Where that or an empty
/// phase would show, the phases are cut anew so that each day keeps its own.
fn read_phases(
    moon: &Json<'_>,
    period: i128,
    adjustment: i128,
    report: &mut Report,
) -> Result<Vec<Phase>, Error> {
    let list = moon.get("phases");
    let mut phases: Vec<Phase> = Vec::new();
    let mut bounds: Vec<i128> = vec![0];
    for (index, table) in list.tables(limits::MOON_PHASES)?.iter().enumerate() {
        let length = length(&table.get("length"))?;
        phases.push((
            source::name(table, &format!("Phase {}", index + 1), report)?,
            length,
        ));
        bounds.push(bounds[index] + length);
    }
    let phase_at = |age: i128| {
        bounds
            .windows(2)
            .position(|phase| (phase[0]..phase[1]).contains(&age))
            .unwrap_or(0)
    };
    let old_phase_at = |age: i128| phase_at((age - adjustment).rem_euclid(period) + adjustment);

    // Either reading changes phase only at a bound or where the module's age wraps, so two readings
    // that agree at those ages agree at all.
    let mut cuts: Vec<i128> = bounds
        .iter()
        .chain([&adjustment])
        .map(|age| age.rem_euclid(period))
        .collect();
    if phases.iter().all(|phase| phase.1 > 0)
        && cuts.iter().all(|&age| phase_at(age) == old_phase_at(age))
    {
        return Ok(phases);
    }
    cuts.push(period);
    cuts.sort_unstable();
    cuts.dedup();
    let mut recut: Vec<Phase> = Vec::new();
    for stretch in cuts.windows(2) {
        let (name, length) = (&phases[old_phase_at(stretch[0])].0, stretch[1] - stretch[0]);
        match recut.last_mut() {
            Some(last) if last.0 == *name => last.1 += length,
            _ => recut.push((name.clone(), length)),
        }
    }
    report.change(
        &Place::NONE,
        &list.path,
        "moons.phases",
        "cut anew, so that each day keeps its phase",
    );
    for (name, _) in phases
        .iter()
        .filter(|phase| recut.iter().all(|kept| kept.0 != phase.0))
    {
        report.warn(
            &Place::NONE,
            &list.path,
            format_args!("{} never came, and was left out", quote(name)),
        );
    }
    Ok(recut)
}
