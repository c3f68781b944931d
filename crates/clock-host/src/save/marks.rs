//! The marks of repeating events. A save lists them apart from the events, since most have none.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use clock_calendar::__private::rules::{Budget, Next, stretch_of};
use clock_calendar::GameCalendar;
use clock_core::Timestamp;
use serde::{Deserialize, Serialize, de};

use crate::scheduler::event::{EventId, Mark, Repeat, Rule, TICK, just_before};
use crate::scheduler::resumption::paid_start;

/// Frozen, like the structs in `v1`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarkedEvent {
    id: EventId,
    #[serde(with = "StoredMark")]
    mark: Mark,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mark", rename_all = "snake_case")]
enum StoredMark {
    Rescheduled,
    MovedOntoRule,
    Kept,
    Paid,
    Searching,
}

impl MarkedEvent {
    pub(super) const fn new(id: EventId, mark: Mark) -> Self {
        Self { id, mark }
    }
}

/// Where the marks of a save's events are found.
pub(super) enum Marks {
    /// Those that no event has taken yet.
    Listed(BTreeMap<EventId, Mark>),
    /// A save with no list has each one coded in its event's `starts_after`.
    InStarts,
}

impl Marks {
    pub(super) fn listed<E: de::Error>(list: Vec<MarkedEvent>) -> Result<Self, E> {
        let mut marks = BTreeMap::new();
        for MarkedEvent { id, mark } in list {
            if marks.insert(id, mark).is_some() {
                return Err(E::custom(format_args!("event {} has two marks", id.0)));
            }
        }
        Ok(Self::Listed(marks))
    }

    /// How the event repeats, given its saved due time and start.
    pub(super) fn take<'r>(
        &mut self,
        id: EventId,
        (at, start): (Timestamp, Timestamp),
        rule: &'r Rule,
        (calendar, budget): (&GameCalendar, &Budget),
    ) -> Result<Repeat<'r>, &'static str> {
        let (starts_after, mark) = match self {
            Self::Listed(marks) => (start, marks.remove(&id)),
            Self::InStarts => decode(at, start, rule, calendar, budget),
        };
        let fits = match mark {
            None | Some(Mark::Rescheduled) => true,
            Some(Mark::Searching) => rule.bound.is_compound(),
            Some(Mark::MovedOntoRule | Mark::Kept | Mark::Paid) => rule.bound.period().is_none(),
        };
        let repeat = Repeat {
            rule,
            starts_after,
            mark,
        };
        fits.then_some(repeat)
            .ok_or("its mark does not fit its rule")
    }

    /// Refuses a mark that is left over.
    pub(super) fn finish<E: de::Error>(&self) -> Result<(), E> {
        match self {
            Self::Listed(marks) => marks.keys().next().map_or(Ok(()), |id| {
                Err(E::custom(format_args!(
                    "event {} has a mark, but is no repeating event",
                    id.0
                )))
            }),
            Self::InStarts => Ok(()),
        }
    }
}

/// The true start and the mark of an event that is due at `at`, from a `start` that codes both.
fn decode(
    at: Timestamp,
    start: Timestamp,
    rule: &Rule,
    calendar: &GameCalendar,
    budget: &Budget,
) -> (Timestamp, Option<Mark>) {
    let is_just_before = start == just_before(at);
    if let Some(period) = rule.bound.period() {
        // An interval's own occurrence is a whole period after its start.
        return (
            start,
            (is_just_before && period > TICK).then_some(Mark::Rescheduled),
        );
    }
    let is_given =
        || rule.bound.first(calendar, just_before(at), budget.top_up()) == Ok(Next::At(at));
    if is_just_before {
        (start, Some(Mark::Rescheduled))
    } else if start == Timestamp::MAX && at != Timestamp::MAX && rule.bound.is_compound() {
        (at, Some(Mark::Searching))
    } else if start == at && is_given() {
        (just_before(at), Some(Mark::MovedOntoRule))
    } else if start >= at {
        (start, Some(Mark::Kept))
    } else {
        // Two microseconds before a date, month or year said that it was paid.
        let paid = start.saturating_add(TICK + TICK);
        match paid < at && paid == paid_start(stretch_of(&rule.recurrence), calendar, paid) {
            true => (paid, Some(Mark::Paid)),
            false => (start, None),
        }
    }
}
