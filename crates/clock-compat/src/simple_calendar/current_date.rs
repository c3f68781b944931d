//! The moment at which the imported clock starts.

use clock_host::{Date, GameCalendar, HoursTime, Timestamp};

use super::source::Source;
use crate::error::Error;
use crate::input::numbers::micros;
use crate::place::Place;
use crate::report::Report;

/// A part of the date that the calendar lacks becomes the first that it has, with a warning.
pub(super) fn current_date(
    source: &Source<'_>,
    calendar: &GameCalendar,
    report: &mut Report,
) -> Result<Timestamp, Error> {
    let now = source.calendar.table("currentDate")?;
    let in_context = |error| Error::from(error).under(&now.path);
    let year = now
        .get("year")
        .integer()?
        .or(source.year.get("numericRepresentation").integer()?);
    let year = year.unwrap_or(calendar.date_time(Timestamp::EPOCH).year());
    let month = source.month_index(&now.get("month"))?;
    let day = source.current_day_index(&now.get("day"), month)?;
    let seconds = now.get("seconds").number()?.unwrap_or(0.0);

    let days_in = |month: i64| {
        u32::try_from(month + 1).map_or(0, |month| calendar.days_in_month(year, month).unwrap_or(0))
    };
    let (kept_month, kept_day) = match i64::from(days_in(month)) {
        0 => (
            (0..calendar.month_names().len() as i64)
                .find(|&month| days_in(month) > 0)
                .unwrap_or(0),
            0,
        ),
        days => (month, if (0..days).contains(&day) { day } else { 0 }),
    };
    let kept_seconds = if (0.0..calendar.units().seconds_per_day() as f64).contains(&seconds) {
        seconds
    } else {
        0.0
    };
    let date = Date::new(year, kept_month as u32 + 1, kept_day as u32 + 1);
    let start = calendar
        .timestamp(date, HoursTime::MIDNIGHT)
        .map_err(in_context)?;
    let start = start.saturating_add(micros(kept_seconds));

    let shown = calendar.date_time(start);
    report.change(&Place::NONE, &now.path, "clocks.start", shown);
    if now.is_set() && (kept_month, kept_day, kept_seconds) != (month, day, seconds) {
        report.warn(
            &Place::NONE,
            &now.path,
            format_args!("is not a moment of this calendar, so it became {shown}"),
        );
    }
    Ok(start)
}
