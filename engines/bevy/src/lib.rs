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
mod when;

#[cfg(feature = "asset")]
pub use assets::{ClocksStarted, LoadedSettings};
pub use clock_host;
pub use clock_host::{
    Age, ClockId, ClockPacing, CurrentStage, DateTime, DriveMode, Follow, Frame, GameCalendar,
    GameClock, HostSettings, HoursTime, Jump, Keep, Micros, Rate, Recurrence, SpanParts, Stages,
    TimeHost, Timestamp, Timetable,
};
pub use clocks::Clocks;
pub use clocks::agenda::ScheduledId;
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
pub use when::When;

/// What most games use. No name in it is also in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "serde")]
    pub use crate::{ClockAppExt, ClockSave};
    pub use crate::{
        ClockCommandsExt, ClockPacing, ClockPlugin, Clocks, DriveMode, Fired, Follow, GameCalendar,
        GameClock, GameTime, Growth, GrowthCommandsExt, HoursTime, Micros, Rate, Recurrence,
        ScheduledId, SpanParts, StageChanged, Stages, TimeSource, Timestamp, Timetable, When,
        rule_occurred, timetable_open,
    };
}
