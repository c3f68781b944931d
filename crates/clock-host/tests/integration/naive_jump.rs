//! What the manual's "Teleporting" promises, sentence by sentence. It remembers what the game did,
//! where the scheduler has to work that out, and it finds occurrences by walking.

use clock_host::*;

use crate::naive::{Agenda, Delivery, Event, Repeat, TICK, same_date};

pub struct Teleport {
    pub from: Timestamp,
    pub to: Timestamp,
    pub old: GameCalendar,
    pub new: GameCalendar,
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

        // "If a restarted rule was due before the jump, that backlog is returned too, folded."
        let backlog = self.backlog(event);
        if let Some(&last) = backlog.last() {
            let missed = backlog.len() as u64 - 1;
            passed.push((
                self.kept_time_of_rule(last),
                event.id,
                missed,
                event.payload,
            ));
        }
        self.new
            .next_occurrence(&repeat.rule, self.to)
            .map_err(|_| CannotFollow)?;

        // "An occurrence that you rescheduled moves like a one-shot."
        if repeat.rescheduled
            && backlog.is_empty()
            && let Some(event) = self.stays(due_at(kept_at, kept_at, true), passed)
        {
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

    /// What polling just before the jump would have delivered.
    fn backlog(&self, event: &Event) -> Vec<Timestamp> {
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
        std::iter::from_fn(|| alone.pop_due(self.from))
            .map(|(at, ..)| at)
            .collect()
    }

    /// "The start of a rule that has not begun moves like a one-shot too."
    fn first_moment(&self, event: &Event, repeat: &Repeat) -> Timestamp {
        let arrival = self.to + TICK;
        let after = repeat.start - TICK;
        if after <= self.from {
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

struct CannotFollow;

/// The event as it is pending after the jump, if it is.
type Fate = Result<Option<Event>, CannotFollow>;
