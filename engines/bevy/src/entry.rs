//! The timekeeper's payload.

use std::sync::Arc;

use bevy_ecs::entity::Entity;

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
    /// What a load has left out. Only a sleep keeps it, since that must still end.
    #[cfg(feature = "serde")]
    Nothing,
}

impl Entry {
    pub(crate) fn event(entity: Option<Entity>, event: impl Payload) -> Self {
        let payload = Arc::new(event);
        Self::Event { entity, payload }
    }

    /// The entity that an event was scheduled for.
    pub(crate) const fn owner(&self) -> Option<Entity> {
        match *self {
            Self::Event { entity, .. } => entity,
            _ => None,
        }
    }
}
