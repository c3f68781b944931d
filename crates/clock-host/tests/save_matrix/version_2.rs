//! Writers of version 2 for values that the library itself writes as version 1. The clock and the
//! host are read from the fixtures, which ties these copies of the format to the real one.

use clock_calendar::__private::files::Definition;
use clock_calendar::__private::tables::table;
use clock_core::__private::driving::{DeltaRounder, NanoScaler};
use clock_core::__private::save::{Cap, End, Wide};
use clock_host::*;
use serde::{Deserialize, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Save<T> {
    V1,
    V2(T),
}

pub struct Calendar(pub GameCalendar);

impl Serialize for Calendar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = serde_json::to_value(&self.0).unwrap();
        let definition = Definition::deserialize(keys).unwrap();
        if serializer.is_human_readable() {
            definition.serialize(serializer)
        } else {
            Save::V2(definition).serialize(serializer)
        }
    }
}

table! {
    struct ClockState as "a clock's state" {
        now: Timestamp, delta: Micros, pauses: Vec<String>, speed: Scaler;
    }
}

table! {
    struct HostState as "a host's state" {
        drive_mode: DriveMode, pauses: Vec<String>, next_id: Wide<u64>, float_residue: DeltaRounder,
        max_delta: Cap, pacing: NanoScaler;
    }
}

#[derive(Serialize, Deserialize)]
struct Clock {
    state: ClockState,
    calendar: GameCalendar,
    end: End,
}

#[derive(Serialize, Deserialize)]
struct HostedClock {
    id: ClockId,
    name: String,
    calendar: u32,
    state: ClockState,
}

#[derive(Serialize, Deserialize)]
struct Host {
    state: HostState,
    calendars: Vec<GameCalendar>,
    clocks: Vec<HostedClock>,
    end: End,
}

pub fn clock() -> impl Serialize {
    postcard::from_bytes::<Save<Clock>>(include_bytes!("../fixtures/v2/clock.postcard")).unwrap()
}

pub fn host() -> impl Serialize {
    postcard::from_bytes::<Save<Host>>(include_bytes!("../fixtures/v2/host.postcard")).unwrap()
}
