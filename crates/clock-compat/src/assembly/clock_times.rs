//! Times on the clock face, and canonical hours, which two formats write alike.

use clock_calendar::__private::names::quote;
use clock_calendar::limits::LIST_ENTRIES;
use clock_host::{CalendarUnits, HoursTime, TimeOfDay};

use super::draft::Draft;
use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::DistinctNames;

/// That time, if the day has it. The end of the day is midnight.
pub(crate) fn time_at(units: CalendarUnits, hour: i64, minute: i64) -> Option<HoursTime> {
    let (hour, minute) = (u32::try_from(hour).ok()?, u32::try_from(minute).ok()?);
    if (hour, minute) == (units.hours_per_day(), 0) {
        return Some(HoursTime::MIDNIGHT);
    }
    let exists = hour < units.hours_per_day() && minute < units.minutes_per_hour();
    exists.then(|| HoursTime::new(hour, minute, 0))
}

/// The time that is `seconds` after midnight, within the day.
pub(crate) fn time_after(units: CalendarUnits, seconds: u64) -> HoursTime {
    let (hour, minute) = (units.seconds_per_hour(), units.seconds_per_minute());
    HoursTime::new(
        (seconds / hour) as u32,
        (seconds % hour / minute) as u32,
        (seconds % minute) as u32,
    )
}

/// Adds each entry of `list` as a time of day.
pub(crate) fn add_canonical(
    draft: &mut Draft,
    units: CalendarUnits,
    list: &Json<'_>,
) -> Result<(), Error> {
    let tables = list.members(LIST_ENTRIES)?;
    let mut kept: Vec<(HoursTime, Option<HoursTime>, String)> = Vec::new();
    let mut taken = DistinctNames::default();
    for (table, name) in tables.iter().zip(draft.names_in(&tables, "Hour")?) {
        let time = |hour: &str, minute: &str| -> Result<_, Error> {
            let (hour, minute) = (table.get(hour).integer()?, table.get(minute).integer_or(0)?);
            Ok(hour.and_then(|hour| time_at(units, hour, minute)))
        };
        match time("startHour", "startMinute")? {
            None => draft.leave_out(&table.path, &name, "it does not start within the day"),
            Some(start) if kept.iter().any(|other| other.0 == start) => {
                draft.leave_out(&table.path, &name, "an earlier one starts at the same time");
            }
            Some(start) => {
                let name = draft.claim(&mut taken, &name, &table.path);
                draft.edit(|builder| builder.time_of_day(TimeOfDay::new(&name, start)));
                kept.push((start, time("endHour", "endMinute")?, name));
            }
        }
    }
    if !kept.is_empty() {
        draft.change(
            &list.path,
            "times_of_day",
            format_args!("{} in all", kept.len()),
        );
    }
    kept.sort_unstable();
    let pairs = kept.iter().zip(kept.iter().cycle().skip(1));
    let moved = pairs.filter(|(hour, next)| hour.1 != Some(next.0));
    let moved: Vec<String> = moved.map(|(hour, _)| quote(&hour.2)).collect();
    if !moved.is_empty() {
        let message = format!(
            "a time of day lasts until the next starts, which moves the end of {}",
            moved.join(", ")
        );
        draft.warn(&list.path, message);
    }
    Ok(())
}
