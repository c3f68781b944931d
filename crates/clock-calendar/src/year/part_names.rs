//! What a name means when several months, or several parts of one, share it.

use alloc::format;
use alloc::vec::Vec;
use core::slice;

use super::cycle::Cycle;
use super::parts::whole_months;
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
    #[inline]
    pub(crate) fn find(months: &[MonthDef], month: &NameRef) -> Option<Self> {
        if !months.iter().any(|month| month.continues) {
            return None;
        }
        Self::among(months, named_parts(months, month).into_iter())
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

/// The parts that `month` names in full or else in short. A position names none.
#[inline]
fn named_parts(months: &[MonthDef], month: &NameRef) -> Vec<usize> {
    let Reference::Name(name) = &month.0 else {
        return Vec::new();
    };
    let in_full: Vec<usize> = matching_names(name, month_names(months)).collect();
    if !in_full.is_empty() {
        return in_full;
    }
    let short_names = months
        .iter()
        .map(|month| abbreviate(&month.name, month.abbreviation.as_deref()));
    matching_names(name, short_names).collect()
}

/// One of the months that have some name.
#[derive(Clone, Copy)]
pub(crate) struct NamedMonth {
    /// The part that the name stands for in that month.
    pub(crate) part: usize,
    /// Whether several parts have the name, so that a day counts on through them.
    pub(crate) counts_on: bool,
}

impl NamedMonth {
    /// Each month that has some of `parts`, which are in order.
    pub(crate) fn all(months: &[MonthDef], parts: impl Iterator<Item = usize>) -> Vec<Self> {
        let parts: Vec<usize> = parts.collect();
        let mut rest = &parts[..];
        let named = whole_months(months).filter_map(|month| {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|&part| part < month.end));
            let shared = SharedName::among(months, own.iter().copied());
            Some(Self {
                part: shared.map_or(*own.first()?, |shared| shared.first),
                counts_on: shared.is_some(),
            })
        });
        named.collect()
    }

    /// Of several months that `month` names, the only one in a year of this `shape`, or else the
    /// only one that has `day` there.
    #[inline]
    pub(crate) fn among_namesakes(
        months: &[MonthDef],
        month: &NameRef,
        (shape, day): (&YearShape, i64),
    ) -> Option<Self> {
        let namesakes = Self::all(months, named_parts(months, month).into_iter());
        let reaching = |day: i64| {
            let mut found = namesakes.iter().filter(|it| day <= it.days(shape).into());
            found.next().copied().filter(|_| found.next().is_none())
        };
        (namesakes.len() > 1).then(|| reaching(1).or_else(|| reaching(day)))?
    }

    fn days(self, shape: &YearShape) -> u32 {
        match self.counts_on {
            true => shape.shown_days(self.part),
            false => shape.month_days(self.part),
        }
    }
}

/// Points each leap rule with a shared name at the last such part, where a month grows or shrinks.
#[inline]
pub(crate) fn settle_leap_parts(definition: &mut Definition) {
    for rule in &mut definition.leap_rules {
        if let Some(shared) = SharedName::find(&definition.months, &rule.month) {
            rule.month = (shared.last as u32 + 1).into();
        }
    }
}

/// Rewrites each day that is given by a shared name and a counted day as a part's position and its
/// own day, which is all that the rest of the calendar need know.
#[inline]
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
    let once = |year: Int, month: &mut NameRef, day: &mut Int| {
        let Ok(shape) = year.as_year().map(|year| cycle.year(year).shape) else {
            return Ok(());
        };
        match NamedMonth::among_namesakes(months, month, (shape, day.0)) {
            Some(NamedMonth {
                part,
                counts_on: true,
            }) => count_on(months, slice::from_ref(shape), part, month, day),
            Some(NamedMonth { part, .. }) => {
                *month = (part as u32 + 1).into();
                Ok(())
            }
            None => settle(months, slice::from_ref(shape), month, day),
        }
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

#[inline]
fn settle(
    months: &[MonthDef],
    shapes: &[YearShape],
    month: &mut NameRef,
    day: &mut Int,
) -> Result<(), Error> {
    let shared = SharedName::find(months, month);
    shared.map_or(Ok(()), |it| count_on(months, shapes, it.first, month, day))
}

/// Counts `day` on through the month of the part `first`. It must be the same day of the same part
/// in all those of `shapes` that have it.
#[inline]
fn count_on(
    months: &[MonthDef],
    shapes: &[YearShape],
    first: usize,
    month: &mut NameRef,
    day: &mut Int,
) -> Result<(), Error> {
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
