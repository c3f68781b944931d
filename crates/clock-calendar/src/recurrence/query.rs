//! Finding and counting the occurrences of a compound rule.
//!
//! Each layer answers by asking what is inside it, and all of them draw on one budget.

use clock_core::Timestamp;

use super::compound::{Base, Compound, Layer};
use super::ordinals::Ordinals;
use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::search::budget::{Budget, GaveUp};
use crate::search::period::{Found, Period, TICK, Way};
use crate::timetable::bound::BoundTimetable;
use crate::timetable::windows::Edge;

/// So few occurrences are passed over one by one, which is quicker than counting them.
const FEW: u64 = 8;

impl Compound {
    /// The first occurrence that a search of `period` meets.
    #[inline]
    pub(super) fn find(
        &self,
        calendar: &GameCalendar,
        (period, way): (Period, Way),
        budget: &Budget,
    ) -> Found {
        self.ask(calendar, budget, |query| {
            query.nth(self.layers.len(), way, 0, period)
        })
    }

    /// The first occurrence after `after`. Counting ordinals up to there is not taken from
    /// `budget`, so how far the search gets does not depend on what was asked before.
    #[inline]
    pub(super) fn go_on(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        budget: &Budget,
    ) -> Found {
        let unlimited = Budget::unlimited();
        self.ask(calendar, &unlimited, |query| {
            query.count_up_to(after).map_err(|_| after)?;
            query.budget = budget;
            query.nth(self.layers.len(), Way::Forwards, 0, Period::after(after))
        })
    }

    /// Counts the ordinals up to `moment`, so that questions near it are quick.
    #[inline]
    pub(super) fn count_up_to(
        &self,
        calendar: &GameCalendar,
        moment: Timestamp,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        self.ask(calendar, budget, |query| query.count_up_to(moment))
    }

    #[inline]
    pub(super) fn count(
        &self,
        calendar: &GameCalendar,
        period: Period,
        budget: &Budget,
    ) -> Result<u64, GaveUp> {
        self.ask(calendar, budget, |query| {
            query.count(self.layers.len(), period)
        })
    }

    fn ask<'a, T>(
        &'a self,
        calendar: &'a GameCalendar,
        budget: &'a Budget,
        question: impl FnOnce(&mut Query<'a>) -> T,
    ) -> T {
        let known = self.has_ordinals().then(|| self.known.get());
        let mut query = Query {
            rule: self,
            calendar,
            budget,
            ordinals: known.unwrap_or_default(),
        };
        let answer = question(&mut query);
        if known.is_some() {
            self.known.set(query.ordinals);
        }
        answer
    }
}

/// One question to a compound rule. Each method is about the base with its first `depth` layers.
struct Query<'a> {
    rule: &'a Compound,
    calendar: &'a GameCalendar,
    budget: &'a Budget,
    ordinals: Ordinals,
}

impl<'a> Query<'a> {
    fn layer(&self, depth: usize) -> Option<&'a Layer> {
        self.rule.layers[..depth].last()
    }

    /// The occurrence that a search of `period` meets after `passed_over` others.
    #[inline]
    fn nth(&mut self, depth: usize, way: Way, passed_over: u64, period: Period) -> Found {
        if period.is_empty() {
            return Ok(None);
        }
        match (self.layer(depth), &self.rule.base) {
            (Some(&Layer::Offset(by)), _) => {
                match self.nth(depth - 1, way, passed_over, period.earlier_by(by)) {
                    Ok(found) => Ok(found.and_then(|found| found.checked_add(by))),
                    Err(reached) => Err(reached.saturating_add(by)),
                }
            }
            (Some(&Layer::EveryNth { n, zero }), _) => {
                let (n, sign) = (i128::from(n), i128::from(way.sign()));
                let nearest = match way {
                    Way::Forwards => self.ordinal_after(depth - 1, zero, period.after),
                    Way::Backwards => (self.ordinal_after(depth - 1, zero, period.until))
                        .map(|ordinal| ordinal - 1),
                };
                let nearest = nearest.map_err(|_| period.after)?;
                let inner = (-sign * nearest).rem_euclid(n) + i128::from(passed_over) * n;
                let Ok(passed_over) = u64::try_from(inner) else {
                    return Ok(None);
                };
                let found = self.nth(depth - 1, way, passed_over, period)?;
                if let Some(found) = found {
                    self.ordinals[depth - 1] = Some((found, nearest + sign * inner + 1));
                }
                Ok(found)
            }
            (Some(Layer::During(timetable)), _) => {
                self.pass_over(depth, way, passed_over, period, |query, period| {
                    query.first_during(depth, timetable, way, period)
                })
            }
            (None, Base::Edges(timetable, edge)) => {
                self.pass_over(depth, way, passed_over, period, |query, period| {
                    timetable.find_edge(*edge, (period, way), query.budget)
                })
            }
            (None, Base::Simple(rule)) => {
                self.pass_over(depth, way, passed_over, period, |query, period| {
                    query.first_simple(rule, way, period)
                })
            }
        }
    }

    /// As `nth`, where `first` gives the first occurrence that a search meets.
    ///
    /// It finds a span that holds enough by doubling, and then halves it. Each count starts where
    /// the last one that fell short ended, so all of them together cover the way a few times.
    fn pass_over(
        &mut self,
        depth: usize,
        way: Way,
        mut passed_over: u64,
        mut period: Period,
        first: impl Fn(&mut Self, Period) -> Found,
    ) -> Found {
        let mut stride: u64 = self.calendar.units().micros_per_day();
        while passed_over > FEW {
            if period.micros() <= passed_over {
                return Ok(None);
            }
            stride = stride.min(period.micros() / 2);
            let (near, rest) = period.split(way, stride);
            let count = self.count(depth, near).map_err(|_| period.after)?;
            match passed_over.checked_sub(count) {
                Some(still) => {
                    (passed_over, period, stride) = (still, rest, stride.saturating_mul(2))
                }
                None => period = near,
            }
        }
        loop {
            match first(self, period)? {
                Some(found) if passed_over > 0 => {
                    (passed_over, period) = (passed_over - 1, period.past(way, found))
                }
                found => return Ok(found),
            }
        }
    }

    #[inline]
    fn first_simple(&self, rule: &Simple, way: Way, period: Period) -> Found {
        let model = &*self.calendar.model;
        let (start, found) = match way {
            Way::Forwards => (period.after, rule.next(model, period.after)),
            Way::Backwards => (period.until, rule.last(model, Timestamp::MIN, period.until)),
        };
        let covered = match found {
            _ if rule.is_walked() => 0,
            Some(found) => Period::new(start, found).micros(),
            None => u64::MAX,
        };
        (self.budget.spend(rule.effort(model, covered))).map_err(|_| period.after)?;
        Ok(found.filter(|&found| period.contains(found)))
    }

    #[inline]
    fn first_during(
        &mut self,
        depth: usize,
        timetable: &BoundTimetable,
        way: Way,
        period: Period,
    ) -> Found {
        let mut period = (self.rule.level(depth)).to_search(period, way, self.calendar);
        while let Some(found) = self.nth(depth - 1, way, 0, period)? {
            (self.budget.spend(timetable.effort())).map_err(|_| period.after)?;
            if timetable.is_open(found) {
                return Ok(Some(found));
            }
            let (edge, rest) = match way {
                Way::Forwards => (Edge::Opening, Period::new(found, period.until)),
                Way::Backwards => (Edge::Closing, Period::new(period.after, found)),
            };
            let Some(edge) = timetable.find_edge(edge, (rest, way), self.budget)? else {
                break;
            };
            match way {
                Way::Forwards => period.after = edge - TICK,
                Way::Backwards => period.until = edge - TICK,
            }
        }
        Ok(None)
    }

    #[inline]
    fn count(&mut self, depth: usize, period: Period) -> Result<u64, GaveUp> {
        let (level, budget) = (self.rule.level(depth), self.budget);
        let period = period.within(level.range);
        if period.is_empty() {
            return Ok(0);
        }
        match (self.layer(depth), &self.rule.base) {
            (None, Base::Simple(rule)) => {
                let model = &*self.calendar.model;
                budget.spend(rule.effort(model, period.micros()))?;
                Ok(rule.count(model, period.after, period.until))
            }
            (None, Base::Edges(timetable, edge)) => timetable.count_edges(*edge, period, budget),
            (Some(&Layer::Offset(by)), _) => self.count(depth - 1, period.earlier_by(by)),
            (Some(&Layer::EveryNth { n, zero }), _) => {
                let first = self.ordinal_after(depth - 1, zero, period.after)?;
                let end = self.ordinal_after(depth - 1, zero, period.until)?;
                // How many multiples of `n` lie below each, give or take a constant.
                let [first, end] = [first, end].map(|ordinal| (ordinal - 1).div_euclid(n.into()));
                Ok((end - first) as u64)
            }
            (Some(Layer::During(timetable)), _) => {
                timetable.sum_while_open(period, &level.rhythm, budget, |open| {
                    self.count(depth - 1, open)
                })
            }
        }
    }

    /// The ordinal of the first occurrence after `moment`, where the first after `zero` has 0.
    #[inline]
    fn ordinal_after(
        &mut self,
        depth: usize,
        zero: Timestamp,
        moment: Timestamp,
    ) -> Result<i128, GaveUp> {
        let distance = |from: Timestamp| Period::new(from, moment).micros();
        let nearer = self.ordinals[depth].filter(|known| distance(known.0) < distance(zero));
        let (from, known) = nearer.unwrap_or((zero, 0));
        let ordinal = if from <= moment {
            known + i128::from(self.count(depth, Period::new(from, moment))?)
        } else {
            known - i128::from(self.count(depth, Period::new(moment, from))?)
        };
        self.ordinals[depth] = Some((moment, ordinal));
        Ok(ordinal)
    }

    /// From the outermost layer in, since counting for one moves those inside it.
    #[inline]
    fn count_up_to(&mut self, mut moment: Timestamp) -> Result<(), GaveUp> {
        for (depth, layer) in self.rule.layers.iter().enumerate().rev() {
            match *layer {
                Layer::Offset(by) => moment = moment.saturating_sub(by),
                Layer::EveryNth { zero, .. } => _ = self.ordinal_after(depth, zero, moment)?,
                Layer::During(_) => {}
            }
        }
        Ok(())
    }
}
