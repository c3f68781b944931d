#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod aliases;
mod error;
mod folder;
mod godot;
mod import;
mod json;
mod migration;
mod names;
pub mod old_settings;
mod old_values;
mod report;
pub mod simple_calendar;
mod text;
mod time_scale;

pub use aliases::{GameCalendarCompat, TimeHostCompat};
pub use clock_host::{
    CalendarError, CalendarErrorKind, CalendarUnits, ClockId, ClockPacing, ClockSettings,
    CoreError, CoreErrorKind, Date, DateTime, Delta, DriveMode, DriveReport, Error as HostError,
    ErrorKind as HostErrorKind, GameCalendar, GameClock, HostSettings, HoursTime, Micros, Rate,
    TimeHost, Timestamp,
};
pub use error::{Error, ErrorKind};
pub use import::Import;
pub use migration::{Migration, migrate};
pub use report::{Report, ReportEntry};
#[allow(deprecated)]
pub use time_scale::TimeScale;
