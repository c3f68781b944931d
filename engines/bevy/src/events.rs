//! What observers and readers receive, and how events of any type share one queue.

use std::any::{Any, TypeId, type_name};
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use clock_host::{ScheduledId, Timestamp};

/// A scheduled event of type `E` has come due. It dereferences to that event.
///
/// Observers are triggered with the clocks stopped at the event's moment, and their commands are
/// applied before time goes on. An event from [`schedule_for`](crate::Clocks::schedule_for) also
/// triggers the observers of its entity, which is its [`event_target`](EntityEvent::event_target).
///
/// It is also written as a message, if the app has called `add_message::<Fired<E>>()`. If there is
/// neither that nor any observer of it, a warning names the type, once.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// #[derive(Clone)]
/// struct BurnsOut;
///
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default());
/// app.add_observer(|fired: On<Fired<BurnsOut>>, mut commands: Commands| {
///     commands.entity(fired.event_target()).despawn();
/// });
/// let torch = app.world_mut().spawn_empty().id();
/// let mut clocks = app.world_mut().resource_mut::<Clocks>();
/// clocks.schedule_for(torch, When::after(Micros::from_secs(600)), BurnsOut)?;
/// clocks.run_for(Micros::from_secs(600))?;
/// app.update();
/// assert!(app.world().get_entity(torch).is_err());
/// # Ok::<(), BevyError>(())
/// ```
#[doc(alias = "just_finished")]
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Fired<E> {
    occurrence: Occurrence,
    payload: E,
}

/// All that a delivery says, apart from its payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occurrence {
    pub(crate) id: ScheduledId,
    pub(crate) at: Timestamp,
    pub(crate) missed: u64,
    pub(crate) is_early: bool,
    pub(crate) entity: Option<Entity>,
}

impl<E> Fired<E> {
    /// Returns the event's own time. For a reader, the clock may be far past it.
    pub const fn at(&self) -> Timestamp {
        self.occurrence.at
    }

    /// Returns the id that scheduling gave, which also names the event's clock.
    pub const fn id(&self) -> ScheduledId {
        self.occurrence.id
    }

    /// Returns how many earlier occurrences this one stands for, as with
    /// [`When::latest`](crate::When::latest).
    pub const fn missed(&self) -> u64 {
        self.occurrence.missed
    }

    /// Returns whether this ends a [sleep](crate::Clocks::sleep_until) that did not last until its
    /// time.
    pub const fn is_early(&self) -> bool {
        self.occurrence.is_early
    }

    /// Returns the entity that the event was scheduled for, if any.
    pub const fn entity(&self) -> Option<Entity> {
        self.occurrence.entity
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &E {
        &self.payload
    }
}

impl<E> Deref for Fired<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.payload
    }
}

impl<E: Send + Sync + 'static> Event for Fired<E> {
    type Trigger<'a> = EntityTrigger;
}

impl<E: Send + Sync + 'static> EntityEvent for Fired<E> {
    /// Returns the event's entity, or [`Entity::PLACEHOLDER`] if it has none.
    fn event_target(&self) -> Entity {
        self.entity().unwrap_or(Entity::PLACEHOLDER)
    }
}

/// A scheduled event of type `E` could not follow its clock's jump, and will never fire: a new
/// calendar lacks the month of its rule, for example. It is also logged as a warning.
///
/// # Examples
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
/// use clock_bevy::{CalledOff, Keep};
///
/// #[derive(Resource)]
/// struct Lost(&'static str);
///
/// let farm = GameClock::new(GameCalendar::four_seasons());
/// let mut app = App::new();
/// app.add_plugins(ClockPlugin::default().with_clock("farm", farm));
/// app.add_observer(|event: On<CalledOff<&'static str>>, mut commands: Commands| {
///     commands.insert_resource(Lost(event.payload()));
/// });
/// let snow = app
///     .world_mut()
///     .resource_mut::<Clocks>()
///     .schedule(When::each(Recurrence::season("Winter")), "snow")?;
///
/// let no_seasons = GameCalendar::gregorian();
/// let mut commands = app.world_mut().commands();
/// commands.set_clock_calendar(snow.clock(), no_seasons, Keep::Timestamp, Follow::KeepDate);
/// app.world_mut().flush();
/// assert_eq!(app.world().resource::<Lost>().0, "snow");
/// # Ok::<(), bevy_ecs::error::BevyError>(())
/// ```
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct CalledOff<E: Send + Sync + 'static> {
    pub(crate) loss: Loss,
    pub(crate) payload: E,
}

/// All that is said of an event that is called off, apart from its payload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Loss {
    pub(crate) id: ScheduledId,
    pub(crate) entity: Option<Entity>,
    pub(crate) reason: clock_host::Error,
}

impl<E: Send + Sync + 'static> CalledOff<E> {
    /// Returns the id that the event had.
    pub const fn id(&self) -> ScheduledId {
        self.loss.id
    }

    /// Returns the entity that the event was scheduled for, if any.
    pub const fn entity(&self) -> Option<Entity> {
        self.loss.entity
    }

    /// Returns why the event could not follow.
    pub const fn reason(&self) -> &clock_host::Error {
        &self.loss.reason
    }

    /// Returns the value that was scheduled.
    pub const fn payload(&self) -> &E {
        &self.payload
    }
}

/// A game's event with its type erased. All events lie in one timekeeper, which is what
/// gives different types one order.
pub(crate) trait Payload: Any + Send + Sync {
    fn type_name(&self) -> &'static str;
    fn fire(&self, world: &mut World, occurrence: Occurrence);
    fn call_off(&self, world: &mut World, loss: Loss);
}

impl<E: Clone + Send + Sync + 'static> Payload for E {
    fn type_name(&self) -> &'static str {
        type_name::<E>()
    }

    fn fire(&self, world: &mut World, occurrence: Occurrence) {
        let fired = Fired {
            occurrence,
            payload: self.clone(),
        };
        if let Some(mut messages) = world.get_resource_mut::<Messages<Fired<E>>>() {
            messages.write(fired.clone());
        } else if !is_observed::<Fired<E>>(world) {
            warn_of_unheard::<E>(world);
        }
        trigger_and_flush(world, fired);
    }

    fn call_off(&self, world: &mut World, loss: Loss) {
        let (name, payload) = (type_name::<E>(), self.clone());
        log::warn!("a scheduled {name} is called off: {}", loss.reason);
        trigger_and_flush(world, CalledOff { loss, payload });
    }
}

fn is_observed<E: Event>(world: &World) -> bool {
    let key = world.event_key::<E>();
    key.is_some_and(|key| world.observers().try_get_observers(key).is_some())
}

/// The types of event that have been warned of.
#[derive(Resource, Default)]
struct Unheard(HashSet<TypeId>);

fn warn_of_unheard<E: 'static>(world: &mut World) {
    let mut unheard = world.get_resource_or_init::<Unheard>();
    if unheard.0.insert(TypeId::of::<E>()) {
        let name = type_name::<E>();
        log::warn!("nothing hears the scheduled {name}: observe On<Fired<E>>, and not On<E>");
    }
}

impl fmt::Debug for dyn Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.type_name())
    }
}

/// `World::trigger` leaves its observers' commands in the queue. They must act before time goes on,
/// or the next event of an entity that they despawn would still fire.
pub(crate) fn trigger_and_flush<'a>(world: &mut World, event: impl Event<Trigger<'a>: Default>) {
    world.trigger(event);
    world.flush();
}

/// Tells both the readers and the observers of `event`.
pub(crate) fn write_and_trigger<'a, E>(world: &mut World, event: E)
where
    E: Event<Trigger<'a>: Default> + Message + Clone,
{
    if let Some(mut messages) = world.get_resource_mut::<Messages<E>>() {
        messages.write(event.clone());
    }
    trigger_and_flush(world, event);
}
