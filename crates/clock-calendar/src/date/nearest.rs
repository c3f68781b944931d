//! The nearest that another calendar has to a date and time.

use clock_core::Timestamp;

use super::Date;
use super::date_time::DateTime;
use super::whole_month::{same_date, same_month, same_part};
use crate::calendar::GameCalendar;
use crate::error::Error;
use crate::on_demand::on_demand;
use crate::year::parts::whole_months;
use crate::year::shape::YearShape;

/// Where a moment lies in another calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nearest {
    /// The moment in that calendar.
    pub at: Timestamp,
    /// Whether that calendar has the very date and time.
    pub is_exact: bool,
}

/// Returns the date and time of `moment` in `calendar`. A day or time that is lacking becomes the
/// nearest that the same month, or the same date, has.
///
/// # Errors
/// Returns an error if no timestamp reaches it.
#[inline]
pub fn nearest_moment(moment: &DateTime<'_>, calendar: &GameCalendar) -> Result<Nearest, Error> {
    on_demand(|| {
        let model = &*calendar.model;
        let same = same_date(moment, calendar).and_then(|date| model.check_date(date));
        let has_date = same.is_ok();
        let day = same.or_else(|_| model.check_date(nearest_date(moment, calendar)?))?;
        let found = nearest_time_on(day, moment, calendar)?;
        Ok(Nearest {
            is_exact: found.is_exact && has_date,
            ..found
        })
    })
}

/// Returns the time of `moment`, or the nearest to it, on the date of `calendar` that has this day
/// number.
///
/// # Errors
/// Returns an error if no timestamp reaches it.
#[inline]
pub fn nearest_time_on(
    day_number: i64,
    moment: &DateTime<'_>,
    calendar: &GameCalendar,
) -> Result<Nearest, Error> {
    let dial = &calendar.model.dial;
    let (offset, is_exact) = dial.nearest_offset(moment.extended_hour(), moment.time());
    let at = dial.join(day_number, offset);
    let at = at.ok_or_else(|| Error::overflow(format_args!("{moment} in the new calendar")))?;
    Ok(Nearest { at, is_exact })
}

/// What stands in for a date that `calendar` lacks.
#[inline]
fn nearest_date(moment: &DateTime<'_>, calendar: &GameCalendar) -> Result<Date, Error> {
    let (year, months) = (moment.year(), &calendar.model.definition.months);
    let shape = calendar.model.check_year(year)?.shape;
    let last_month = || {
        let mut parts = whole_months(months).last().unwrap_or(0..0);
        let first = parts.start;
        parts.find(|&part| months[part].numbered.0).unwrap_or(first)
    };
    let (part, day) = match same_part(moment, calendar) {
        Ok(part) => (part, moment.shown_day()),
        Err(_) => (
            same_month(moment, calendar).unwrap_or_else(|_| last_month()),
            counted_day(moment),
        ),
    };
    let (month, day) = shape.month_and_day(nearest_day_of_year(shape, part, day));
    Ok(Date::new(year, month as u32 + 1, day + 1))
}

/// The moment's day among the numbered days of its month, from 1. An unnumbered day counts as the
/// one before it.
fn counted_day(moment: &DateTime<'_>) -> u32 {
    let before = || {
        let shape = moment.this_year().shape;
        shape.counted_before(moment.month_index()).max(1)
    };
    moment.whole_month().day.unwrap_or_else(before)
}

/// The day of the year, from 0, that is nearest to the one shown as `day`, from 1, in `part`.
#[inline]
fn nearest_day_of_year(shape: &YearShape, part: usize, day: u32) -> u32 {
    let shown = day.min(shape.shown_days(part)).checked_sub(1);
    let found = shown.and_then(|day| shape.day_of_year(shape.shown_anchor(part, day)?));
    // A month that this year lacks gives way to the day before it.
    found.unwrap_or_else(|| shape.month_start(part).saturating_sub(1))
}
