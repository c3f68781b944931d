//! Saves of clocks and hosts.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use clock_calendar::__private::names::quote;
use clock_calendar::GameCalendar;
use clock_core::__private::driving::{DeltaRounder, NanoScaler};
use clock_core::__private::save::{Cap, End, Versioned, Wide};
use clock_core::{Micros, Scaler, Timestamp};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{check_counter, check_ids};
use crate::clock::GameClock;
use crate::clock::speed::Speed;
use crate::host::TimeHost;
use crate::host::clock_table::{ClockId, ClockTable};
use crate::host::drive::DriveMode;
use crate::host::pacer::Pacer;
use crate::pauses::Pauses;

/// All of a clock but its calendar.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClockStateV1<'a> {
    now: Timestamp,
    delta: Micros,
    pauses: Cow<'a, Pauses>,
    speed: Scaler,
}

impl<'a> ClockStateV1<'a> {
    fn save(clock: &'a GameClock) -> Self {
        Self {
            now: clock.now,
            delta: clock.delta,
            pauses: Cow::Borrowed(&clock.pauses),
            speed: clock.speed.scaler.clone(),
        }
    }

    fn load<E: de::Error>(self, calendar: GameCalendar) -> Result<GameClock, E> {
        if self.delta.is_negative() {
            return Err(E::custom(format_args!(
                "a clock's delta is {}, but must be at least 0",
                self.delta.as_micros()
            )));
        }
        Ok(GameClock {
            now: self.now,
            delta: self.delta,
            speed: Speed { scaler: self.speed },
            pauses: self.pauses.into_owned(),
            calendar,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GameClockV1<'a> {
    state: ClockStateV1<'a>,
    calendar: GameCalendar,
    end: End,
}

impl Serialize for GameClock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = GameClockV1 {
            state: ClockStateV1::save(self),
            calendar: self.calendar.clone(),
            end: End::default(),
        };
        Versioned::V1(save).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameClock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(save) = Versioned::<GameClockV1<'_>>::deserialize(deserializer)?;
        save.state.load(save.calendar)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct HostedClockV1<'a> {
    id: ClockId,
    name: Cow<'a, str>,
    /// An index into the host's calendars.
    calendar: u32,
    state: ClockStateV1<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TimeHostV1<'a> {
    drive_mode: DriveMode,
    pauses: Cow<'a, Pauses>,
    next_id: Wide<u64>,
    float_residue: DeltaRounder,
    max_delta: Cap,
    pacing: NanoScaler,
    calendars: Vec<GameCalendar>,
    clocks: Vec<HostedClockV1<'a>>,
    end: End,
}

impl Serialize for TimeHost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut calendars: Vec<GameCalendar> = Vec::new();
        let mut clocks: Vec<HostedClockV1<'_>> = Vec::with_capacity(self.clocks().len());
        for (id, name, clock) in self.clocks() {
            let index = calendars
                .iter()
                .position(|known| *known == clock.calendar)
                .unwrap_or_else(|| {
                    calendars.push(clock.calendar.clone());
                    calendars.len() - 1
                });
            clocks.push(HostedClockV1 {
                id,
                name: name.into(),
                calendar: index as u32,
                state: ClockStateV1::save(clock),
            });
        }
        Versioned::V1(TimeHostV1 {
            drive_mode: self.mode,
            pauses: Cow::Borrowed(&self.pauses),
            next_id: Wide(self.clocks.next_id),
            float_residue: self.rounder,
            max_delta: Cap::save(self.max_delta),
            pacing: self.pacer.scaler.clone(),
            calendars,
            clocks,
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeHost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Versioned::V1(mut save) = Versioned::<TimeHostV1<'_>>::deserialize(deserializer)?;
        save.clocks.sort_by_key(|clock| clock.id);
        check_counter("next_id", save.next_id.0)?;
        check_ids(
            "clock",
            save.clocks.iter().map(|clock| clock.id.0),
            save.next_id.0,
        )?;

        let mut clocks = ClockTable::default();
        for clock in save.clocks {
            let calendar = save.calendars.get(clock.calendar as usize).ok_or_else(|| {
                let (name, index, count) =
                    (quote(&clock.name), clock.calendar, save.calendars.len());
                de::Error::custom(format_args!(
                    "clock {name} uses calendars[{index}], but the save has {count} calendars"
                ))
            })?;
            clocks.next_id = clock.id.0;
            clocks
                .add(&clock.name, clock.state.load(calendar.clone())?)
                .map_err(de::Error::custom)?;
        }
        clocks.next_id = save.next_id.0;
        Ok(Self {
            mode: save.drive_mode,
            max_delta: save.max_delta.load()?,
            rounder: save.float_residue,
            pacer: Pacer {
                scaler: save.pacing,
            },
            pauses: save.pauses.into_owned(),
            clocks,
        })
    }
}
