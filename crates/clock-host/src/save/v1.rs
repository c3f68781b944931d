//! Version 1 of each save. It is frozen: binary formats go by position, and RON may store a
//! struct's name, so no name, type or order here may change. Clocks and hosts are only read, and
//! the scheduler's structs are parts of later versions too.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use clock_calendar::{GameCalendar, Recurrence};
use clock_core::__private::driving::{DeltaRounder, NanoScaler};
use clock_core::__private::save::{Cap, End, Wide, read_whole};
use clock_core::{Micros, Scaler, Timestamp};
use serde::{Deserialize, Serialize};

use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::pauses::Pauses;
use crate::scheduler::{CatchUp, EventId};

/// All of a clock but its calendar.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClockStateV1 {
    pub(super) now: Timestamp,
    pub(super) delta: Micros,
    pub(super) pauses: Pauses,
    pub(super) speed: Scaler,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameClockV1 {
    pub(super) state: ClockStateV1,
    pub(super) calendar: GameCalendar,
    pub(super) end: End,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HostedClockV1<'a> {
    pub(super) id: ClockId,
    pub(super) name: Cow<'a, str>,
    /// An index into the host's calendars.
    #[serde(deserialize_with = "read_whole")]
    pub(super) calendar: u32,
    pub(super) state: ClockStateV1,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimeHostV1<'a> {
    pub(super) drive_mode: DriveMode,
    pub(super) pauses: Pauses,
    pub(super) next_id: Wide<u64>,
    pub(super) float_residue: DeltaRounder,
    pub(super) max_delta: Cap,
    pub(super) pacing: NanoScaler,
    pub(super) calendars: Vec<GameCalendar>,
    pub(super) clocks: Vec<HostedClockV1<'a>>,
    pub(super) end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OnceV1<E> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    pub(super) payload: E,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RepeatingV1<'a, E> {
    pub(super) id: EventId,
    pub(super) at: Timestamp,
    pub(super) starts_after: Timestamp,
    pub(super) catch_up: CatchUp,
    pub(super) rule: Cow<'a, Recurrence>,
    pub(super) payload: E,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SchedulerV1<'a, E> {
    pub(super) next_id: EventId,
    pub(super) calendar: GameCalendar,
    pub(super) once: Vec<OnceV1<E>>,
    pub(super) repeating: Vec<RepeatingV1<'a, E>>,
    pub(super) end: End,
}
