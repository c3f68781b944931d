//! The payloads of the timekeeper, which say what signal to emit.

use clock_host::{Boundary, EventId};
use godot::builtin::GString;
use godot::obj::InstanceId;
use serde::{Deserialize, Serialize};

use super::followers::FollowerKey;
use crate::values::engine_text;
use crate::values::payload::Payload;

/// The calendar's signals.
pub(crate) const BOUNDARIES: [(Boundary, &str); 8] = [
    (Boundary::Year, "year_started"),
    (Boundary::Month, "month_started"),
    (Boundary::Season, "season_changed"),
    (Boundary::Day, "day_started"),
    (Boundary::Festival, "festival_started"),
    (Boundary::TimeOfDay, "time_of_day_changed"),
    (Boundary::Hour, "hour_started"),
    (Boundary::Minute, "minute_changed"),
];

/// What a script scheduled.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Event {
    #[serde(with = "engine_text")]
    pub(crate) name: GString,
    pub(crate) payload: Payload,
}

/// Names one `await`. A loaded sleep has the default, for which nothing waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ticket(pub(crate) u64);

/// A `ClockTimer`, for code that does not know its class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    pub(crate) node: InstanceId,
    pub(crate) time_out: fn(InstanceId),
}

impl Timer {
    /// Tells it that its wait is over. Nothing may be bound or locked.
    pub(crate) fn ring(self) {
        (self.time_out)(self.node);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Cue {
    Event(Event),
    Stage,
    Woke(#[serde(skip)] Ticket),
    /// By its place in [`BOUNDARIES`].
    #[serde(skip)]
    Boundary(usize),
    #[serde(skip)]
    WaitEnded(Ticket),
    /// The wait of this `ClockTimer` is over.
    #[serde(skip)]
    Timeout(Timer),
    /// The component of this growth has missed a stage.
    #[serde(skip)]
    MissedStage(EventId),
    #[serde(skip)]
    Step(FollowerKey),
    /// This component may not have heard of the step in force.
    #[serde(skip)]
    MissedStep(FollowerKey),
}
