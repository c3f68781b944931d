//! Saves of clocks and hosts.

use alloc::format;
use alloc::vec::Vec;

use clock_calendar::__private::names::quote;
use clock_calendar::__private::tables::fingerprint_of;
use clock_calendar::GameCalendar;
use clock_core::__private::save::{Cap, End, Wide, read_versioned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::day_shares::UnevenDayV2;
use super::distinct::{Distinct, referred};
use super::server::SteeringV2;
use super::v1::{GameClockV1, TimeHostV1};
use super::v2::{ClockStateV2, GameClockV2, HostStateV2, HostedClockV2, TimeHostV2};
use super::{check_counter, check_ids};
use crate::clock::GameClock;
use crate::clock::speed::Speed;
use crate::host::TimeHost;
use crate::host::clock_table::ClockTable;
use crate::host::pacer::Pacer;

impl ClockStateV2 {
    #[inline]
    fn save(clock: &GameClock) -> Self {
        Self {
            now: clock.now,
            delta: clock.delta,
            pauses: clock.pauses.clone(),
            speed: clock.speed.scaler.clone(),
            day_shares: clock.speed.uneven_day().map(UnevenDayV2::save),
            steering: clock.speed.steering().map(SteeringV2::save),
            held: clock.held,
        }
    }

    fn load<E: de::Error>(self, calendar: GameCalendar) -> Result<GameClock, E> {
        if self.delta.is_negative() {
            return Err(E::custom(format_args!(
                "a clock's delta is {}, but must be at least 0",
                self.delta.as_micros()
            )));
        }
        let driven = self.now.checked_add(self.held);
        let driven = driven.filter(|&driven| driven >= self.now).ok_or_else(|| {
            E::custom(format_args!(
                "a clock's held is {}, but must be at least 0, and fit its reading",
                self.held.as_micros()
            ))
        })?;
        let uneven_day = self
            .day_shares
            .map(|day| day.load(&calendar, driven))
            .transpose()?;
        let steering = self.steering.map(SteeringV2::load).transpose()?;
        Ok(GameClock {
            now: self.now,
            held: self.held,
            delta: self.delta,
            speed: Speed::new(self.speed, steering, uneven_day),
            pauses: self.pauses,
            calendar,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum GameClockSave {
    #[serde(skip_serializing)]
    V1(GameClockV1),
    V2(GameClockV2),
}

impl Serialize for GameClock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        GameClockSave::V2(GameClockV2 {
            state: ClockStateV2::save(self),
            calendar: self.calendar.clone(),
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameClock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = match read_versioned(deserializer)? {
            GameClockSave::V1(old) => GameClockV2::from_v1(old),
            GameClockSave::V2(save) => save,
        };
        save.state.load(save.calendar)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum TimeHostSave<'a, Clocks> {
    #[serde(skip_serializing)]
    V1(TimeHostV1<'a>),
    V2(TimeHostV2<Clocks>),
}

impl HostStateV2 {
    fn save(host: &TimeHost) -> Self {
        Self {
            drive_mode: host.mode,
            pauses: host.pauses.clone(),
            next_id: Wide(host.clocks.next_id),
            float_residue: host.rounder,
            max_delta: Cap::save(host.max_delta),
            pacing: host.pacer.scaler.clone(),
        }
    }
}

/// A host's clocks, each with the index of its calendar. They are written one by one, uncollected.
struct HostedClocks<'a>(&'a TimeHost, Vec<u32>);

impl Serialize for HostedClocks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let clocks = self.0.clocks().zip(&self.1);
        serializer.collect_seq(clocks.map(|((id, name, clock), &calendar)| HostedClockV2 {
            id,
            name: name.into(),
            calendar,
            state: ClockStateV2::save(clock),
        }))
    }
}

impl Serialize for TimeHost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut calendars = Distinct::new();
        let indexes = (self.clocks().map(|(.., clock)| &clock.calendar))
            .map(|calendar| calendars.index_of(calendar, fingerprint_of(calendar)));
        TimeHostSave::V2(TimeHostV2 {
            state: HostStateV2::save(self),
            clocks: HostedClocks(self, indexes.collect()),
            calendars: calendars.list.into_iter().cloned().collect(),
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeHost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match read_versioned(deserializer)? {
            TimeHostSave::V1(old) => TimeHostV2::from_v1(old),
            TimeHostSave::V2(save) => save,
        }
        .load()
    }
}

impl TimeHostV2<Vec<HostedClockV2<'_>>> {
    fn load<E: de::Error>(mut self) -> Result<TimeHost, E> {
        self.clocks.sort_by_key(|clock| clock.id);
        check_counter("next_id", self.state.next_id.0)?;
        check_ids(
            "clock",
            self.clocks.iter().map(|clock| clock.id.0),
            self.state.next_id.0,
        )?;

        let mut clocks = ClockTable::default();
        for clock in self.clocks {
            let user = || format!("clock {}", quote(&clock.name));
            let calendar = referred(&self.calendars, clock.calendar, (user, "calendars"))?;
            clocks.next_id = clock.id.0;
            clocks
                .add(&clock.name, clock.state.load(calendar.clone())?)
                .map_err(E::custom)?;
        }
        clocks.next_id = self.state.next_id.0;
        Ok(TimeHost {
            mode: self.state.drive_mode,
            max_delta: self.state.max_delta.load()?,
            rounder: self.state.float_residue,
            pacer: Pacer {
                scaler: self.state.pacing,
            },
            pauses: self.state.pauses,
            clocks,
        })
    }
}
