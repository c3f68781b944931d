//! A calendar as a whole: how it is defined, built and compiled.

pub(crate) mod builder;
pub(crate) mod compiled;
pub(crate) mod definition;
pub(crate) mod parts;
mod presets;
pub(crate) mod repeat;
mod shared;
pub(crate) mod table;

use alloc::sync::Arc;
use core::fmt;
use core::hash::{Hash, Hasher};

use clock_core::Timestamp;

use crate::calendar::compiled::Model;
use crate::calendar::definition::{Definition, month_names, weekday_names};
use crate::date::Date;
use crate::day::hours_time::HoursTime;
use crate::day::units::CalendarUnits;
use crate::error::{Error, Locate};
use crate::names::NameRef;
use crate::on_demand::on_demand;
use crate::year::part_names::SharedName;

/// A world's calendar: checked, immutable data, cheap to clone and to share between threads.
///
/// It gives meaning to timestamps, and has no say in how fast they pass. Two calendars are equal
/// when their definitions are. The default is [`gregorian`](Self::gregorian), in which a timestamp
/// is Unix time.
///
/// Equal calendars share their tables, whether they were cloned, built apart or loaded from saves.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime};
///
/// let calendar = GameCalendar::four_seasons();
/// let timestamp = calendar.timestamp(Date::new(2, 3, 16), HoursTime::new(9, 0, 0))?;
/// let now = calendar.date_time(timestamp);
/// assert_eq!((now.weekday_name(), now.month_name()), (Some("Tuesday"), "Fall"));
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone)]
pub struct GameCalendar {
    pub(crate) model: Arc<Model>,
}

impl Definition {
    /// Checks and compiles the definition.
    ///
    /// # Errors
    /// As [`CalendarBuilder::build`](crate::CalendarBuilder::build).
    #[inline]
    pub fn build(self) -> Result<GameCalendar, Error> {
        on_demand(|| {
            Ok(GameCalendar {
                model: Model::shared(self)?,
            })
        })
    }
}

impl GameCalendar {
    /// Returns the moment at which it is `time` on `date`.
    ///
    /// A time before [`day_starts`](Self::day_starts) is in the night that follows the date, and
    /// may also go on counting its hours, as in 26:00.
    ///
    /// # Errors
    /// Returns an error if this calendar has no such date or time, or no timestamp reaches it.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar, HoursTime, Micros, Timestamp};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let noon = calendar.timestamp(Date::new(1970, 1, 2), HoursTime::new(12, 0, 0))?;
    /// assert_eq!(noon - Timestamp::EPOCH, Micros::from_secs(36 * 3_600));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "get_unix_time_from_datetime_dict")]
    #[inline]
    pub fn timestamp(&self, date: Date, time: HoursTime) -> Result<Timestamp, Error> {
        let model = &*self.model;
        let dial = &model.dial;
        let day = model.day_lookup.get(date);
        let usual =
            day.and_then(|day| Some(dial.join_in_range(day, dial.offset_before_midnight(time)?)));
        match usual {
            Some(timestamp) => Ok(timestamp),
            None => self.unusual_timestamp(date.year(), date.month(), date.day(), time),
        }
    }

    /// Leaving faults and times past midnight to this keeps the usual case short.
    #[cold]
    #[inline]
    fn unusual_timestamp(
        &self,
        year: i64,
        month: u32,
        day: u32,
        time: HoursTime,
    ) -> Result<Timestamp, Error> {
        let date = Date::new(year, month, day);
        let dial = &self.model.dial;
        dial.join(
            self.model.check_date(date)?,
            dial.offset_of(time).at("time")?,
        )
        .ok_or_else(|| Error::overflow(format_args!("{date} {time}")))
    }

    /// Returns the number of days from `from` to `to`, which is negative if `to` is earlier.
    ///
    /// # Errors
    /// Returns an error if this calendar lacks either date.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{Date, GameCalendar};
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// assert_eq!(calendar.days_between(Date::new(1, 1, 20), Date::new(1, 2, 3))?, 11);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn days_between(&self, from: Date, to: Date) -> Result<i64, Error> {
        Ok(self.model.check_date(to)? - self.model.check_date(from)?)
    }

    /// Returns the number of days in `year`, with its leap days and intercalary days.
    ///
    /// # Errors
    /// Returns an error if no timestamp reaches `year`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::gregorian();
    /// assert_eq!((calendar.days_in_year(1900)?, calendar.days_in_year(2000)?), (365, 366));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn days_in_year(&self, year: i64) -> Result<u32, Error> {
        Ok(self.model.check_year(year)?.shape.total().days)
    }

    /// Returns the number of days that the month at position `month`, from 1, has in `year`. It is
    /// zero if that year lacks the month. Like a [`Date`], it goes by part in a month that has
    /// several.
    ///
    /// # Errors
    /// Returns an error if there is no such position, or no timestamp reaches `year`.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// assert_eq!(GameCalendar::gregorian().days_in_month(2024, 2)?, 29);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn days_in_month(&self, year: i64, month: u32) -> Result<u32, Error> {
        Ok(self
            .model
            .check_year(year)?
            .shape
            .month_days(self.model.check_month(month)?))
    }

    /// Returns the position of a month, from 1, for making a [`Date`] from its name. If several
    /// parts of one month share the name, it is the first numbered one.
    ///
    /// # Errors
    /// Returns an error if no month has this name, abbreviation or position, or if several do.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// assert_eq!(calendar.month_position("fall")?, 3);
    /// assert!(calendar.month_position("Autumn").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn month_position(&self, month: impl Into<NameRef>) -> Result<u32, Error> {
        Ok(self.find_month(&month.into())? as u32 + 1)
    }

    /// The index of the month that has this name, short name or position.
    #[inline]
    pub(crate) fn find_month(&self, month: &NameRef) -> Result<usize, Error> {
        on_demand(|| {
            if let Some(shared) = SharedName::find(&self.model.definition.months, month) {
                return Ok(shared.first);
            }
            month
                .find_or_short(
                    self.month_names(),
                    self.model.definition.month_abbreviations(),
                )
                .at("month")
        })
    }

    /// The index of the weekday that has this name, short name or position.
    #[inline]
    pub(crate) fn find_weekday(&self, weekday: &NameRef) -> Result<usize, Error> {
        on_demand(|| {
            weekday
                .find_or_short(self.weekday_names(), self.weekday_abbreviations())
                .at("weekday")
        })
    }

    /// Returns the calendar's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.model.definition.name
    }

    /// Returns how the calendar's seconds make minutes, hours and days. Use it to make a span such
    /// as three of its days.
    #[inline]
    pub fn units(&self) -> CalendarUnits {
        self.model.units
    }

    /// Returns the time at which the calendar's dates turn, which is midnight unless it sets
    /// `day_starts`.
    pub fn day_starts(&self) -> HoursTime {
        self.model.dial.face_at(0)
    }

    /// Returns every month's name, in order, those of intercalary and leap months too.
    pub fn month_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        month_names(&self.model.definition.months)
    }

    /// Returns every weekday's name, in order.
    pub fn weekday_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        weekday_names(&self.model.definition.weekdays)
    }

    /// Returns every weekday's short name, in order, for the head of a month grid.
    pub fn weekday_abbreviations(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model.definition.weekday_abbreviations()
    }

    /// Returns every season's name, in the order of the definition.
    pub fn season_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model
            .definition
            .seasons
            .iter()
            .map(|season| season.name.as_str())
    }

    /// Returns every festival's name, in the order of the definition.
    pub fn festival_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model
            .definition
            .festivals
            .iter()
            .map(|festival| festival.name.as_str())
    }

    /// Returns every moon's name, in the order of the definition.
    pub fn moon_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model
            .definition
            .moons
            .iter()
            .map(|moon| moon.name.as_str())
    }

    /// Returns the name of every time of day, in the order of the definition.
    pub fn time_of_day_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model
            .definition
            .times_of_day
            .iter()
            .map(|time| time.name.as_str())
    }
}

/// A number that equal calendars share, and different ones almost never do.
#[cfg(feature = "serde")]
pub fn fingerprint_of(calendar: &GameCalendar) -> u64 {
    calendar.model.fingerprint
}

impl Default for GameCalendar {
    fn default() -> Self {
        Self::gregorian()
    }
}

impl PartialEq for GameCalendar {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.model, &other.model);
        Arc::ptr_eq(ours, theirs)
            || (ours.fingerprint == theirs.fingerprint && ours.has_definition(&theirs.definition))
    }
}

impl Eq for GameCalendar {}

impl Hash for GameCalendar {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.model.fingerprint.hash(state);
    }
}

/// A summary. The alternate form, `{:#?}`, gives the whole definition.
impl fmt::Debug for GameCalendar {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return f
                .debug_tuple("GameCalendar")
                .field(&self.model.definition)
                .finish();
        }
        f.debug_struct("GameCalendar")
            .field("name", &self.name())
            .field("months", &self.month_names().len())
            .field("fingerprint", &self.model.fingerprint)
            .finish_non_exhaustive()
    }
}
