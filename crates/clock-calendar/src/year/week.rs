use alloc::boxed::Box;
use alloc::string::String;

use clock_core::__private::arithmetic::FloorDivisor;
use clock_core::__private::arithmetic::gcd;

use super::cycle::{Cycle, Year};
use super::week_restart::WeekRestart;
use crate::calendar::definition::{Definition, WeekdayDef, WeekdayTable};
use crate::error::{Error, ErrorKind, Locate};
use crate::names::{NameIndex, check_name};

/// A day of the week, for [`CalendarBuilder::weekdays`](crate::CalendarBuilder::weekdays). A plain
/// name converts into one.
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Weekday};
///
/// let week = [Weekday::new("Sunday").abbreviation("Su"), Weekday::from("Moonday")];
/// let calendar = GameCalendar::four_seasons().to_builder().weekdays(week).build()?;
/// assert!(calendar.weekday_abbreviations().eq(["Su", "Moo"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Weekday(pub(crate) WeekdayDef);

impl Weekday {
    /// Creates a weekday called `name`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Weekday};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .weekdays(["Work", "Rest"].map(Weekday::new))
    ///     .build()?;
    /// assert!(calendar.weekday_names().eq(["Work", "Rest"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>) -> Self {
        Self(WeekdayDef(WeekdayTable::new(name.into())))
    }

    /// Sets the short name. The default is the name's first three characters.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp, Weekday};
    ///
    /// let week = [Weekday::new("Starday").abbreviation("Sy"), Weekday::new("Stallday")];
    /// let calendar = GameCalendar::four_seasons().to_builder().weekdays(week).build()?;
    /// assert_eq!(calendar.date_time(Timestamp::EPOCH).weekday_abbreviation(), Some("Sy"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn abbreviation(mut self, abbreviation: impl Into<String>) -> Self {
        self.0.0.abbreviation = Some(abbreviation.into());
        self
    }
}

impl From<&str> for Weekday {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Weekday {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

/// The weekdays of a calendar that has any. They count from 0 here.
#[derive(Debug)]
pub(crate) struct Week {
    length: FloorDivisor,
    first: u32,
    restart: WeekRestart,
    /// For each part, the weekday on which its whole month must start, if any.
    month_starts: Box<[Option<u32>]>,
    /// Whether every weekday simply follows the one before.
    pub(crate) is_unbroken: bool,
    /// Whether it is unbroken, and no month is outside it.
    pub(crate) takes_every_day: bool,
    /// Whether no two weekdays share a name, so that the first match for one is the only one.
    pub(crate) has_unique_names: bool,
}

impl Week {
    #[inline]
    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
    ) -> Result<Option<Self>, Error> {
        for (index, WeekdayDef(weekday)) in definition.weekdays.iter().enumerate() {
            check_name(&weekday.name).at_entry("weekdays", index)?;
            weekday
                .abbreviation
                .as_deref()
                .map_or(Ok(()), check_name)
                .at("abbreviation")
                .at_entry("weekdays", index)?;
        }
        let mut month_starts: Box<[Option<u32>]> = definition
            .months
            .iter_mut()
            .enumerate()
            .map(|(index, month)| {
                let weekday = month
                    .starts_on
                    .as_mut()
                    .map(|weekday| Ok(names.settle(weekday)? as u32));
                weekday
                    .transpose()
                    .at("starts_on")
                    .at_entry("months", index)
            })
            .collect::<Result<_, Error>>()?;
        for (index, month) in definition.months.iter().enumerate().skip(1) {
            if month.continues {
                month_starts[index] = month_starts[index].or(month_starts[index - 1]);
            }
        }
        let first = match &mut definition.epoch.weekday {
            Some(weekday) => names.settle(weekday).at("weekday").at("epoch")? as u32,
            None => 0,
        };
        if first == 0 {
            definition.epoch.weekday = None;
        }
        if definition.weekdays.is_empty() {
            return match definition.week_restarts {
                WeekRestart::Never => Ok(None),
                _ => Err(Error::about(
                    ErrorKind::Inconsistent,
                    "is set, but there are no weekdays",
                )
                .at("week_restarts")),
            };
        }
        let has_unique_names = names.are_unique();
        Ok(Some(Self::new(
            definition,
            first,
            month_starts,
            has_unique_names,
        )))
    }

    /// The week of a checked definition that has weekdays.
    pub(crate) fn new(
        definition: &Definition,
        first: u32,
        month_starts: Box<[Option<u32>]>,
        has_unique_names: bool,
    ) -> Self {
        let restart = definition.week_restarts;
        let is_unbroken = restart == WeekRestart::Never && month_starts.iter().all(Option::is_none);
        Self {
            length: FloorDivisor::new(definition.weekdays.len() as u64),
            first,
            restart,
            month_starts,
            is_unbroken,
            takes_every_day: is_unbroken && definition.months.iter().all(|month| month.in_week.0),
            has_unique_names,
        }
    }

    #[inline]
    pub(crate) fn length(&self) -> u32 {
        self.length.get() as u32
    }

    /// The weekday of `day`, from 0, of `month`, unless that month is outside the week.
    #[inline]
    pub(crate) fn weekday(&self, year: &Year<'_>, month: usize, day: u32) -> Option<u32> {
        if !year.shape.is_in_week(month) {
            return None;
        }
        let before = year.shape.before[month].week_days;
        let this_year = i64::from(self.first + before);
        let in_earlier_parts =
            || before - year.shape.before[year.shape.parts_of(month).start].week_days;
        let month_start = match (self.month_starts[month], self.restart) {
            (Some(fixed), _) => (fixed + in_earlier_parts()).into(),
            (None, WeekRestart::Month) => (self.first + in_earlier_parts()).into(),
            (None, WeekRestart::Year) => this_year,
            (None, WeekRestart::Never) => this_year + year.before.week_days,
        };
        Some(self.wrap(month_start + i64::from(day)))
    }

    /// The day of the year, from 0, of the `nth` `weekday` in the whole month that `month` is a
    /// part of. `nth` counts from 0, or back from -1 for the last.
    pub(crate) fn nth_in_month(
        &self,
        year: &Year<'_>,
        month: usize,
        weekday: u32,
        nth: i64,
    ) -> Option<u32> {
        if self.takes_every_day {
            // Then a month is just a run of days, and its weekdays are counted from either end.
            let days = year.shape.whole_month_days(month);
            let from = if nth < 0 { days.end } else { days.start };
            let wait = self.days_until(weekday, year.before.days + i64::from(from))?;
            let day = i64::from(from + wait) + nth * i64::from(self.length());
            return u32::try_from(day).ok().filter(|day| days.contains(day));
        }
        let (shape, parts) = (year.shape, year.shape.parts_of(month));
        let week_days = shape.before[parts.end].week_days - shape.before[parts.start].week_days;
        if week_days == 0 {
            return None;
        }
        // By binary search, since a month may open with a thousand parts that have no weekday.
        let before = &shape.before[parts.clone()];
        let first_in_week =
            before.partition_point(|part| part.week_days == before[0].week_days) - 1;
        let starts_on = self.weekday(year, parts.start + first_in_week, 0)?;
        // Within one month, the days that have a weekday take them in turn.
        let first = self.wrap(i64::from(weekday) - i64::from(starts_on));
        let count = i64::from(week_days.checked_sub(first + 1)? / self.length() + 1);
        let nth = if nth < 0 { nth + count } else { nth };
        (0..count)
            .contains(&nth)
            .then(|| shape.week_day_in_month(month, first + nth as u32 * self.length()))
    }

    /// The weekday of the day number `day`, from 0, if the length of the week alone decides that.
    #[inline]
    pub(crate) fn weekday_by_count(&self, day: i64) -> Option<u32> {
        self.takes_every_day
            .then(|| self.wrap(day + i64::from(self.first)))
    }

    /// The days from `day` until it is next `weekday`, if the length of the week alone decides
    /// that.
    #[inline]
    pub(crate) fn days_until(&self, weekday: u32, day: i64) -> Option<u32> {
        self.takes_every_day
            .then(|| self.wrap(i64::from(weekday) - i64::from(self.first) - day))
    }

    /// `days` as a place in the week.
    #[inline]
    pub(crate) fn wrap(&self, days: i64) -> u32 {
        self.length.div_rem(days).1 as u32
    }

    /// Two years of one shape and one phase have the same weekdays throughout.
    pub(crate) fn phase(&self, year: &Year<'_>) -> u32 {
        if self.restart == WeekRestart::Never {
            self.wrap(year.before.week_days)
        } else {
            0
        }
    }

    /// After how many cycles the weekdays repeat too.
    pub(crate) fn cycles_to_repeat(&self, cycle: &Cycle) -> u64 {
        let length = self.length.get();
        if self.restart == WeekRestart::Never {
            length / gcd(length, cycle.total.week_days as u64)
        } else {
            1
        }
    }

    /// In an unbroken week, how often `weekday` has come once `week_days` have passed, give or take
    /// a constant.
    pub(crate) fn occurrences_within(&self, weekday: u32, week_days: i64) -> i64 {
        self.length
            .div_rem(week_days - 1 + i64::from(self.first) - i64::from(weekday))
            .0
    }
}
