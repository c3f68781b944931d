//! Version 1 of the save. It is frozen: binary formats go by position, and RON may store a struct's
//! name, so no name, type or order here may change. Nor may the fields of `ScheduledId`.

use std::time::Duration;

use bevy_ecs::entity::Entity;
use clock_host::{
    Age, ClockId, Frame, Micros, ScheduledId, Scheduler, Stages, TimeHost, Timestamp,
};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClocksV1 {
    pub(super) host: TimeHost,
    /// What Bevy had gathered towards its next fixed step.
    pub(super) overstep: Duration,
    pub(super) frames: Vec<FrameV1>,
    pub(super) timelines: Vec<TimelineV1>,
    pub(super) passed: Vec<PassedV1>,
    pub(super) stages: Vec<Stages>,
    pub(super) growths: Vec<GrowthV1>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FrameV1 {
    pub(super) frame: Frame,
    /// Whether it could be cancelled.
    #[expect(dead_code, reason = "it only holds its place")]
    pub(super) is_extra: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TimelineV1 {
    pub(super) clock: ClockId,
    pub(super) origin: Timestamp,
    pub(super) events: Scheduler<EntryV1>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub(super) enum EntryV1 {
    Event(EventV1),
    Stage { entity: Entity, age: Micros },
}

/// It is a part of later versions too, and so the only one here that is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EventV1 {
    pub(super) entity: Option<Entity>,
    /// The name that its type is registered under.
    pub(super) name: String,
    /// Its value, as RON. Text lets a save be read in any format with no registry at hand.
    pub(super) ron: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PassedV1 {
    pub(super) id: ScheduledId,
    pub(super) at: Timestamp,
    pub(super) missed: u64,
    pub(super) event: EventV1,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GrowthV1 {
    pub(super) entity: Entity,
    pub(super) clock: ClockId,
    pub(super) age: Age,
    /// An index into the save's lists of stages.
    pub(super) stages: u32,
}
