//! Seasons and the sun, as a game defines and reads them.

pub(crate) mod by_length;
pub(crate) mod sun;
pub(crate) mod sun_event;
mod sun_list;
pub(crate) mod sun_position;
pub(crate) mod sun_times;
pub(crate) mod sun_track;
pub(crate) mod table;
mod yearly_day;

use alloc::string::String;
use core::fmt;

use self::sun_event::SunEvent;
use crate::calendar::definition::{Int, MonthDayDef, SeasonDef};
use crate::date::date_time::{ALMOST_ONE, DateTime};
use crate::day::hours_time::HoursTime;
use crate::moon::days::Days;
use crate::names::NameRef;

/// A season, for [`CalendarBuilder::season`](crate::CalendarBuilder::season). It lasts until the
/// next one starts, unless it is given an [end](Self::ends).
///
/// # Examples
/// ```
/// use clock_calendar::{GameCalendar, Season};
///
/// let calendar = GameCalendar::gregorian()
///     .to_builder()
///     .season(Season::new("Dry", "November", 1))
///     .season(Season::new("Wet", "May", 15))
///     .build()?;
/// assert_eq!(
///     calendar
///         .date_time(calendar.parse("%F", "2025-01-10")?)
///         .season()
///         .map(|season| season.name()),
///     Some("Dry")
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Season(pub(crate) SeasonDef);

impl Season {
    /// Creates a season that starts on `day` of `month`, which every year must have.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Recurrence, Season, Timestamp};
    ///
    /// let calendar = GameCalendar::gregorian()
    ///     .to_builder()
    ///     .season(Season::new("Monsoon", "June", 1))
    ///     .build()?;
    /// let rule = Recurrence::season("Monsoon");
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1970-06-01 0:00")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(name: impl Into<String>, month: impl Into<NameRef>, day: u32) -> Self {
        let mut season = SeasonDef::new(name.into());
        season.starts = Some(MonthDayDef::new(month.into(), Int(day.into())));
        Self(season)
    }

    /// Returns a season that lasts `days`, whatever the year. If one season is made so, all must
    /// be.
    ///
    /// Such seasons are laid end to end in the order in which they are added, over and over in both
    /// directions, from timestamp 0 plus the [offset](crate::CalendarBuilder::season_offset_days).
    /// A day is in the season that is in force at its start, so one shorter than a day may pass
    /// with no day of its own.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Days, GameCalendar, Month, Season, Timestamp};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Year", 365))
    ///     .season(Season::lasting("Long Summer", Days::new(1_461, 2)?))
    ///     .season(Season::lasting("Long Winter", 1_000))
    ///     .season_offset_days(10)
    ///     .build()?;
    /// let later = calendar.date_time(Timestamp::EPOCH).add_days(740)?;
    /// let season = later.season().map(|season| (season.name(), season.day()));
    /// assert_eq!(season, Some(("Long Summer", 731)));
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn lasting(name: impl Into<String>, days: impl Into<Days>) -> Self {
        let mut season = SeasonDef::new(name.into());
        season.days = Some(days.into());
        Self(season)
    }

    /// Sets the season's last day, which every year must have, and which must come before the next
    /// season starts. The days between are in no season. A season by length cannot have one.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Month, Season, Timestamp};
    ///
    /// let rains = Season::new("Rains", "Year", 360).ends("Year", 1);
    /// let calendar =
    ///     GameCalendar::builder().month(Month::new("Year", 365)).season(rains).build()?;
    /// let new_year = calendar.date_time(Timestamp::EPOCH);
    /// assert_eq!(new_year.season().map(|season| season.day()), Some(7));
    /// assert_eq!(new_year.add_days(1)?.season(), None);
    /// # Ok::<(), clock_calendar::Error>(())
    /// ```
    pub fn ends(mut self, month: impl Into<NameRef>, day: u32) -> Self {
        self.0.ends = Some(MonthDayDef::new(month.into(), Int(day.into())));
        self
    }

    /// Sets sunrise on the season's first day, in whole seconds. It moves evenly from there to the
    /// next season that sets one.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Month, Season};
    ///
    /// let calendar = GameCalendar::builder()
    ///     .month(Month::new("Year", 20))
    ///     .season(Season::new("Bright", "Year", 1).sunrise(HoursTime::new(4, 0, 0)))
    ///     .season(Season::new("Dim", "Year", 11).sunrise(HoursTime::new(8, 0, 0)))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-1-6")?).sunrise(),
    ///     Some(HoursTime::new(6, 0, 0))
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sunrise(mut self, time: HoursTime) -> Self {
        self.0.sunrise = Some(time.into());
        self
    }

    /// Sets sunset on the season's first day, in whole seconds. It moves evenly from there to the
    /// next season that sets one.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Season};
    ///
    /// let summer = Season::new("Summer", "June", 21).sunset(HoursTime::new(21, 30, 0));
    /// let calendar = GameCalendar::gregorian().to_builder().season(summer).build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "2025-06-21")?).sunset(),
    ///     Some(HoursTime::new(21, 30, 0))
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sunset(mut self, time: HoursTime) -> Self {
        self.0.sunset = Some(time.into());
        self
    }
}

/// The season at some moment, from [`DateTime::season`].
///
/// # Examples
/// ```
/// use clock_calendar::{CurrentSeason, GameCalendar};
///
/// let calendar = GameCalendar::four_seasons();
/// let now = calendar.date_time(calendar.parse("%F", "1-2-8")?);
/// let season: CurrentSeason = now.season().ok_or("between seasons")?;
/// assert_eq!((season.name(), season.day(), season.progress()), ("Summer", 8, 0.25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct CurrentSeason<'a> {
    name: &'a str,
    position: u32,
    days_passed: u32,
    days: u32,
    day_fraction: f64,
}

impl<'a> CurrentSeason<'a> {
    /// Returns the season's name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the season's position in the calendar's list, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// Returns the day of the season, from 1.
    pub const fn day(&self) -> u32 {
        self.days_passed + 1
    }

    /// Returns how many days the season has this time round.
    pub const fn days(&self) -> u32 {
        self.days
    }

    /// Returns the share of the season that has passed, from 0 at the start of its first date
    /// towards 1.
    pub const fn progress(&self) -> f64 {
        ((self.days_passed as f64 + self.day_fraction) / self.days as f64).min(ALMOST_ONE)
    }
}

impl fmt::Debug for CurrentSeason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, day {} of {}", self.name, self.day(), self.days)
    }
}

impl<'a> DateTime<'a> {
    /// Returns the season, or `None` if the calendar has none, or one has ended and the next has
    /// not begun.
    pub fn season(&self) -> Option<CurrentSeason<'a>> {
        let calendar = self.model();
        let season = calendar.seasons.on(&calendar.cycle, self.day_number())?;
        Some(CurrentSeason {
            name: &calendar.definition.seasons[season.index].name,
            position: season.index as u32 + 1,
            days_passed: season.days_passed,
            days: season.days,
            day_fraction: self.date_fraction(),
        })
    }

    /// Returns today's sunrise, to the nearest second, or `None` if the calendar gives none or the
    /// day is polar.
    pub fn sunrise(&self) -> Option<HoursTime> {
        self.time_of(SunEvent::Rise)
    }

    /// Returns today's sunset, to the nearest second, or `None` if the calendar gives none or the
    /// day is polar. If it is before the sunrise, it is in the night that follows.
    pub fn sunset(&self) -> Option<HoursTime> {
        self.time_of(SunEvent::Set)
    }

    fn time_of(&self, event: SunEvent) -> Option<HoursTime> {
        let model = self.model();
        let micros = model
            .seasons
            .sun
            .micros_on(event, &model.cycle, self.day_number())?;
        Some(
            model
                .dial
                .time_after_midnight(micros % model.units.micros_per_day()),
        )
    }
}
