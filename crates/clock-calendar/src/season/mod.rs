//! Seasons and the sun, as a game defines and reads them.

pub(crate) mod sun;
pub(crate) mod table;

use alloc::string::String;
use core::fmt;

use self::sun::SunEvent;
use crate::calendar::definition::{Int, MonthDayDef, SeasonDef};
use crate::date::date_time::{ALMOST_ONE, DateTime};
use crate::day::hours_time::HoursTime;
use crate::names::NameRef;

/// A season, for [`CalendarBuilder::season`](crate::CalendarBuilder::season). It lasts until the
/// next one starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Season(pub(crate) SeasonDef);

impl Season {
    /// A season that starts on `day` of `month`, which every year must have.
    pub fn new(name: impl Into<String>, month: impl Into<NameRef>, day: u32) -> Self {
        Self(SeasonDef::new(
            name.into(),
            MonthDayDef::new(month.into(), Int(day.into())),
        ))
    }

    /// Sets sunrise on its first day, in whole seconds. It moves evenly from there to the next
    /// season that sets one.
    pub fn sunrise(mut self, time: HoursTime) -> Self {
        self.0.sunrise = Some(time.into());
        self
    }

    /// Sets sunset on its first day, in whole seconds. It moves evenly from there to the next
    /// season that sets one.
    pub fn sunset(mut self, time: HoursTime) -> Self {
        self.0.sunset = Some(time.into());
        self
    }
}

/// The season at some moment, from [`DateTime::season`].
#[derive(Clone, Copy, PartialEq)]
pub struct CurrentSeason<'a> {
    name: &'a str,
    position: u32,
    days_passed: u32,
    days: u32,
    day_fraction: f64,
}

impl<'a> CurrentSeason<'a> {
    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its position in the calendar's list of seasons, from 1.
    pub const fn position(&self) -> u32 {
        self.position
    }

    /// The day of the season, from 1.
    pub const fn day(&self) -> u32 {
        self.days_passed + 1
    }

    /// How many days it has this time round.
    pub const fn days(&self) -> u32 {
        self.days
    }

    /// The share of it that has passed, from 0 at its first midnight towards 1.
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
    /// The season, unless the calendar has none.
    pub fn season(&self) -> Option<CurrentSeason<'a>> {
        let calendar = self.model();
        let stretch = calendar
            .seasons
            .starts
            .around(&calendar.cycle, self.day_number())?;
        Some(CurrentSeason {
            name: &calendar.definition.seasons[stretch.from].name,
            position: stretch.from as u32 + 1,
            days_passed: stretch.days_passed,
            days: stretch.days,
            day_fraction: self.date_fraction(),
        })
    }

    /// Today's sunrise, to the nearest second, unless no season sets one.
    pub fn sunrise(&self) -> Option<HoursTime> {
        self.time_of(SunEvent::Rise)
    }

    /// Today's sunset, to the nearest second, unless no season sets one. If it is before the
    /// sunrise, it is in the night that follows.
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
