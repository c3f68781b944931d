#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod arithmetic;
mod builder;
mod calendar;
mod cycle;
mod date;
mod date_time;
mod day_set;
mod day_table;
mod days;
mod definition;
mod dial;
mod divide;
mod era;
mod error;
mod festival;
#[cfg(feature = "toml")]
mod file;
mod format;
mod hours_time;
mod layout;
mod leap_years;
mod limits;
mod model;
mod month;
mod month_grid;
mod moon;
mod names;
mod opening_hours;
mod orbit;
mod pacing;
mod presets;
mod recurrence;
mod season;
mod span_parts;
mod time_of_day;
mod units;
mod week;
#[cfg(feature = "serde")]
mod wire;
mod year_pattern;

pub use builder::CalendarBuilder;
pub use calendar::GameCalendar;
pub use clock_core::{Error as CoreError, ErrorKind as CoreErrorKind, Micros, Rate, Timestamp};
pub use date::{Date, MissingDay};
pub use date_time::DateTime;
pub use days::Days;
pub use era::{CurrentEra, Era};
pub use error::{Error, ErrorKind};
pub use festival::{CurrentFestival, Festival};
pub use format::Formatted;
pub use hours_time::HoursTime;
pub use month::Month;
pub use month_grid::MonthGrid;
pub use moon::{CurrentMoon, Moon};
pub use names::NameRef;
pub use opening_hours::OpeningHours;
pub use pacing::ClockPacing;
pub use recurrence::Recurrence;
pub use recurrence::occurrences::Occurrences;
pub use season::{CurrentSeason, Season};
pub use span_parts::SpanParts;
pub use time_of_day::{CurrentTimeOfDay, TimeOfDay};
pub use units::CalendarUnits;
pub use week::{WeekRestart, Weekday};
pub use year_pattern::{LeapRule, YearPattern};

/// Shared with the layers above, so that no logic is written twice. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::definition::{Definition, Int};
    pub use crate::error::{Locate, check_count, quote, refusal};
    #[cfg(feature = "toml")]
    pub use crate::file::read::{check_size, read_toml};
    #[cfg(feature = "toml")]
    pub use crate::file::write::{toml_key, toml_value};
    pub use crate::names::{check_name, find_name, same_name};
    pub use crate::recurrence::bound::BoundRule;
    #[cfg(feature = "serde")]
    pub use crate::wire::lenient::Keyword;
}
