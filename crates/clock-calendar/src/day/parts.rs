//! The times of day, checked and in order.

use alloc::format;
use alloc::vec::Vec;

use clock_core::__private::sorting::sort_by;

use super::part_start::PartStart;
use super::split::Dial;
use super::units::CalendarUnits;
use crate::calendar::definition::{Definition, TimeOfDayDef};
use crate::error::{Error, ErrorKind, Locate};
use crate::limits;
use crate::names::check_name;
use crate::recurrence::rule_offset::RuleOffset;
use crate::season::sun::Sun;
use crate::season::sun_event::SunEvent;
use crate::year::cycle::Cycle;

/// A checked time of day, in microseconds.
#[derive(Debug)]
pub(crate) struct DayPart<Start = u64> {
    /// In the definition.
    pub(crate) index: usize,
    /// From the start of the date, for one that is fixed.
    pub(crate) starts: Start,
    pub(crate) transition: u64,
}

/// A time of day that starts so long after sunrise or sunset, which is under a day either way.
pub(crate) type SunPart = DayPart<(SunEvent, i64)>;

/// The fixed times of day, in order from the start of the date, and those that follow the sun.
#[inline]
pub(crate) fn build_day_parts(
    definition: &mut Definition,
    dial: &Dial,
) -> Result<(Vec<DayPart>, Vec<SunPart>), Error> {
    let (mut fixed, mut following) = (Vec::new(), Vec::new());
    for (index, time) in definition.times_of_day.iter_mut().enumerate() {
        add_part(&mut fixed, &mut following, index, time, dial).at_entry("times_of_day", index)?;
    }
    sort_by(&mut fixed, |one, other| one.starts < other.starts);
    Ok((fixed, following))
}

/// Refuses a time of day that follows a sunrise or sunset that the calendar lacks.
#[inline]
pub(crate) fn check_sun_parts(parts: &[SunPart], sun: &Sun, cycle: &Cycle) -> Result<(), Error> {
    for part in parts {
        let (event, word) = (part.starts.0, part.starts.0.word());
        if !sun.passes_horizon_yearly(event, cycle) {
            let lack = if sun.has(event) {
                "in some years the sun list has one only beside the midnight sun"
            } else {
                "neither the sun list nor the seasons give one"
            };
            let predicate = format!("follows the {word}, but {lack}");
            let error = Error::about(ErrorKind::Inconsistent, predicate);
            return Err(error.at("starts").at_entry("times_of_day", part.index));
        }
    }
    Ok(())
}

#[inline]
fn add_part(
    fixed: &mut Vec<DayPart>,
    following: &mut Vec<SunPart>,
    index: usize,
    time: &mut TimeOfDayDef,
    dial: &Dial,
) -> Result<(), Error> {
    check_name(&time.name).at("name")?;
    let units = dial.units();
    match &mut time.starts {
        PartStart::Fixed(written) => {
            let starts = written.settle(units).and_then(|time| dial.offset_of(time));
            push(fixed, index, starts.at("starts")?, time, units)
        }
        PartStart::Sun(..) if following.len() == limits::SUN_TIMES_OF_DAY => {
            let predicate = format!(
                "is past the limit of {} times of day that follow the sun",
                limits::SUN_TIMES_OF_DAY
            );
            Err(Error::about(ErrorKind::LimitExceeded, predicate).at("starts"))
        }
        PartStart::Sun(event, by) => {
            let starts = (*event, settle_offset(*event, by, units).at("starts")?);
            push(following, index, starts, time, units)
        }
    }
}

/// Returns `by` in microseconds, and respells it so that calendars which mean the same are equal.
#[inline]
fn settle_offset(event: SunEvent, by: &mut RuleOffset, units: CalendarUnits) -> Result<i64, Error> {
    let span = by.in_units(units).ok();
    let span = span.filter(|span| span.as_micros().unsigned_abs() < units.micros_per_day());
    let span = span.ok_or_else(|| {
        let rule = format!("must be under a day from the {}", event.word());
        Error::out_of_range(PartStart::Sun(event, *by), rule)
    })?;
    *by = units.split(span).into();
    Ok(span.as_micros())
}

fn push<Start: PartialEq>(
    parts: &mut Vec<DayPart<Start>>,
    index: usize,
    starts: Start,
    time: &TimeOfDayDef,
    units: CalendarUnits,
) -> Result<(), Error> {
    let transition = units.micros_at(time.transition).at("transition")?;
    if let Some(other) = parts.iter().find(|part| part.starts == starts) {
        let predicate = format!(
            "is {}, when times_of_day[{}] starts, but each needs its own",
            time.starts, other.index
        );
        return Err(Error::about(ErrorKind::Inconsistent, predicate).at("starts"));
    }
    parts.push(DayPart {
        index,
        starts,
        transition,
    });
    Ok(())
}
