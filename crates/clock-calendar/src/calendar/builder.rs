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
/// # Examples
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
    /// Starts a calendar that has Earth's units and nothing else. It needs at least one month.
    pub fn builder() -> CalendarBuilder {
        CalendarBuilder::default()
    }

    /// Returns a builder that holds this calendar's definition, to make another like it. The
    /// calendar itself never changes.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().moon(Moon::new("Pale", 28)).build()?;
    /// assert_eq!((calendar.month_names().len(), calendar.moon_names().len()), (4, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn to_builder(&self) -> CalendarBuilder {
        CalendarBuilder(self.model.definition.clone())
    }
}

impl CalendarBuilder {
    /// Sets the calendar's name, which is only a label for players and tools.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().name("Valley reckoning").build()?;
    /// assert_eq!(calendar.name(), "Valley reckoning");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.0.name = name.into();
        self
    }

    /// Sets how seconds make minutes, hours and days. This does not change how fast a clock runs.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CalendarUnits, GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .units(CalendarUnits::new(60, 60, 20)?)
    ///     .build()?;
    /// let later = Timestamp::EPOCH + calendar.units().hours(21)?;
    /// assert_eq!(calendar.date_time(later).to_string(), "0001-01-02 01:00:00");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .day_starts(HoursTime::new(6, 0, 0))
    ///     .build()?;
    /// let late = calendar.timestamp(Date::new(1, 1, 1), HoursTime::new(2, 0, 0))?;
    /// assert_eq!(late.as_micros(), 20 * 3_600_000_000);
    /// assert_eq!(
    ///     calendar.date_time(late).format("%a %R %{extended_hour}")?.to_string(),
    ///     "Mon 02:00 26"
    /// );
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn day_starts(mut self, time: HoursTime) -> Self {
        self.0.day_starts = Some(time.into());
        self
    }

    /// Sets the year that starts at timestamp 0. The default is 1. It does not shift the leap
    /// years.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().epoch_year(5500).build()?;
    /// assert_eq!(calendar.date_time(Timestamp::EPOCH).year(), 5500);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn epoch_year(mut self, year: i64) -> Self {
        self.0.epoch.year = Int(year);
        self
    }

    /// Sets the weekday of the first day from timestamp 0 that has one. The default is the first
    /// weekday.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().epoch_weekday("Friday").build()?;
    /// assert_eq!(calendar.date_time(Timestamp::EPOCH).weekday_name(), Some("Friday"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn epoch_weekday(mut self, weekday: impl Into<NameRef>) -> Self {
        self.0.epoch.weekday = Some(weekday.into());
        self
    }

    /// Sets the days of the week, in place of any that were there. With none, no day has a weekday.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .weekdays(["Work", "Market", "Rest"])
    ///     .build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-5")?).weekday_name(),
    ///     Some("Market")
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weekdays(mut self, weekdays: impl IntoIterator<Item = impl Into<Weekday>>) -> Self {
        self.0.weekdays = weekdays
            .into_iter()
            .map(|weekday| weekday.into().0)
            .collect();
        self
    }

    /// Sets whether each month or year starts on the epoch's weekday. By default, weeks run on
    /// unbroken.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, WeekRestart};
    ///
    /// let calendar =
    ///     GameCalendar::gregorian().to_builder().week_restarts(WeekRestart::Year).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "2024-01-01")?).weekday_name(),
    ///     Some("Thursday")
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn week_restarts(mut self, restart: WeekRestart) -> Self {
        self.0.week_restarts = restart;
        self
    }

    /// Adds a month at the end of the year.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Wet", 40))
    ///     .month(Month::new("Dry", 20))
    ///     .build()?;
    /// assert_eq!(calendar.days_in_year(1)?, 60);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn month(mut self, month: Month) -> Self {
        self.0.months.push(month.0);
        self
    }

    /// Adds a rule that gives a month more or fewer days in some years. Several rules add up.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, LeapRule, YearPattern};
    ///
    /// let leap_day = LeapRule::new("Winter", 1, YearPattern::new().every(4));
    /// let calendar = GameCalendar::four_seasons().to_builder().leap_rule(leap_day).build()?;
    /// assert_eq!((calendar.days_in_year(3)?, calendar.days_in_year(4)?), (112, 113));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leap_rule(mut self, rule: LeapRule) -> Self {
        self.0.leap_rules.push(rule.0);
        self
    }

    /// Adds a season. [Seasons by length](Season::lasting) follow one another in the order in which
    /// they are added, and others may come in any order.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Season};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .season(Season::new("Harvest", "Fall", 15))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "1-3-20")?)
    ///         .season()
    ///         .map(|season| season.name()),
    ///     Some("Harvest")
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn season(mut self, season: Season) -> Self {
        self.0.seasons.push(season.0);
        self
    }

    /// Sets how long after timestamp 0 the first of the [seasons by length](Season::lasting)
    /// starts. It may be negative, or a fraction.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Season};
    ///
    /// let calendar = GameCalendar::gregorian()
    ///     .to_builder()
    ///     .season(Season::lasting("Wet", 100))
    ///     .season(Season::lasting("Dry", 50))
    ///     .season_offset_days(10)
    ///     .build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "1970-01-10")?)
    ///         .format("%{season}")?
    ///         .to_string(),
    ///     "Dry"
    /// );
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F", "1970-01-11")?)
    ///         .format("%{season}")?
    ///         .to_string(),
    ///     "Wet"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn season_offset_days(mut self, days: impl Into<Days>) -> Self {
        self.0.season_offset_days = days.into();
        self
    }

    /// Adds a moon after those already there. [`DateTime::moons`](crate::DateTime::moons) gives its
    /// phase on any date.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Moon};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .moon(Moon::new("Pale", 28))
    ///     .moon(Moon::new("Red", 9))
    ///     .build()?;
    /// assert!(calendar.moon_names().eq(["Pale", "Red"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moon(mut self, moon: Moon) -> Self {
        self.0.moons.push(moon.0);
        self
    }

    /// Adds a named part of the day, such as dusk. They may be added in any order.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, TimeOfDay};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .time_of_day(TimeOfDay::new("Day", HoursTime::new(6, 0, 0)))
    ///     .time_of_day(TimeOfDay::new("Night", HoursTime::new(20, 0, 0)))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar
    ///         .date_time(calendar.parse("%F %R", "1-1-1 3:00")?)
    ///         .format("%{time_of_day}")?
    ///         .to_string(),
    ///     "Night"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn time_of_day(mut self, time: TimeOfDay) -> Self {
        self.0.times_of_day.push(time.0);
        self
    }

    /// Adds a festival. They may be added in any order, and may overlap.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Festival, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .festival(Festival::new("Egg Hunt", "Spring", 13))
    ///     .build()?;
    /// assert_eq!(calendar.date_time(calendar.parse("%F", "2-1-13")?).festivals().count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn festival(mut self, festival: Festival) -> Self {
        self.0.festivals.push(festival.0);
        self
    }

    /// Adds an era, which must start after those already there.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Era, GameCalendar};
    ///
    /// let calendar =
    ///     GameCalendar::four_seasons().to_builder().era(Era::new("Age of Sail", 40)).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "45-1-1")?).format("%EC")?.to_string(),
    ///     "Age of Sail"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn era(mut self, era: Era) -> Self {
        self.0.eras.push(era.0);
        self
    }

    /// Sets whether players see a year 0, as they do by default. Without one, the year before 1 is
    /// shown and parsed as −1.
    ///
    /// Only text and [`displayed_year`](crate::DateTime::displayed_year) change. A
    /// [`Date`](crate::Date), the leap rules and every year in a definition keep their year 0.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons().to_builder().year_zero(false).build()?;
    /// let before = calendar.date_time(Timestamp::EPOCH).add_days(-1)?;
    /// assert_eq!((before.year(), before.displayed_year()), (0, -1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn year_zero(mut self, is_shown: bool) -> Self {
        self.0.year_zero = TrueByDefault(is_shown);
        self
    }

    /// Adds a cycle of names, such as a zodiac, after those already there.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{CycleCount, GameCalendar, NamedCycle};
    ///
    /// let markets = NamedCycle::new("Market", CycleCount::Days, ["Fish", "Cloth", "Grain"]);
    /// let calendar = GameCalendar::four_seasons().to_builder().cycle(markets).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-5")?).format("%{cycle:1}")?.to_string(),
    ///     "Cloth"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cycle(mut self, cycle: NamedCycle) -> Self {
        self.0.cycles.push(cycle.0);
        self
    }

    /// Names the years in turn, over and over in both directions. `first_year` gets the first name.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .year_names(1, ["Fox", "Owl", "Hare"])
    ///     .build()?;
    /// assert_eq!(calendar.date_time(calendar.parse("%F", "5-1-1")?).year_name(), Some("Owl"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    /// Checks the definition, and compiles it into the tables from which dates are read.
    ///
    /// # Errors
    /// Returns an error if a value is out of range, a reference is unknown or ambiguous, a year has
    /// no days, a rule can never occur, or a limit is passed.
    #[inline]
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
