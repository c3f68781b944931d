//! Version 2 of the save. It is frozen, as version 1 is.

use std::time::Duration;

use bevy_ecs::entity::Entity;
use clock_host::Timekeeper;
use serde::{Deserialize, Serialize};

use super::v1::EventV1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClocksV2 {
    /// What Bevy had gathered towards its next fixed step.
    pub(super) overstep: Duration,
    pub(super) time: Timekeeper<EntryV2>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub(super) enum EntryV2 {
    Event(EventV1),
    Growth(Entity),
    /// The end of a sleep whose event an earlier load left out.
    Nothing,
    Routine(Entity),
}

impl EntryV2 {
    pub(super) const fn entity(&self) -> Option<Entity> {
        match *self {
            Self::Event(EventV1 { entity, .. }) => entity,
            Self::Growth(entity) | Self::Routine(entity) => Some(entity),
            Self::Nothing => None,
        }
    }
}
