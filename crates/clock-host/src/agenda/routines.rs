//! The routines that are followed on one clock.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::sync::Arc;

use clock_calendar::__private::building::Incidental;
use clock_calendar::__private::dates::Stretch;
use clock_calendar::__private::rules::{Budget, bind_as, check_plans};
use clock_calendar::{BoundRoutine, GameCalendar, Routine, RoutineStep};
use clock_core::Timestamp;

use super::roster::{Roster, Timed};
use crate::clock::jump::{Jump, Landing};
use crate::error::Error;
use crate::scheduler::event::EventId;
use crate::scheduler::resumption::Resumption;
use crate::settings::named::Named;
use crate::sharing::{Sharing, fingerprint_of};

/// A routine, bound to its clock's calendar.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoutineTable {
    /// Its name in the settings.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) routine: Routine<String>,
    pub(crate) fingerprint: u64,
    pub(crate) bound: BoundRoutine<Arc<str>>,
    /// Deliveries search through these, so that a program with no routines has none of their code.
    step_at: Incidental<Search>,
    next_step: Incidental<Search>,
}

type Search = fn(&BoundRoutine<Arc<str>>, Timestamp) -> Option<RoutineStep<'_, Arc<str>>>;

impl RoutineTable {
    pub(crate) fn step_at(&self, moment: Timestamp) -> Option<&Arc<str>> {
        Some((self.step_at.0)(&self.bound, moment)?.value())
    }

    pub(crate) fn next_after(&self, moment: Timestamp) -> Option<Timestamp> {
        Some((self.next_step.0)(&self.bound, moment)?.starts())
    }
}

/// Someone who follows a routine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Follower<E> {
    pub(crate) table: Arc<RoutineTable>,
    /// When the next step starts.
    pub(crate) next: Option<Timestamp>,
    pub(crate) payload: E,
}

impl<E> Timed for Follower<E> {
    fn due(&self) -> Option<Timestamp> {
        self.next
    }
}

/// A step that is due at once, since a jump or another routine has brought it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OwedStep<E> {
    pub(crate) id: EventId,
    pub(crate) step: Arc<str>,
    pub(crate) payload: E,
}

#[derive(Clone, Debug)]
pub(crate) struct Routines<E> {
    pub(crate) followers: Roster<Follower<E>>,
    pub(crate) owed: VecDeque<OwedStep<E>>,
    tables: Sharing<RoutineTable>,
    last_step: Option<Step>,
}

/// What a routine does at one moment. A crowd that shares the routine need look it up only once.
#[derive(Clone, Debug)]
struct Step {
    table: Arc<RoutineTable>,
    starts: Timestamp,
    name: Arc<str>,
    next: Option<Timestamp>,
}

impl<E> Routines<E> {
    pub(crate) const fn new() -> Self {
        Self {
            followers: Roster::new(),
            owed: VecDeque::new(),
            tables: Sharing::new(),
            last_step: None,
        }
    }

    /// The same tables, for the same followers with other payloads.
    pub(super) fn without_followers<T>(&self) -> Routines<T> {
        Routines {
            tables: self.tables.clone(),
            ..Routines::new()
        }
    }

    #[inline]
    pub(super) fn next_due(&self) -> Option<Timestamp> {
        if self.owed.is_empty() {
            self.followers.next_due()
        } else {
            Some(Timestamp::MIN)
        }
    }

    /// The table of `routine` for one more follower. Routines that are under way `share` a budget,
    /// and go on even if earlier plans hide one of theirs.
    pub(crate) fn table(
        &mut self,
        name: Option<&str>,
        routine: &Routine<String>,
        calendar: &GameCalendar,
        share: Option<&Budget>,
    ) -> Result<Arc<RoutineTable>, Error> {
        let key = fingerprint_of(name, routine);
        let is_wanted =
            |known: &RoutineTable| known.name.as_deref() == name && known.routine == *routine;
        if let Some(known) = self.tables.reuse(key, is_wanted) {
            return Ok(known);
        }
        let own = Budget::default();
        let budget = share.unwrap_or(&own).top_up();
        let bound = bind_as(routine, calendar, |step| Arc::from(step.as_str()), budget)?;
        if share.is_none() {
            check_plans(&bound, budget.top_up())?;
        }
        let table = RoutineTable {
            bound,
            name: name.map(Arc::from),
            routine: routine.clone(),
            fingerprint: key,
            step_at: Incidental(BoundRoutine::current_step),
            next_step: Incidental(BoundRoutine::next_step),
        };
        Ok(self.tables.add(key, table))
    }

    /// Ends a routine, with the steps that it is owed, and returns its payload.
    pub(super) fn remove(&mut self, id: EventId) -> Option<E> {
        self.owed.retain(|owed| owed.id != id);
        let follower = self.followers.remove(id)?;
        (self.tables).release(follower.table.fingerprint, &follower.table);
        Some(follower.payload)
    }
}

impl<E: Clone> Routines<E> {
    /// Takes the first step that is due by `now`, with its time.
    pub(super) fn take(&mut self, now: Timestamp) -> Option<(Timestamp, OwedStep<E>)> {
        if let Some(owed) = self.owed.pop_front() {
            return Some((now, owed));
        }
        let (at, id) = self.followers.first().filter(|&(at, _)| at <= now)?;
        self.followers.edit(id, |follower| {
            let table = &follower.table;
            (self.last_step).take_if(|last| last.starts != at || !Arc::ptr_eq(&last.table, table));
            let step = self.last_step.get_or_insert_with(|| Step {
                table: Arc::clone(table),
                starts: at,
                name: table.step_at(at).cloned().unwrap_or_default(),
                next: table.next_after(at),
            });
            follower.next = step.next;
            let (step, payload) = (Arc::clone(&step.name), follower.payload.clone());
            (at, OwedStep { id, step, payload })
        })
    }

    /// Gives a follower another routine, whose step at `now` comes at once if it is another.
    pub(crate) fn change(&mut self, id: EventId, table: Arc<RoutineTable>, now: Timestamp) {
        let Some(old) = self.followers.get(id).cloned() else {
            return;
        };
        self.owe_due_step(id, &old, now);
        let next = self.go_on(id, &old.payload, old.table.step_at(now), &table, now);
        (self.followers).edit(id, |follower| {
            (follower.table, follower.next) = (table, next)
        });
        self.tables.release(old.table.fingerprint, &old.table);
    }

    /// The same followers after `jump`, with the routines that `named` has under their names.
    /// `call_off` is told of each whose routine is gone, or does not fit the new calendar.
    pub(super) fn carried_over(
        &self,
        old_calendar: &GameCalendar,
        jump: &Jump,
        (old_names, named): (&Named<Routine<String>>, &Named<Routine<String>>),
        mut call_off: impl FnMut(EventId, &Follower<E>, Error),
    ) -> Self {
        let (mut carried, budget) = (Self::new(), Budget::default());
        carried.owed.clone_from(&self.owed);
        for (id, old) in self.followers.iter() {
            let name = old.table.name.as_deref();
            let routine =
                match name.filter(|name| named.get(name).or(old_names.get(name)).is_some()) {
                    Some(name) => named.find(name, "routine").map(|(_, routine)| routine),
                    None => Ok(&old.table.routine),
                };
            let table = routine
                .and_then(|routine| carried.table(name, routine, &jump.calendar, Some(&budget)));
            match table {
                Ok(table) => {
                    let next = carried.resume(id, old, &table, old_calendar, jump);
                    let payload = old.payload.clone();
                    let follower = Follower {
                        table,
                        next,
                        payload,
                    };
                    carried.followers.push(id, follower);
                }
                Err(reason) => {
                    carried.owe_due_step(id, old, jump.from);
                    call_off(id, old, reason);
                }
            }
        }
        carried
    }

    /// Notes what `old` is owed after `jump`, and returns when its next step by `table` starts.
    fn resume(
        &mut self,
        id: EventId,
        old: &Follower<E>,
        table: &RoutineTable,
        old_calendar: &GameCalendar,
        jump: &Jump,
    ) -> Option<Timestamp> {
        if jump.from == jump.to && *old.table == *table {
            return old.next;
        }
        self.owe_due_step(id, old, jump.from);
        let mut told = old.table.step_at(jump.from);
        let pending =
            (old.next.filter(|&next| next > jump.from)).or_else(|| old.table.next_after(jump.from));
        let Some(pending) = pending.filter(|_| jump.landing != Landing::Timestamp) else {
            return self.go_on(id, &old.payload, told, table, jump.to);
        };

        let Resumption { kept, after, .. } = Resumption::new(
            old_calendar,
            jump,
            (Stretch::Date, pending, false),
            |after| old.table.next_after(after),
            |after| table.next_after(after),
        );
        let is_todays = Stretch::Date
            .around(&old_calendar.date_time(jump.from))
            .contains(&pending);
        if is_todays && kept.is_some_and(|kept| kept <= jump.to) {
            told = old.table.step_at(pending);
            self.owe(id, &old.payload, told);
        }
        let next = self.go_on(id, &old.payload, told, table, jump.to)?;
        // A step that its date has had is left out, unless the follower would be left elsewhere.
        let in_force = table.step_at(jump.to);
        let mut starts = core::iter::successors(Some(next), |&start| table.next_after(start));
        match kept.filter(|&kept| kept > jump.to) {
            Some(kept) => Some(kept.min(next)),
            None => starts.find(|&start| start > after || table.step_at(start) != in_force),
        }
    }

    /// Owes the step that `table` has at `now` unless it is `told`, and returns the next's start.
    fn go_on(
        &mut self,
        id: EventId,
        payload: &E,
        told: Option<&Arc<str>>,
        table: &RoutineTable,
        now: Timestamp,
    ) -> Option<Timestamp> {
        self.owe(
            id,
            payload,
            table.step_at(now).filter(|&step| Some(step) != told),
        );
        table.next_after(now)
    }

    fn owe_due_step(&mut self, id: EventId, follower: &Follower<E>, now: Timestamp) {
        let due = follower.next.filter(|&next| next <= now);
        self.owe(
            id,
            &follower.payload,
            due.and_then(|at| follower.table.step_at(at)),
        );
    }

    fn owe(&mut self, id: EventId, payload: &E, step: Option<&Arc<str>>) {
        self.owed.extend(step.map(|step| OwedStep {
            id,
            step: Arc::clone(step),
            payload: payload.clone(),
        }));
    }
}
