#![doc = include_str!("../README.md")]
// A game's `cargo doc` renders no manual, but a crate that comes by path or by git has one beside it.
#![cfg_attr(doc, doc = concat!(
    "\n<a href=\"file://", env!("CARGO_MANIFEST_DIR"), "/../../docs/README.md\">Open the manual</a> ",
    "in this crate's checkout, or render it there with `cargo doc -p clock-manual --open`."
))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod add_on;
mod assembly;
pub mod calendaria;
mod deprecated;
mod error;
pub mod fantasy_calendar;
mod godot;
mod import;
mod importers;
mod input;
mod migration;
pub mod old_settings;
mod place;
mod report;
pub mod seasons_and_stars;
pub mod simple_calendar;

#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = "tool/mod.rs"]
pub mod __private;

pub use clock_host::{
    CalendarError, CalendarErrorKind, CalendarUnits, ClockId, ClockPacing, ClockSettings,
    CoreError, CoreErrorKind, Date, DateTime, Delta, DriveMode, DriveReport, Error as HostError,
    ErrorKind as HostErrorKind, GameCalendar, GameClock, HostSettings, HoursTime, Micros, Rate,
    TimeHost, Timestamp,
};
pub use deprecated::aliases::{GameCalendarCompat, TimeHostCompat};
#[allow(deprecated)]
pub use deprecated::time_scale::TimeScale;
pub use error::{Error, ErrorKind};
pub use godot::upgrade::convert_project;
pub use import::Import;
pub use migration::{Migration, migrate};
pub use report::{Report, ReportEntry};
