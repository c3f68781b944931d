//! Yearly notes become festivals.

use clock_calendar::__private::names::quote;
use clock_calendar::limits;
use clock_host::{CalendarBuilder, Festival};

use super::source;
use super::structure::{Structure, days_before};
use crate::error::Error;
use crate::input::json::Json;
use crate::input::names::DistinctNames;
use crate::place::Place;
use crate::report::Report;

// The values of a note's `repeats`.
const WEEKLY: i64 = 1;
const MONTHLY: i64 = 2;
const YEARLY: i64 = 3;

/// A month and a day, from 0, that some year has.
type Day = (usize, u32);

pub(super) fn add(
    builder: CalendarBuilder,
    notes: &[Json<'_>],
    structure: &Structure,
    report: &mut Report,
) -> Result<CalendarBuilder, Error> {
    let mut festivals: Vec<Festival> = Vec::new();
    let mut names = DistinctNames::default();
    let mut has_extras = false;
    for note in notes {
        let data = note
            .get("flags")
            .get("foundryvtt-simple-calendar")
            .get("noteData");
        let title = format!("{} {}", note.path, quote(note.get("name").text()?));
        let advice = match data.get("repeats").integer()? {
            // One note may become two festivals.
            Some(YEARLY) if festivals.len() + 2 <= limits::FESTIVALS => {
                festivals.extend(convert(note, &data, &title, structure, &mut names, report)?);
                has_extras |= [
                    note.get("content"),
                    note.get("pages"),
                    data.get("categories"),
                ]
                .iter()
                .any(Json::has_content);
                continue;
            }
            Some(YEARLY) => &format!("a calendar holds {} festivals", limits::FESTIVALS),
            Some(MONTHLY) => "it is monthly; schedule it with Recurrence::monthly",
            Some(WEEKLY) => "it is weekly; schedule it with Recurrence::weekly",
            _ => "it does not repeat; schedule it with Scheduler::schedule_at",
        };
        report.warn(
            &Place::NONE,
            title,
            format_args!("was left out, since {advice}"),
        );
    }
    if has_extras {
        report.warn(
            &Place::NONE,
            "notes",
            "their text and categories were left out; look yours up by festival name",
        );
    }
    Ok(festivals
        .into_iter()
        .fold(builder, CalendarBuilder::festival))
}

fn convert(
    note: &Json<'_>,
    data: &Json<'_>,
    title: &str,
    structure: &Structure,
    names: &mut DistinctNames,
    report: &mut Report,
) -> Result<Vec<Festival>, Error> {
    let name = source::name(note, "Note", report)?;
    let mut warn = |message: &str| report.warn(&Place::NONE, title, message);
    let first = data.table("startDate")?;
    let last = Some(data.table("endDate")?)
        .filter(Json::is_set)
        .unwrap_or_else(|| first.clone());
    let Some(start) = existing_day(&first, structure)? else {
        warn("was left out, since no year has its first day");
        return Ok(Vec::new());
    };
    let end = existing_day(&last, structure)?.unwrap_or_else(|| {
        warn("now lasts one day, since no year has its last");
        start
    });
    if data.get("allDay").flag()? == Some(false) {
        warn("its times were left out, since a festival lasts whole days");
    }

    let year = first.get("year").integer_or(0)?;
    let years_later = last.get("year").integer_or(year)? - year;
    let stretches: Vec<(Day, u32)> = if end < start && years_later <= 0 {
        warn("ends before it starts, so it is held on those two days only");
        vec![(start, 1), (end, 1)]
    } else {
        // A festival has one length, but a note that spans a leap day has two. The years around a
        // leap year show every length that it can have.
        let span = |year: i64| span(structure, year, start, end);
        let leap_year = structure.leap_years.example();
        let held = [year, leap_year - 1, leap_year, leap_year + 1].into_iter();
        let spans: Vec<i64> = held
            .filter(|&year| start.1 < structure.lengths_in(year)[start.0])
            .map(span)
            .collect();
        let shortest_year = structure
            .lengths
            .iter()
            .map(|lengths| days_before(lengths, lengths.len()))
            .min();
        let days = spans
            .first()
            .map_or(1, |&days| days.min(shortest_year.unwrap_or(1)).max(1));
        if spans.iter().any(|&span| span != days) || years_later > i64::from(end < start) {
            warn(&format!(
                "now has a fixed length of {days} days, so its last day may differ"
            ));
        }
        vec![(start, days as u32)]
    };
    report.change(&Place::NONE, &note.path, "festivals", quote(&name));
    let festival = |((month, day), days): (Day, u32)| {
        let name = names.claim(&name, &Place::NONE, &note.path, report);
        Festival::new(name, month as u32 + 1, day + 1).days(days)
    };
    Ok(stretches.into_iter().map(festival).collect())
}

fn existing_day(date: &Json<'_>, structure: &Structure) -> Result<Option<Day>, Error> {
    let (month, day) = (
        date.get("month").integer_or(-1)?,
        date.get("day").integer_or(-1)?,
    );
    let exists = (0..structure.month_count() as i64).contains(&month)
        && (0..structure.most_days(month as usize).into()).contains(&day);
    Ok(exists.then_some((month as usize, day as u32)))
}

/// The days from `start` in `year` to the next `end`, both included.
fn span(structure: &Structure, year: i64, start: Day, end: Day) -> i64 {
    let lengths = structure.lengths_in(year);
    let (end_lengths, year_days) = if end < start {
        (
            structure.lengths_in(year + 1),
            days_before(lengths, lengths.len()),
        )
    } else {
        (lengths, 0)
    };
    let through_end =
        days_before(end_lengths, end.0) + i64::from(end_lengths[end.0].min(end.1 + 1));
    year_days + through_end - days_before(lengths, start.0) - i64::from(start.1)
}
