//! Checks the `sun` list, and the times that it and the seasons give.

use alloc::format;
use alloc::vec::Vec;

use super::sun::Sky;
use super::yearly_day::YearlyDays;
use crate::calendar::definition::{SeasonDef, SunDef};
use crate::day::units::{CalendarUnits, MICROS_PER_SECOND};
use crate::day::written_time::WrittenTime;
use crate::error::{Error, ErrorKind, Locate};
use crate::year::marks::YearMarks;

/// The entries in the order of the year.
#[inline]
pub(super) fn check_entries(
    entries: &mut [SunDef],
    seasons: &[SeasonDef],
    days: &YearlyDays<'_>,
    units: CalendarUnits,
) -> Result<YearMarks<Sky>, Error> {
    for (index, season) in seasons.iter().enumerate() {
        for (key, time) in [("sunrise", season.sunrise), ("sunset", season.sunset)] {
            if time.is_some() {
                let predicate = "cannot be given with the sun list; keep one or the other";
                return Err(inconsistent(predicate).at(key).at_entry("seasons", index));
            }
        }
    }
    let mut anchors = Vec::new();
    let mut marks = YearMarks(Vec::new());
    for (index, entry) in entries.iter_mut().enumerate() {
        let anchor = days.check(&mut entry.on, "the sun needs it every year");
        let anchor = anchor.at("on").at_entry("sun", index)?;
        if let Some(other) = anchors.iter().position(|&other| other == anchor) {
            let predicate = format!("is the day of sun[{other}], but each needs its own");
            return Err(inconsistent(predicate).at("on").at_entry("sun", index));
        }
        anchors.push(anchor);
        marks.insert(anchor, check_sky(entry, units).at_entry("sun", index)?);
    }
    Ok(marks)
}

#[inline]
fn check_sky(entry: &mut SunDef, units: CalendarUnits) -> Result<Sky, Error> {
    let rise = check_time(&mut entry.rise, units).at("rise")?;
    let set = check_time(&mut entry.set, units).at("set")?;
    match (entry.always, rise, set) {
        (Some(always), None, None) => Ok(Sky::Stays(always)),
        (None, Some(rise), Some(set)) => Ok(Sky::Crosses {
            rise,
            set: set + u64::from(set < rise) * units.seconds_per_day(),
        }),
        (Some(_), ..) => {
            let key = if rise.is_some() { "rise" } else { "set" };
            Err(inconsistent("cannot be given with always; keep one or the other").at(key))
        }
        (None, ..) => Err(inconsistent("needs both rise and set, or else always")),
    }
}

/// The seconds after midnight of a sunrise or sunset, if it is given.
#[inline]
pub(super) fn check_time(
    time: &mut Option<WrittenTime>,
    units: CalendarUnits,
) -> Result<Option<u64>, Error> {
    let Some(time) = time else { return Ok(None) };
    let time = time.settle(units)?;
    if time.microsecond() != 0 {
        return Err(Error::out_of_range(time, "must be in whole seconds"));
    }
    Ok(Some(units.micros_at(time)? / MICROS_PER_SECOND))
}

pub(super) fn inconsistent(predicate: impl core::fmt::Display) -> Error {
    Error::about(ErrorKind::Inconsistent, predicate)
}
