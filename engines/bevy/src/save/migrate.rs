//! From version 1 of the save to version 2.

use bevy_ecs::entity::EntityHashMap;
use clock_host::{ClockId, Follow, Micros, Pending, ScheduledId, Timekeeper};

use super::v1::{ClocksV1, EntryV1, TimelineV1};
use super::v2::{ClocksV2, EntryV2};
use crate::error::ClockError;

/// For each growing entity, its clock and the age at which its next stage to be announced begins.
type NextStages = EntityHashMap<(ClockId, Micros)>;

pub(super) fn migrate(save: &ClocksV1) -> Result<ClocksV2, ClockError> {
    let clock_ids = save.host.clocks().map(|(id, ..)| id);
    if !clock_ids.eq(save.timelines.iter().map(|line| line.clock)) {
        return Err(ClockError::invalid_save(
            "it must have one timeline for each clock",
        ));
    }
    if (save.passed.iter()).any(|passed| save.host.get(passed.id.clock()).is_none()) {
        return Err(ClockError::invalid_save(
            "an event that was jumped over has no clock",
        ));
    }
    let (mut time, mut next_stages) = (Timekeeper::from(save.host.clone()), NextStages::new());
    for timeline in &save.timelines {
        adopt_timeline(&mut time, save, timeline, &mut next_stages)?;
    }
    adopt_growths(&mut time, save, next_stages)?;
    for owed in &save.frames {
        time.adopt_frame(&owed.frame)?;
    }
    let overstep = save.overstep;
    Ok(ClocksV2 { overstep, time })
}

fn adopt_timeline(
    time: &mut Timekeeper<EntryV2>,
    save: &ClocksV1,
    timeline: &TimelineV1,
    next_stages: &mut NextStages,
) -> Result<(), ClockError> {
    let clock = timeline.clock;
    let convert = |event: Pending<'_, EntryV1>| match *event.payload() {
        EntryV1::Event(ref event) => Ok(EntryV2::Event(event.clone())),
        EntryV1::Stage { entity, age } => {
            let is_second = next_stages.insert(entity, (clock, age)).is_some();
            if is_second || age.is_negative() || event.catch_up().is_some() {
                return Err(ClockError::invalid_save(format_args!(
                    "a change of stage of entity {entity} repeats, or has a negative age"
                )));
            }
            Ok(EntryV2::Nothing)
        }
    };
    let mut events = timeline.events.try_map(convert)?;
    events.retain(|event| *event.payload() != EntryV2::Nothing);

    // That release let a game set a clock's calendar, and leave its events with the old one.
    let in_place = time[clock].clone().set_now(time[clock].now());
    let followed = events.follow_or_drop(&in_place, Follow::KeepRemaining);
    for dropped in followed.dropped() {
        log::warn!("a saved event is called off: {}", dropped.reason());
    }
    // Its patches kept the time that each one-shot had left.
    time.adopt_events(clock, &events, Follow::KeepRemaining)?;
    time.adopt_origin(clock, timeline.origin)?;

    let passed = save.passed.iter().filter(|it| it.id.clock() == clock);
    let passed = passed.map(|it| (it.id, it.at, it.missed, EntryV2::Event(it.event.clone())));
    let due = followed.passed().iter();
    let due = due.map(|it| {
        (
            ScheduledId::new(clock, it.id()),
            it.at(),
            it.missed(),
            it.payload().clone(),
        )
    });
    Ok(time.adopt_occurrences(clock, passed.chain(due))?)
}

fn adopt_growths(
    time: &mut Timekeeper<EntryV2>,
    save: &ClocksV1,
    mut next_stages: NextStages,
) -> Result<(), ClockError> {
    for saved in &save.growths {
        let (entity, clock) = (saved.entity, saved.clock);
        let stages = save.stages.get(saved.stages as usize).ok_or_else(|| {
            ClockError::invalid_save(format_args!("it lacks the stages of entity {entity}"))
        })?;
        // One whose clock was removed had no age or stage left to read.
        if time.clock(clock).is_err() {
            continue;
        }
        let id = time.grow_from(clock, stages, saved.age.clone(), EntryV2::Growth(entity))?;
        if let Some(&(_, age)) = next_stages.get(&entity).filter(|next| next.0 == clock) {
            time.announce_stages_from(id, age)?;
            next_stages.remove(&entity);
        }
    }
    match next_stages.keys().min() {
        Some(entity) => Err(ClockError::invalid_save(format_args!(
            "a change of stage does not belong to the growth of entity {entity}"
        ))),
        None => Ok(()),
    }
}
