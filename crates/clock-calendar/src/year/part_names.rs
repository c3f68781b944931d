//! What a name means when several parts of one month share it.

use alloc::format;
use alloc::vec::Vec;
use core::slice;

use super::cycle::Cycle;
use super::shape::{Anchor, YearShape};
use crate::calendar::definition::{Definition, Int, MonthDef, month_names};
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::names::{NameRef, Reference, abbreviate, matching_names};

/// The ends of a set of parts of one month. Unnumbered parts count only if there are no others.
#[derive(Clone, Copy)]
pub(crate) struct SharedName {
    pub(crate) first: usize,
    last: usize,
}

impl SharedName {
    /// Of the parts that `month` names in full or else in short, if they are several of one month.
    pub(crate) fn find(months: &[MonthDef], month: &NameRef) -> Option<Self> {
        let Reference::Name(name) = &month.0 else {
            return None;
        };
        if !months.iter().any(|month| month.continues) {
            return None;
        }
        let in_full = matching_names(name, month_names(months));
        if in_full.clone().next().is_some() {
            return Self::among(months, in_full);
        }
        let short_names = months
            .iter()
            .map(|month| abbreviate(&month.name, month.abbreviation.as_deref()));
        Self::among(months, matching_names(name, short_names))
    }

    /// Of `parts`, which are in order, if they are several of one month.
    pub(crate) fn among(
        months: &[MonthDef],
        parts: impl Iterator<Item = usize> + Clone,
    ) -> Option<Self> {
        let (first, last) = (parts.clone().next()?, parts.clone().skip(1).last()?);
        let is_one_month = months[first + 1..=last].iter().all(|part| part.continues);
        let numbered = parts.filter(|&part| months[part].numbered.0);
        is_one_month.then(|| Self {
            first: numbered.clone().next().unwrap_or(first),
            last: numbered.last().unwrap_or(last),
        })
    }
}

/// Points each leap rule with a shared name at the last such part, where a month grows or shrinks.
pub(crate) fn settle_leap_parts(definition: &mut Definition) {
    for rule in &mut definition.leap_rules {
        if let Some(shared) = SharedName::find(&definition.months, &rule.month) {
            rule.month = (shared.last as u32 + 1).into();
        }
    }
}

/// Rewrites each day that is given by a shared name and a counted day as a part's position and its
/// own day, which is all that the rest of the calendar need know.
pub(crate) fn settle_counted_days(definition: &mut Definition, cycle: &Cycle) -> Result<(), Error> {
    let months = &definition.months;
    let yearly = |month: &mut NameRef, day: &mut Int| settle(months, &cycle.shapes, month, day);
    for (index, season) in definition.seasons.iter_mut().enumerate() {
        for (key, day) in [("starts", &mut season.starts), ("ends", &mut season.ends)] {
            let Some(day) = day else { continue };
            yearly(&mut day.month, &mut day.day)
                .at(key)
                .at_entry("seasons", index)?;
        }
    }
    for (index, entry) in definition.sun.iter_mut().enumerate() {
        yearly(&mut entry.on.month, &mut entry.on.day)
            .at("on")
            .at_entry("sun", index)?;
    }
    for (index, festival) in definition.festivals.iter_mut().enumerate() {
        let starts = &mut festival.starts;
        if let Some(day) = &mut starts.day {
            yearly(&mut starts.month, day)
                .at("starts")
                .at_entry("festivals", index)?;
        } else if let Some(shared) = SharedName::find(months, &starts.month) {
            starts.month = (shared.first as u32 + 1).into();
        }
    }
    // A year that is out of range is reported with the rest of its table.
    let once = |year: Int, month: &mut NameRef, day: &mut Int| match year.as_year() {
        Ok(year) => settle(months, slice::from_ref(cycle.year(year).shape), month, day),
        Err(_) => Ok(()),
    };
    for (index, moon) in definition.moons.iter_mut().enumerate() {
        if let Some(date) = &mut moon.new_on {
            once(date.year, &mut date.month, &mut date.day)
                .at("new_on")
                .at_entry("moons", index)?;
        }
    }
    for (index, era) in definition.eras.iter_mut().enumerate() {
        if let (Some(year), Some(starts)) = (era.start_year, &mut era.starts) {
            once(year, &mut starts.month, &mut starts.day)
                .at("starts")
                .at_entry("eras", index)?;
        }
    }
    Ok(())
}

/// The day must be the same day of the same part in all those of `shapes` that have it.
fn settle(
    months: &[MonthDef],
    shapes: &[YearShape],
    month: &mut NameRef,
    day: &mut Int,
) -> Result<(), Error> {
    let Some(SharedName { first, .. }) = SharedName::find(months, month) else {
        return Ok(());
    };
    let most_days = shapes.iter().map(|shape| shape.shown_days(first)).max();
    let counted = months[first].check_day(day.0, most_days.unwrap_or(0), "")?;
    let mut places: Vec<Anchor> = shapes
        .iter()
        .filter_map(|shape| shape.shown_anchor(first, counted))
        .collect();
    places.dedup();
    if let [one, other, ..] = places[..] {
        let [one, other] = [one, other].map(|place| (place.month + 1, place.day + 1));
        let predicate = format!(
            "is {}, but leap days move that day of {} between {{ month = {}, day = {} }} and \
             {{ month = {}, day = {} }}; write the one that is meant",
            day.0,
            quote(&months[first].name),
            one.0,
            one.1,
            other.0,
            other.1
        );
        return Err(Error::about(ErrorKind::Inconsistent, predicate).at("day"));
    }
    // The day was checked against the longest of the shapes, so it has a place.
    *month = (places[0].month as u32 + 1).into();
    *day = Int(i64::from(places[0].day) + 1);
    Ok(())
}
