use alloc::string::String;
use alloc::vec::Vec;

use crate::calendar::definition::{Definition, FestivalDef, Int, MonthDayDef, MonthDef};
use crate::date::date_time::DateTime;
use crate::error::{Error, Locate};
use crate::names::{NameIndex, NameRef, check_name};
use crate::year::cycle::Cycle;
use crate::year::leap_years::matches_no_year;
use crate::year::pattern::{PatternSet, YearPattern};
use crate::year::shape::{Anchor, Layout};

/// A festival, for [`CalendarBuilder::festival`](crate::CalendarBuilder::festival).
///
/// It is held in each year that has its first day, and may run on past New Year.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Festival(pub(crate) FestivalDef);

impl Festival {
    /// A festival of one day, on `day` of `month`.
    pub fn new(name: impl Into<String>, month: impl Into<NameRef>, day: u32) -> Self {
        Self(FestivalDef::new(
            name.into(),
            MonthDayDef::new(month.into(), Int(day.into())),
        ))
    }

    /// Sets how many days it lasts: at most the shortest year.
    pub fn days(mut self, days: u32) -> Self {
        self.0.days = Int(days.into());
        self
    }

    /// Starts it only in `years`.
    pub fn years(mut self, years: YearPattern) -> Self {
        self.0.years = Some(years.0);
        self
    }
}

/// A festival that is on, from [`DateTime::festivals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentFestival<'a> {
    name: &'a str,
    day: u32,
    days: u32,
}

impl<'a> CurrentFestival<'a> {
    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// The day of the festival, from 1.
    pub const fn day(&self) -> u32 {
        self.day
    }

    /// How many days it lasts.
    pub const fn days(&self) -> u32 {
        self.days
    }
}

impl<'a> DateTime<'a> {
    /// The festivals that are on today, in the calendar's order.
    pub fn festivals(&self) -> impl Iterator<Item = CurrentFestival<'a>> + Clone + use<'a> {
        let calendar = self.model();
        let today = self.day_number();
        let years = [self.this_year(), calendar.cycle.year(self.year() - 1)];
        calendar
            .definition
            .festivals
            .iter()
            .zip(&calendar.festivals.starts)
            .filter_map(move |(festival, start)| {
                let first_day = (years.iter())
                    .filter_map(|year| {
                        Some(year.before.days + i64::from(start.day_in(year.layout)?))
                    })
                    .find(|&first_day| first_day <= today)?;
                let (day, days) = ((today - first_day + 1) as u32, festival.days.0 as u32);
                (day <= days).then_some(CurrentFestival {
                    name: &festival.name,
                    day,
                    days,
                })
            })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FestivalStart {
    pub(crate) anchor: Anchor,
    /// The bit of its year pattern, or none for every year.
    pattern: u64,
}

impl FestivalStart {
    /// Its day of the year, from 0, if such a year holds it.
    pub(crate) fn day_in(self, layout: &Layout) -> Option<u32> {
        layout
            .day_of_year(self.anchor)
            .filter(|_| self.is_held_in(layout))
    }

    fn is_held_in(self, layout: &Layout) -> bool {
        layout.patterns & self.pattern == self.pattern
    }
}

#[derive(Debug)]
pub(crate) struct Festivals {
    /// In the definition's order.
    pub(crate) starts: Vec<FestivalStart>,
    /// In the order of the year.
    pub(crate) sorted: Vec<FestivalStart>,
}

impl Festivals {
    /// Adds each festival's years to `patterns`, and returns their bits. The cycle depends on them.
    pub(crate) fn add_patterns(
        definition: &mut Definition,
        patterns: &mut PatternSet,
    ) -> Result<Vec<u64>, Error> {
        (definition.festivals.iter_mut().enumerate())
            .map(|(index, festival)| {
                festival
                    .years
                    .as_mut()
                    .map_or(Ok(0), |years| patterns.add(years))
                    .at_entry("festivals", index)
            })
            .collect()
    }

    pub(crate) fn build(
        definition: &mut Definition,
        names: &NameIndex,
        patterns: &[u64],
        cycle: &Cycle,
    ) -> Result<Self, Error> {
        let mut starts: Vec<FestivalStart> = Vec::new();
        for (index, (festival, &pattern)) in
            definition.festivals.iter_mut().zip(patterns).enumerate()
        {
            starts.push(
                check_festival(festival, pattern, &definition.months, names, cycle)
                    .at_entry("festivals", index)?,
            );
        }
        let mut sorted = starts.clone();
        sorted.sort_unstable();
        Ok(Self { starts, sorted })
    }
}

fn check_festival(
    festival: &mut FestivalDef,
    pattern: u64,
    months: &[MonthDef],
    names: &NameIndex,
    cycle: &Cycle,
) -> Result<FestivalStart, Error> {
    check_name(&festival.name).at("name")?;
    let month = names
        .settle(&mut festival.starts.month)
        .at("month")
        .at("starts")?;
    let mut start = FestivalStart {
        anchor: Anchor { month, day: 0 },
        pattern,
    };
    let held = cycle
        .layouts
        .iter()
        .filter(|layout| start.is_held_in(layout));
    let most_days = held
        .map(|layout| layout.month_days(month))
        .max()
        .ok_or_else(matches_no_year)?;
    let when = if pattern == 0 {
        ""
    } else {
        " in the festival's years"
    };
    start.anchor.day = months[month]
        .check_day(festival.starts.day.0, most_days, when)
        .at("starts")?;
    let shortest_year = cycle
        .layouts
        .iter()
        .map(|layout| layout.total().days)
        .min()
        .unwrap_or(1);
    if !(1..=shortest_year.into()).contains(&festival.days.0) {
        let rule =
            format_args!("must be from 1 to {shortest_year}, the length of the shortest year");
        return Err(Error::out_of_range(festival.days.0, rule).at("days"));
    }
    Ok(start)
}
