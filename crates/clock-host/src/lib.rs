#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod clock;
mod error;
mod host;
mod pauses;
#[cfg(feature = "serde")]
mod save;
mod scheduler;
mod server;
mod settings;
mod stages;

pub use clock::GameClock;
pub use clock::day_shares::DayShares;
pub use clock::jump::{Jump, Keep};
pub use clock_calendar::{
    BoundDayFilter, BoundRoutine, BoundTimetable, CalendarBuilder, CalendarUnits, ClockPacing,
    CurrentEra, CurrentFestival, CurrentMoon, CurrentSeason, CurrentTimeOfDay, Date, DatePattern,
    DateTime, DayFilter, Days, Era, Error as CalendarError, ErrorKind as CalendarErrorKind,
    Festival, Formatted, GameCalendar, HoursTime, LeapRule, MissingDay, Month, MonthGrid, Moon,
    NameRef, Occurrences, OpeningHours, Recurrence, Routine, RoutineStep, RuleOffset, Season,
    SpanParts, SunPosition, SunTimes, TimeOfDay, TimeUnit, Timetable, WeekRestart, Weekday,
    YearPattern,
};
pub use clock_calendar::{BoundTranslation, CalendarWarning, NameKind, Translation};
pub use clock_calendar::{CurrentCycle, CycleCount, NamedCycle};
pub use clock_calendar::{CycleInfo, FestivalInfo, MonthInfo, MoonInfo};
pub use clock_core::{
    Age, Delta, Ema, Error as CoreError, ErrorKind as CoreErrorKind, ExcessSteps, FixedStep,
    FrameReport, Micros, Rate, Scaler, Step, Steps, TimeData, TimeStack, Timer, Timestamp,
};
pub use clock_core::{Effect, EffectId, Ramp, SpeedEffects, VsyncSnap};
#[cfg(feature = "std")]
pub use clock_core::{Stopwatch, Time};
pub use error::{Error, ErrorKind};
pub use host::TimeHost;
pub use host::clock_table::ClockId;
pub use host::drive::{DriveMode, DriveReport};
pub use host::frame::Frame;
pub use host::last_seen::LastSeen;
pub use scheduler::{CatchUp, Dropped, Due, EventId, Follow, Followed, Pending, Scheduler};
pub use server::follower::ServerFollower;
pub use server::message::ClockMessage;
pub use server::reception::{ClockGap, Reception};
pub use settings::{ClockSettings, HostSettings};
pub use stages::Stages;
pub use stages::current::CurrentStage;
