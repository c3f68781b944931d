//! The event types that can be saved.

use std::any::{Any, TypeId, type_name};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::v1::EventV1;
use crate::error::ClockError;
use crate::events::Payload;
use crate::sealed::Sealed;

/// Registers the event types that a [`ClockSave`](crate::ClockSave) may hold.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
/// use bevy_ecs::entity::MapEntities;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize, MapEntities)]
/// struct Rent {
///     gold: u32,
/// }
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// app.register_saved_event::<Rent>("rent");
/// app.world_mut()
///     .resource_mut::<Clocks>()
///     .schedule(When::each(Recurrence::each_month()), Rent { gold: 40 })?;
/// assert!(serde_json::to_string(&ClockSave::capture(app.world())?)?.contains("rent"));
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
pub trait ClockAppExt: Sealed {
    /// Lets pending events of type `E` be saved, under `name`. Saves hold that name and not the
    /// type's, so the type can be renamed or moved.
    ///
    /// Derive [`MapEntities`] for `E`, and mark each field that holds an entity with `#[entities]`.
    /// [`ClockSave`](crate::ClockSave) has an example.
    ///
    /// # Panics
    /// Panics if another type has this name, or if this type has another.
    fn register_saved_event<E>(&mut self, name: &'static str) -> &mut Self
    where
        E: Clone + Send + Sync + Serialize + DeserializeOwned + MapEntities + 'static;

    /// Has a load leave out the events that were saved under `name`, for a type that the game no
    /// longer has. Without this, a save that holds one is refused. A name that is registered is
    /// not dropped.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::entity::MapEntities, clock_bevy::prelude::*};
    /// #[derive(Clone, serde::Serialize, serde::Deserialize, MapEntities)]
    /// struct Tithe;
    ///
    /// let mut old = App::new();
    /// old.add_plugins(ClockPlugin::default()).register_saved_event::<Tithe>("tithe");
    /// let id = old.world_mut().resource_mut::<Clocks>().schedule(When::after(9.days()), Tithe)?;
    ///
    /// let mut new = App::new();
    /// new.add_plugins(ClockPlugin::default()).drop_saved_event("tithe");
    /// ClockSave::capture(old.world())?.restore(new.world_mut(), &Default::default())?;
    /// assert_eq!(new.world().resource::<Clocks>().due_at(id), None);
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    fn drop_saved_event(&mut self, name: &'static str) -> &mut Self;
}

impl ClockAppExt for App {
    fn register_saved_event<E>(&mut self, name: &'static str) -> &mut Self
    where
        E: Clone + Send + Sync + Serialize + DeserializeOwned + MapEntities + 'static,
    {
        let mut registry = self.world_mut().get_resource_or_init::<Registry>();
        let old_name = registry
            .writers
            .get(&TypeId::of::<E>())
            .map(|(old, _)| *old);
        let is_new = old_name.is_none() && !registry.readers.contains_key(name);
        assert!(
            is_new || old_name == Some(name),
            "{} cannot be saved as {name:?}: each type has one name, and each name one type",
            type_name::<E>()
        );
        registry
            .writers
            .insert(TypeId::of::<E>(), (name, write::<E>));
        registry.readers.insert(name, read::<E>);
        self
    }

    fn drop_saved_event(&mut self, name: &'static str) -> &mut Self {
        let mut registry = self.world_mut().get_resource_or_init::<Registry>();
        registry.dropped.insert(name);
        self
    }
}

type Writer = fn(&dyn Any) -> ron::Result<String>;
type Reader = fn(&str, &EntityHashMap<Entity>) -> ron::error::SpannedResult<Arc<dyn Payload>>;

#[derive(Resource, Clone, Default)]
pub(super) struct Registry {
    writers: HashMap<TypeId, (&'static str, Writer)>,
    readers: HashMap<&'static str, Reader>,
    dropped: HashSet<&'static str>,
}

impl Registry {
    pub(super) fn of(world: &World) -> Self {
        world.get_resource().cloned().unwrap_or_default()
    }

    pub(super) fn is_dropped(&self, name: &str) -> bool {
        self.dropped.contains(name) && !self.readers.contains_key(name)
    }

    pub(super) fn write(
        &self,
        entity: Option<Entity>,
        payload: &dyn Payload,
    ) -> Result<EventV1, ClockError> {
        let value: &dyn Any = payload;
        let found = self.writers.get(&value.type_id());
        let &(name, write) =
            found.ok_or_else(|| ClockError::UnregisteredEvent(payload.type_name().into()))?;
        let ron = write(value).map_err(|error| refusal(name, error))?;
        let name = name.into();
        Ok(EventV1 { entity, name, ron })
    }

    pub(super) fn read(
        &self,
        event: &EventV1,
        entities: &EntityHashMap<Entity>,
    ) -> Result<Arc<dyn Payload>, ClockError> {
        let found = self.readers.get(event.name.as_str());
        let read = found.ok_or_else(|| ClockError::UnregisteredEvent(event.name.clone()))?;
        read(&event.ron, entities).map_err(|error| refusal(&event.name, error))
    }
}

fn refusal(name: &str, error: impl std::fmt::Display) -> ClockError {
    ClockError::InvalidSave(format!("the value of an event {name:?}: {error}"))
}

fn write<E: Serialize + 'static>(value: &dyn Any) -> ron::Result<String> {
    let value: &E = value.downcast_ref().expect("writers are found by type");
    ron::to_string(value)
}

fn read<E: Payload + DeserializeOwned + MapEntities>(
    text: &str,
    entities: &EntityHashMap<Entity>,
) -> ron::error::SpannedResult<Arc<dyn Payload>> {
    let mut value: E = ron::from_str(text)?;
    value.map_entities(&mut OrPlaceholder(entities));
    Ok(Arc::new(value))
}

/// Bevy's own mapper leaves an unknown entity as it is, where it could name a stranger.
struct OrPlaceholder<'a>(&'a EntityHashMap<Entity>);

impl EntityMapper for OrPlaceholder<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        self.0.get(&source).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _source: Entity, _target: Entity) {}
}
