//! Short constructors and generators that the tests share.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use clock_host::*;
use proptest::prelude::*;

pub use crate::harbour::harbour;
pub use crate::shared::values::*;

pub fn secs(secs: i64) -> Micros {
    Micros::from_secs(secs)
}

/// Seconds after the epoch.
pub fn at(seconds: i64) -> Timestamp {
    Timestamp::EPOCH + secs(seconds)
}

pub fn hour(hour: u32) -> HoursTime {
    HoursTime::new(hour, 0, 0)
}

/// An hour in Harbour's first month.
pub fn thaw(day: i64, hour: i64) -> Timestamp {
    at((day - 1) * 40_000 + hour * 2_000)
}

/// Three months of `days` each, and nothing else.
pub fn months_of(days: u32) -> GameCalendar {
    let months = ["One", "Two", "Three"].map(|name| Month::new(name, days));
    months
        .into_iter()
        .fold(GameCalendar::builder(), CalendarBuilder::month)
        .build()
        .unwrap()
}

pub fn clock_at(calendar: GameCalendar, now: Timestamp) -> GameClock {
    let mut clock = GameClock::new(calendar);
    _ = clock.set_now(now);
    clock
}

/// A host with one Harbour clock, named "world".
pub fn host_at(pacing: Rate) -> (TimeHost, ClockId) {
    let mut host = TimeHost::new();
    host.set_pacing(ClockPacing::new(pacing));
    let world = host.add_clock("world", GameClock::new(harbour())).unwrap();
    (host, world)
}

pub fn drain<E: Clone>(agenda: &mut Scheduler<E>, until: Timestamp) -> Vec<(Timestamp, E)> {
    std::iter::from_fn(|| agenda.pop_due(until))
        .map(|due| (due.at(), due.into_payload()))
        .collect()
}

pub fn listed<E: Clone>(agenda: &Scheduler<E>) -> Vec<(Timestamp, E)> {
    agenda
        .pending()
        .map(|event| (event.at(), event.payload().clone()))
        .collect()
}

#[track_caller]
pub fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

pub fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub fn any_timestamp() -> impl Strategy<Value = Timestamp> {
    prop_oneof![
        2 => (any::<i64>(), 0..64).prop_map(|(bits, shift)| bits >> shift),
        1 => (-3..=3i64).prop_map(|offset| i64::MAX.wrapping_add(offset)),
    ]
    .prop_map(Timestamp::from_micros)
}

pub fn teleport(from: Timestamp, to: Timestamp) -> Jump {
    clock_at(harbour(), from).set_now(to)
}
