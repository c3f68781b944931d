//! What a jump does to each event.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::iter;

use clock_calendar::__private::dates::{Nearest, Stretch, nearest_moment};
use clock_calendar::__private::rules::{BoundRule, Budget, Next, stretch_of};
use clock_calendar::GameCalendar;
use clock_core::{Micros, Timestamp};

use super::binder::Binder;
use super::event::{CatchUp, Due, Follow, Mark, Pending, Repeat, Rule, just_before, times_for};
use super::queue::{Event, Queue};
use super::resumption::{Resumption, paid_start};
use crate::clock::jump::{Jump, Landing, same_date};
use crate::error::Error;

/// How many owed occurrences one jump hands back singly. It bounds the memory that backlogs take.
/// One that would pass it is folded.
const MOST_OWED_SINGLY: u64 = 1_000_000;

/// What a jump does to one event.
pub(super) enum Plan {
    Once {
        at: Timestamp,
        /// Whether it was jumped over, and is handed back.
        is_passed: bool,
        /// Whether the new calendar lacks its date, so that `at` is the nearest.
        has_moved_date: bool,
    },
    /// A repeating event starts again.
    Restart {
        /// Its rule in the new calendar.
        bound: BoundRule,
        /// The moment after which that rule applies.
        starts_after: Timestamp,
        mark: Option<Mark>,
        next: Timestamp,
        left_behind: Vec<LeftBehind>,
    },
}

/// An occurrence that a restart takes out of the queue.
pub(super) struct LeftBehind {
    at: Timestamp,
    /// How many earlier ones are folded into it.
    missed: u64,
}

impl LeftBehind {
    pub(super) fn of<E: Clone>(self, event: Pending<'_, E>) -> Due<E> {
        Due {
            at: self.at,
            id: event.id(),
            missed: self.missed,
            payload: event.payload().clone(),
        }
    }
}

impl Plan {
    /// Adds what remains of `event` to `kept`, and what the jump takes of it to `passed`.
    pub(super) fn carry_out<E: Clone>(
        self,
        event: Event<E>,
        kept: &mut Queue<E>,
        passed: &mut Vec<Due<E>>,
    ) {
        let pending = event.pending();
        let id = pending.id();
        match self {
            Self::Once { at, is_passed, .. } if is_passed => passed.push(Due {
                at,
                id,
                missed: 0,
                payload: event.into_payload(),
            }),
            Self::Once { at, .. } => kept.push(id, at, None, event.into_payload()),
            Self::Restart {
                bound,
                starts_after,
                mark,
                next,
                left_behind,
            } => {
                passed.extend(left_behind.into_iter().map(|owed| owed.of(pending)));
                let rule = pending.repeat.map(|old| Rule {
                    bound,
                    ..old.rule.clone()
                });
                let repeat = rule.as_ref().map(|rule| Repeat {
                    rule,
                    starts_after,
                    mark,
                });
                kept.push(id, next, repeat, event.into_payload());
            }
        }
    }
}

/// Works out each event's [`Plan`] for one jump.
///
/// An event's times, and `jump.from`, are from before the jump and are read in the old calendar.
/// Only a time that has been moved can be compared with `jump.to`.
pub(super) struct Planner<'a> {
    old_calendar: &'a GameCalendar,
    changes_calendar: bool,
    jump: &'a Jump,
    /// What the event that is being planned keeps.
    pub(super) keep: Follow,
    singly_left: Cell<u64>,
    binder: Binder<'a>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(
        old_calendar: &'a GameCalendar,
        jump: &'a Jump,
        keep: Follow,
        budget: &'a Budget,
    ) -> Self {
        Self {
            old_calendar,
            changes_calendar: *old_calendar != jump.calendar,
            jump,
            keep,
            singly_left: Cell::new(MOST_OWED_SINGLY),
            binder: Binder::new(&jump.calendar, budget),
        }
    }

    pub(super) fn plan<E>(&self, event: Pending<'_, E>) -> Result<Plan, Error> {
        match event.repeat {
            None => self.plan_one_shot(event.at()),
            Some(repeat) => self.plan_restart(event.at(), repeat),
        }
    }

    #[inline]
    fn plan_one_shot(&self, at: Timestamp) -> Result<Plan, Error> {
        let (at, has_moved_date) = self.moved_to_nearest(at)?;
        Ok(Plan::Once {
            at,
            is_passed: self.is_jumped_over(at),
            has_moved_date,
        })
    }

    /// Whether the jump takes out an event whose time has been moved to `moved`.
    fn is_jumped_over(&self, moved: Timestamp) -> bool {
        // An event that keeps the time left until it moves with the clock, and a parked one waits.
        self.keep == Follow::KeepDate && moved <= self.jump.to && moved != Timestamp::MAX
    }

    /// Whether the clock has kept its date, or the nearest to it. That includes being given the
    /// same calendar again, which must not bring back a rent that the first time held off.
    fn keeps_date(&self) -> bool {
        let is_in_place = self.jump.from == self.jump.to;
        self.jump.landing != Landing::Timestamp && (self.changes_calendar || is_in_place)
    }

    /// Whether `at`, when a repeating event is next due, moves as a one-shot's time does.
    #[inline]
    fn is_chosen(&self, at: Timestamp, repeat: Repeat) -> bool {
        let is_off_rule = || !repeat.gives(self.old_calendar, at);
        match repeat.mark {
            _ if at == Timestamp::MAX => true,
            Some(Mark::Rescheduled) => repeat.rule.bound.period().is_some() || is_off_rule(),
            Some(Mark::MovedOntoRule) => true,
            Some(Mark::Kept) => !self.keeps_date() && is_off_rule(),
            Some(Mark::Paid | Mark::Searching) | None => false,
        }
    }

    /// Plans for a repeating event that is due at `at`.
    #[inline]
    fn plan_restart(&self, at: Timestamp, repeat: Repeat) -> Result<Plan, Error> {
        let bound = (self.binder).restart(&repeat.rule.recurrence, self.jump.to)?;
        let Some((at, repeat)) = self.searched_out(at, repeat) else {
            let after = match self.keeps_date() {
                true => self.resumption(Timestamp::MAX, repeat, &bound).after,
                false => self.jump.to,
            };
            let next = self.next_after(&bound, after);
            return restart(bound, (self.jump.to, None), next, Vec::new());
        };
        // Such an interval moves with the clock, and its backlog with it.
        let moves_whole = bound.period().is_some() && self.keep == Follow::KeepRemaining;
        let mut left_behind = if moves_whole {
            Vec::new()
        } else {
            self.backlog(at, repeat)?
        };

        // A time that the game chose is treated as a one-shot is, unless it began that backlog.
        let mut is_rules_own = true;
        if left_behind.is_empty() && self.is_chosen(at, repeat) {
            let moved = self.moved_or_shifted(at)?;
            if !self.is_jumped_over(moved) {
                return Ok(Plan::Restart {
                    starts_after: just_before(moved),
                    mark: Some(chosen_mark(&bound, &self.jump.calendar, moved)),
                    bound,
                    next: moved,
                    left_behind,
                });
            }
            left_behind = vec![LeftBehind {
                at: moved,
                missed: 0,
            }];
            is_rules_own = false;
        }

        let has_begun = repeat.starts_after <= self.jump.from || repeat.mark == Some(Mark::Kept);
        let mut start = self.new_start(at, repeat, has_begun)?;
        let mut mark = None;
        let next = match bound.period() {
            Some(_) if moves_whole => Next::At(self.moved(at)?),
            // An interval has no dates of its own, so the due time says where its occurrences fall.
            Some(period) => first_in_step(self.moved_or_shifted(at)?, period, start)
                .map_or(Next::Never, Next::At),
            None if has_begun && is_rules_own && self.keeps_date() => {
                let Resumption {
                    kept,
                    after,
                    is_paid,
                } = self.resumption(at, repeat, &bound);
                if kept.is_some() {
                    start = after.min(just_before(Timestamp::MAX));
                    mark = Some(Mark::Kept);
                } else if is_paid {
                    let stretch = stretch_of(&repeat.rule.recurrence);
                    start = paid_start(stretch, &self.jump.calendar, self.jump.to);
                    mark = Some(Mark::Paid);
                }
                kept.map_or_else(|| self.next_after(&bound, after), Next::At)
            }
            // Any other rule keeps to the calendar, whatever the events were asked to keep.
            None if has_begun => self.next_after(&bound, start),
            // An unfinished search would lose the later start.
            None => {
                let first = bound.first(&self.jump.calendar, start, &Budget::default())?;
                first.known()?.map_or(Next::Never, Next::At)
            }
        };
        restart(bound, (start, mark), next, left_behind)
    }

    fn next_after(&self, bound: &BoundRule, after: Timestamp) -> Next {
        bound.next(&self.jump.calendar, after, self.binder.budget.top_up())
    }

    /// The same event with a true due time, unless its search is unfinished and finds none by
    /// the end of the jump's date. Later ones have no bearing on the plan.
    #[inline]
    fn searched_out<'r>(
        &self,
        at: Timestamp,
        repeat: Repeat<'r>,
    ) -> Option<(Timestamp, Repeat<'r>)> {
        if repeat.mark != Some(Mark::Searching) {
            return Some((at, repeat));
        }
        let found = next_nearby(&repeat.rule.bound, self.old_calendar, at, self.jump.from)?;
        let starts_after = at.min(self.jump.from);
        Some((
            found,
            Repeat {
                starts_after,
                mark: None,
                ..repeat
            },
        ))
    }

    /// Where a calendar rule that is due at `at` goes on, as `bound`.
    #[inline]
    fn resumption(&self, at: Timestamp, repeat: Repeat, bound: &BoundRule) -> Resumption {
        let (old, Jump { from, to, .. }) = (&repeat.rule.bound, self.jump);
        let pending = if at > *from {
            at
        } else {
            let (after, budget) = (repeat.goes_on_after(*from), self.binder.budget.top_up());
            let next = old.next(self.old_calendar, after, budget).known();
            next.ok().flatten().unwrap_or(Timestamp::MAX)
        };
        let stretch = stretch_of(&repeat.rule.recurrence);
        let was_paid = repeat.mark == Some(Mark::Paid)
            && repeat.starts_after == paid_start(stretch, self.old_calendar, *from);
        Resumption::new(
            self.old_calendar,
            self.jump,
            (stretch, pending, was_paid),
            |after| next_nearby(old, self.old_calendar, after, *from),
            |after| next_nearby(bound, &self.jump.calendar, after, *to),
        )
    }

    /// The moment after which a rule applies once the clock has jumped. It is never before the new
    /// reading, which is why the occurrences that were jumped over are not delivered.
    #[inline]
    fn new_start(
        &self,
        at: Timestamp,
        repeat: Repeat,
        has_begun: bool,
    ) -> Result<Timestamp, Error> {
        if has_begun {
            return Ok(self.jump.to);
        }
        // A rule that begins with its due time starts after the microsecond before. With other
        // units, the date of that microsecond may be hours away, so the due time is what moves.
        let starts_with_due_time = repeat.starts_after == just_before(at);
        let start = if starts_with_due_time {
            just_before(self.moved_or_shifted(at)?)
        } else {
            self.moved_or_shifted(repeat.starts_after)?
        };
        Ok(start.max(self.jump.to))
    }

    /// The occurrences that were due before the jump but not yet delivered.
    #[inline]
    pub(super) fn backlog(&self, at: Timestamp, repeat: Repeat) -> Result<Vec<LeftBehind>, Error> {
        let (calendar, rule, until) = (self.old_calendar, &repeat.rule.bound, self.jump.from);
        let due = self.searched_out(at, repeat);
        let Some((at, repeat)) = due.filter(|&(at, _)| at <= until && at != Timestamp::MAX) else {
            return Ok(Vec::new());
        };
        let left_behind = |at: Timestamp, missed: u64| {
            let at = self.moved_or_shifted(at)?;
            Ok(LeftBehind { at, missed })
        };
        // The backlog is `at` itself, and the occurrences in `(after, until]`. Counting just the
        // latter gives one fewer than all, which is how many come before the last.
        let goes_on_after = |at: Timestamp| match rule.period() {
            // A backlog that an earlier jump took along lies before the start, and is owed whole.
            Some(_) => at,
            None => repeat.goes_on_after(at),
        };
        let after = goes_on_after(at);
        let later = rule.count(calendar, after, until);
        let singly_left = self.singly_left.get().checked_sub(later.saturating_add(1));
        let Some(singly_left) = singly_left.filter(|_| repeat.rule.catch_up == CatchUp::Each)
        else {
            let last = rule.last(calendar, after, until).unwrap_or(at);
            return Ok(vec![left_behind(last, later)?]);
        };
        self.singly_left.set(singly_left);
        let next = |&at: &Timestamp| rule.first_until(calendar, goes_on_after(at), until);
        let owed = iter::successors(Some(at), next);
        owed.map(|at| left_behind(at, 0)).collect()
    }

    /// Where `moment` lies after the jump, if it keeps what the events were asked to keep.
    #[inline]
    fn moved(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        Ok(self.moved_to_nearest(moment)?.0)
    }

    /// The same, and whether the new calendar lacks its date.
    #[inline]
    fn moved_to_nearest(&self, moment: Timestamp) -> Result<(Timestamp, bool), Error> {
        // These stand for "never" and "at once", which no jump changes.
        if moment == Timestamp::MAX || moment == Timestamp::MIN {
            return Ok((moment, false));
        }
        let (date, calendar) = (self.old_calendar.date_time(moment), &self.jump.calendar);
        match self.keep {
            Follow::KeepRemaining => Ok((self.shifted(moment)?, false)),
            Follow::KeepDate if !self.changes_calendar => Ok((moment, false)),
            Follow::KeepDate if self.jump.finds_nearest => {
                let Nearest { at, is_exact, .. } = nearest_moment(&date, calendar)?;
                // Two dates that become one must not put off what was due already.
                let was_due = moment <= self.jump.from && self.keeps_date();
                Ok((if was_due { at.min(self.jump.to) } else { at }, !is_exact))
            }
            Follow::KeepDate => Ok((same_date(date, calendar)?, false)),
        }
    }

    /// As [`moved`](Self::moved), for the times of a repeating event. Most are not dates that
    /// anyone chose, so a calendar that lacks one is no error: the time left until it is kept.
    #[inline]
    fn moved_or_shifted(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        self.moved(moment).or_else(|_| self.shifted(moment))
    }

    /// The moment that is as far from the new reading as `moment` was from the old.
    fn shifted(&self, moment: Timestamp) -> Result<Timestamp, Error> {
        let distance = micros_between(self.jump.from, self.jump.to);
        offset(moment, distance).ok_or_else(|| Error::overflow("its time"))
    }
}

/// The plan for a rule that applies after `start`.
#[inline]
fn restart(
    bound: BoundRule,
    (start, mark): (Timestamp, Option<Mark>),
    next: Next,
    left_behind: Vec<LeftBehind>,
) -> Result<Plan, Error> {
    let times = times_for(next, start, mark);
    let (next, starts_after, mark) = times.ok_or_else(|| Error::overflow("its next occurrence"))?;
    Ok(Plan::Restart {
        starts_after,
        mark,
        bound,
        next,
        left_behind,
    })
}

/// The first occurrence after `after`. A compound rule stands for a date, and may be long in
/// coming, so it is searched only to the end of the date of `present`.
#[inline]
fn next_nearby(
    bound: &BoundRule,
    calendar: &GameCalendar,
    after: Timestamp,
    present: Timestamp,
) -> Option<Timestamp> {
    let until = match bound.is_compound() {
        true => *Stretch::Date.around(&calendar.date_time(present)).end(),
        false => Timestamp::MAX,
    };
    bound.first_until(calendar, after, until)
}

/// The mark of a time that the game chose, and that a jump has moved to `at`.
#[inline]
fn chosen_mark(bound: &BoundRule, calendar: &GameCalendar, at: Timestamp) -> Mark {
    // A parked event is never due, and counting up to the end of time could take long.
    let is_given =
        || at != Timestamp::MAX && bound.first_until(calendar, just_before(at), at) == Some(at);
    if bound.period().is_none() && is_given() {
        Mark::MovedOntoRule
    } else {
        Mark::Rescheduled
    }
}

/// The first moment after `start` that is a whole number of periods from `anchor`, on either side.
pub(crate) fn first_in_step(
    anchor: Timestamp,
    period: Micros,
    start: Timestamp,
) -> Option<Timestamp> {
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
