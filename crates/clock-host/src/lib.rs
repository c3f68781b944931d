#![doc = include_str!("../README.md")]
// A game's `cargo doc` renders no manual, but a crate that comes by path or by git has one beside it.
#![cfg_attr(doc, doc = concat!(
    "\n<a href=\"file://", env!("CARGO_MANIFEST_DIR"), "/../../docs/README.md\">Open the manual</a> ",
    "in this crate's checkout, or render it there with `cargo doc -p clock-manual --open`."
))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod agenda;
mod boundary;
mod clock;
mod error;
mod fired;
mod host;
mod ids;
mod nanosecond_carry;
mod pauses;
mod recent_frames;
mod report;
#[cfg(feature = "serde")]
mod save;
mod scheduler;
mod scope;
mod server;
mod settings;
mod sharing;
mod stages;
mod sync;
mod timekeeper;
mod unread;
mod when;

pub use boundary::{Boundary, Topic};
pub use clock::GameClock;
pub use clock::day_shares::DayShares;
pub use clock::jump::{Jump, Keep};
pub use clock_calendar::{
    BoundDayFilter, BoundRoutine, BoundTimetable, BoundTranslation, CalendarBuilder, CalendarUnits,
    CalendarWarning, Catalog, ClockPacing, CurrentCycle, CurrentEra, CurrentFestival, CurrentMoon,
    CurrentSeason, CurrentTimeOfDay, CycleCount, CycleInfo, Date, DatePattern, DateTime, DayFilter,
    Days, Era, Error as CalendarError, ErrorKind as CalendarErrorKind, Festival, FestivalInfo,
    Formatted, GameCalendar, HoursTime, LeapRule, MissingDay, Month, MonthGrid, MonthInfo, Moon,
    MoonInfo, MoonPosition, NameKind, NameRef, NamedCycle, Occurrences, Phrase, Recurrence,
    Routine, RoutineStep, RuleOffset, Season, SpanParts, SunPosition, SunTimes, TimeOfDay,
    TimeUnit, Timetable, ToSpan, Translation, WeekRestart, Weekday, YearPattern, limits,
};
pub use clock_core::{
    Age, Delta, Effect, EffectId, Ema, Error as CoreError, ErrorKind as CoreErrorKind, ExcessSteps,
    FixedStep, FrameReport, Micros, Ramp, Rate, Scaler, SpeedEffects, Step, Steps, TimeData,
    TimeStack, Timer, Timestamp, VsyncSnap,
};
#[cfg(feature = "std")]
pub use clock_core::{Stopwatch, Time};
pub use error::{Error, ErrorKind};
pub use fired::Fired;
pub use host::TimeHost;
pub use host::clock_table::ClockId;
pub use host::drive_mode::DriveMode;
pub use host::drive_report::DriveReport;
pub use host::frame::Frame;
pub use host::last_seen::LastSeen;
pub use ids::{GrowthId, RoutineId, ScheduledId};
pub use nanosecond_carry::NanosecondCarry;
pub use recent_frames::RecentFrames;
pub use report::{CalledOff, MovedDate, Report};
pub use scheduler::{CatchUp, Dropped, Due, EventId, Follow, Followed, Pending, Scheduler};
pub use scope::TimeScope;
pub use server::follower::ServerFollower;
pub use server::message::ClockMessage;
pub use server::reception::{ClockGap, Reception};
pub use settings::{ClockSettings, HostSettings};
pub use stages::Stages;
pub use stages::current::CurrentStage;
pub use sync::ClockSync;
pub use sync::message::SyncMessage;
pub use timekeeper::Timekeeper;
pub use timekeeper::clock_mut::ClockMut;
pub use timekeeper::events::Scheduled;
pub use timekeeper::growing::{GrowthMut, GrowthRef, StagesRef};
pub use timekeeper::routines::{FollowedRoutine, RoutineRef};
pub use unread::Unread;
pub use when::{Span, When};
