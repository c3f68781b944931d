//! Sunrise and sunset, which in the module stand still on days outside the week.

use std::collections::BTreeSet;

use clock_calendar::limits::LIST_ENTRIES;
use clock_host::SunTimes;

use super::structure::{Structure, days_before};
use crate::assembly::clock_times::time_after;
use crate::error::Error;
use crate::input::json::Json;
use crate::place::Place;
use crate::report::Report;

/// A season's first month and day, from 0, and its sunrise and sunset in seconds after midnight.
pub(super) type Dated = ((usize, u32), [Option<u64>; 2]);

/// A season's sunrise and sunset, each within a day.
pub(super) fn times_of(
    season: &Json<'_>,
    structure: &Structure,
    report: &mut Report,
) -> Result<[Option<u64>; 2], Error> {
    let day = structure.calendar.units().seconds_per_day() as i64;
    let values = ["sunriseTime", "sunsetTime"].map(|key| season.get(key));
    let (rise, mut set) = (values[0].integer_or(0)?, values[1].integer_or(0)?);
    // A calendar takes a sunset before its sunrise to be in the night that follows.
    if rise < day && (day..day + rise).contains(&set) {
        set -= day;
    }
    Ok(
        [(rise, &values[0]), (set, &values[1])].map(|(seconds, value)| {
            let is_in_day = (0..day).contains(&seconds);
            if !is_in_day {
                report.warn(
                    &Place::NONE,
                    &value.path,
                    format_args!("{seconds} is not within a day, and was left out"),
                );
            }
            is_in_day.then_some(seconds as u64)
        }),
    )
}

/// The module's times on the first day of each season, and wherever the week stops or goes on.
/// Between those days they move evenly, so the list is within a second of the module.
///
/// There is none if leap days make those times differ from year to year, or if a time is missing.
pub(super) fn list_with_pauses(
    seasons: Vec<Dated>,
    structure: &Structure,
) -> Option<Vec<SunTimes>> {
    let ([lengths, leap_lengths], units) = (&structure.lengths, structure.calendar.units());
    if lengths != leap_lengths {
        return None;
    }
    let in_week: Vec<bool> = structure
        .calendar
        .months()
        .map(|month| month.is_in_week())
        .collect();
    let counted: Vec<u32> = lengths
        .iter()
        .zip(&in_week)
        .map(|(&days, &counts)| days * u32::from(counts))
        .collect();
    // The days of the week that the year has had before a day.
    let place = |(month, day): (usize, u32)| {
        days_before(&counted, month) + i64::from(day * u32::from(in_week[month]))
    };
    let year = days_before(&counted, counted.len());

    let mut starts: Vec<((usize, u32), [i64; 2])> = Vec::new();
    for (start, [rise, set]) in seasons {
        let (rise, set) = (rise?, set?);
        starts.push((
            start,
            [rise, set + u64::from(set < rise) * units.seconds_per_day()].map(|time| time as i64),
        ));
    }
    starts.sort_unstable();
    let months: Vec<usize> = (0..lengths.len())
        .filter(|&month| lengths[month] > 0)
        .collect();
    let pairs = months.last().into_iter().chain(&months).zip(&months);
    let turns = pairs.filter(|&(&before, &month)| in_week[before] != in_week[month]);
    let days: BTreeSet<(usize, u32)> = turns
        .map(|(_, &month)| (month, 0))
        .chain(starts.iter().map(|start| start.0))
        .collect();
    if starts.is_empty() || days.len() > LIST_ENTRIES {
        return None;
    }

    let entry = |day: (usize, u32)| {
        let next = starts.partition_point(|start| start.0 <= day);
        let (from, to) = (
            starts[(next + starts.len() - 1) % starts.len()],
            starts[next % starts.len()],
        );
        let first = place(from.0) - if next == 0 { year } else { 0 };
        let end = place(to.0) + if next == starts.len() { year } else { 0 };
        let (passed, length) = (place(day) - first, (end - first).max(1));
        let [rise, set] = [0, 1].map(|event| {
            let twice = 2 * (from.1[event] * length + (to.1[event] - from.1[event]) * passed);
            // Halves round up.
            let seconds = (twice + length) / (2 * length);
            time_after(units, seconds as u64 % units.seconds_per_day())
        });
        SunTimes::new(day.0 as u32 + 1, day.1 + 1, rise, set)
    };
    Some(days.into_iter().map(entry).collect())
}
