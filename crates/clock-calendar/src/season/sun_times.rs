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
    /// The sun rises and sets at these times, in whole seconds, on `day` of `month`. A sunset
    /// before the sunrise is in the night that follows.
    ///
    /// The times move evenly, day by day, to those of the next entry. If that has none, they hold.
    pub fn new(month: impl Into<NameRef>, day: u32, rise: HoursTime, set: HoursTime) -> Self {
        let mut entry = Self::on(month.into(), day, None);
        (entry.0.rise, entry.0.set) = (Some(rise.into()), Some(set.into()));
        entry
    }

    /// The sun stays up from `day` of `month` until the next entry, with no sunrise or sunset.
    pub fn always_up(month: impl Into<NameRef>, day: u32) -> Self {
        Self::on(month.into(), day, Some(Always::Up))
    }

    /// The sun stays down from `day` of `month` until the next entry, with no sunrise or sunset.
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
    pub fn sun(mut self, times: SunTimes) -> Self {
        self.0.sun.push(times.0);
        self
    }
}
