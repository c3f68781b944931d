//! Saves of schedulers.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt::Display;

use clock_calendar::__private::rules::Budget;
use clock_calendar::GameCalendar;
use clock_core::__private::save::{End, read_versioned};
use clock_core::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::marks::{MarkedEvent, Marks};
use super::v1::{OnceV1, RepeatingV1, SchedulerV1};
use super::{check_counter, check_ids};
use crate::scheduler::binder::Binder;
use crate::scheduler::event::{Repeat, Rule, just_before};
use crate::scheduler::queue::Queue;
use crate::scheduler::{EventId, Scheduler};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum SchedulerSave<'a, E> {
    #[serde(skip_serializing)]
    V1(SchedulerV1<'a, E>),
    V2(SchedulerV2<'a, E>),
}

/// Frozen, like the structs in `v1`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SchedulerV2<'a, E> {
    marks: Vec<MarkedEvent>,
    state: SchedulerV1<'a, E>,
}

impl<E: Serialize> Serialize for Scheduler<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut marks = Vec::new();
        let (once, repeating) = save_events(self, &mut marks);
        let (next_id, calendar) = (EventId(self.next_id), self.calendar.clone());
        let state = SchedulerV1 {
            next_id,
            calendar,
            once,
            repeating,
            end: End::default(),
        };
        SchedulerSave::V2(SchedulerV2 { marks, state }).serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Scheduler<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (save, marks) = match read_versioned(deserializer)? {
            SchedulerSave::V1(state) => (state, Marks::InStarts),
            SchedulerSave::V2(save) => (save.state, Marks::listed(save.marks)?),
        };
        load_events(
            save.calendar,
            save.next_id,
            save.once,
            save.repeating,
            marks,
            &Budget::default(),
        )
    }
}

/// The one-shots and the repeating events, whose marks are added to `marks`.
pub(super) fn save_events<'a, E>(
    scheduler: &'a Scheduler<E>,
    marks: &mut Vec<MarkedEvent>,
) -> (Vec<OnceV1<&'a E>>, Vec<RepeatingV1<'a, &'a E>>) {
    let (mut once, mut repeating) = (Vec::with_capacity(scheduler.len()), Vec::new());
    for event in scheduler.queue.iter() {
        let (id, at, payload) = (event.id(), event.at(), event.payload());
        match event.repeat {
            None => once.push(OnceV1 { id, at, payload }),
            Some(Repeat {
                rule,
                starts_after,
                mark,
            }) => {
                marks.extend(mark.map(|mark| MarkedEvent::new(id, mark)));
                repeating.push(RepeatingV1 {
                    id,
                    at,
                    starts_after,
                    catch_up: rule.catch_up,
                    rule: Cow::Borrowed(&rule.recurrence),
                    payload,
                });
            }
        }
    }
    (once, repeating)
}

pub(super) fn load_events<E, Fault: de::Error>(
    calendar: GameCalendar,
    next_id: EventId,
    mut once: Vec<OnceV1<E>>,
    mut repeating: Vec<RepeatingV1<'_, E>>,
    mut marks: Marks,
    budget: &Budget,
) -> Result<Scheduler<E>, Fault> {
    once.sort_by_key(|event| event.id);
    repeating.sort_by_key(|event| event.id);
    let once_ids = once.iter().map(|event| event.id.0.get());
    let repeating_ids = repeating.iter().map(|event| event.id.0.get());
    let mut ids: Vec<u64> = once_ids.chain(repeating_ids).collect();
    ids.sort();
    let next_id = next_id.0;
    check_counter("next_id", next_id.get())?;
    check_ids("event", ids.into_iter(), next_id.get())?;

    // The queue takes events in the order of their ids, so the two lists are merged.
    let mut queue: Queue<E> = Queue::new();
    let binder = Binder::new(&calendar, budget);
    let mut once = once.into_iter().peekable();
    for event in repeating {
        while let Some(older) = once.next_if(|once| once.id < event.id) {
            queue.push(older.id, older.at, None, older.payload);
        }
        let is_parked = event.at == Timestamp::MAX;
        let after = if is_parked {
            Timestamp::EPOCH
        } else {
            just_before(event.at)
        };
        let refuse = |why: &dyn Display| Fault::custom(format_args!("event {}: {why}", event.id.0));
        let rule = Rule {
            bound: binder
                .load(&event.rule, after)
                .map_err(|why| refuse(&why))?,
            recurrence: event.rule.into_owned(),
            catch_up: event.catch_up,
        };
        let times = (event.at, event.starts_after);
        let repeat = marks.take(event.id, times, &rule, (&calendar, budget));
        let repeat = repeat.map_err(|why| refuse(&why))?;
        queue.push(event.id, event.at, Some(repeat), event.payload);
    }
    marks.finish()?;
    for event in once {
        queue.push(event.id, event.at, None, event.payload);
    }
    Ok(Scheduler {
        calendar,
        next_id,
        queue,
    })
}
