//! Taking events along when their clock jumps.

use alloc::vec::Vec;
use core::mem;

use clock_calendar::__private::rules::BoundRule;
use clock_calendar::GameCalendar;
use clock_core::Timestamp;

use super::event::{Pending, Repeat, Slot, just_before};
use super::queue::Queue;
use super::{Due, Scheduler};
use crate::clock::jump::Jump;
use crate::clock::same_date;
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
        let mover = Mover {
            old_calendar: (self.calendar != jump.calendar).then_some(&self.calendar),
            jump,
            keep,
        };
        let moves: Vec<Move> = (self.queue.iter())
            .map(|event| {
                mover
                    .plan(event)
                    .map_err(|error| error.for_event(event.id()))
            })
            .collect::<Result<_, _>>()?;

        let mut slots: Vec<Slot<E>> = Vec::with_capacity(moves.len());
        let mut passed: Vec<Due<E>> = Vec::new();
        for (
            mut slot,
            Move {
                at,
                restart,
                left_behind,
            },
        ) in mem::replace(&mut self.queue, Queue::new(Vec::new()))
            .into_slots()
            .zip(moves)
        {
            let id = slot.id();
            if let (Some(event), Some((bound, starts_after))) = (slot.repeating(), restart) {
                (event.repeat.bound, event.repeat.starts_after) = (bound, starts_after);
                passed.extend(left_behind.map(|(at, missed)| Due {
                    at,
                    id,
                    missed,
                    payload: event.payload.clone(),
                }));
            } else if keep == Follow::KeepDate && at <= jump.to {
                passed.extend(slot.take().map(|payload| Due {
                    at,
                    id,
                    missed: 0,
                    payload,
                }));
                continue;
            }
            slot.set_at(at);
            slots.push(slot);
        }
        *self = Self::with_events(jump.calendar.clone(), self.next_id, slots);
        passed.sort_by_key(Due::at);
        Ok(passed)
    }
}

/// Where an event goes.
struct Move {
    at: Timestamp,
    /// For a repeating one, its rule in the new calendar and the moment after which that applies.
    restart: Option<(BoundRule, Timestamp)>,
    /// The last of the occurrences that the restart takes out of the queue, and how many came
    /// before it.
    left_behind: Option<(Timestamp, u64)>,
}

struct Mover<'a> {
    /// If it differs from the new one.
    old_calendar: Option<&'a GameCalendar>,
    jump: &'a Jump,
    keep: Follow,
}

impl Mover<'_> {
    fn plan<E>(&self, event: Pending<'_, E>) -> Result<Move, Error> {
        match event.repeat {
            None => Ok(Move {
                at: self.moved(event.at())?,
                restart: None,
                left_behind: None,
            }),
            Some(repeat) => self.plan_repeat(event.at(), repeat),
        }
    }

    fn plan_repeat(&self, at: Timestamp, repeat: &Repeat) -> Result<Move, Error> {
        let Jump {
            from,
            to,
            ref calendar,
        } = *self.jump;
        let bound = BoundRule::new(calendar, &repeat.rule)?;
        // These dates are not ones that anyone chose, so a calendar that lacks them is no error.
        let moved = |moment: Timestamp| self.moved(moment).or_else(|_| self.shifted(moment));
        let starts_after = if repeat.starts_after <= from {
            to
        } else if repeat.starts_after == just_before(at) {
            // It was rescheduled. With other units, the date a microsecond earlier may be hours
            // away.
            just_before(moved(at)?).max(to)
        } else {
            moved(repeat.starts_after)?.max(to)
        };
        let old_calendar = self.old_calendar.unwrap_or(calendar);
        let is_snoozed = at > from
            && bound.period().is_none()
            && repeat.bound.next(old_calendar, just_before(at)) != Some(at);
        let keeps_backlog = bound.period().is_some() && self.keep == Follow::KeepRemaining;
        let left_behind = if at <= from && !keeps_backlog {
            let last = repeat.bound.last(old_calendar, at, from).unwrap_or(at);
            Some((moved(last)?, repeat.bound.count(old_calendar, at, from)))
        } else if is_snoozed && moved(at)? <= to {
            Some((moved(at)?, 0))
        } else {
            None
        };
        let next = match bound.period() {
            None if is_snoozed && left_behind.is_none() => Some(moved(at)?),
            None => bound.next(calendar, starts_after),
            Some(_) if self.keep == Follow::KeepRemaining => Some(self.shifted(at)?),
            Some(period) => {
                // The first moment after the start that is a whole number of periods from the one
                // it had.
                let gap = i128::from(moved(at)?.as_micros()) - i128::from(starts_after.as_micros());
                offset(
                    starts_after,
                    (gap - 1).rem_euclid(period.as_micros().into()) + 1,
                )
            }
        };
        Ok(Move {
            at: next.ok_or_else(|| Error::overflow("its next occurrence"))?,
            restart: Some((bound, starts_after)),
            left_behind,
        })
    }

    fn moved(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        match (self.keep, self.old_calendar) {
            (Follow::KeepRemaining, _) => self.shifted(moment),
            (Follow::KeepDate, Some(old)) => same_date(old.date_time(moment), &self.jump.calendar),
            (Follow::KeepDate, None) => Ok(moment),
        }
    }

    fn shifted(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        let distance =
            i128::from(self.jump.to.as_micros()) - i128::from(self.jump.from.as_micros());
        offset(moment, distance).ok_or_else(|| Error::overflow("its time"))
    }
}

fn offset(moment: Timestamp, micros: i128) -> Option<Timestamp> {
    (i128::from(moment.as_micros()) + micros)
        .try_into()
        .ok()
        .map(Timestamp::from_micros)
}
