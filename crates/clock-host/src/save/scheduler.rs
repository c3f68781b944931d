//! Saves of schedulers.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use clock_calendar::__private::rules::BoundRule;
use clock_core::__private::save::{End, read_versioned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::v1::{OnceV1, RepeatingV1, SchedulerV1};
use super::{check_counter, check_ids};
use crate::scheduler::event::Repeat;
use crate::scheduler::queue::Event;
use crate::scheduler::{EventId, Scheduler};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", rename_all = "lowercase")]
enum SchedulerSave<'a, E> {
    V1(SchedulerV1<'a, E>),
}

impl<E: Serialize> Serialize for Scheduler<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut once, mut repeating) = (Vec::with_capacity(self.len()), Vec::new());
        for event in self.queue.iter() {
            let (id, at, payload) = (event.id(), event.at(), event.payload());
            match event.repeat {
                None => once.push(OnceV1 { id, at, payload }),
                Some(&Repeat {
                    ref rule,
                    catch_up,
                    starts_after,
                    bound: _,
                }) => {
                    repeating.push(RepeatingV1 {
                        id,
                        at,
                        starts_after,
                        catch_up,
                        rule: Cow::Borrowed(rule),
                        payload,
                    });
                }
            }
        }
        let (next_id, calendar) = (EventId(self.next_id), self.calendar.clone());
        SchedulerSave::V1(SchedulerV1 {
            next_id,
            calendar,
            once,
            repeating,
            end: End::default(),
        })
        .serialize(serializer)
    }
}

impl<'de, E: Deserialize<'de>> Deserialize<'de> for Scheduler<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SchedulerSave::V1(save) = read_versioned(deserializer)?;
        let mut events: Vec<Event<E>> = Vec::with_capacity(save.once.len() + save.repeating.len());
        events.extend(
            save.once
                .into_iter()
                .map(|event| Event::new(event.id, event.at, None, event.payload)),
        );
        for RepeatingV1 {
            id,
            at,
            starts_after,
            catch_up,
            rule,
            payload,
        } in save.repeating
        {
            let bound = BoundRule::new(&save.calendar, &rule)
                .map_err(|error| de::Error::custom(format_args!("event {}: {error}", id.0)))?;
            events.push(Event::new(
                id,
                at,
                Some(Repeat {
                    rule: rule.into_owned(),
                    bound,
                    catch_up,
                    starts_after,
                }),
                payload,
            ));
        }
        events.sort_by_key(Event::id);
        let next_id = save.next_id.0;
        check_counter("next_id", next_id.get())?;
        check_ids(
            "event",
            events.iter().map(|event| event.id().0.get()),
            next_id.get(),
        )?;
        Ok(Self::with_events(save.calendar, next_id, events))
    }
}
