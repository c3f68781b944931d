use alloc::boxed::Box;

use crate::calendar::compiled::Model;
use crate::year::cycle::Year;
use crate::year::search::YearSearch;

/// The days that have one of some weekdays, and perhaps those that have none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WeekdaySet {
    /// From each weekday, the days until one in the set, if it has any.
    waits: Box<[Option<u32>]>,
    has_days_outside_week: bool,
}

impl WeekdaySet {
    pub(crate) fn new(has_weekday: &[bool], has_days_outside_week: bool) -> Self {
        let from = |weekday: usize| has_weekday[weekday..].iter().chain(&has_weekday[..weekday]);
        let waits = (0..has_weekday.len())
            .map(|weekday| from(weekday).position(|&has| has).map(|wait| wait as u32));
        Self {
            waits: waits.collect(),
            has_days_outside_week,
        }
    }

    pub(crate) fn contains(&self, model: &Model, day: i64) -> bool {
        let (year, month, day) = locate(model, day);
        self.wait(model, &year, month, day) == Some(0)
    }

    /// The first of its days from `day` on, unless it has none.
    pub(crate) fn first_from(&self, model: &Model, day: i64) -> Option<i64> {
        let (start, month, day) = locate(model, day);
        self.first_in(model, &start, month, day).or_else(|| {
            YearSearch::new(&model.cycle, model.week.as_ref())
                .find(start.number, 1, |year| self.first_in(model, year, 0, 0))
        })
    }

    fn first_in(
        &self,
        model: &Model,
        year: &Year<'_>,
        from_month: usize,
        from_day: u32,
    ) -> Option<i64> {
        (from_month..year.shape.month_count()).find_map(|month| {
            let from = if month == from_month { from_day } else { 0 };
            let day = from + self.wait(model, year, month, from)?;
            (day < year.shape.month_days(month)).then(|| year.day_number(month, day))
        })
    }

    /// The days from `day` of `month` to one in the set, if the month went on for ever.
    fn wait(&self, model: &Model, year: &Year<'_>, month: usize, day: u32) -> Option<u32> {
        match model
            .week
            .as_ref()
            .and_then(|week| week.weekday(year, month, day))
        {
            Some(weekday) => self.waits[weekday as usize],
            None => self.has_days_outside_week.then_some(0),
        }
    }
}

/// The year, month and day, from 0, of a day number.
fn locate(model: &Model, day: i64) -> (Year<'_>, usize, u32) {
    let (year, day_of_year) = model.cycle.year_of(day);
    let (month, day) = year.shape.month_and_day(day_of_year);
    (year, month, day)
}
