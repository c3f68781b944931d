//! Taking events along when their clock jumps.
//!
//! Every event's fate is planned first, which can fail and changes nothing. Then the plans are
//! carried out, which cannot fail.

use alloc::vec::Vec;
use core::mem;

use clock_calendar::__private::rules::BoundRule;
use clock_calendar::GameCalendar;
use clock_core::{Micros, Timestamp};

use super::Scheduler;
use super::event::{Due, Pending, Repeat, just_before};
use super::queue::{Event, Queue};
use crate::clock::jump::{Jump, same_date};
use crate::error::Error;

/// What pending events keep when their scheduler [follows](Scheduler::follow) a jump.
///
/// It applies to one-shots, to [`Recurrence::every`](crate::Recurrence::every), to the start of a
/// rule that has not begun, and to an occurrence that was [rescheduled](Scheduler::reschedule) to a
/// time its rule does not give. Otherwise rules keep to the calendar: the 6:00 bell rings at 6:00.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Follow {
    /// Their date and time: the wedding stays on the 13th.
    KeepDate,
    /// The time left until them: the bread still needs ten minutes.
    KeepRemaining,
}

impl<E: Clone> Scheduler<E> {
    /// Teleports with the clock: takes on its calendar, and restarts each rule from its new
    /// reading.
    ///
    /// The occurrences of rules that were jumped over, up to and including the new reading, are not
    /// delivered. After a jump backwards they come again.
    ///
    /// It returns, in order, the events that the jump takes out of the queue, so that none is lost
    /// unseen:
    /// - With [`Follow::KeepDate`], the one-shots and rescheduled occurrences at or before the new
    ///   reading.
    /// - A restarted rule's occurrences that were due before the jump but not yet delivered, folded
    ///   into the last as by [`CatchUp::Latest`](crate::CatchUp::Latest).
    ///
    /// # Errors
    /// If the new calendar lacks a name that a rule uses or a date that a one-shot keeps, or an
    /// event would pass the range of a timestamp. Nothing changes then, and [`Error::event`] says
    /// which it was.
    ///
    /// ```
    /// use clock_host::{Follow, GameClock, Micros, Scheduler};
    ///
    /// let mut clock = GameClock::default();
    /// let mut agenda = Scheduler::new(clock.calendar().clone());
    /// agenda.schedule_at(clock.now() + Micros::from_secs(600), "bread is done");
    ///
    /// let jump = clock.set_now(clock.now() + Micros::from_secs(86_400));
    /// agenda.follow(&jump, Follow::KeepRemaining)?;
    /// assert_eq!(agenda.next_due(), Some(clock.now() + Micros::from_secs(600)));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn follow(&mut self, jump: &Jump, keep: Follow) -> Result<Vec<Due<E>>, Error> {
        let planner = Planner::new(&self.calendar, jump, keep);
        let mut plans: Vec<Plan> = Vec::with_capacity(self.len());
        for event in self.queue.iter() {
            let plan = planner.plan(event);
            plans.push(plan.map_err(|error| error.for_event(event.id()))?);
        }

        let mut kept: Vec<Event<E>> = Vec::with_capacity(plans.len());
        let mut passed: Vec<Due<E>> = Vec::new();
        let old_queue = mem::replace(&mut self.queue, Queue::new(Vec::new()));
        // Both are in the order of the ids, so each event meets its own plan.
        for (event, plan) in old_queue.into_events().zip(plans) {
            plan.carry_out(event, &mut kept, &mut passed);
        }
        *self = Self::with_events(jump.calendar.clone(), self.next_id, kept);
        // The sort is stable, so events of one moment stay in the order of scheduling.
        passed.sort_by_key(Due::at);
        Ok(passed)
    }
}

/// What a jump does to one event.
enum Plan {
    /// A one-shot stays in the queue, due at this time.
    Stay(Timestamp),
    /// A one-shot, due at this time, was jumped over and is handed back.
    Pass(Timestamp),
    /// A repeating event starts again.
    Restart {
        /// Its rule in the new calendar.
        bound: BoundRule,
        /// The moment after which that rule applies.
        starts_after: Timestamp,
        next: Timestamp,
        left_behind: Option<LeftBehind>,
    },
}

/// The occurrences that a restart takes out of the queue, folded into the last of them.
struct LeftBehind {
    last: Timestamp,
    /// How many came before the last.
    missed: u64,
}

impl Plan {
    /// Adds what remains of `event` to `kept`, and what the jump takes of it to `passed`.
    fn carry_out<E: Clone>(
        self,
        mut event: Event<E>,
        kept: &mut Vec<Event<E>>,
        passed: &mut Vec<Due<E>>,
    ) {
        let id = event.id();
        match self {
            Self::Stay(at) => {
                event.set_at(at);
                kept.push(event);
            }
            Self::Pass(at) => passed.push(Due {
                at,
                id,
                missed: 0,
                payload: event.into_payload(),
            }),
            Self::Restart {
                bound,
                starts_after,
                next,
                left_behind,
            } => {
                if let Some(LeftBehind { last, missed }) = left_behind {
                    passed.push(Due {
                        at: last,
                        id,
                        missed,
                        payload: event.payload().clone(),
                    });
                }
                if let Some(repeat) = event.repeat_mut() {
                    repeat.bound = bound;
                    repeat.starts_after = starts_after;
                }
                event.set_at(next);
                kept.push(event);
            }
        }
    }
}

/// Works out each event's [`Plan`] for one jump.
///
/// An event's times, and `jump.from`, are from before the jump and are read in the old calendar.
/// Only a time that has been moved can be compared with `jump.to`.
struct Planner<'a> {
    old_calendar: &'a GameCalendar,
    changes_calendar: bool,
    jump: &'a Jump,
    keep: Follow,
}

impl<'a> Planner<'a> {
    fn new(old_calendar: &'a GameCalendar, jump: &'a Jump, keep: Follow) -> Self {
        Self {
            old_calendar,
            changes_calendar: *old_calendar != jump.calendar,
            jump,
            keep,
        }
    }

    fn plan<E>(&self, event: Pending<'_, E>) -> Result<Plan, Error> {
        match event.repeat {
            None => self.plan_one_shot(event.at()),
            Some(repeat) => self.plan_restart(event.at(), repeat),
        }
    }

    fn plan_one_shot(&self, at: Timestamp) -> Result<Plan, Error> {
        let at = self.moved(at)?;
        // An event that keeps the time left until it moves with the clock, so is never jumped over.
        if self.keep == Follow::KeepDate && at <= self.jump.to {
            Ok(Plan::Pass(at))
        } else {
            Ok(Plan::Stay(at))
        }
    }

    /// Plans for a repeating event that is due at `at`.
    fn plan_restart(&self, at: Timestamp, repeat: &Repeat) -> Result<Plan, Error> {
        let bound = BoundRule::new(&self.jump.calendar, &repeat.rule)?;
        let starts_after = self.new_start(at, repeat)?;
        let next_by_rule = || bound.next(&self.jump.calendar, starts_after);

        let (next, left_behind) = match (bound.period(), self.keep) {
            // An interval moves with the clock, and its backlog with it, so nothing is left behind.
            (Some(_), Follow::KeepRemaining) => (Some(self.shifted(at)?), None),
            // An interval has no dates of its own, so the due time says where its occurrences fall.
            (Some(period), Follow::KeepDate) => {
                let backlog = self.backlog(at, repeat)?;
                let anchor = self.moved_or_shifted(at)?;
                (first_in_step(anchor, period, starts_after), backlog)
            }
            // A time that the game chose is treated as a one-shot is, and the rule goes on after
            // it.
            (None, _) if self.is_snoozed(at, repeat) => {
                let moved = self.moved_or_shifted(at)?;
                if moved > self.jump.to {
                    (Some(moved), None)
                } else {
                    (
                        next_by_rule(),
                        Some(LeftBehind {
                            last: moved,
                            missed: 0,
                        }),
                    )
                }
            }
            // Any other rule keeps to the calendar, whatever the events were asked to keep.
            (None, _) => {
                let backlog = self.backlog(at, repeat)?;
                (next_by_rule(), backlog)
            }
        };
        let next = next.ok_or_else(|| Error::overflow("its next occurrence"))?;
        Ok(Plan::Restart {
            bound,
            starts_after,
            next,
            left_behind,
        })
    }

    /// The moment after which a rule applies once the clock has jumped. It is never before the new
    /// reading, which is why the occurrences that were jumped over are not delivered.
    fn new_start(&self, at: Timestamp, repeat: &Repeat) -> Result<Timestamp, Error> {
        let has_begun = repeat.starts_after <= self.jump.from;
        if has_begun {
            return Ok(self.jump.to);
        }
        // Rescheduling puts the start a microsecond before the due time. With other units, the date
        // of that microsecond may be hours away, so the due time is what moves.
        let was_rescheduled = repeat.starts_after == just_before(at);
        let start = if was_rescheduled {
            just_before(self.moved_or_shifted(at)?)
        } else {
            self.moved_or_shifted(repeat.starts_after)?
        };
        Ok(start.max(self.jump.to))
    }

    /// Whether an event whose rule keeps to the calendar is waiting for a time that the rule does
    /// not give. Only rescheduling leads there. If that time has come, it counts as a backlog.
    fn is_snoozed(&self, at: Timestamp, repeat: &Repeat) -> bool {
        at > self.jump.from && repeat.bound.next(self.old_calendar, just_before(at)) != Some(at)
    }

    /// The occurrences that were due before the jump but not yet delivered, if there are any.
    fn backlog(&self, at: Timestamp, repeat: &Repeat) -> Result<Option<LeftBehind>, Error> {
        let until = self.jump.from;
        if at > until {
            return Ok(None);
        }
        // The backlog is `at` itself, and the occurrences in `(at, until]`. Counting just the
        // latter gives one fewer than all, which is how many come before the last.
        let last = repeat
            .bound
            .last(self.old_calendar, at, until)
            .unwrap_or(at);
        let missed = repeat.bound.count(self.old_calendar, at, until);
        Ok(Some(LeftBehind {
            last: self.moved_or_shifted(last)?,
            missed,
        }))
    }

    /// Where `moment` lies after the jump, if it keeps what the events were asked to keep.
    fn moved(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        match self.keep {
            Follow::KeepRemaining => self.shifted(moment),
            Follow::KeepDate if self.changes_calendar => {
                same_date(self.old_calendar.date_time(moment), &self.jump.calendar)
            }
            Follow::KeepDate => Ok(moment),
        }
    }

    /// As [`moved`](Self::moved), for the times of a repeating event. Most are not dates that
    /// anyone chose, so a calendar that lacks one is no error: the time left until it is kept.
    fn moved_or_shifted(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        self.moved(moment).or_else(|_| self.shifted(moment))
    }

    /// The moment that is as far from the new reading as `moment` was from the old.
    fn shifted(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        let distance = micros_between(self.jump.from, self.jump.to);
        offset(moment, distance).ok_or_else(|| Error::overflow("its time"))
    }
}

/// The first moment after `start` that is a whole number of periods from `anchor`, on either side.
fn first_in_step(anchor: Timestamp, period: Micros, start: Timestamp) -> Option<Timestamp> {
    let gap = micros_between(start, anchor);
    // The remainder is taken from 1 to a whole period, since `start` itself does not count.
    let wait = (gap - 1).rem_euclid(period.as_micros().into()) + 1;
    offset(start, wait)
}

/// In 128 bits, since two timestamps can be further apart than [`Micros`] holds.
fn micros_between(from: Timestamp, to: Timestamp) -> i128 {
    i128::from(to.as_micros()) - i128::from(from.as_micros())
}

fn offset(moment: Timestamp, micros: i128) -> Option<Timestamp> {
    let sum = i128::from(moment.as_micros()) + micros;
    i64::try_from(sum).ok().map(Timestamp::from_micros)
}
