//! Every clock's pending events, and which entity each belongs to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::entity::{Entity, EntityHashMap};
use clock_host::{ClockId, Due, Micros, Pending, Scheduler, TimeHost, Timestamp};

use crate::events::{Occurrence, Payload};
use crate::scheduled_id::ScheduledId;

/// What a scheduler holds.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Event {
        entity: Option<Entity>,
        payload: Arc<dyn Payload>,
    },
    /// `entity` enters the stage that begins at `age`.
    Stage { entity: Entity, age: Micros },
}

impl Entry {
    pub(crate) const fn entity(&self) -> Option<Entity> {
        match *self {
            Self::Event { entity, .. } => entity,
            Self::Stage { entity, .. } => Some(entity),
        }
    }
}

/// An event that has left its scheduler.
#[derive(Clone, Debug)]
pub(crate) struct Delivery {
    pub(crate) occurrence: Occurrence,
    pub(crate) entry: Entry,
}

impl Delivery {
    pub(crate) fn new(clock: ClockId, due: Due<Entry>) -> Self {
        let event = due.id();
        let occurrence = Occurrence {
            id: ScheduledId { clock, event },
            at: due.at(),
            missed: due.missed(),
            entity: due.payload().entity(),
        };
        let entry = due.into_payload();
        Self { occurrence, entry }
    }
}

/// One clock's events.
#[derive(Debug)]
pub(crate) struct Timeline {
    pub(crate) events: Scheduler<Entry>,
    /// Where the clock started or last jumped to. Run conditions count intervals from here.
    pub(crate) origin: Timestamp,
    pub(crate) stretch: Stretch,
}

/// A stretch of time in which a clock has neither jumped nor been loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stretch {
    pub(crate) start: Timestamp,
    /// Tells apart two loads of one save.
    serial: u64,
}

impl Stretch {
    pub(crate) fn new(start: Timestamp) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        Self { start, serial }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Agenda {
    pub(crate) timelines: BTreeMap<ClockId, Timeline>,
    /// What jumps have passed over. It is delivered before anything else.
    pub(crate) passed: VecDeque<Delivery>,
    /// The events of each entity. This is kept here and not in a component, so that a load replaces
    /// it, and an entity from before the load holds no id that now means another event.
    owned: EntityHashMap<BTreeSet<ScheduledId>>,
    /// Entities that have been given events, and may not yet have the hook that cancels them.
    pub(crate) unwatched: Vec<Entity>,
    /// Each entity with a `Growth`, and its next change of stage.
    pub(crate) growing: EntityHashMap<Option<ScheduledId>>,
    /// The entity whose `Growth` this crate is replacing, having seen to its stage event already.
    pub(crate) replanned: Option<Entity>,
}

impl Agenda {
    /// Gives each new clock a timeline, and drops those of removed clocks.
    pub(crate) fn match_clocks(&mut self, host: &TimeHost) {
        let ids = host.clocks().map(|(id, ..)| id);
        if ids.eq(self.timelines.keys().copied()) {
            return;
        }
        self.timelines.retain(|&id, _| host.get(id).is_some());
        self.passed
            .retain(|delivery| host.get(delivery.occurrence.id.clock).is_some());
        self.owned.retain(|_, ids| {
            ids.retain(|id| host.get(id.clock).is_some());
            !ids.is_empty()
        });
        for (id, _, clock) in host.clocks() {
            self.timelines.entry(id).or_insert_with(|| Timeline {
                events: Scheduler::new(clock.calendar().clone()),
                origin: clock.now(),
                stretch: Stretch::new(clock.now()),
            });
        }
    }

    pub(crate) fn get(&self, id: ScheduledId) -> Option<Pending<'_, Entry>> {
        self.timelines.get(&id.clock)?.events.get(id.event)
    }

    /// When an event is next due and what it holds, even if a jump has passed over it.
    pub(crate) fn next_of(&self, id: ScheduledId) -> Option<(Timestamp, &Entry)> {
        match self.passed.iter().find(|passed| passed.occurrence.id == id) {
            Some(passed) => Some((passed.occurrence.at, &passed.entry)),
            None => self.get(id).map(|event| (event.at(), event.payload())),
        }
    }

    /// Takes an event out of its scheduler.
    pub(crate) fn remove(&mut self, id: ScheduledId) -> Option<Entry> {
        let entry = self.timelines.get_mut(&id.clock)?.events.cancel(id.event)?;
        self.disown(entry.entity(), id);
        Some(entry)
    }

    /// Takes the first event that is due. Of those due together, the earlier clock's come first.
    pub(crate) fn pop_due(&mut self, host: &TimeHost) -> Option<Delivery> {
        let delivery = self.timelines.iter_mut().find_map(|(&clock, timeline)| {
            let due = timeline.events.pop_due(host.get(clock)?.now())?;
            Some(Delivery::new(clock, due))
        })?;
        self.disown_if_gone(delivery.occurrence);
        Some(delivery)
    }

    pub(crate) fn own(&mut self, entity: Entity, id: ScheduledId) {
        let ids = self.owned.entry(entity).or_default();
        if ids.is_empty() {
            self.unwatched.push(entity);
        }
        ids.insert(id);
    }

    /// Forgets the owner of an event that has occurred, unless it will occur again.
    pub(crate) fn disown_if_gone(&mut self, occurrence: Occurrence) {
        if occurrence.entity.is_some() && self.get(occurrence.id).is_none() {
            self.disown(occurrence.entity, occurrence.id);
        }
    }

    fn disown(&mut self, entity: Option<Entity>, id: ScheduledId) {
        if let Some(entity) = entity
            && let Some(ids) = self.owned.get_mut(&entity)
            && ids.remove(&id)
            && ids.is_empty()
        {
            self.owned.remove(&entity);
        }
    }

    pub(crate) fn events_of(&self, entity: Entity) -> impl Iterator<Item = ScheduledId> {
        self.owned.get(&entity).into_iter().flatten().copied()
    }

    pub(crate) fn remove_events_of(&mut self, entity: Entity) {
        for id in self.owned.remove(&entity).unwrap_or_default() {
            self.remove(id);
        }
    }
}
