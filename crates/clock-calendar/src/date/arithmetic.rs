//! Moving a date by days, weeks, months and years. Each keeps the time of day.

use core::ops::Range;

use clock_core::Timestamp;

use super::MissingDay;
use super::date_time::DateTime;
use crate::day::hours_time::HoursTime;
use crate::error::{Error, ErrorKind, Locate};
use crate::year::cycle::{Measure, Year};
use crate::year::search::YearSearch;
use crate::year::shape::Anchor;

impl DateTime<'_> {
    /// Returns the same time of day, `days` later, or earlier if `days` is negative.
    ///
    /// # Errors
    /// Returns an error if the result is beyond the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let planted = calendar.date_time(calendar.parse("%F %R", "1-1-26 9:00")?);
    /// assert_eq!(planted.add_days(4)?.to_string(), "0001-02-02 09:00:00");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_days(&self, days: i64) -> Result<Self, Error> {
        self.on_day(self.day_number().checked_add(days).ok_or_else(too_far)?)
    }

    /// Returns the same time, `weeks` of this calendar later. Days outside the week are not
    /// counted, so the weekday stays the same unless the week restarts.
    ///
    /// # Errors
    /// Returns an error if no day has a weekday, or no timestamp reaches the result.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .weekdays(["Work", "Market", "Rest"])
    ///     .build()?;
    /// let hired = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!(hired.add_weeks(2)?.date(), Date::new(1, 1, 7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_weeks(&self, weeks: i64) -> Result<Self, Error> {
        let cycle = &self.model().cycle;
        let Some(week) = self
            .model()
            .week
            .as_ref()
            .filter(|_| cycle.total.week_days > 0)
        else {
            return Err(Error::new(
                ErrorKind::NeverOccurs,
                "weeks cannot be added, since no day has a weekday",
            ));
        };
        if weeks == 0 {
            return Ok(*self);
        }
        let before = self
            .this_year()
            .week_days_before(self.month_index(), self.day() - 1);
        let steps = weeks
            .checked_mul(week.length().into())
            .ok_or_else(too_far)?;
        let target = step_from(before, self.weekday().is_some(), steps)?;
        let (year, month, day) = cycle.find(Measure::WeekDays, target).ok_or_else(too_far)?;
        self.on_day(year.day_number(month, day))
    }

    /// Returns the same day and time, `months` later. Intercalary and absent months are passed
    /// over. If the month reached lacks the day, [`MissingDay::Skip`] goes on in the same
    /// direction.
    ///
    /// A month in parts is one month, whose days count on. An unnumbered day moves as the numbered
    /// day before it would, or as the first if there is none.
    ///
    /// # Errors
    /// Returns an error if no numbered month has the day, or no timestamp reaches the result.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime, MissingDay};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let start =
    ///     calendar.date_time(calendar.timestamp(Date::new(2024, 1, 31), HoursTime::MIDNIGHT)?);
    /// assert_eq!(start.add_months(1, MissingDay::Clamp)?.date(), Date::new(2024, 2, 29));
    /// assert_eq!(start.add_months(1, MissingDay::Skip)?.date(), Date::new(2024, 3, 31));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn add_months(&self, months: i64, missing: MissingDay) -> Result<Self, Error> {
        if months == 0 {
            return Ok(*self);
        }
        let model = self.model();
        if model.cycle.total.months == 0 {
            return Err(Error::new(
                ErrorKind::NeverOccurs,
                "months cannot be added, since all are intercalary",
            ));
        }
        let needed = if missing == MissingDay::Skip {
            self.day_for_other_months()
        } else {
            1
        };
        let fits = |year: &Year<'_>, month: usize| {
            year.shape.month_number(month).is_some() && year.shape.counted_days(month) >= needed
        };
        let this_month = self.whole_month();
        let target = step_from(
            this_month.months_before,
            this_month.number.is_some(),
            months,
        )?;
        let (reached, month, _) = model
            .cycle
            .find(Measure::Months, target)
            .ok_or_else(too_far)?;
        model.check_year(reached.number).map_err(|_| too_far())?;
        let first_fit = |year: &Year<'_>, mut among: Range<usize>| {
            let found = if months > 0 {
                among.find(|&m| fits(year, m))
            } else {
                among.rfind(|&m| fits(year, m))
            };
            Some(self.on_day(self.same_day_in_month(year, found?)))
        };
        let count = reached.shape.month_count();
        first_fit(
            &reached,
            if months > 0 {
                month..count
            } else {
                0..month + 1
            },
        )
        .or_else(|| {
            YearSearch::new(&model.cycle, None).find(reached.number, months.signum(), |year| {
                first_fit(year, 0..count)
            })
        })
        .ok_or_else(|| {
            Error::new(
                ErrorKind::NeverOccurs,
                format_args!("no numbered month has a day {needed}"),
            )
        })?
    }

    /// Returns the same month, day and time, `years` later. If that year lacks the day,
    /// [`MissingDay::Clamp`] gives the day before where it would be, or else the year's first, and
    /// [`MissingDay::Skip`] goes on in the same direction to a year that has it.
    ///
    /// # Errors
    /// Returns an error if the result is beyond the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, MissingDay};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let born = calendar.date_time(calendar.parse("%F", "2024-02-29")?);
    /// assert_eq!(born.add_years(1, MissingDay::Clamp)?.date(), Date::new(2025, 2, 28));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_years(&self, years: i64, missing: MissingDay) -> Result<Self, Error> {
        let (model, month) = (self.model(), self.month_index());
        let reached = self
            .year()
            .checked_add(years)
            .and_then(|year| model.check_year(year).ok())
            .ok_or_else(too_far)?;
        let fit = |year: &Year<'_>| {
            let fits =
                missing == MissingDay::Clamp || year.shape.shown_days(month) >= self.shown_day();
            fits.then(|| self.on_day(self.same_day_in_year(year)))
        };
        fit(&reached)
            .or_else(|| {
                YearSearch::new(&model.cycle, None).find(reached.number, years.signum(), fit)
            })
            .ok_or_else(too_far)?
    }

    /// Returns the first moment after this one at which the clock reads `time`, which may also be
    /// the midnight that follows a date, as 24:00 on Earth.
    ///
    /// # Errors
    /// Returns an error if this calendar has no such time, or no timestamp reaches it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Micros, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// let morning = calendar.date_time(Timestamp::EPOCH).next_time(HoursTime::new(6, 0, 0))?;
    /// assert_eq!(morning - Timestamp::EPOCH, Micros::from_secs(6 * 3_600));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn next_time(&self, time: HoursTime) -> Result<Timestamp, Error> {
        let dial = &self.model().dial;
        let offset = dial.offset_or_end(time).at("time")?;
        let day = dial.first_day_after(self.timestamp(), offset);
        dial.join(day, offset).ok_or_else(too_far)
    }

    /// The day that this one stands for in another month, from 1.
    fn day_for_other_months(&self) -> u32 {
        let day_before = || self.this_year().shape.counted_before(self.month_index());
        self.whole_month()
            .day
            .unwrap_or_else(|| day_before().max(1))
    }

    /// The day number of this day, clamped, in the whole month of `part`, which has a number.
    pub(super) fn same_day_in_month(&self, year: &Year<'_>, part: usize) -> i64 {
        let day = self
            .day_for_other_months()
            .min(year.shape.counted_days(part));
        let found = year.shape.counted_anchor(part, day.saturating_sub(1));
        day_or_the_one_before(year, found, part)
    }

    /// The day number of this month and day, clamped, in `year`.
    pub(super) fn same_day_in_year(&self, year: &Year<'_>) -> i64 {
        let part = self.month_index();
        let day = self.shown_day().min(year.shape.shown_days(part));
        let found = year.shape.shown_anchor(part, day.saturating_sub(1));
        day_or_the_one_before(year, found, part)
    }

    fn on_day(&self, day: i64) -> Result<Self, Error> {
        Ok(self.calendar().date_time(
            self.model()
                .dial
                .join(day, self.offset())
                .ok_or_else(too_far)?,
        ))
    }
}

/// The day number of `found`, or else of the day before `part` would start, within `year`.
fn day_or_the_one_before(year: &Year<'_>, found: Option<Anchor>, part: usize) -> i64 {
    match found {
        Some(found) => year.day_number(found.month, found.day),
        None => (year.day_number(part, 0) - 1).max(year.before.days),
    }
}

/// The ordinal `steps` away, with `before` counted ones behind us. From between two, the next is
/// one step away.
fn step_from(before: i64, is_counted: bool, steps: i64) -> Result<i64, Error> {
    (before - i64::from(!is_counted && steps > 0))
        .checked_add(steps)
        .ok_or_else(too_far)
}

fn too_far() -> Error {
    Error::overflow("the date")
}
