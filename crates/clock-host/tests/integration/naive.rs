//! A clock and a scheduler written the obvious, slow way: running totals, and a list that is
//! searched in full.

use std::collections::BTreeSet;

use clock_host::*;

/// A multiple of every denominator up to 12, so that totals in such parts are exact.
const PARTS: u128 = 27_720;

/// One layer of speed and pauses.
pub struct Layer {
    pub rate: Rate,
    pub pauses: BTreeSet<&'static str>,
    parts_per_micro: u128,
    total: u128,
}

impl Layer {
    pub fn new(rate: Rate, inputs_per_micro: u128) -> Self {
        Self {
            rate,
            pauses: BTreeSet::new(),
            parts_per_micro: PARTS * inputs_per_micro,
            total: 0,
        }
    }

    /// The whole microseconds that `input` adds.
    pub fn pass(&mut self, input: u64) -> u64 {
        let before = self.total / self.parts_per_micro;
        if self.pauses.is_empty() {
            let (numerator, denominator) = (
                u128::from(self.rate.numerator()),
                u128::from(self.rate.denominator()),
            );
            assert_eq!(PARTS % denominator, 0);
            self.total += u128::from(input) * numerator * PARTS / denominator;
        }
        (self.total / self.parts_per_micro - before) as u64
    }
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub rule: Recurrence,
    /// The span of a `Recurrence::every`.
    pub period: Option<Micros>,
    pub catch_up: CatchUp,
    /// The first moment at which it may occur.
    pub start: Timestamp,
    /// Whether the game chose the time of its next occurrence.
    pub rescheduled: bool,
    /// If a patch carried its next occurrence over, the end of the date or month that it pays for.
    pub pays_until: Option<Timestamp>,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub id: EventId,
    pub at: Timestamp,
    pub repeat: Option<Repeat>,
    pub payload: u32,
}

/// When, which, how many missed, and the payload.
pub type Delivery = (Timestamp, EventId, u64, u32);

pub struct Agenda {
    pub calendar: GameCalendar,
    /// In the order of scheduling.
    pub events: Vec<Event>,
}

pub const TICK: Micros = Micros::from_micros(1);

pub fn same_date(moment: Timestamp, old: &GameCalendar, new: &GameCalendar) -> Option<Timestamp> {
    let shown = old.date_time(moment);
    let month = new
        .month_names()
        .position(|name| name == shown.month_name())
        .map_or(shown.month(), |at| at as u32 + 1);
    new.timestamp(
        clock_host::Date::new(shown.year(), month, shown.day()),
        shown.time(),
    )
    .ok()
}

impl Agenda {
    pub fn cancel(&mut self, id: EventId) -> Option<u32> {
        self.events
            .iter()
            .position(|event| event.id == id)
            .map(|index| self.events.remove(index).payload)
    }

    pub fn reschedule(&mut self, id: EventId, at: Timestamp) -> bool {
        let Some(event) = self.events.iter_mut().find(|event| event.id == id) else {
            return false;
        };
        event.at = at;
        if let Some(repeat) = &mut event.repeat {
            repeat.start = at;
            repeat.pays_until = None;
            // "Rescheduling to a time that a calendar rule gives anyway only postpones the rule."
            let by_rule = self
                .calendar
                .next_occurrence(&repeat.rule, at - TICK)
                .unwrap();
            repeat.rescheduled = repeat.period.is_some() || by_rule != Some(at);
        }
        true
    }

    pub fn pop_due(&mut self, until: Timestamp) -> Option<Delivery> {
        let due = self
            .events
            .iter()
            .enumerate()
            .filter(|(_, event)| event.at <= until);
        let (at, index, missed) = (due.map(|(index, event)| {
            let (mut at, mut missed) = (event.at, 0);
            if let Some(Repeat {
                rule,
                catch_up: CatchUp::Latest,
                pays_until,
                ..
            }) = &event.repeat
            {
                let after = pays_until.unwrap_or(event.at);
                for later in self.calendar.occurrences(rule, after, until).unwrap() {
                    (at, missed) = (later, missed + 1);
                }
            }
            (at, index, missed)
        }))
        .min()?;
        let Event {
            id,
            payload,
            repeat,
            ..
        } = self.events[index].clone();
        match repeat {
            Some(repeat) => {
                let paid = repeat.pays_until.map_or(at, |end| end.max(at));
                let next = self.calendar.next_occurrence(&repeat.rule, paid).unwrap();
                // A rule has begun by the time that it is delivered.
                let start = repeat
                    .pays_until
                    .map_or(repeat.start, |end| end.min(at) + TICK);
                self.events[index].at = next.unwrap();
                self.events[index].repeat = Some(Repeat {
                    start,
                    rescheduled: false,
                    pays_until: None,
                    ..repeat
                });
            }
            None => drop(self.events.remove(index)),
        }
        Some((at, id, missed, payload))
    }
}
