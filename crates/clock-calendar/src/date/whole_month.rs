//! A date as a day of its whole month, whatever parts that month is in.

use alloc::format;

use super::Date;
use super::date_time::DateTime;
use crate::calendar::GameCalendar;
use crate::error::{Error, ErrorKind, Locate, quote};
use crate::names::{NameRef, matching_names};
use crate::on_demand::on_demand;
use crate::year::part_names::{NamedMonth, SharedName};
use crate::year::parts::whole_months;
use crate::year::shape::Anchor;

/// The whole month that a date lies in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeMonth {
    /// Its index among whole months, intercalary and absent ones too.
    pub(crate) index: usize,
    /// Its number for players, which its unnumbered days share here.
    pub(crate) number: Option<u32>,
    /// The numbered months from the epoch up to it; negative before the epoch.
    pub(crate) months_before: i64,
    /// The date's counted day, from 1, unless its part is unnumbered.
    pub(crate) day: Option<u32>,
}

impl DateTime<'_> {
    pub(crate) fn whole_month(&self) -> WholeMonth {
        let (year, part) = (self.this_year(), self.month_index());
        let shape = year.shape;
        let in_year = shape.before[shape.parts_of(part).start].months;
        WholeMonth {
            index: shape.whole_index(part),
            number: shape.whole_month_number(part),
            months_before: year.before.months + i64::from(in_year),
            day: shape.is_numbered(part).then(|| self.shown_day()),
        }
    }

    /// The displayed day without the day offset: counted on, or an unnumbered part's own.
    #[inline]
    pub(crate) fn shown_day(&self) -> u32 {
        if self.model().has_parts {
            self.this_year().shape.shown_before(self.month_index()) + self.day()
        } else {
            self.day()
        }
    }
}

impl GameCalendar {
    /// Returns the date of `day` in `month`, which is given by name or by position from 1.
    ///
    /// If several parts of one month share the name, `day` counts on through them, as it does in a
    /// calendar file. Otherwise the day is checked only when the date is used. If several months
    /// share the name, it is the one that has the day in that year.
    ///
    /// # Errors
    /// Returns an error if no month has this name, if the year and day do not tell apart several
    /// that do, or if a month in parts lacks the day.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, Month};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Harvest", 15))
    ///     .month(Month::new("Harvest", 15).continues())
    ///     .build()?;
    /// assert_eq!(calendar.named_date(1, "Harvest", 20)?, Date::new(1, 2, 5));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn named_date(
        &self,
        year: i64,
        month: impl Into<NameRef>,
        day: u32,
    ) -> Result<Date, Error> {
        let (month, months) = (month.into(), &self.model.definition.months);
        if let Some(shared) = SharedName::find(months, &month) {
            return shown_date(self, year, shared.first, day);
        }
        let part = match self.find_month(&month) {
            Err(error) if error.kind() == ErrorKind::AmbiguousName => {
                let shape = self.model.check_year(year)?.shape;
                let found = NamedMonth::among_namesakes(months, &month, (shape, day.into()));
                match found.ok_or(error)? {
                    found if found.counts_on => return shown_date(self, year, found.part, day),
                    found => found.part,
                }
            }
            part => part?,
        };
        Ok(Date::new(year, part as u32 + 1, day))
    }
}

/// Returns the date in `calendar` that players know as they know that of `moment`.
///
/// # Errors
/// Returns an error if there is no such month, or it lacks the day.
#[inline]
pub fn same_date(moment: &DateTime<'_>, calendar: &GameCalendar) -> Result<Date, Error> {
    on_demand(|| {
        let part = same_part(moment, calendar)?;
        match moment.whole_month().day {
            Some(day) => shown_date(calendar, moment.year(), part, day),
            None => Ok(Date::new(moment.year(), part as u32 + 1, moment.day())),
        }
    })
}

/// The part of `calendar` that stands for that of `moment`.
#[inline]
pub(super) fn same_part(moment: &DateTime<'_>, calendar: &GameCalendar) -> Result<usize, Error> {
    let (part, shape) = (moment.month_index(), moment.this_year().shape);
    let by_name = namesake(moment, part, calendar);
    if shape.is_numbered(part) {
        return by_name.map_or_else(|| same_month(moment, calendar), Ok);
    }

    // An unnumbered part goes by its name if it has that to itself, and else by its place.
    let is_named_alone =
        matching_names(moment.month_name(), moment.calendar().month_names()).eq([part]);
    if let Some(new_part) = by_name.filter(|_| is_named_alone) {
        return Ok(new_part);
    }
    let earlier = (shape.parts_of(part).start..part).filter(|&old| !shape.is_numbered(old));
    let new_shape = &calendar.model.cycle.shapes[0];
    let new_parts = new_shape.parts_of(same_month(moment, calendar)?);
    let mut unnumbered = new_parts.filter(|&new| !new_shape.is_numbered(new));
    unnumbered.nth(earlier.count()).ok_or_else(|| {
        let name = quote(moment.month_name());
        let predicate = format!("is {name}, but its month has no such unnumbered part");
        Error::about(ErrorKind::OutOfRange, predicate).at("month")
    })
}

/// A part of the month of `calendar` that has the name of the month of `moment`, or else its
/// position.
#[inline]
pub(super) fn same_month(moment: &DateTime<'_>, calendar: &GameCalendar) -> Result<usize, Error> {
    let (shape, index) = (moment.this_year().shape, moment.whole_month().index);
    let old_parts = shape.parts_of(moment.month_index());
    let by_name = old_parts
        .filter(|&old| shape.is_numbered(old))
        .find_map(|old| namesake(moment, old, calendar));
    let months = &calendar.model.definition.months;
    let mut parts = whole_months(months).nth(index).unwrap_or(0..0);
    let by_position = parts.find(|&new| months[new].numbered.0);
    by_name.or(by_position).ok_or_else(|| {
        let rule = format!("must be from 1 to {}", whole_months(months).count());
        Error::out_of_range(index + 1, rule).at("month")
    })
}

/// The part of `calendar` that has the name of `part` of the calendar of `moment`.
#[inline]
fn namesake(moment: &DateTime<'_>, part: usize, calendar: &GameCalendar) -> Option<usize> {
    let name = &moment.model().definition.months[part].name;
    let named = |calendar: &GameCalendar| named(calendar, name, moment.year());
    named(moment.calendar()).and(named(calendar))
}

/// The part that `name` stands for, if just one month has it, or just one of `year`. Only a whole
/// name counts, since an old month's name may be the abbreviation of an unrelated one.
#[inline]
fn named(calendar: &GameCalendar, name: &str, year: i64) -> Option<usize> {
    let (model, months) = (&calendar.model, &calendar.model.definition.months);
    let found = match NamedMonth::all(months, matching_names(name, calendar.month_names()))[..] {
        [] => return None,
        [only] => only,
        _ => {
            let shape = model.check_year(year).ok()?.shape;
            NamedMonth::among_namesakes(months, &name.into(), (shape, 1))?
        }
    };
    Some(found.part)
}

/// The date that is shown as `day`, from 1, in the month of `part`, or in `part` if it is
/// unnumbered.
#[inline]
fn shown_date(calendar: &GameCalendar, year: i64, part: usize, day: u32) -> Result<Date, Error> {
    let shape = calendar.model.check_year(year)?.shape;
    let month = &calendar.model.definition.months[part];
    let day = month.check_day(
        day.into(),
        shape.shown_days(part),
        format_args!(" in year {year}"),
    )?;
    let found = shape.shown_anchor(part, day);
    let Anchor { month, day } = found.unwrap_or(Anchor { month: part, day });
    Ok(Date::new(year, month as u32 + 1, day + 1))
}
