//! How the site numbers years, and which years have a month or a leap day.

use clock_calendar::limits::CYCLE_YEARS;

use crate::assembly::shape::Day;
use crate::assembly::years::{Term, Years};
use crate::error::Error;
use crate::input::json::Json;

#[derive(Clone, Copy)]
pub(super) struct YearCount {
    pub(super) has_zero: bool,
}

impl YearCount {
    pub(super) fn read(data: &Json<'_>) -> Result<Self, Error> {
        let has_zero = data.table("settings")?.get("year_zero_exists").is_on()?;
        Ok(Self { has_zero })
    }

    /// The year that starts on day 0.
    pub(super) fn first(self) -> i64 {
        i64::from(!self.has_zero)
    }

    /// The file has the years that players see, which may go from -1 to 1.
    pub(super) fn plain_year_in(self, date: &Json<'_>) -> Result<i64, Error> {
        let shown = date.get("year").integer_or(self.first())?;
        Ok(shown + i64::from(shown < 0 && !self.has_zero))
    }
}

/// The `timespan` and `day` of a table.
pub(super) fn day_in(date: &Json<'_>) -> Result<Day, Error> {
    Ok(Day::new(
        date.get("timespan").integer_or(0)?,
        date.get("day").integer_or(1)? - 1,
    ))
}

/// The years that have a timespan. Its leap days go by the number of its appearance, not by the
/// year.
#[derive(Clone, Copy)]
pub(super) struct Appearances {
    interval: i64,
    /// The year of the appearance that has the number 0.
    zero: i64,
}

impl Appearances {
    pub(super) fn read(timespan: &Json<'_>, count: YearCount) -> Result<Self, Error> {
        let stated = timespan.get("interval");
        let interval = stated.integer_or(1)?;
        if !(1..=CYCLE_YEARS).contains(&interval) {
            return Err(stated.must_be(format_args!("from 1 to {CYCLE_YEARS}")));
        }
        // The first from day 0 on has the number of the first year.
        let wait = (timespan.get("offset").integer_or(0)? - count.first()).rem_euclid(interval);
        let zero = count.first() + wait - count.first() * interval;
        Ok(Self { interval, zero })
    }

    pub(super) fn years(self) -> Result<Years, Error> {
        Years::every(self.interval, self.zero)
    }

    pub(super) fn years_of(self, leap_day: &Json<'_>) -> Result<Years, Error> {
        let (rule, offset) = (leap_day.get("interval"), leap_day.get("offset"));
        let year_of = |number: i64| self.zero + number * self.interval;
        let in_rule = |error: Error| error.under(&rule.path);
        if leap_day.get("cyclic_interval").is_on()? {
            let length = offset.integer()?.filter(|&length| length > 0);
            let length = length.ok_or_else(|| offset.must_be("the length of the cycle"))?;
            let starts = numbers_in(&rule)?.into_iter().map(year_of);
            let years = Years::default().with(length * self.interval, starts, true);
            return years.map_err(in_rule);
        }
        let (mut years, offset) = (Years::default(), offset.integer_or(0)?);
        for term in Term::read_all(&rule)? {
            let start = year_of(if term.ignores_offset { 0 } else { offset });
            years = years
                .with(term.every * self.interval, [start], !term.is_exception)
                .map_err(in_rule)?;
        }
        Ok(years)
    }
}

/// The numbers in a text such as `2,5,7`.
pub(super) fn numbers_in(list: &Json<'_>) -> Result<Vec<i64>, Error> {
    let text = list.wording()?;
    let words = text.split(',').filter(|word| !word.trim().is_empty());
    list.check_count(words.clone().count(), CYCLE_YEARS as usize)?;
    let numbers = words.map(|word| word.trim().parse::<i32>().map(i64::from));
    let numbers: Result<Vec<i64>, _> = numbers.collect();
    numbers.map_err(|_| list.must_be("whole numbers between commas, such as \"2,5,7\""))
}
