//! Settings name the presets and saves hold them, so they are stored data: a change would patch
//! every game.

use spin::Once;

use super::GameCalendar;
use super::builder::CalendarBuilder;
use crate::season::Season;
use crate::year::month::Month;
use crate::year::pattern::{LeapRule, YearPattern};

const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

const GREGORIAN_MONTHS: [(&str, u32); 12] = [
    ("January", 31),
    ("February", 28),
    ("March", 31),
    ("April", 30),
    ("May", 31),
    ("June", 30),
    ("July", 31),
    ("August", 31),
    ("September", 30),
    ("October", 31),
    ("November", 30),
    ("December", 31),
];

impl GameCalendar {
    /// Returns Earth's calendar, which here holds in every year. Timestamp 0 is 1970-01-01, so Unix
    /// time works, and weekday 1 is Monday.
    ///
    /// It has no seasons or moons; add them through [`to_builder`](Self::to_builder). It is
    /// compiled once, so later calls cost no more than a clone.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::{GameCalendar, Micros, Timestamp};
    ///
    /// let calendar = GameCalendar::gregorian();
    /// let unix_time = Timestamp::EPOCH + Micros::from_secs(1_700_000_000);
    /// assert_eq!(calendar.date_time(unix_time).to_string(), "2023-11-14 22:13:20");
    /// ```
    pub fn gregorian() -> Self {
        static COMPILED: Once<GameCalendar> = Once::new();
        COMPILED.call_once(Self::compile_gregorian).clone()
    }

    fn compile_gregorian() -> Self {
        let builder = Self::builder()
            .name("Gregorian")
            .weekdays(WEEKDAYS)
            .epoch_year(1970)
            .epoch_weekday("Thursday")
            .leap_rule(LeapRule::new(
                "February",
                1,
                YearPattern::new().every(400).except_every(100).every(4),
            ));
        preset(
            GREGORIAN_MONTHS
                .into_iter()
                .fold(builder, |builder, (name, days)| {
                    builder.month(Month::new(name, days))
                }),
        )
    }

    /// Returns a farming game's calendar, from year 1. Spring, Summer, Fall and Winter are both its
    /// months and its seasons. Each has 28 days and starts on a Monday.
    ///
    /// # Examples
    /// ```
    /// use clock_calendar::GameCalendar;
    ///
    /// let calendar = GameCalendar::four_seasons();
    /// assert_eq!(
    ///     calendar.date_time(calendar.parse("%F", "1-2-1")?).format("%{date}")?.to_string(),
    ///     "Monday, 1 Summer"
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn four_seasons() -> Self {
        static COMPILED: Once<GameCalendar> = Once::new();
        COMPILED.call_once(Self::compile_four_seasons).clone()
    }

    fn compile_four_seasons() -> Self {
        let builder = Self::builder().name("Four seasons").weekdays(WEEKDAYS);
        preset(
            ["Spring", "Summer", "Fall", "Winter"]
                .into_iter()
                .fold(builder, |builder, name| {
                    builder
                        .month(Month::new(name, 28))
                        .season(Season::new(name, name, 1))
                }),
        )
    }
}

fn preset(builder: CalendarBuilder) -> GameCalendar {
    builder.build().expect("the presets are valid calendars")
}
