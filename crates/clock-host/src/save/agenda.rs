//! Saves of what is on one clock of a timekeeper. The structs are frozen, like those in `v1`.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use clock_calendar::__private::rules::Budget;
use clock_calendar::Routine;
use clock_core::__private::save::{Whole, Wide};
use clock_core::{Age, Timestamp};
use serde::{Deserialize, Serialize, de};

use super::check_ids;
use super::distinct::{Distinct, referred};
use super::marks::{MarkedEvent, Marks};
use super::scheduler::{load_events, save_events};
use super::v1::{OnceV1, RepeatingV1};
use crate::agenda::growths::{Entered, Life};
use crate::agenda::listener::RULE_RANK;
use crate::agenda::listeners::{Listeners, Progress};
use crate::agenda::overdue::Overdue;
use crate::agenda::routines::{Follower, OwedStep};
use crate::agenda::sleep::Sleep;
use crate::agenda::{Agenda, Entry};
use crate::clock::GameClock;
use crate::host::clock_table::ClockId;
use crate::scheduler::event::{Due, EventId};
use crate::server::follower::ServerFollower;
use crate::sharing::fingerprint_of;
use crate::stages::Stages;

/// `Q` is `Entry<P>`, or a reference to one.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AgendaV1<'a, P, Q> {
    pub(super) clock: ClockId,
    origin: Timestamp,
    next_id: EventId,
    /// How far the present moment's listeners have been told: a rank and a count.
    listeners_told: Option<(Whole<u8>, Whole<u32>)>,
    follower: Option<ServerFollower>,
    overdue: Vec<OverdueV1<Q>>,
    once: Vec<OnceV1<Q>>,
    repeating: Vec<RepeatingV1<'a, Q>>,
    stages: Vec<TableV1<'a, Stages>>,
    growths: Vec<GrowthV1<P>>,
    routines: Vec<TableV1<'a, Routine<String>>>,
    followers: Vec<FollowerV1<P>>,
    owed_steps: Vec<OwedStepV1<'a, P>>,
    sleeps: Vec<SleepV1<P>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OverdueV1<Q> {
    id: EventId,
    at: Timestamp,
    missed: Wide<u64>,
    payload: Q,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TableV1<'a, T: Clone> {
    /// Its name in the settings, or empty if it has none.
    pub(super) name: Cow<'a, str>,
    pub(super) list: Cow<'a, T>,
}

impl<'a, T: Clone> TableV1<'a, T> {
    pub(super) fn new(name: Option<&'a str>, list: &'a T) -> Self {
        Self {
            name: name.unwrap_or_default().into(),
            list: Cow::Borrowed(list),
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&*self.name).filter(|name| !name.is_empty())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GrowthV1<P> {
    id: EventId,
    /// An index into the clock's lists of stages.
    stages: Whole<u32>,
    /// The index of the stage that it has entered.
    stage: Whole<u32>,
    loops: Wide<u64>,
    /// Whether that stage's event has come.
    told: bool,
    age: Age,
    payload: P,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FollowerV1<P> {
    id: EventId,
    /// An index into the clock's routines.
    routine: Whole<u32>,
    /// The last timestamp if there is no next step.
    next: Timestamp,
    payload: P,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwedStepV1<'a, P> {
    id: EventId,
    step: Cow<'a, str>,
    payload: P,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SleepV1<P> {
    id: EventId,
    until: Timestamp,
    skip: bool,
    early: bool,
    /// One or none. An `Option` could not be told from a payload that is written as null.
    payloads: Vec<P>,
}

impl<'a, E> AgendaV1<'a, &'a E, &'a Entry<E>> {
    /// The marks of its events are added to `marks`.
    pub(super) fn save(
        agenda: &'a Agenda<E>,
        clock: &GameClock,
        marks: &mut Vec<MarkedEvent>,
    ) -> Self {
        let (once, repeating) = save_events(&agenda.events, marks);
        let overdue = agenda.overdue.iter().map(|due| OverdueV1 {
            id: due.id,
            at: due.at,
            missed: Wide(due.missed),
            payload: &due.payload,
        });
        let (mut stages, mut routines) = (Distinct::new(), Distinct::new());
        let mut growths = Vec::with_capacity(agenda.growths.lives.len());
        growths.extend(agenda.growths.lives.iter().map(|(id, life)| {
            let (stage, loops) = life.table.place_of(life.entered.ordinal());
            GrowthV1 {
                id,
                stages: Whole(stages.index_of(&life.table, life.table.fingerprint)),
                stage: Whole(stage as u32),
                loops: Wide(loops),
                told: life.entered.is_told(),
                age: life.age.clone(),
                payload: &life.payload,
            }
        }));
        let followers = agenda
            .routines
            .followers
            .iter()
            .map(|(id, follower)| FollowerV1 {
                id,
                routine: Whole(routines.index_of(&follower.table, follower.table.fingerprint)),
                next: follower.next.unwrap_or(Timestamp::MAX),
                payload: &follower.payload,
            });
        let followers = followers.collect();
        let owed_steps = agenda.routines.owed.iter().map(|owed| OwedStepV1 {
            id: owed.id,
            step: Cow::Borrowed(&*owed.step),
            payload: &owed.payload,
        });
        let sleeps = agenda.sleeps.iter().map(|(id, sleep)| SleepV1 {
            id,
            until: sleep.until,
            skip: sleep.is_skip,
            early: sleep.is_early,
            payloads: sleep.payload.iter().collect(),
        });
        let progress = agenda.listeners.progress(clock.now);
        let (stages, routines) = (stages.list.into_iter(), routines.list.into_iter());
        Self {
            clock: agenda.clock,
            origin: agenda.origin,
            next_id: EventId(agenda.events.next_id),
            listeners_told: progress.map(|told| (Whole(told.rank), Whole(told.count))),
            follower: agenda.follower.clone(),
            overdue: overdue.collect(),
            once,
            repeating,
            stages: stages
                .map(|it| TableV1::new(it.name.as_deref(), &it.stages))
                .collect(),
            growths,
            routines: routines
                .map(|it| TableV1::new(it.name.as_deref(), &it.routine))
                .collect(),
            followers,
            owed_steps: owed_steps.collect(),
            sleeps: sleeps.collect(),
        }
    }
}

impl<P> AgendaV1<'_, P, Entry<P>> {
    pub(super) fn load<E: de::Error>(
        mut self,
        clock: &GameClock,
        marks: Marks,
        budget: &Budget,
    ) -> Result<Agenda<P>, E> {
        self.check_ids()?;
        let mut agenda = Agenda::new(self.clock, clock);
        (agenda.origin, agenda.follower) = (self.origin, self.follower);
        agenda.listeners = Listeners::new(match self.listeners_told {
            Some((Whole(rank), _)) if rank > RULE_RANK => {
                return Err(E::custom(format_args!(
                    "listeners_told has the rank {rank}, but that must be at most {RULE_RANK}"
                )));
            }
            told => told.map(|(Whole(rank), Whole(count))| Progress { rank, count }),
        });
        agenda.events = load_events(
            clock.calendar.clone(),
            self.next_id,
            self.once,
            self.repeating,
            marks,
            budget,
        )?;
        agenda.overdue = Overdue::new(self.overdue.into_iter().map(|due| Due {
            at: due.at,
            id: due.id,
            missed: due.missed.0,
            payload: due.payload,
        }));
        load_growths(&mut agenda, &self.stages, self.growths)?;
        load_followers(&mut agenda, &self.routines, self.followers, budget)?;
        (agenda.routines.owed).extend(self.owed_steps.into_iter().map(|owed| OwedStep {
            id: owed.id,
            step: owed.step.into(),
            payload: owed.payload,
        }));
        for mut saved in self.sleeps {
            let sleep = Sleep {
                until: saved.until,
                is_skip: saved.skip,
                is_early: saved.early,
                payload: saved.payloads.pop(),
            };
            if !saved.payloads.is_empty() {
                let id = saved.id.0;
                return Err(E::custom(format_args!(
                    "sleep {id} has more than one payload"
                )));
            }
            agenda.sleeps.push(saved.id, sleep);
        }
        Ok(agenda)
    }

    /// Puts the lists in the order of their ids, which must all differ and have been given out.
    fn check_ids<E: de::Error>(&mut self) -> Result<(), E> {
        self.growths.sort_by_key(|growth| growth.id);
        self.followers.sort_by_key(|follower| follower.id);
        self.sleeps.sort_by_key(|sleep| sleep.id);
        let mut ids: Vec<EventId> = self.once.iter().map(|event| event.id).collect();
        ids.extend(self.repeating.iter().map(|event| event.id));
        ids.extend(self.growths.iter().map(|growth| growth.id));
        ids.extend(self.followers.iter().map(|follower| follower.id));
        ids.extend(self.sleeps.iter().map(|sleep| sleep.id));
        ids.sort();
        let next_id = self.next_id.0.get();
        check_ids("event", ids.into_iter().map(|id| id.0.get()), next_id)?;
        // One rule may be owed many times, and may have been called off since.
        let owed = self.overdue.iter().map(|due| due.id);
        let last = owed.chain(self.owed_steps.iter().map(|step| step.id)).max();
        check_ids("event", last.into_iter().map(|id| id.0.get()), next_id)
    }
}

fn load_growths<P, E: de::Error>(
    agenda: &mut Agenda<P>,
    lists: &[TableV1<'_, Stages>],
    growths: Vec<GrowthV1<P>>,
) -> Result<(), E> {
    let fingerprint = |list: &TableV1<'_, Stages>| fingerprint_of(list.name(), &*list.list);
    let fingerprints: Vec<u64> = lists.iter().map(fingerprint).collect();
    for saved in growths {
        let (id, Whole(index)) = (saved.id.0, saved.stages);
        let list = referred(lists, index, (|| format!("growth {id}"), "stages"))?;
        let key = fingerprints[index as usize];
        let table = (agenda
            .growths
            .table_by_fingerprint(key, list.name(), &list.list))
        .map_err(|error| E::custom(format_args!("growth {id}: {error}")))?;
        let (Whole(stage), Wide(loops)) = (saved.stage, saved.loops);
        let ordinal = table.ordinal_of(stage as usize, loops);
        let ordinal = ordinal
            .filter(|&ordinal| ordinal < 1 << 63)
            .ok_or_else(|| {
                E::custom(format_args!(
                    "growth {id} is in stage {stage} after {loops} loops, which its stages lack"
                ))
            })?;
        let life = Life {
            age: saved.age,
            table,
            entered: Entered::new(ordinal, saved.told),
            payload: saved.payload,
        };
        agenda.growths.lives.push(saved.id, life);
    }
    Ok(())
}

fn load_followers<P, E: de::Error>(
    agenda: &mut Agenda<P>,
    lists: &[TableV1<'_, Routine<String>>],
    followers: Vec<FollowerV1<P>>,
    budget: &Budget,
) -> Result<(), E> {
    for saved in followers {
        let id = saved.id.0;
        let list = referred(
            lists,
            saved.routine.0,
            (|| format!("follower {id}"), "routines"),
        )?;
        let table = (agenda.routines.table(
            list.name(),
            &list.list,
            &agenda.events.calendar,
            Some(budget),
        ))
        .map_err(|error| E::custom(format_args!("follower {id}: {error}")))?;
        let follower = Follower {
            table,
            next: Some(saved.next).filter(|&next| next != Timestamp::MAX),
            payload: saved.payload,
        };
        agenda.routines.followers.push(saved.id, follower);
    }
    Ok(())
}
