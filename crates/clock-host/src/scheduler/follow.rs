//! Taking events along when their clock jumps.
//!
//! Every event's fate is planned first, which can fail and changes nothing. Then the plans are
//! carried out, which cannot fail.

use alloc::vec::Vec;
use core::mem;

use clock_calendar::__private::rules::Budget;
use clock_core::Timestamp;

use super::Scheduler;
use super::event::{Due, Follow, Pending};
use super::followed::{Dropped, Followed};
use super::plan::{Plan, Planner};
use super::queue::{Event, Queue};
use crate::clock::jump::Jump;
use crate::error::Error;
use crate::unread::Unread;

/// What becomes of the one-shots that a jump passes over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PassedOneShots {
    HandBack,
    /// They stay pending, and are due at once.
    Keep,
}

impl<E: Clone> Scheduler<E> {
    /// Teleports with the clock: takes on its calendar, and restarts each rule from its new
    /// reading.
    ///
    /// The occurrences of rules that were jumped over, up to and including the new reading, are not
    /// delivered. After a jump backwards they come again. So to hear the 6:00 bell, jump to just
    /// before 6:00 and advance.
    ///
    /// Follow each jump once. A scheduler that does not follow knows only timestamps: after a jump
    /// forwards it delivers all that lies between, and after a jump back it repeats nothing.
    ///
    /// With [`Follow::KeepDate`], an interval goes on at whole intervals from its old due time, and
    /// a repeating event whose date the new calendar lacks keeps the time left.
    ///
    /// When the clock has kept its date in a new calendar, a rule that occurs at most once on a
    /// date, or a monthly or yearly one, is neither skipped nor repeated in the present date, month
    /// or year. If it has come, it does not come again. If it is still owed, and the new calendar
    /// has it there at all, it comes at the new calendar's time if that is ahead, and otherwise at
    /// the nearest to its old date and time. If that has passed too, it stays pending and is due at
    /// once. So is any rule's next occurrence that lands at or before a clock whose [date was
    /// moved](Jump::has_moved_date), unless it would be such a repeat.
    ///
    /// It returns, in order, the events that the jump takes out of the queue, so that none is lost
    /// unseen:
    /// - With [`Follow::KeepDate`], the one-shots and rescheduled occurrences at or before the new
    ///   reading.
    /// - A restarted rule's occurrences that were due before the jump but not yet delivered. Those
    ///   of [`CatchUp::Each`](crate::CatchUp::Each) come one by one. Those of `Latest`, and a
    ///   backlog that would take the single ones past a million, are folded into the last, and
    ///   [`Due::missed`] counts the rest.
    ///
    /// An event that is parked at [`Timestamp::MAX`](crate::Timestamp::MAX) stays parked, and one
    /// at [`Timestamp::MIN`](crate::Timestamp::MIN) keeps that time.
    ///
    /// # Errors
    /// Returns an error if the new calendar lacks a name that a rule uses or a date that a one-shot
    /// keeps, if an event would pass the range of a timestamp, or if counting an `every_nth` up to
    /// the new reading passes [the limit of a search](clock_calendar::limits::SEARCH_DAYS). Nothing
    /// changes then, and [`Error::event`] says which it was.
    /// [`follow_or_drop`](Self::follow_or_drop) goes on without such events. After
    /// [`HostSettings::apply_on_load`](crate::HostSettings::apply_on_load), a lacking date is no
    /// error: it becomes the nearest.
    ///
    /// # Examples
    /// ```
    /// use clock_host::{Follow, GameClock, Micros, Scheduler};
    ///
    /// let mut clock = GameClock::default();
    /// let mut agenda = Scheduler::new(clock.calendar().clone());
    /// agenda.schedule_at(clock.now() + Micros::from_secs(600), "bread is done");
    ///
    /// let jump = clock.set_now(clock.now() + Micros::from_secs(86_400));
    /// assert!(agenda.follow(&jump, Follow::KeepRemaining)?.is_empty());
    /// assert_eq!(agenda.next_due(), Some(clock.now() + Micros::from_secs(600)));
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn follow(&mut self, jump: &Jump, keep: Follow) -> Result<Unread<Vec<Due<E>>>, Error> {
        let budget = Budget::default();
        let planner = Planner::new(&self.calendar, jump, keep, &budget);
        let mut plans: Vec<Plan> = Vec::with_capacity(self.len());
        for event in self.queue.iter() {
            let plan = planner.plan(event);
            plans.push(plan.map_err(|error| error.for_event(event.id()))?);
        }

        let mut kept: Queue<E> = Queue::new();
        let mut passed: Vec<Due<E>> = Vec::new();
        // Both are in the order of the ids, so each event meets its own plan.
        for (event, plan) in take_events(&mut self.queue).zip(plans) {
            plan.carry_out(event, &mut kept, &mut passed);
        }
        self.arrive(jump, kept, &mut passed);
        Ok(Unread(passed))
    }

    /// Follows a jump as [`follow`](Self::follow) does, but takes out each event that cannot follow
    /// and hands it back, instead of failing. It goes through the events once, however many of them
    /// a patch broke.
    ///
    /// If the clock has not moved and the scheduler already has its calendar, nothing changes and
    /// what is due stays pending. So a game may call this at every load, with the jump from
    /// [`HostSettings::apply_on_load`](crate::HostSettings::apply_on_load).
    ///
    /// # Examples
    /// ```
    /// use clock_host::{
    ///     CatchUp, ErrorKind, Follow, GameCalendar, GameClock, Keep, Recurrence, Scheduler,
    /// };
    ///
    /// let mut clock = GameClock::new(GameCalendar::four_seasons());
    /// let mut agenda = Scheduler::new(clock.calendar().clone());
    /// agenda.schedule_every(clock.now(), Recurrence::season("Winter"), CatchUp::Each, "snow")?;
    /// agenda.schedule_every(clock.now(), Recurrence::each_day(), CatchUp::Each, "bread")?;
    ///
    /// let one_month =
    ///     GameCalendar::builder().month(clock_host::Month::new("Dust", 668)).build()?;
    /// let jump = clock.set_calendar(one_month, Keep::Date)?;
    /// let followed = agenda.follow_or_drop(&jump, Follow::KeepRemaining);
    /// let snow = &followed.dropped()[0];
    /// assert_eq!((*snow.payload(), snow.reason().kind()), ("snow", ErrorKind::UnknownName));
    /// assert_eq!(agenda.len(), 1);
    /// # Ok::<(), clock_host::Error>(())
    /// ```
    pub fn follow_or_drop(&mut self, jump: &Jump, keep: Follow) -> Followed<E> {
        self.follow_each(jump, |_| keep, PassedOneShots::HandBack, |_, _| {})
    }

    /// Follows a jump as `follow_or_drop` does, with each event keeping what `keep` says. It tells
    /// `note_moved_date` of each one-shot whose date is lacking, and of the nearest that it takes.
    pub(crate) fn follow_each(
        &mut self,
        jump: &Jump,
        keep: impl Fn(Pending<'_, E>) -> Follow,
        one_shots: PassedOneShots,
        mut note_moved_date: impl FnMut(Pending<'_, E>, Timestamp),
    ) -> Followed<E> {
        let mut passed: Vec<Due<E>> = Vec::new();
        let mut dropped: Vec<Dropped<E>> = Vec::new();
        if jump.from == jump.to && jump.calendar == self.calendar {
            return Followed { passed, dropped };
        }

        let budget = Budget::default();
        let mut planner = Planner::new(&self.calendar, jump, Follow::KeepDate, &budget);
        let mut kept: Queue<E> = Queue::new();
        for event in take_events(&mut self.queue) {
            let pending = event.pending();
            planner.keep = keep(pending);
            match planner.plan(pending) {
                Ok(mut plan) => {
                    if let Plan::Once {
                        at,
                        is_passed,
                        has_moved_date,
                    } = &mut plan
                    {
                        *is_passed &= one_shots == PassedOneShots::HandBack;
                        if *has_moved_date {
                            note_moved_date(pending, *at);
                        }
                    }
                    plan.carry_out(event, &mut kept, &mut passed);
                }
                Err(error) => {
                    // What came due under the old rule is still owed.
                    if let Some(repeat) = pending.repeat
                        && let Ok(backlog) = planner.backlog(pending.at(), repeat)
                    {
                        passed.extend(backlog.into_iter().map(|owed| owed.of(pending)));
                    }
                    dropped.push(Dropped::new(pending, error));
                }
            }
        }
        self.arrive(jump, kept, &mut passed);
        Followed { passed, dropped }
    }

    /// Ends a jump with the events that were `kept`, and puts those that it `passed` in order.
    fn arrive(&mut self, jump: &Jump, kept: Queue<E>, passed: &mut [Due<E>]) {
        self.calendar = jump.calendar.clone();
        self.queue = kept;
        // The sort is stable, so events of one moment stay in the order of scheduling.
        passed.sort_by_key(Due::at);
    }
}

/// Empties `queue`, and gives its events in the order of their ids.
fn take_events<E>(queue: &mut Queue<E>) -> impl Iterator<Item = Event<E>> + use<E> {
    mem::replace(queue, Queue::new()).into_events()
}
