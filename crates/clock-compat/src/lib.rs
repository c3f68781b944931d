#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod aliases;
mod error;
mod time_scale;

pub use aliases::{GameCalendarCompat, TimeHostCompat};
pub use error::{Error, ErrorKind};
#[allow(deprecated)]
pub use time_scale::TimeScale;

pub use clock_host::{
    CalendarError, CalendarErrorKind, CalendarUnits, ClockId, ClockPacing, ClockSettings, CoreError, CoreErrorKind,
    Date, DateTime, Delta, DriveMode, DriveReport, Error as HostError, ErrorKind as HostErrorKind, GameCalendar,
    GameClock, HostSettings, HoursTime, Micros, Rate, TimeHost, Timestamp,
};
