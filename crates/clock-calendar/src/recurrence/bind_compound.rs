//! Checks a recurrence against a calendar, layer by layer.

use alloc::format;
use alloc::sync::Arc;

use clock_core::{Micros, Timestamp};

use super::bound::{Bound, BoundRule};
use super::compound::{Base, Compound, Layer};
use super::even::Even;
use super::searches::{CompoundSearches, SimpleSearches};
use super::simple::Simple;
use super::simple_rule::SimpleRule;
use super::{Recurrence, Rule};
use crate::calendar::GameCalendar;
use crate::error::{Error, ErrorKind, Locate, check_positive};
use crate::incidental::Incidental;
use crate::limits;
use crate::on_demand::on_demand;
use crate::search::budget::Budget;
use crate::timetable::Timetable;
use crate::timetable::windows::Edge;

impl BoundRule {
    /// Resolves `rule`'s names in `calendar`.
    ///
    /// # Errors
    /// Returns an error if a name or time is not in the calendar, or if it is past a limit. That a
    /// compound rule can never occur may show only when it is asked for its [first](Self::first).
    #[inline]
    pub fn new(calendar: &GameCalendar, rule: &Recurrence, budget: &Budget) -> Result<Self, Error> {
        (rule.1.0)(calendar, &rule.0, budget)
    }

    /// As [`GameCalendar::next_occurrence`], which is a little quicker, but brings the code for
    /// every simple kind of rule into a program.
    ///
    /// # Errors
    /// As that.
    pub fn next_once(
        calendar: &GameCalendar,
        rule: &Recurrence,
        after: Timestamp,
    ) -> Result<Option<Timestamp>, Error> {
        let budget = Budget::default();
        let rule = Self::new(calendar, rule, &budget)?;
        rule.first(calendar, after, &budget)?.known()
    }

    pub(super) fn even(calendar: &GameCalendar, rule: &Rule, _: &Budget) -> Result<Self, Error> {
        Even::new(&calendar.model, as_simple(rule)).map(|rule| Self(Bound::Even(rule)))
    }

    #[inline]
    pub(super) fn simple(calendar: &GameCalendar, rule: &Rule, _: &Budget) -> Result<Self, Error> {
        on_demand(|| {
            Ok(Self(match Simple::new(calendar, as_simple(rule))? {
                Simple::Even(rule) => Bound::Even(rule),
                rule => Bound::Simple(rule, Incidental(SimpleSearches::ALL)),
            }))
        })
    }

    #[inline]
    pub(super) fn compound(
        calendar: &GameCalendar,
        rule: &Rule,
        budget: &Budget,
    ) -> Result<Self, Error> {
        on_demand(|| {
            let rule = Arc::new(bind(calendar, rule, 0, budget)?);
            Ok(Self(Bound::Compound(
                rule,
                Incidental(CompoundSearches::ALL),
            )))
        })
    }
}

fn as_simple(rule: &Rule) -> &SimpleRule {
    match rule {
        Rule::Simple(rule) => rule,
        _ => unreachable!("a compound rule is bound as such"),
    }
}

/// `depth` counts the rules round this one.
#[inline]
fn bind(
    calendar: &GameCalendar,
    rule: &Rule,
    depth: usize,
    budget: &Budget,
) -> Result<Compound, Error> {
    if depth > limits::NESTING {
        let predicate = format!(
            "is past the limit of {} rules, one inside the other",
            limits::NESTING
        );
        return Err(Error::about(ErrorKind::LimitExceeded, predicate));
    }
    // A timetable that is not seen to open may still do so where the rule is asked about.
    let bind_timetable = |timetable: &Timetable| {
        budget.share(16, |budget| Ok(timetable.bind_within(calendar, budget)?.0))
    };
    let (key, inner, layer) = match rule {
        Rule::Simple(SimpleRule::Every(_)) => {
            let predicate = "is every(span), which has no fixed moments to build on; use each_minutes, or every_nth of a rule that keeps to the calendar";
            return Err(Error::about(ErrorKind::Inconsistent, predicate));
        }
        Rule::Simple(rule) => {
            let base = Base::Simple(Simple::new(calendar, rule)?);
            return Ok(Compound::new(base, calendar));
        }
        Rule::Edges(edge, timetable) => {
            let key = match edge {
                Edge::Opening => "opens",
                Edge::Closing => "closes",
            };
            let base = Base::Edges(bind_timetable(timetable).at(key)?, *edge);
            return Ok(Compound::new(base, calendar));
        }
        Rule::Offset(inner, by) => (
            "offset",
            inner,
            by.in_units(calendar.units()).at("by").map(Layer::Offset),
        ),
        Rule::EveryNth(inner, n, from) => {
            let layer = Layer::EveryNth {
                n: *n,
                zero: from.saturating_sub(Micros::from_micros(1)),
            };
            (
                "every_nth",
                inner,
                check_positive((*n).into()).at("n").map(|_| layer),
            )
        }
        Rule::During(inner, timetable) => (
            "during",
            inner,
            bind_timetable(timetable).at("timetable").map(Layer::During),
        ),
    };
    let mut compound = bind(calendar, inner, depth + 1, budget)
        .at("rule")
        .at(key)?;
    compound.wrap(layer.at(key)?, calendar);
    Ok(compound)
}
