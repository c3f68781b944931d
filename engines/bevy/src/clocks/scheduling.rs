//! Scheduling, moving and cancelling events.

use std::any::Any;

use bevy_ecs::entity::Entity;
use clock_host::{ErrorKind, ScheduledId, Timestamp, When};

use super::Clocks;
use crate::entry::Entry;
use crate::error::ClockError;

/// Events.
impl Clocks {
    /// Schedules `event`, which will arrive as a [`Fired<E>`](crate::Fired). Its type needs no
    /// registration, unless it is to be saved.
    ///
    /// Events of all types and clocks come in the order in which they happen. Those of one moment
    /// on one clock come in the order in which they were scheduled.
    ///
    /// # Errors
    /// Returns an error if the clock was removed, if the rule does not fit its calendar or never
    /// occurs, or if the time would pass the range of a timestamp.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let rent = clocks.schedule(When::each(Recurrence::each_month()), "rent")?;
    /// assert_eq!(clocks.event(rent), Some(&"rent"));
    ///
    /// let no_such_day = Recurrence::weekly("Blursday", HoursTime::MIDNIGHT);
    /// assert!(clocks.schedule(When::each(no_such_day), "market").is_err());
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    #[doc(alias("Timer", "delayed"))]
    pub fn schedule<E>(&mut self, when: When, event: E) -> Result<ScheduledId, ClockError>
    where
        E: Clone + Send + Sync + 'static,
    {
        self.add(when, Entry::event(None, event))
    }

    /// Schedules `event` for `entity`. It triggers that entity's observers as well as the global
    /// ones, and is cancelled when the entity is despawned or cleared.
    ///
    /// The entity may be one that `Commands` has yet to spawn. If it is gone before the clocks next
    /// run, its events are cancelled then.
    ///
    /// # Errors
    /// Returns an error in the same cases as [`schedule`](Self::schedule).
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let hen = app.world_mut().spawn_empty().id();
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// let egg = clocks.schedule_for(hen, When::each(Recurrence::each_day()), "lays")?;
    /// app.update();
    ///
    /// app.world_mut().despawn(hen);
    /// assert_eq!(app.world().resource::<Clocks>().due_at(egg), None);
    /// # Ok::<(), BevyError>(())
    /// ```
    pub fn schedule_for<E>(
        &mut self,
        entity: Entity,
        when: When,
        event: E,
    ) -> Result<ScheduledId, ClockError>
    where
        E: Clone + Send + Sync + 'static,
    {
        self.add(when, Entry::event(Some(entity), event))
    }

    /// Cancels an event, and returns whether it was still to come.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let raid = clocks.schedule(When::after(Micros::from_secs(60)), "raid")?;
    /// assert!(clocks.cancel(raid));
    /// assert!(!clocks.cancel(raid));
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn cancel(&mut self, id: ScheduledId) -> bool {
        if let Some(owner) = self.time.payload(id).and_then(Entry::owner) {
            self.owners.remove(owner, id);
        }
        self.time.cancel(id)
    }

    /// Makes an event next due at `at`. It keeps its id, and a repeating one goes on from there.
    ///
    /// # Errors
    /// Returns an error if the event was delivered or cancelled.
    ///
    /// # Examples
    /// ```
    /// # use clock_bevy::prelude::*;
    /// let mut clocks = Clocks::default();
    /// let raid = clocks.schedule(When::after(Micros::from_secs(60)), "raid")?;
    /// clocks.reschedule(raid, Timestamp::MAX)?;
    /// assert_eq!(clocks.due_at(raid), Some(Timestamp::MAX));
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn reschedule(&mut self, id: ScheduledId, at: Timestamp) -> Result<(), ClockError> {
        (self.time.reschedule(id, at)).map_err(|_| ClockError::NotPending(id))
    }

    /// Returns when an event is next due on its clock, or `None` if it is not pending.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let mut clocks = app.world_mut().resource_mut::<Clocks>();
    /// let smelting = clocks.schedule(When::after(Micros::from_secs(60)), "iron bar")?;
    /// let left = clocks.due_at(smelting).map(|at| at - clocks.main().now());
    /// assert_eq!(left, Some(Micros::from_secs(60)));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    #[doc(alias = "remaining")]
    pub fn due_at(&self, id: ScheduledId) -> Option<Timestamp> {
        self.time.due_at(id)
    }

    /// Returns the value of a pending event, if it is an `E`.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_app::prelude::*, clock_bevy::prelude::*};
    /// #[derive(Clone, Debug, PartialEq)]
    /// struct Raid {
    ///     wolves: u32,
    /// }
    ///
    /// let mut app = App::new();
    /// app.add_plugins(ClockPlugin::default());
    /// let raid = app
    ///     .world_mut()
    ///     .resource_mut::<Clocks>()
    ///     .schedule(When::after(Micros::from_secs(60)), Raid { wolves: 5 })?;
    /// assert_eq!(app.world().resource::<Clocks>().event(raid), Some(&Raid { wolves: 5 }));
    /// # Ok::<(), bevy_ecs::error::BevyError>(())
    /// ```
    pub fn event<E: 'static>(&self, id: ScheduledId) -> Option<&E> {
        match self.time.payload(id)? {
            Entry::Event { payload, .. } => (&**payload as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    /// Returns the pending events of `entity`, by clock and then in the order of scheduling.
    ///
    /// # Examples
    /// ```
    /// # use {bevy_ecs::prelude::*, clock_bevy::prelude::*};
    /// let (mut clocks, hen) = (Clocks::default(), World::new().spawn_empty().id());
    /// let egg = clocks.schedule_for(hen, When::each(Recurrence::each_day()), "lays")?;
    /// assert!(clocks.events_of(hen).eq([egg]));
    /// # Ok::<(), clock_bevy::ClockError>(())
    /// ```
    pub fn events_of(&self, entity: Entity) -> impl Iterator<Item = ScheduledId> {
        self.owners.events_of(entity)
    }

    pub(crate) fn cancel_events_of(&mut self, entity: Entity) {
        for id in self.owners.remove_entity(entity) {
            self.time.cancel(id);
        }
    }

    /// Forgets the owner of an event that has fired or been called off, unless more is to come.
    pub(crate) fn disown_if_over(&mut self, id: ScheduledId, entry: &Entry) {
        if let Some(owner) = entry.owner()
            && self.time.payload(id).is_none()
        {
            self.owners.remove(owner, id);
        }
    }

    fn add(&mut self, when: When, entry: Entry) -> Result<ScheduledId, ClockError> {
        when.clock().map(|clock| self.clock(clock)).transpose()?;
        let owner = entry.owner();
        let id = self
            .time
            .schedule(when, entry)
            .map_err(|error| match error.kind() {
                ErrorKind::Overflow => ClockError::OutOfRange,
                _ => error.into(),
            })?;
        if let Some(owner) = owner {
            self.owners.add(owner, id);
        }
        Ok(id)
    }
}
