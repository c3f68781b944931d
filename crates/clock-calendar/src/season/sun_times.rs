//! The entries of a calendar's `sun` list, as a game defines them.

use super::sun_event::Always;
use crate::calendar::builder::CalendarBuilder;
use crate::calendar::definition::{Int, MonthDayDef, SunDef};
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;

/// What the sun does from one day of the year on, for [`CalendarBuilder::sun`].
///
/// Use these in place of the seasons' sunrise and sunset when the longest day is not the first of a
/// season, or for polar night and midnight sun. Each day must be one that every year has.
///
/// # Examples
/// ```
/// use clock_calendar::{Date, GameCalendar, HoursTime, SunTimes};
///
/// let hour = |hour| HoursTime::new(hour, 0, 0);
/// let calendar = GameCalendar::four_seasons()
///     .to_builder()
///     .sun(SunTimes::new("Spring", 1, hour(8), hour(16)))
///     .sun(SunTimes::new("Summer", 1, hour(4), hour(22)))
///     .sun(SunTimes::always_down("Winter", 1))
///     .build()?;
/// let mid_spring = calendar.timestamp(Date::new(1, 1, 15), hour(0))?;
/// assert_eq!(calendar.date_time(mid_spring).sunrise(), Some(hour(6)));
/// let winter = calendar.timestamp(Date::new(1, 4, 1), hour(0))?;
/// assert_eq!(calendar.date_time(winter).sunrise(), None);
/// # Ok::<(), clock_calendar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct SunTimes(SunDef);

impl SunTimes {
    /// Creates an entry at which the sun rises and sets at these times, in whole seconds, on `day`
    /// of `month`. A sunset before the sunrise is in the night that follows.
    ///
    /// The times move evenly, day by day, to those of the next entry. If that has none, they hold.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, SunTimes};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::new("Summer", 1, HoursTime::new(4, 0, 0), HoursTime::new(22, 0, 0)))
    ///     .sun(SunTimes::new("Winter", 1, HoursTime::new(8, 0, 0), HoursTime::new(16, 0, 0)))
    ///     .build()?;
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-3-1")?).sunset(),
    ///     Some(HoursTime::new(19, 0, 0))
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(month: impl Into<NameRef>, day: u32, rise: HoursTime, set: HoursTime) -> Self {
        let mut entry = Self::on(month.into(), day, None);
        (entry.0.rise, entry.0.set) = (Some(rise.into()), Some(set.into()));
        entry
    }

    /// Creates an entry for the midnight sun: it stays up from `day` of `month` until the next
    /// entry, with no sunrise or sunset.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, SunTimes};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::always_up("Summer", 1))
    ///     .sun(SunTimes::new("Fall", 1, HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0)))
    ///     .build()?;
    /// assert!(
    ///     calendar.date_time(calendar.parse("%F %R", "1-2-14 0:00")?).sun_position().elevation()
    ///         > 0.0
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn always_up(month: impl Into<NameRef>, day: u32) -> Self {
        Self::on(month.into(), day, Some(Always::Up))
    }

    /// Creates an entry for the polar night: the sun stays down from `day` of `month` until the
    /// next entry, with no sunrise or sunset.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, SunTimes};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::new("Spring", 1, HoursTime::new(6, 0, 0), HoursTime::new(18, 0, 0)))
    ///     .sun(SunTimes::always_down("Winter", 1))
    ///     .build()?;
    /// assert_eq!(calendar.date_time(calendar.parse("%F", "1-4-14")?).sunrise(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn always_down(month: impl Into<NameRef>, day: u32) -> Self {
        Self::on(month.into(), day, Some(Always::Down))
    }

    fn on(month: NameRef, day: u32, always: Option<Always>) -> Self {
        let mut entry = SunDef::new(MonthDayDef::new(month, Int(day.into())));
        entry.always = always;
        Self(entry)
    }
}

impl CalendarBuilder {
    /// Adds an entry to the sun's year, in any order. No season may then set a sunrise or sunset.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, HoursTime, Recurrence, SunTimes, Timestamp};
    ///
    /// let calendar = GameCalendar::four_seasons()
    ///     .to_builder()
    ///     .sun(SunTimes::new("Spring", 1, HoursTime::new(5, 30, 0), HoursTime::new(19, 0, 0)))
    ///     .build()?;
    /// let rule = Recurrence::sunrise();
    /// let next = calendar.next_occurrence(&rule, Timestamp::EPOCH)?;
    /// assert_eq!(next, Some(calendar.parse("%F %R", "1-1-1 5:30")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sun(mut self, times: SunTimes) -> Self {
        self.0.sun.push(times.0);
        self
    }
}
