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
///
/// # Examples
/// ```
/// use clock_calendar::{Festival, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .festival(Festival::new("Night Market", "Winter", 15).days(3))
///     .build()?;
/// assert!(
///     calendar
///         .date_time(calendar.parse("%F", "1-4-17")?)
///         .festivals()
///         .any(|on| on.name() == "Night Market")
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("EventDay", "holiday"))]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Festival(pub(crate) FestivalDef);

impl Festival {
    /// Creates a festival of one day, on `day` of `month`. The month is given by name, or by
    /// position from 1.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar, Recurrence, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .festival(Festival::new("Egg Hunt", "Spring", 13))
    ///     .build()?;
    /// let rule = Recurrence::festival("Egg Hunt");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-13 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Sets how many days the festival lasts, which is at most the length of the shortest year.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .festival(Festival::new("Yule", "Winter", 27).days(4))
    ///     .build()?;
    /// let new_year = calendar.date_time(calendar.parse("%F", "2-1-1")?);
    /// assert_eq!(new_year.festivals().next().map(|yule| yule.day()), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn days(mut self, days: u32) -> Self {
        self.0.days = Int(days.into());
        self
    }

    /// Holds the festival only in the years that `years` takes in, rather than in every year.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar, Recurrence, Timestamp, YearPattern};
    ///
    /// let games = Festival::new("Games", "Summer", 1).years(YearPattern::new().every(4));
    /// let calendar = GameCalendar::four_seasons().to_builder().festival(games).build()?;
    /// let rule = Recurrence::festival("Games");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "4-2-1 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn years(mut self, years: YearPattern) -> Self {
        self.0.years = Some(years.0);
        self
    }
}

/// A festival that is on, from [`DateTime::festivals`].
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentFestival, Festival, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .festival(Festival::new("Fair", "Fall", 15).days(3))
///     .build()?;
/// let now = calendar.date_time(calendar.parse("%F", "1-3-16")?);
/// let fair: CurrentFestival = now.festivals().next().ok_or("no festival")?;
/// assert_eq!((fair.name(), fair.day(), fair.days()), ("Fair", 2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CurrentFestival<'a> {
    name: &'a str,
    position: u32,
    day: u32,
    days: u32,
}

impl<'a> CurrentFestival<'a> {
    /// Returns the festival's name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the festival's position in the calendar's list, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Returns the day of the festival, from 1.
    pub const fn day(&self) -> u32 {
        self.day
    }

    /// Returns how many days the festival lasts.
    pub const fn days(&self) -> u32 {
        self.days
    }
}

impl<'a> DateTime<'a> {
    /// Returns the festivals that are on today, in the calendar's order.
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
