//! Version 3 of the save. It is frozen too.

use bevy_ecs::entity::Entity;
use clock_host::{ClockId, Micros, Routine};
use serde::{Deserialize, Serialize};

/// What it has beside the whole of version 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExtrasV3 {
    /// For each clock that has jumped, how much time had passed on it when it last did.
    pub(super) last_jumps: Vec<(ClockId, Micros)>,
    pub(super) waiting: Vec<WaitingV3>,
}

/// A `RoutineFollower` whose routine is not in force, since it was refused or called off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WaitingV3 {
    pub(super) entity: Entity,
    pub(super) clock: ClockId,
    pub(super) routine: RoutineV3,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RoutineV3 {
    Given(Routine<String>),
    Named(String),
}
