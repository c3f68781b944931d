//! Version 2 of clocks and hosts, whose state is stored by key in every format.
//!
//! New state is an optional key, after the `;` of its table. Nothing else here may change.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use clock_calendar::__private::tables::table;
use clock_calendar::GameCalendar;
use clock_core::__private::driving::{DeltaRounder, NanoScaler};
use clock_core::__private::save::{Cap, End, Wide, read_whole};
use clock_core::{Micros, Scaler, Timestamp};
use serde::{Deserialize, Serialize};

use super::day_shares::UnevenDayV2;
use super::server::SteeringV2;
use super::v1::{ClockStateV1, GameClockV1, TimeHostV1};
use crate::host::clock_table::ClockId;
use crate::host::drive_mode::DriveMode;
use crate::pauses::Pauses;

table! {
    /// All of a clock but its calendar.
    pub(super) struct ClockStateV2 as "a clock's state", only_in_saves = true {
        now: Timestamp, delta: Micros, pauses: Pauses, speed: Scaler;
        day_shares: Option<UnevenDayV2>, steering: Option<SteeringV2>,
        held: Micros
    }
}

table! {
    /// All of a host but its clocks.
    pub(super) struct HostStateV2 as "a host's state", only_in_saves = true {
        drive_mode: DriveMode, pauses: Pauses, next_id: Wide<u64>, float_residue: DeltaRounder,
        max_delta: Cap, pacing: NanoScaler;
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameClockV2 {
    pub(super) state: ClockStateV2,
    pub(super) calendar: GameCalendar,
    pub(super) end: End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HostedClockV2<'a> {
    pub(super) id: ClockId,
    pub(super) name: Cow<'a, str>,
    /// An index into the host's calendars.
    #[serde(deserialize_with = "read_whole")]
    pub(super) calendar: u32,
    pub(super) state: ClockStateV2,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimeHostV2<Clocks> {
    pub(super) state: HostStateV2,
    pub(super) calendars: Vec<GameCalendar>,
    pub(super) clocks: Clocks,
    pub(super) end: End,
}

impl ClockStateV2 {
    fn from_v1(old: ClockStateV1) -> Self {
        Self::new(old.now, old.delta, old.pauses, old.speed)
    }
}

impl GameClockV2 {
    pub(super) fn from_v1(old: GameClockV1) -> Self {
        Self {
            state: ClockStateV2::from_v1(old.state),
            calendar: old.calendar,
            end: old.end,
        }
    }
}

impl<'a> TimeHostV2<Vec<HostedClockV2<'a>>> {
    pub(super) fn from_v1(old: TimeHostV1<'a>) -> Self {
        let clocks = old.clocks.into_iter().map(|clock| HostedClockV2 {
            id: clock.id,
            name: clock.name,
            calendar: clock.calendar,
            state: ClockStateV2::from_v1(clock.state),
        });
        Self {
            state: HostStateV2::new(
                old.drive_mode,
                old.pauses,
                old.next_id,
                old.float_residue,
                old.max_delta,
                old.pacing,
            ),
            calendars: old.calendars,
            clocks: clocks.collect(),
            end: old.end,
        }
    }
}
