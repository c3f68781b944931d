//! The timekeeper's payload.

use std::sync::Arc;

use bevy_ecs::entity::Entity;
use bevy_ecs::schedule::InternedScheduleLabel;
use clock_host::Micros;

use crate::events::Payload;

#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Event {
        entity: Option<Entity>,
        payload: Arc<dyn Payload>,
    },
    /// The stages of this entity's `Growth`.
    Growth(Entity),
    /// The steps of this entity's `RoutineFollower`.
    Routine(Entity),
    /// A run of a `GameTick` schedule. Only listeners have it, so it is never saved.
    Tick {
        label: InternedScheduleLabel,
        period: Micros,
    },
    /// What a load has left out. Only a sleep keeps it, since that must still end.
    #[cfg(feature = "serde")]
    Nothing,
}

impl Entry {
    pub(crate) fn event(entity: Option<Entity>, event: impl Payload) -> Self {
        let payload = Arc::new(event);
        Self::Event { entity, payload }
    }

    /// Its entity, and the name of its type, for a report.
    pub(crate) fn description(&self) -> (Option<Entity>, &'static str) {
        match self {
            Self::Event { entity, payload } => (*entity, (**payload).type_name()),
            Self::Growth(entity) => (Some(*entity), "Growth"),
            Self::Routine(entity) => (Some(*entity), "RoutineFollower"),
            Self::Tick { .. } => (None, "GameTick"),
            #[cfg(feature = "serde")]
            Self::Nothing => (None, "()"),
        }
    }

    /// The entity that an event was scheduled for.
    pub(crate) const fn owner(&self) -> Option<Entity> {
        match *self {
            Self::Event { entity, .. } => entity,
            _ => None,
        }
    }
}
