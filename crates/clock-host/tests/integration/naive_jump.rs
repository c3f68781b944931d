//! What the manual's "Teleporting" promises, sentence by sentence. It remembers what the game did,
//! where the scheduler has to work that out, and it finds occurrences by walking.

use std::ops::Range;

use clock_host::*;

use crate::naive::{Agenda, Delivery, Event, Repeat, TICK, same_date};
use crate::naive_nearest::nearest;
use crate::support::hour;

pub struct Teleport {
    pub from: Timestamp,
    pub to: Timestamp,
    pub old: GameCalendar,
    pub new: GameCalendar,
    pub clock_keeps: Keep,
    pub keep: Follow,
}

/// All that becomes of a scheduler's events.
pub struct Outcome {
    pub agenda: Agenda,
    pub passed: Vec<Delivery>,
    pub dropped: Vec<EventId>,
}

impl Teleport {
    pub fn outcome(&self, events: &[Event]) -> Outcome {
        let (mut kept, mut passed, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for event in events {
            let after = match &event.repeat {
                None => self.one_shot(event, &mut passed),
                Some(repeat) => self.repeating(event, repeat, &mut passed),
            };
            match after {
                Ok(event) => kept.extend(event),
                Err(CannotFollow) => dropped.push(event.id),
            }
        }
        passed.sort();
        let agenda = Agenda {
            calendar: self.new.clone(),
            events: kept,
        };
        Outcome {
            agenda,
            passed,
            dropped,
        }
    }

    /// One-shots "keep their date" or "keep the time left". A parked one "stays parked".
    fn kept_time(&self, at: Timestamp) -> Option<Timestamp> {
        match self.keep {
            _ if at == Timestamp::MAX => Some(at),
            Follow::KeepDate => same_date(at, &self.old, &self.new),
            _ => Some(self.to + (at - self.from)),
        }
    }

    /// "Where the new calendar lacks a date of a repeating event, it keeps the time left."
    fn kept_time_of_rule(&self, at: Timestamp) -> Timestamp {
        self.kept_time(at)
            .unwrap_or_else(|| self.to + (at - self.from))
    }

    /// "Those jumped over are returned to you", and "a jump passes over its own moment of arrival".
    fn stays(&self, event: Event, passed: &mut Vec<Delivery>) -> Option<Event> {
        if self.keep == Follow::KeepDate && event.at <= self.to {
            passed.push((event.at, event.id, 0, event.payload));
            return None;
        }
        Some(event)
    }

    fn one_shot(&self, event: &Event, passed: &mut Vec<Delivery>) -> Fate {
        let at = self.kept_time(event.at).ok_or(CannotFollow)?;
        Ok(self.stays(
            Event {
                at,
                ..event.clone()
            },
            passed,
        ))
    }

    fn repeating(&self, event: &Event, repeat: &Repeat, passed: &mut Vec<Delivery>) -> Fate {
        let due_at = |at, start, rescheduled| Event {
            at,
            repeat: Some(Repeat {
                start,
                rescheduled,
                pays_until: None,
                ..repeat.clone()
            }),
            ..event.clone()
        };
        let kept_at = self.kept_time_of_rule(event.at);
        let start = self.first_moment(event, repeat);

        // `every(span)` "keeps the time left".
        if repeat.period.is_some() && self.keep == Follow::KeepRemaining {
            let start = if repeat.rescheduled { kept_at } else { start };
            return Ok(Some(due_at(kept_at, start, repeat.rescheduled)));
        }

        // What was due before the jump is returned: one by one for `Each`, and else folded.
        let (backlog, pending) = self.backlog(event);
        let owed = |at, missed| (self.kept_time_of_rule(at), event.id, missed, event.payload);
        if repeat.catch_up == CatchUp::Each {
            passed.extend(backlog.iter().map(|&at| owed(at, 0)));
        } else if let Some(&last) = backlog.last() {
            passed.push(owed(last, backlog.len() as u64 - 1));
        }
        self.new
            .next_occurrence(&repeat.rule, self.to)
            .map_err(|_| CannotFollow)?;

        // "An occurrence that you rescheduled moves like a one-shot."
        // So does one that a patch left off its rule, unless the clock keeps its date again.
        let keeps_date = self.clock_keeps == Keep::Date;
        let is_off_rule = repeat.pays_until.is_some()
            && self.old.next_occurrence(&repeat.rule, event.at - TICK) != Ok(Some(event.at));
        let is_one_shot = (repeat.rescheduled || is_off_rule && !keeps_date) && backlog.is_empty();
        if is_one_shot && let Some(event) = self.stays(due_at(kept_at, kept_at, true), passed) {
            return Ok(Some(event));
        }

        if keeps_date
            && repeat.period.is_none()
            && self.has_begun(repeat)
            && !is_one_shot
            && let Some((at, pays_until)) = self.once_in_stretch(&repeat.rule, pending)
        {
            let mut event = due_at(at, start, false);
            event.repeat.as_mut().unwrap().pays_until = pays_until;
            return Ok(Some(event));
        }

        let next = match repeat.period {
            // It "goes on at whole intervals from its old due time".
            Some(period) => {
                let mut beat = kept_at;
                while beat >= start {
                    beat -= period;
                }
                while beat < start {
                    beat += period;
                }
                beat
            }
            // Calendar rules "restart from the new time".
            None => self
                .new
                .next_occurrence(&repeat.rule, start - TICK)
                .unwrap()
                .unwrap(),
        };
        Ok(Some(due_at(next, start, false)))
    }

    /// A rule that occurs at most once on a date, or in a month, comes exactly once in the present
    /// one. This gives its next time and [`Repeat::pays_until`], or `None` if it just restarts.
    fn once_in_stretch(
        &self,
        rule: &Recurrence,
        pending: Timestamp,
    ) -> Option<(Timestamp, Option<Timestamp>)> {
        let (was, old_times) = stretch(&self.old, rule, self.from);
        let (is, new_times) = stretch(&self.new, rule, self.to);
        let last_moment = is.end - TICK;
        if old_times.len() > 1 || new_times.len() > 1 {
            return None;
        }
        if was.contains(&pending) {
            return Some(match new_times[..] {
                [] => return None,
                [own] if own > self.to => (own, None),
                _ => (nearest(pending, &self.old, &self.new).0, Some(last_moment)),
            });
        }
        let has_come = old_times.len() == 1;
        let next = self.new.next_occurrence(rule, last_moment).unwrap();
        has_come.then(|| (next.unwrap(), None))
    }

    fn has_begun(&self, repeat: &Repeat) -> bool {
        repeat.start - TICK <= self.from || repeat.pays_until.is_some()
    }

    /// What polling just before the jump would have delivered, and what would then be pending.
    fn backlog(&self, event: &Event) -> (Vec<Timestamp>, Timestamp) {
        let repeat = event.repeat.clone().map(|repeat| Repeat {
            catch_up: CatchUp::Each,
            ..repeat
        });
        let mut alone = Agenda {
            calendar: self.old.clone(),
            events: vec![Event {
                repeat,
                ..event.clone()
            }],
        };
        let due = std::iter::from_fn(|| alone.pop_due(self.from));
        (due.map(|(at, ..)| at).collect(), alone.events[0].at)
    }

    /// "The start of a rule that has not begun moves like a one-shot too."
    fn first_moment(&self, event: &Event, repeat: &Repeat) -> Timestamp {
        let arrival = self.to + TICK;
        let after = repeat.start - TICK;
        if self.has_begun(repeat) {
            return arrival;
        }
        // The game named either the first occurrence, or the moment after which the rule starts.
        let start = if repeat.start == event.at {
            self.kept_time_of_rule(event.at)
        } else {
            self.kept_time_of_rule(after) + TICK
        };
        start.max(arrival)
    }
}

/// The date around `now`, or the month for the model's monthly rule, and the rule's times in it.
fn stretch(
    calendar: &GameCalendar,
    rule: &Recurrence,
    now: Timestamp,
) -> (Range<Timestamp>, Vec<Timestamp>) {
    let day = calendar.units().days(1).unwrap();
    let mut start = now - Micros::from_micros(now.as_micros().rem_euclid(day.as_micros()));
    let mut end = start + day;
    if *rule == Recurrence::monthly(3, hour(0)) {
        while calendar.date_time(start).day() != 1 {
            start -= day;
        }
        while calendar.date_time(end).day() != 1 {
            end += day;
        }
    }
    let times = calendar.occurrences(rule, start - TICK, end - TICK);
    (start..end, times.unwrap().collect())
}

struct CannotFollow;

/// The event as it is pending after the jump, if it is.
type Fate = Result<Option<Event>, CannotFollow>;
