//! The day on which a festival starts, and its check.

use crate::calendar::definition::{FestivalStartDef, Int, MonthDef};
use crate::error::{Error, ErrorKind, Locate};
use crate::limits;
use crate::names::NameIndex;
use crate::year::cycle::{Cycle, Year};
use crate::year::leap_years::matches_no_year;
use crate::year::shape::{Anchor, YearShape};
use crate::year::week::Week;

/// Those with a fixed day sort in the order of the year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FestivalStart {
    pub(super) month: usize,
    day: StartDay,
    /// The bit of its year pattern, or none for every year.
    pattern: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum StartDay {
    /// From 0.
    Fixed(u32),
    /// `nth` counts from 0, or back from -1.
    Weekday { weekday: u32, nth: i32 },
}

/// The parts of a calendar that a festival's start refers to.
pub(crate) struct StartContext<'a> {
    pub(crate) months: &'a NameIndex,
    pub(crate) weekdays: &'a NameIndex,
    pub(crate) week: Option<&'a Week>,
    pub(crate) cycle: &'a Cycle,
}

impl FestivalStart {
    /// Checks all of `starts`, except that some year has its nth weekday.
    #[inline]
    pub(super) fn new(
        starts: &mut FestivalStartDef,
        pattern: u64,
        months: &[MonthDef],
        context: &StartContext<'_>,
    ) -> Result<Self, Error> {
        let month = context
            .months
            .settle(&mut starts.month)
            .at("month")
            .at("starts")?;
        let held = context
            .cycle
            .shapes
            .iter()
            .filter(|shape| is_held(pattern, shape));
        let most_days = held
            .map(|shape| shape.month_days(month))
            .max()
            .ok_or_else(matches_no_year)?;
        let day = check_day(starts, context.weekdays, |day| {
            months[month].check_day(day, most_days, in_its_years(pattern))
        });
        Ok(Self {
            month,
            day: day.at("starts")?,
            pattern,
        })
    }

    /// Its day of `year`, from 0, if that year holds it.
    #[inline]
    pub(crate) fn day_in(self, year: &Year<'_>, week: Option<&Week>) -> Option<u32> {
        if !is_held(self.pattern, year.shape) {
            return None;
        }
        let month = self.month;
        match self.day {
            StartDay::Fixed(day) => year.shape.day_of_year(Anchor { month, day }),
            StartDay::Weekday { weekday, nth } => {
                week?.nth_in_month(year, month, weekday, nth.into())
            }
        }
    }

    pub(crate) const fn is_on_weekday(self) -> bool {
        matches!(self.day, StartDay::Weekday { .. })
    }

    /// The words that narrow a message to the years in which it is held.
    pub(super) const fn when(self) -> &'static str {
        in_its_years(self.pattern)
    }
}

const fn is_held(pattern: u64, shape: &YearShape) -> bool {
    shape.patterns & pattern == pattern
}

const fn in_its_years(pattern: u64) -> &'static str {
    if pattern == 0 {
        ""
    } else {
        " in the festival's years"
    }
}

fn check_day(
    starts: &mut FestivalStartDef,
    weekdays: &NameIndex,
    check_fixed: impl FnOnce(i64) -> Result<u32, Error>,
) -> Result<StartDay, Error> {
    let refuse =
        |key: &str, predicate: &str| Err(Error::about(ErrorKind::Inconsistent, predicate).at(key));
    match (starts.day, &mut starts.weekday, starts.nth) {
        (Some(Int(day)), None, None) => check_fixed(day).map(StartDay::Fixed),
        (None, Some(weekday), Some(nth)) => Ok(StartDay::Weekday {
            weekday: weekdays.settle(weekday).at("weekday")? as u32,
            nth: check_nth(nth).at("nth")?,
        }),
        (Some(_), Some(_), _) => refuse("weekday", "is set, but so is day; choose one"),
        (_, None, Some(_)) => refuse("nth", "is set, but there is no weekday"),
        (None, Some(_), None) => refuse("weekday", "is set, but there is no nth"),
        (None, None, None) => Err(Error::new(
            ErrorKind::Parse,
            "missing key `day`, or `weekday` and `nth`",
        )),
    }
}

fn check_nth(nth: Int) -> Result<i32, Error> {
    match nth.within(-limits::YEAR_DAYS..=limits::YEAR_DAYS)? as i32 {
        0 => Err(Error::out_of_range(
            0,
            "must count from 1, or back from -1 for the last",
        )),
        from_the_end @ ..0 => Ok(from_the_end),
        nth => Ok(nth - 1),
    }
}
