//! Festivals, checked and placed in the year.

use alloc::format;
use alloc::vec::Vec;

use clock_core::__private::sorting::sort;

use super::start::{FestivalStart, StartContext};
use crate::calendar::definition::{Definition, FestivalDef, MonthDef};
use crate::error::{Error, ErrorKind, Locate, shorten};
use crate::limits;
use crate::names::check_name;
use crate::year::cycle::Year;
use crate::year::pattern::PatternSet;
use crate::year::search::YearSearch;
use crate::year::week::Week;

#[derive(Debug, Default)]
pub(crate) struct Festivals {
    /// In the definition's order.
    pub(crate) starts: Vec<FestivalStart>,
    /// Those with a fixed day, in the order of the year.
    fixed: Vec<FestivalStart>,
    /// The others, whose order differs from year to year.
    on_weekdays: Vec<FestivalStart>,
}

impl Festivals {
    /// Adds each festival's years to `patterns`, and returns their bits. The cycle depends on them.
    #[inline]
    pub(crate) fn add_patterns(
        definition: &mut Definition,
        patterns: &mut PatternSet,
    ) -> Result<Vec<u64>, Error> {
        definition
            .festivals
            .iter_mut()
            .enumerate()
            .map(|(index, festival)| {
                festival
                    .years
                    .as_mut()
                    .map_or(Ok(0), |years| patterns.add(years))
                    .at_entry("festivals", index)
            })
            .collect()
    }

    #[inline]
    pub(crate) fn build(
        definition: &mut Definition,
        patterns: &[u64],
        context: &StartContext<'_>,
    ) -> Result<Self, Error> {
        let mut starts: Vec<FestivalStart> = Vec::new();
        for (index, (festival, &pattern)) in
            definition.festivals.iter_mut().zip(patterns).enumerate()
        {
            starts.push(
                check_festival(festival, pattern, &definition.months, context)
                    .at_entry("festivals", index)?,
            );
        }
        check_weekdays(definition, &starts, context)?;
        let (on_weekdays, mut fixed): (Vec<_>, Vec<_>) =
            starts.iter().partition(|start| start.is_on_weekday());
        sort(&mut fixed);
        Ok(Self {
            starts,
            fixed,
            on_weekdays,
        })
    }

    pub(crate) fn has_any_on_weekdays(&self) -> bool {
        !self.on_weekdays.is_empty()
    }

    /// The first day of `year`, from `day` on, on which any starts. Days count from 0.
    #[inline]
    pub(crate) fn first_from(&self, year: &Year<'_>, week: Option<&Week>, day: u32) -> Option<u32> {
        let month = year.shape.month_of(day);
        let coming = &self.fixed[self.fixed.partition_point(|start| start.month < month)..];
        let fixed = days_in(coming, year, week).find(|&start| start >= day);
        let moving = days_in(&self.on_weekdays, year, week).filter(|&start| start >= day);
        moving.chain(fixed).min()
    }

    /// The last such day before `day`.
    #[inline]
    pub(crate) fn last_before(
        &self,
        year: &Year<'_>,
        week: Option<&Week>,
        day: u32,
    ) -> Option<u32> {
        days_in(&self.starts, year, week)
            .filter(|&start| start < day)
            .max()
    }

    /// How many such days are before `day`. A day that festivals share counts once.
    #[inline]
    pub(crate) fn count_before(&self, year: &Year<'_>, week: Option<&Week>, day: u32) -> u64 {
        // On the stack, since a frame may count.
        let mut buffer = [0; limits::WEEKDAY_FESTIVALS];
        let mut length = 0;
        for start in days_in(&self.on_weekdays, year, week) {
            buffer[length] = start;
            length += 1;
        }
        let moving = &mut buffer[..length];
        sort(moving);
        let fixed =
            days_in(&self.fixed, year, week).filter(|start| moving.binary_search(start).is_err());
        count_distinct(fixed, day) + count_distinct(moving.iter().copied(), day)
    }
}

/// The day of `year` of each of `starts` that it holds.
fn days_in(
    starts: &[FestivalStart],
    year: &Year<'_>,
    week: Option<&Week>,
) -> impl Iterator<Item = u32> {
    starts
        .iter()
        .filter_map(move |start| start.day_in(year, week))
}

/// How many different days of `sorted` are before `end`.
fn count_distinct(sorted: impl Iterator<Item = u32>, end: u32) -> u64 {
    let mut previous: Option<u32> = None;
    let distinct = sorted.filter(|&day| previous.replace(day) != Some(day));
    distinct.take_while(|&day| day < end).count() as u64
}

/// Checks that the festivals on an nth weekday are few enough, and that each is ever held.
#[inline]
fn check_weekdays(
    definition: &Definition,
    starts: &[FestivalStart],
    context: &StartContext<'_>,
) -> Result<(), Error> {
    let mut unseen: Vec<usize> = (0..starts.len())
        .filter(|&index| starts[index].is_on_weekday())
        .collect();
    if let Some(&index) = unseen.get(limits::WEEKDAY_FESTIVALS) {
        let predicate = format!(
            "is past the limit of {} festivals on an nth weekday",
            limits::WEEKDAY_FESTIVALS
        );
        return Err(Error::about(ErrorKind::LimitExceeded, predicate)
            .at("starts")
            .at_entry("festivals", index));
    }
    // One search serves them all, since it may have to pass through a long cycle.
    YearSearch::new(context.cycle, context.week).find(0, 1, |year| {
        unseen.retain(|&index| starts[index].day_in(year, context.week).is_none());
        unseen.is_empty().then_some(())
    });
    let Some(&index) = unseen.first() else {
        return Ok(());
    };
    let predicate = format!(
        "can never occur: {} never has that nth weekday{}",
        shorten(definition.months[starts[index].month].name.trim()),
        starts[index].when()
    );
    Err(Error::about(ErrorKind::NeverOccurs, predicate)
        .at("starts")
        .at_entry("festivals", index))
}

#[inline]
fn check_festival(
    festival: &mut FestivalDef,
    pattern: u64,
    months: &[MonthDef],
    context: &StartContext<'_>,
) -> Result<FestivalStart, Error> {
    check_name(&festival.name).at("name")?;
    let start = FestivalStart::new(&mut festival.starts, pattern, months, context)?;
    let shortest_year = context
        .cycle
        .shapes
        .iter()
        .map(|shape| shape.total().days)
        .min()
        .unwrap_or(1);
    if !(1..=shortest_year.into()).contains(&festival.days.0) {
        let rule = format!("must be from 1 to {shortest_year}, the length of the shortest year");
        return Err(Error::out_of_range(festival.days.0, rule).at("days"));
    }
    Ok(start)
}
