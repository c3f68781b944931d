//! Festivals, as a game defines and reads them.

pub(crate) mod start;
pub(crate) mod table;

use alloc::string::String;

use crate::calendar::definition::{FestivalDef, FestivalStartDef, Int};
use crate::date::date_time::DateTime;
use crate::names::NameRef;
use crate::year::pattern::YearPattern;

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
            FestivalStartDef {
                day: Some(Int(day.into())),
                ..FestivalStartDef::new(month.into())
            },
        ))
    }

    /// Makes a festival of one day, on the `nth` `weekday` of `month`. `nth` counts from 1, or back
    /// from −1 for the last.
    ///
    /// It is not held in a year in which the month has too few of that weekday. A month in parts
    /// is taken whole.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar};
    ///
    /// let fair = Festival::on_weekday("Fair", "May", "Monday", -1);
    /// let calendar = GameCalendar::gregorian().to_builder().festival(fair).build()?;
    /// let day = calendar.date_time(calendar.parse("%F", "2025-05-26")?);
    /// assert_eq!(day.festivals().next().map(|festival| festival.name()), Some("Fair"));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn on_weekday(
        name: impl Into<String>,
        month: impl Into<NameRef>,
        weekday: impl Into<NameRef>,
        nth: i32,
    ) -> Self {
        let starts = FestivalStartDef {
            weekday: Some(weekday.into()),
            nth: Some(Int(nth.into())),
            ..FestivalStartDef::new(month.into())
        };
        Self(FestivalDef::new(name.into(), starts))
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
    position: u32,
    day: u32,
    days: u32,
}

impl<'a> CurrentFestival<'a> {
    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns its position in the calendar's list of festivals, from 1.
    pub const fn position(&self) -> u32 {
        self.position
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
        (0..self.model().definition.festivals.len()).filter_map(self.festival_lookup())
    }

    /// What gives the festival with some index, if it is on today.
    pub(crate) fn festival_lookup(
        &self,
    ) -> impl Fn(usize) -> Option<CurrentFestival<'a>> + Clone + use<'a> {
        let calendar = self.model();
        let week = calendar.week.as_ref();
        let today = self.day_number();
        let years = [self.this_year(), calendar.cycle.year(self.year() - 1)];
        move |index| {
            let (festival, start) = (
                &calendar.definition.festivals[index],
                calendar.festivals.starts[index],
            );
            let first_day = years
                .iter()
                .filter_map(|year| Some(year.before.days + i64::from(start.day_in(year, week)?)))
                .find(|&first_day| first_day <= today)?;
            let (day, days) = ((today - first_day + 1) as u32, festival.days.0 as u32);
            (day <= days).then_some(CurrentFestival {
                name: &festival.name,
                position: index as u32 + 1,
                day,
                days,
            })
        }
    }
}
