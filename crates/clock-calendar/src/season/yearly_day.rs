//! Checks that a day is one that every year has.

use crate::calendar::definition::{MonthDayDef, MonthDef};
use crate::error::{Error, Locate, quote};
use crate::names::NameIndex;
use crate::year::cycle::Cycle;
use crate::year::shape::Anchor;

/// What it takes to place a month and a day in the year.
pub(super) struct YearlyDays<'a> {
    pub(super) months: &'a [MonthDef],
    pub(super) names: &'a NameIndex,
    pub(super) cycle: &'a Cycle,
}

impl YearlyDays<'_> {
    /// `reason` tells the author why a day that only some years have will not do.
    #[inline]
    pub(super) fn check(&self, day: &mut MonthDayDef, reason: &str) -> Result<Anchor, Error> {
        let index = self.names.settle(&mut day.month).at("month")?;
        let (month, (fewest, most)) = (&self.months[index], self.cycle.month_days_range(index));
        if fewest == 0 {
            let rule = "must be a month that every year has";
            return Err(Error::out_of_range(quote(&month.name), rule).at("month"));
        }
        let day = if fewest == most {
            month.check_day(day.day.0, fewest, "")
        } else {
            month.check_day(
                day.day.0,
                fewest,
                format_args!(" in some years, and {reason}"),
            )
        };
        Ok(Anchor {
            month: index,
            day: day?,
        })
    }
}
