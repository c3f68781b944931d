//! Works out the kinds of year that a calendar's leap rules make, and their order.

use alloc::format;
use alloc::vec::Vec;

use super::cycle::Cycle;
use super::pattern::PatternSet;
use super::shape::YearShape;
use crate::calendar::definition::{Definition, LeapRuleDef, MonthDef};
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::limits;
use crate::names::NameIndex;
use crate::sorted_map::SortedMap;

struct Leap {
    month: usize,
    days: i64,
    pattern: u64,
}

/// `patterns` holds those of the festivals, which also tell kinds of year apart.
#[inline]
pub(crate) fn build_cycle(
    definition: &mut Definition,
    names: &NameIndex,
    mut patterns: PatternSet,
) -> Result<Cycle, Error> {
    let epoch_year = definition.epoch.year.as_year().at("year").at("epoch")?;
    let mut leaps: Vec<Leap> = Vec::new();
    for (index, rule) in definition.leap_rules.iter_mut().enumerate() {
        leaps.push(check_rule(rule, names, &mut patterns).at_entry("leap_rules", index)?);
    }

    let mut shapes: Vec<YearShape> = Vec::new();
    let mut shape_by_patterns: SortedMap<u64, u8> = SortedMap::new();
    let mut order: Vec<u8> = Vec::new();
    for (year, matched) in (epoch_year..).zip(patterns.matches_from(epoch_year)) {
        if let Some(&known) = shape_by_patterns.get(&matched) {
            order.push(known);
            continue;
        }
        if shapes.len() == limits::KINDS_OF_YEAR {
            let predicate = format!(
                "have lists of years that combine in more than the limit of {} ways; those of leap rules and \
                 festivals count together",
                limits::KINDS_OF_YEAR
            );
            let has_festival_years = definition
                .festivals
                .iter()
                .any(|festival| festival.years.is_some());
            let key = if has_festival_years {
                "festivals"
            } else {
                "leap_rules"
            };
            return Err(Error::about(ErrorKind::LimitExceeded, predicate).at(key));
        }
        let lengths = month_lengths(&definition.months, &leaps, matched, year)?;
        shape_by_patterns.insert(matched, shapes.len() as u8);
        order.push(shapes.len() as u8);
        shapes.push(YearShape::new(matched, &definition.months, &lengths));
    }

    if let Some(index) = leaps
        .iter()
        .position(|leap| shapes.iter().all(|kind| kind.patterns & leap.pattern == 0))
    {
        return Err(matches_no_year().at_entry("leap_rules", index));
    }
    let entries = definition.months.len() + leaps.len() + definition.festivals.len();
    Ok(Cycle::new(epoch_year, shapes, &order, entries))
}

pub(crate) fn matches_no_year() -> Error {
    Error::about(
        ErrorKind::NeverOccurs,
        "matches no year; the first clause that matches decides",
    )
    .at("years")
}

#[inline]
fn check_rule(
    rule: &mut LeapRuleDef,
    names: &NameIndex,
    patterns: &mut PatternSet,
) -> Result<Leap, Error> {
    Ok(Leap {
        month: names.settle(&mut rule.month).at("month")?,
        days: rule
            .days
            .within(-limits::YEAR_DAYS..=limits::YEAR_DAYS)
            .at("days")?,
        pattern: patterns.add(&mut rule.years)?,
    })
}

#[inline]
fn month_lengths(
    months: &[MonthDef],
    leaps: &[Leap],
    matched: u64,
    year: i64,
) -> Result<Vec<u32>, Error> {
    let applied = || {
        leaps
            .iter()
            .enumerate()
            .filter(|(_, leap)| leap.pattern & matched != 0)
    };
    let mut lengths: Vec<i64> = months.iter().map(|month| month.days.0).collect();
    applied().for_each(|(_, leap)| lengths[leap.month] += leap.days);

    let total: i64 = lengths.iter().sum();
    for (index, leap) in applied().filter(|(_, leap)| leap.days < 0) {
        let (name, left) = (&months[leap.month].name, lengths[leap.month]);
        let error = if left < 0 {
            Error::about(
                ErrorKind::Inconsistent,
                format_args!(
                    "is {}, which leaves {} with {left} days in year {year}, but it needs 0 or more",
                    leap.days,
                    quote(name)
                ),
            )
        } else if total == 0 {
            Error::about(
                ErrorKind::Inconsistent,
                format_args!(
                    "is {}, which leaves year {year} with no days, but it needs at least 1",
                    leap.days
                ),
            )
        } else {
            continue;
        };
        return Err(error.at("days").at_entry("leap_rules", index));
    }
    let added: i64 = applied().map(|(_, leap)| leap.days).sum();
    let largest = applied().max_by_key(|(_, leap)| leap.days);
    if let Some((index, leap)) =
        largest.filter(|_| (total - added..total).contains(&limits::YEAR_DAYS))
    {
        let (days, limit) = (leap.days, limits::YEAR_DAYS);
        let predicate = format!(
            "is {days}, which makes year {year} last {total} days, but the limit is {limit}"
        );
        return Err(Error::about(ErrorKind::LimitExceeded, predicate)
            .at("days")
            .at_entry("leap_rules", index));
    }
    if !(1..=limits::YEAR_DAYS).contains(&total) {
        let kind = if total < 1 {
            ErrorKind::Inconsistent
        } else {
            ErrorKind::LimitExceeded
        };
        let predicate = format!(
            "add up to {total} days in year {year}, but a year has 1 to {}",
            limits::YEAR_DAYS
        );
        return Err(Error::about(kind, predicate).at("months"));
    }
    Ok(lengths.into_iter().map(|days| days as u32).collect())
}
