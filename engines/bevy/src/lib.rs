#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "asset")]
mod assets;
mod clocks;
mod commands;
mod conditions;
mod driving;
mod error;
mod events;
mod game_time;
mod growth;
#[cfg(feature = "reflect")]
mod inspector;
mod jumps;
mod ownership;
mod plugin;
#[cfg(feature = "serde")]
mod save;
mod scheduled_id;
mod when;

#[cfg(feature = "asset")]
pub use assets::ClocksStarted;
pub use clock_host;
pub use clock_host::{
    Age, ClockId, ClockPacing, CurrentStage, DateTime, DayFilter, DriveMode, Follow, GameCalendar,
    GameClock, HostSettings, HoursTime, Jump, Keep, LastSeen, Micros, Rate, Recurrence, Routine,
    SpanParts, Stages, TimeHost, Timestamp, Timetable, ToSpan,
};
pub use clocks::Clocks;
pub use commands::ClockCommandsExt;
pub use conditions::{rule_occurred, rule_occurred_on, timetable_open, timetable_open_on};
pub use driving::TimeSource;
pub use error::ClockError;
pub use events::{CalledOff, Fired};
pub use game_time::GameTime;
pub use growth::changes::GrowthCommandsExt;
pub use growth::{Growth, StageChanged};
#[cfg(feature = "reflect")]
pub use inspector::{ClockInspector, ClockInspectorPlugin, InspectedClock};
pub use jumps::ClockJumped;
pub use plugin::ClockPlugin;
#[cfg(feature = "serde")]
pub use save::{ClockSave, registry::ClockAppExt};
pub use scheduled_id::ScheduledId;
pub use when::When;

/// What most games use. No name in it is also in Bevy's prelude.
pub mod prelude {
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
