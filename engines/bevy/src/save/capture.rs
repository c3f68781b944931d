//! From a world to a save.

use std::collections::HashMap;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use clock_host::{Scheduler, Stages};

use super::registry::Registry;
use super::v1::{ClocksV1, EntryV1, FrameV1, GrowthV1, PassedV1, TimelineV1};
use crate::clocks::Clocks;
use crate::clocks::agenda::Entry;
use crate::error::ClockError;
use crate::growth::planning::growths;
use crate::ownership::is_gone;

pub(super) fn capture(world: &World) -> Result<ClocksV1, ClockError> {
    let clocks = world.get_resource::<Clocks>().ok_or(ClockError::NoClocks)?;
    let registry = Registry::of(world);
    // An entity that went before it got its hook still has events, which will never fire.
    let is_live = |entry: &Entry| !entry.entity().is_some_and(|entity| is_gone(world, entity));
    let write = |entry: &Entry| match *entry {
        Entry::Event {
            entity,
            ref payload,
        } => registry.write(entity, &**payload).map(EntryV1::Event),
        Entry::Stage { entity, age } => Ok(EntryV1::Stage { entity, age }),
    };

    let mut timelines: Vec<TimelineV1> = Vec::new();
    for (id, _, clock) in clocks.clocks() {
        let (origin, mut events) = match clocks.agenda.timelines.get(&id) {
            Some(timeline) => (timeline.origin, timeline.events.clone()),
            None => (clock.now(), Scheduler::new(clock.calendar().clone())),
        };
        events.retain(|event| is_live(event.payload()));
        timelines.push(TimelineV1 {
            clock: id,
            origin,
            events: events.try_map(|event| write(event.payload()))?,
        });
    }
    let mut passed: Vec<PassedV1> = Vec::new();
    for delivery in &clocks.agenda.passed {
        let occurrence = delivery.occurrence;
        if is_live(&delivery.entry)
            && clocks.get(occurrence.id.clock).is_some()
            && let EntryV1::Event(event) = write(&delivery.entry)?
        {
            passed.push(PassedV1 {
                id: occurrence.id,
                at: occurrence.at,
                missed: occurrence.missed,
                event,
            });
        }
    }
    let frames = clocks.frames.iter().map(|owed| FrameV1 {
        frame: owed.frame.clone(),
        is_extra: owed.can_be_cancelled,
    });
    let fixed = world.get_resource::<Time<Fixed>>();
    let (stages, growths) = capture_growths(world, clocks);
    Ok(ClocksV1 {
        host: clocks.host.clone(),
        overstep: fixed.map_or(Duration::ZERO, Time::overstep),
        frames: frames.collect(),
        timelines,
        passed,
        stages,
        growths,
    })
}

/// Returns the different lists of stages, and the growths that refer to them.
fn capture_growths(world: &World, clocks: &Clocks) -> (Vec<Stages>, Vec<GrowthV1>) {
    let mut lists: Vec<Stages> = Vec::new();
    let mut indexes: HashMap<&Stages, u32> = HashMap::new();
    let mut saved: Vec<GrowthV1> = Vec::new();
    for (entity, growth) in growths(world, clocks) {
        let stages = *indexes.entry(&growth.stages).or_insert_with(|| {
            lists.push(Stages::clone(&growth.stages));
            // There are no more lists than entities, whose indexes are `u32`s.
            lists.len() as u32 - 1
        });
        saved.push(GrowthV1 {
            entity,
            clock: growth.clock,
            age: growth.age.clone(),
            stages,
        });
    }
    (lists, saved)
}
