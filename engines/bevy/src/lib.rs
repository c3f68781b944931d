#![doc = include_str!("../README.md")]
// A game's `cargo doc` renders no manual, but a crate that comes by path or by git has one beside it.
#![cfg_attr(doc, doc = concat!(
    "\n<a href=\"file://", env!("CARGO_MANIFEST_DIR"), "/../../docs/bevy.md\">Open the manual</a> ",
    "in this crate's checkout, or render it there with `cargo doc -p clock-manual --open`."
))]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

mod action;
mod build_pass;
mod clocks;
mod commands;
mod condition_gates;
mod conditions;
mod current_settings;
mod driving;
mod entry;
mod error;
mod events;
mod game_time;
mod growth;
#[cfg(feature = "reflect")]
mod inspector;
mod jumps;
mod link;
mod new_clocks;
mod online;
mod ownership;
mod patches;
mod plugin;
#[cfg(feature = "reflect")]
mod reflected;
mod replacing;
mod routine;
#[cfg(feature = "serde")]
mod save;
mod schedules;
mod sealed;
mod starting;
#[cfg(feature = "state")]
mod states;
mod ticks;

pub use action::commands::SpeedCommandsExt;
pub use action::scope::TimeScope;
pub use action::scoped_time::ScopedTime;
pub use clock_host;
pub use clock_host::{
    Age, ClockId, ClockPacing, CurrentStage, DateTime, DayFilter, DriveMode, Effect, Follow,
    GameCalendar, GameClock, HostSettings, HoursTime, Jump, Keep, LastSeen, Micros, Ramp, Rate,
    Recurrence, Routine, ScheduledId, SpanParts, Stages, SyncMessage, TimeHost, Timestamp,
    Timetable, ToSpan, When,
};
pub use clocks::Clocks;
pub use clocks::clock_mut::ClockMut;
pub use commands::ClockCommandsExt;
pub use conditions::{rule_occurred, rule_occurred_on, timetable_open, timetable_open_on};
pub use driving::TimeSource;
pub use error::ClockError;
pub use events::{CalledOff, Fired};
pub use game_time::GameTime;
pub use growth::Growth;
pub use growth::commands::GrowthCommandsExt;
pub use growth::stage_changed::StageChanged;
#[cfg(feature = "reflect")]
pub use inspector::{
    ClockInspector, ClockInspectorPlugin, InspectedClock, growths::InspectedGrowth,
    routines::InspectedRoutine, scopes::InspectedScope,
};
pub use jumps::ClockJumped;
pub use online::{ClockLink, OnlineCommandsExt, SendClockMessage};
pub use patches::ClocksPatched;
pub use plugin::ClockPlugin;
#[cfg(feature = "asset")]
pub use plugin::assets::ClocksFailed;
#[cfg(feature = "reflect")]
pub use reflected::Reflected;
pub use routine::RoutineFollower;
pub use routine::current_step::CurrentStep;
pub use routine::step_changed::StepChanged;
#[cfg(feature = "serde")]
pub use save::{ClockSave, registry::ClockAppExt};
pub use schedules::{ClockSystems, FixedRunClocks, RunClocks};
pub use starting::ClocksStarted;
pub use ticks::GameTick;

/// What most games use. No name in it is also in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "asset")]
    pub use crate::ClocksFailed;
    #[cfg(feature = "reflect")]
    pub use crate::Reflected;
    pub use crate::{
        CalledOff, ClockCommandsExt, ClockId, ClockJumped, ClockLink, ClockPacing, ClockPlugin,
        Clocks, ClocksPatched, ClocksStarted, DayFilter, DriveMode, Effect, Fired, Follow,
        GameCalendar, GameClock, GameTick, GameTime, Growth, GrowthCommandsExt, HostSettings,
        HoursTime, LastSeen, Micros, OnlineCommandsExt, Ramp, Rate, Recurrence, Routine,
        RoutineFollower, ScheduledId, ScopedTime, SendClockMessage, SpanParts, SpeedCommandsExt,
        StageChanged, Stages, StepChanged, SyncMessage, TimeScope, TimeSource, Timestamp,
        Timetable, ToSpan, When, rule_occurred, timetable_open,
    };
    #[cfg(feature = "serde")]
    pub use crate::{ClockAppExt, ClockSave};
}
