//! The times of day, checked and in order.

use alloc::vec::Vec;

use super::split::Dial;
use crate::calendar::definition::{Definition, TimeOfDayDef};
use crate::error::{Error, ErrorKind, Locate};
use crate::names::check_name;

/// A checked time of day, in microseconds.
#[derive(Debug)]
pub(crate) struct DayPart {
    /// In the definition.
    pub(crate) index: usize,
    /// From the start of the date.
    pub(crate) starts: u64,
    pub(crate) transition: u64,
}

/// The times of day, in order from the start of the date.
pub(crate) fn build_day_parts(
    definition: &mut Definition,
    dial: &Dial,
) -> Result<Vec<DayPart>, Error> {
    let mut parts: Vec<DayPart> = Vec::new();
    for (index, time) in definition.times_of_day.iter_mut().enumerate() {
        add_part(&mut parts, index, time, dial).at_entry("times_of_day", index)?;
    }
    Ok(parts)
}

fn add_part(
    parts: &mut Vec<DayPart>,
    index: usize,
    time: &mut TimeOfDayDef,
    dial: &Dial,
) -> Result<(), Error> {
    check_name(&time.name).at("name")?;
    let starts = time
        .starts
        .settle(dial.units())
        .and_then(|starts| dial.offset_of(starts))
        .at("starts")?;
    let transition = dial.units().micros_at(time.transition).at("transition")?;
    match parts.binary_search_by_key(&starts, |part| part.starts) {
        Err(place) => {
            parts.insert(
                place,
                DayPart {
                    index,
                    starts,
                    transition,
                },
            );
            Ok(())
        }
        Ok(place) => {
            let other = parts[place].index;
            let predicate = format_args!(
                "is {}, when times_of_day[{other}] starts, but each needs its own",
                time.starts
            );
            Err(Error::about(ErrorKind::Inconsistent, predicate).at("starts"))
        }
    }
}
