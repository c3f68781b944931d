use alloc::string::String;
use alloc::vec::Vec;

use super::GameCalendar;
use super::definition::{Definition, Int, TrueByDefault, UnitsDef, YearNamesDef};
use crate::day::hours_time::HoursTime;
use crate::day::time_of_day::TimeOfDay;
use crate::day::units::CalendarUnits;
use crate::error::Error;
use crate::festival::Festival;
use crate::moon::Moon;
use crate::moon::days::Days;
use crate::named_cycle::NamedCycle;
use crate::names::NameRef;
use crate::season::Season;
use crate::year::era::Era;
use crate::year::month::Month;
use crate::year::pattern::LeapRule;
use crate::year::week::Weekday;
use crate::year::week_restart::WeekRestart;

/// Builds a [`GameCalendar`] in code. It holds what the calendar file holds, and errors name the
/// file's keys.
///
/// Nothing is checked until [`build`](Self::build), so parts may be given in any order.
///
/// ```
/// use clock_calendar::{GameCalendar, Month, Timestamp};
///
/// let calendar = GameCalendar::builder()
///     .weekdays(["Anchor", "Bell", "Cleat"])
///     .epoch_year(300)
///     .epoch_weekday("Bell")
///     .month(Month::new("Thaw", 30))
///     .build()?;
/// let first_day = calendar.date_time(Timestamp::EPOCH);
/// assert_eq!((first_day.year(), first_day.weekday_name()), (300, Some("Bell")));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CalendarBuilder(pub(crate) Definition);

impl GameCalendar {
    /// Starts a calendar with Earth's units and nothing else. It needs at least one month.
    pub fn builder() -> CalendarBuilder {
        CalendarBuilder::default()
    }

    /// A builder that holds this calendar, to make another like it.
    pub fn to_builder(&self) -> CalendarBuilder {
        CalendarBuilder(self.model.definition.clone())
    }
}

impl CalendarBuilder {
    /// Sets the calendar's name.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.0.name = name.into();
        self
    }

    /// Sets how seconds make minutes, hours and days.
    pub fn units(mut self, units: CalendarUnits) -> Self {
        self.0.units = units.into();
        self
    }

    /// Makes the date turn at `time`, in whole seconds, rather than at midnight, so that 2:00
    /// belongs to yesterday.
    ///
    /// Timestamp 0 is still the start of the epoch's first date. So weekdays, seasons, festivals
    /// and moons all turn at `time`, and only the clock face is offset.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().day_starts(HoursTime::new(6, 0, 0)).build()?;
    /// let late = calendar.timestamp(Date::new(1, 1, 1), HoursTime::new(2, 0, 0))?;
    /// assert_eq!(late.as_micros(), 20 * 3_600_000_000);
    /// assert_eq!(calendar.date_time(late).format("%a %R %{extended_hour}")?.to_string(), "Mon 02:00 26");
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn day_starts(mut self, time: HoursTime) -> Self {
        self.0.day_starts = Some(time.into());
        self
    }

    /// Sets the year that starts at timestamp 0. The default is 1. It does not shift the leap
    /// years.
    pub fn epoch_year(mut self, year: i64) -> Self {
        self.0.epoch.year = Int(year);
        self
    }

    /// Sets the weekday of the first day from timestamp 0 that has one. The default is the first
    /// weekday.
    pub fn epoch_weekday(mut self, weekday: impl Into<NameRef>) -> Self {
        self.0.epoch.weekday = Some(weekday.into());
        self
    }

    /// Sets the days of the week. With none, no day has a weekday.
    pub fn weekdays(mut self, weekdays: impl IntoIterator<Item = impl Into<Weekday>>) -> Self {
        self.0.weekdays = weekdays
            .into_iter()
            .map(|weekday| weekday.into().0)
            .collect();
        self
    }

    /// Sets when the week starts again.
    pub fn week_restarts(mut self, restart: WeekRestart) -> Self {
        self.0.week_restarts = restart;
        self
    }

    /// Adds a month at the end of the year.
    pub fn month(mut self, month: Month) -> Self {
        self.0.months.push(month.0);
        self
    }

    /// Adds a leap rule.
    pub fn leap_rule(mut self, rule: LeapRule) -> Self {
        self.0.leap_rules.push(rule.0);
        self
    }

    /// Adds a season. Those by length follow one another, and others may come in any order.
    pub fn season(mut self, season: Season) -> Self {
        self.0.seasons.push(season.0);
        self
    }

    /// Sets how long after timestamp 0 the first of the [seasons by length](Season::lasting)
    /// starts. It may be negative, or a fraction.
    pub fn season_offset_days(mut self, days: impl Into<Days>) -> Self {
        self.0.season_offset_days = days.into();
        self
    }

    /// Adds a moon.
    pub fn moon(mut self, moon: Moon) -> Self {
        self.0.moons.push(moon.0);
        self
    }

    /// Adds a time of day, in any order.
    pub fn time_of_day(mut self, time: TimeOfDay) -> Self {
        self.0.times_of_day.push(time.0);
        self
    }

    /// Adds a festival, in any order.
    pub fn festival(mut self, festival: Festival) -> Self {
        self.0.festivals.push(festival.0);
        self
    }

    /// Adds an era after those already there.
    pub fn era(mut self, era: Era) -> Self {
        self.0.eras.push(era.0);
        self
    }

    /// Sets whether players see a year 0, as they do by default. Without one, the year before 1 is
    /// shown and parsed as −1.
    ///
    /// Only text and [`displayed_year`](crate::DateTime::displayed_year) change. A
    /// [`Date`](crate::Date), the leap rules and every year in a definition keep their year 0.
    pub fn year_zero(mut self, is_shown: bool) -> Self {
        self.0.year_zero = TrueByDefault(is_shown);
        self
    }

    /// Adds a cycle of names, such as a zodiac, after those already there.
    pub fn cycle(mut self, cycle: NamedCycle) -> Self {
        self.0.cycles.push(cycle.0);
        self
    }

    /// Names the years in turn, over and over in both directions. `first_year` gets the first name.
    pub fn year_names(
        mut self,
        first_year: i64,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        self.0.year_names = Some(YearNamesDef {
            names,
            first_year: Int(first_year),
        });
        self
    }

    /// Checks the definition, and compiles it.
    ///
    /// # Errors
    /// If a value is out of range, a reference is unknown or ambiguous, a year has no days, a rule
    /// can never occur, or a limit is passed.
    pub fn build(self) -> Result<GameCalendar, Error> {
        self.0.build()
    }
}

impl Default for CalendarBuilder {
    fn default() -> Self {
        Self(Definition::new(Vec::new()))
    }
}

impl From<CalendarUnits> for UnitsDef {
    fn from(units: CalendarUnits) -> Self {
        Self {
            seconds_per_minute: Int(units.seconds_per_minute() as i64),
            minutes_per_hour: Int(units.minutes_per_hour().into()),
            hours_per_day: Int(units.hours_per_day().into()),
        }
    }
}
