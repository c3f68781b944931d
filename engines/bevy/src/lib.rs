#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod action;
mod clocks;
mod commands;
mod conditions;
mod driving;
mod entry;
mod error;
mod events;
mod game_time;
mod gates;
mod growth;
#[cfg(feature = "reflect")]
mod inspector;
mod jumps;
mod ownership;
mod plugin;
#[cfg(feature = "serde")]
mod save;
mod schedules;
mod sealed;
mod today;
mod welcome;

pub use action::commands::SpeedCommandsExt;
pub use action::scope::TimeScope;
pub use action::scoped_time::ScopedTime;
pub use clock_host;
pub use clock_host::{
    Age, ClockId, ClockPacing, CurrentStage, DateTime, DayFilter, DriveMode, Follow, GameCalendar,
    GameClock, HostSettings, HoursTime, Jump, Keep, LastSeen, Micros, Rate, Recurrence, Routine,
    ScheduledId, SpanParts, Stages, TimeHost, Timestamp, Timetable, ToSpan, When,
};
pub use clock_host::{Effect, Ramp};
pub use clocks::Clocks;
pub use clocks::clock_mut::ClockMut;
pub use commands::ClockCommandsExt;
pub use conditions::{rule_occurred, rule_occurred_on, timetable_open, timetable_open_on};
pub use driving::TimeSource;
pub use error::ClockError;
pub use events::{CalledOff, Fired};
pub use game_time::GameTime;
pub use growth::Growth;
pub use growth::announcing::StageChanged;
pub use growth::changes::GrowthCommandsExt;
#[cfg(feature = "reflect")]
pub use inspector::{ClockInspector, ClockInspectorPlugin, InspectedClock};
pub use jumps::ClockJumped;
pub use plugin::ClockPlugin;
#[cfg(feature = "asset")]
pub use plugin::assets::ClocksStarted;
#[cfg(feature = "serde")]
pub use save::{ClockSave, registry::ClockAppExt};
pub use schedules::{ClockSystems, FixedRunClocks, RunClocks};

/// What most games use. No name in it is also in Bevy's prelude.
pub mod prelude {
    pub use crate::{Effect, Ramp, ScopedTime, SpeedCommandsExt, TimeScope};

    #[cfg(feature = "asset")]
    pub use crate::ClocksStarted;
    #[cfg(feature = "serde")]
    pub use crate::{ClockAppExt, ClockSave};
    pub use crate::{
        ClockCommandsExt, ClockPacing, ClockPlugin, Clocks, DayFilter, DriveMode, Fired, Follow,
        GameCalendar, GameClock, GameTime, Growth, GrowthCommandsExt, HoursTime, LastSeen, Micros,
        Rate, Recurrence, Routine, ScheduledId, SpanParts, StageChanged, Stages, TimeSource,
        Timestamp, Timetable, ToSpan, When, rule_occurred, timetable_open,
    };
}
