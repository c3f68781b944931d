//! Removing any of these would break users' code.

use std::ops::IndexMut;

use clock_host::*;

use crate::shared::traits::{State, assert_traits};
use crate::support::*;

#[test]
fn each_type_has_its_promised_traits() {
    assert_traits!([State + Default] for TimeHost, GameClock, HostSettings);
    assert_traits!([State] for Scheduler<String>, Due<String>, Jump, ClockSettings);
    assert_traits!([State] for Followed<String>, Dropped<String>);
    assert_traits!([State] for Timekeeper<String>, Fired<String>, Report<String>, When);
    assert_traits!([State + Copy + Ord] for ScheduledId, GrowthId, RoutineId, Boundary);
    assert_traits!([State] for ClockMessage, ServerFollower);
    assert_traits!([State + Copy] for Reception, ClockGap);
    assert_traits!([State + Copy + Ord] for ClockId, EventId);
    assert_traits!([State + Copy + Default] for DriveMode, CatchUp);
    assert_traits!([State + Copy] for DriveReport, Keep, Follow, ErrorKind, Due<u8>, Pending<'static, String>);
    assert_traits!([State + core::error::Error + From<CoreError> + From<CalendarError>] for Error);
    assert_traits!([IndexMut<ClockId, Output = GameClock>] for TimeHost);
    assert_traits!(
        [serde::Serialize + serde::de::DeserializeOwned]
        for TimeHost, GameClock, Scheduler<String>, ClockId, EventId, DriveMode, CatchUp
    );
}

#[test]
fn ids_and_errors_are_small() {
    assert_eq!((size_of::<ClockId>(), size_of::<Option<EventId>>()), (8, 8));
    assert_eq!(size_of::<Result<(), Error>>(), size_of::<usize>());
}

#[test]
fn a_payload_needs_no_traits_until_it_is_delivered() {
    struct Bare;
    let mut agenda = Scheduler::new(harbour());
    let id = agenda.schedule_at(at(1), Bare);
    agenda.reschedule(id, at(6)).unwrap();
    assert_eq!(agenda.pending().next().map(|event| event.at()), Some(at(6)));
    assert!(agenda.cancel(id).is_some());
}

/// A `Drop` impl anywhere around the payloads would keep this from compiling.
#[test]
fn a_payload_may_borrow_what_is_dropped_before_the_scheduler() {
    let mut agenda = Scheduler::new(harbour());
    let name = String::from("bell");
    let id = agenda.schedule_at(at(1), name.as_str());
    assert_eq!(agenda.cancel(id), Some("bell"));
}
