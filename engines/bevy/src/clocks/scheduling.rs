//! Scheduling, moving and cancelling events.

use std::any::Any;
use std::sync::Arc;

use bevy_ecs::entity::Entity;
use clock_host::{ClockId, Scheduler, Timestamp};

use super::Clocks;
use super::agenda::Entry;
use crate::error::ClockError;
use crate::events::Payload;
use crate::scheduled_id::ScheduledId;
use crate::when::{Timing, When};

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
        self.add(None, when, Arc::new(event))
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
        self.add(Some(entity), when, Arc::new(event))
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
        let passed = &mut self.agenda.passed;
        let count = passed.len();
        passed.retain(|delivery| delivery.occurrence.id != id);
        let was_passed = passed.len() < count;
        self.agenda.remove(id).is_some() || was_passed
    }

    /// Makes an event next due at `at`. It keeps its id, and a repeating one goes on from there.
    ///
    /// # Errors
    /// Returns an error if the event was delivered or cancelled, or is a one-shot that a jump has
    /// passed over.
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
        let timeline = self.agenda.timelines.get_mut(&id.clock);
        timeline
            .and_then(|timeline| timeline.events.reschedule(id.event, at).ok())
            .ok_or(ClockError::NotPending(id))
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
        self.agenda.next_of(id).map(|(at, _)| at)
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
        let (_, entry) = self.agenda.next_of(id)?;
        match entry {
            Entry::Event { payload, .. } => (&**payload as &dyn Any).downcast_ref(),
            Entry::Stage { .. } => None,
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
        self.agenda.events_of(entity)
    }

    fn add(
        &mut self,
        entity: Option<Entity>,
        when: When,
        payload: Arc<dyn Payload>,
    ) -> Result<ScheduledId, ClockError> {
        let clock = when.clock.unwrap_or_else(|| self.main_id());
        let from = self.moment(clock)?;
        let calendar = self.host[clock].calendar().clone();
        let events = self.scheduler(clock)?;
        let entry = Entry::Event { entity, payload };
        let event = match when.timing {
            Timing::At(at) => events.schedule_at(at, entry),
            Timing::After(span) => {
                let at = from.checked_add(span);
                events.schedule_at(at.ok_or(ClockError::OutOfRange)?, entry)
            }
            Timing::Next(rule) => {
                let at = calendar.next_occurrence(&rule, from)?;
                events.schedule_at(at.ok_or(ClockError::OutOfRange)?, entry)
            }
            Timing::Every(..) if *events.calendar() != calendar => {
                return Err(ClockError::StaleCalendar(clock));
            }
            Timing::Every(rule, catch_up) => events.schedule_every(from, rule, catch_up, entry)?,
        };
        let id = ScheduledId { clock, event };
        if let Some(entity) = entity {
            self.agenda.own(entity, id);
        }
        Ok(id)
    }

    pub(crate) fn scheduler(&mut self, id: ClockId) -> Result<&mut Scheduler<Entry>, ClockError> {
        if !self.agenda.timelines.contains_key(&id) {
            self.agenda.match_clocks(&self.host);
        }
        let timeline = self.agenda.timelines.get_mut(&id);
        let (timeline, clock) = timeline
            .zip(self.host.get(id))
            .ok_or(ClockError::UnknownClock(id))?;
        // A game may set a calendar directly as it starts, while there is nothing to take along.
        if timeline.events.is_empty() && timeline.events.calendar() != clock.calendar() {
            let in_place = clock.clone().set_now(clock.now());
            timeline
                .events
                .follow(&in_place, clock_host::Follow::KeepDate)?;
        }
        Ok(&mut timeline.events)
    }
}
