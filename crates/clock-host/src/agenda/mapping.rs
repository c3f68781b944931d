//! Going through every payload on a clock.

use alloc::vec::Vec;

use super::growths::Life;
use super::overdue::Overdue;
use super::routines::{Follower, OwedStep};
use super::sleep::Sleep;
use super::{Agenda, Entry};
use crate::clock::GameClock;
use crate::ids::ScheduledId;
use crate::scheduler::event::{Due, EventId};

impl<E> Agenda<E> {
    /// Everything that can be cancelled. An event that is owed occurrences comes more than once.
    pub(crate) fn payloads(&self) -> impl Iterator<Item = (ScheduledId, &E)> {
        let owed = self.overdue.iter().map(|due| (due.id, &due.payload.value));
        let events = self.events.queue.iter().chain(self.waits.queue.iter());
        let events = events.map(|event| (event.id(), &event.payload().value));
        let lives = self
            .growths
            .lives
            .iter()
            .map(|(id, life)| (id, &life.payload));
        let routines = [&self.routines, &self.watched].into_iter();
        let followers = routines.clone().flat_map(|it| it.followers.iter());
        let followers = followers.map(|(id, it)| (id, &it.payload));
        let steps = (routines.flat_map(|it| &it.owed)).map(|step| (step.id, &step.payload));
        let listeners = self.listeners.list.iter().map(|it| (it.id, &it.payload));
        let all = owed
            .chain(events)
            .chain(lives)
            .chain(followers)
            .chain(steps)
            .chain(listeners);
        all.map(|(id, payload)| (self.id(id), payload))
    }

    /// What a save holds of this agenda of `clock`, with other payloads.
    pub(crate) fn try_map<T, Failure>(
        &self,
        clock: &GameClock,
        convert: &mut impl FnMut(ScheduledId, &E) -> Result<T, Failure>,
    ) -> Result<Agenda<T>, Failure> {
        let mut convert = |id: EventId, payload: &E| convert(self.id(id), payload);
        let mut entry = |id: EventId,
                         &Entry {
                             keeps_date,
                             ref value,
                         }: &Entry<E>| {
            convert(id, value).map(|value| Entry { keeps_date, value })
        };
        let owed = self.overdue.iter().map(|due| {
            Ok(Due {
                at: due.at,
                id: due.id,
                missed: due.missed,
                payload: entry(due.id, &due.payload)?,
            })
        });
        let mut mapped = Agenda {
            origin: self.origin,
            listeners: self.listeners.as_saved(clock.now),
            overdue: Overdue::new(owed.collect::<Result<Vec<_>, _>>()?),
            events: (self.events).try_map(|event| entry(event.id(), event.payload()))?,
            growths: self.growths.without_lives(),
            routines: self.routines.without_followers(),
            follower: self.follower.clone(),
            ..Agenda::new(self.clock, clock)
        };
        for (id, life) in self.growths.lives.iter() {
            let life = Life {
                age: life.age.clone(),
                table: life.table.clone(),
                entered: life.entered,
                payload: convert(id, &life.payload)?,
            };
            mapped.growths.lives.push(id, life);
        }
        for (id, follower) in self.routines.followers.iter() {
            let follower = Follower {
                table: follower.table.clone(),
                next: follower.next,
                payload: convert(id, &follower.payload)?,
            };
            mapped.routines.followers.push(id, follower);
        }
        for owed in &self.routines.owed {
            mapped.routines.owed.push_back(OwedStep {
                id: owed.id,
                step: owed.step.clone(),
                payload: convert(owed.id, &owed.payload)?,
            });
        }
        for (id, sleep) in self.sleeps.iter() {
            let payload = sleep.payload.as_ref().map(|payload| convert(id, payload));
            let sleep = Sleep {
                until: sleep.until,
                is_skip: sleep.is_skip,
                is_early: sleep.is_early,
                payload: payload.transpose()?,
            };
            mapped.sleeps.push(id, sleep);
        }
        Ok(mapped)
    }
}
