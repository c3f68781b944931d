//! Rules that are made from a timetable, or from another rule.
//!
//! Such a rule is a chain: some layers round a base. Each layer answers the same three questions as
//! any rule, by asking what is inside it. None of them walks occurrences one by one.

use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::calendar::repeat::Repeat;
use crate::limits;
use crate::timetable::bound::BoundTimetable;
use crate::timetable::windows::Edge;

const TICK: Micros = Micros::from_micros(1);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Compound {
    base: Base,
    /// From the innermost, each with the repeat of all up to and including it.
    layers: Vec<(Layer, Repeat)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Base {
    Simple(Simple),
    Edges(BoundTimetable, Edge),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Offset(Micros),
    /// The occurrences whose ordinal `n` divides. The first after `zero` has ordinal 0.
    EveryNth {
        n: u32,
        zero: Timestamp,
    },
    During(BoundTimetable),
}

impl Compound {
    pub(super) const fn new(base: Base) -> Self {
        Self {
            base,
            layers: Vec::new(),
        }
    }

    /// There may be up to [`limits::NESTING`] layers.
    pub(super) fn wrap(&mut self, layer: Layer, calendar: &GameCalendar) {
        let inner = self.repeat(self.layers.len(), calendar);
        let repeat = match &layer {
            Layer::Offset(_) => inner,
            Layer::EveryNth { n, .. } => inner.times((*n).into()),
            Layer::During(timetable) => inner.and(timetable.repeat()),
        };
        self.layers.push((layer, repeat));
    }

    /// The repeat of the base with its first `depth` layers.
    fn repeat(&self, depth: usize, calendar: &GameCalendar) -> Repeat {
        match (self.layers[..depth].last(), &self.base) {
            (Some((_, repeat)), _) => *repeat,
            (None, Base::Simple(rule)) => rule.repeat(&calendar.model),
            (None, Base::Edges(timetable, _)) => timetable.repeat(),
        }
    }

    /// A moment near which the rule occurs, if it ever does.
    pub(super) fn search_start(&self) -> Timestamp {
        let mut zeros = self.layers.iter().filter_map(|(layer, _)| match layer {
            Layer::EveryNth { zero, .. } => Some(*zero),
            Layer::Offset(_) | Layer::During(_) => None,
        });
        zeros.next_back().unwrap_or(Timestamp::EPOCH)
    }

    pub(super) fn next(&self, calendar: &GameCalendar, after: Timestamp) -> Option<Timestamp> {
        self.query(calendar)
            .next(self.layers.len(), after, Timestamp::MAX)
    }

    pub(super) fn count(&self, calendar: &GameCalendar, after: Timestamp, until: Timestamp) -> u64 {
        self.query(calendar).count(self.layers.len(), after, until)
    }

    pub(super) fn last(
        &self,
        calendar: &GameCalendar,
        after: Timestamp,
        until: Timestamp,
    ) -> Option<Timestamp> {
        self.query(calendar).last(self.layers.len(), after, until)
    }

    fn query<'a>(&'a self, calendar: &'a GameCalendar) -> Query<'a> {
        Query {
            rule: self,
            calendar,
            ordinals: [None; limits::NESTING],
        }
    }
}

/// One question to a compound rule. Each method is about the base with its first `depth` layers,
/// and about the occurrences in `(after, until]`.
struct Query<'a> {
    rule: &'a Compound,
    calendar: &'a GameCalendar,
    /// For each `EveryNth` layer, the latest ordinal that it worked out, and at which moment. An
    /// outer layer asks day after day, and would otherwise have it count from its zero each time.
    ordinals: [Option<(Timestamp, i128)>; limits::NESTING],
}

impl<'a> Query<'a> {
    fn layer(&self, depth: usize) -> Option<&'a (Layer, Repeat)> {
        self.rule.layers[..depth].last()
    }

    fn next(&mut self, depth: usize, after: Timestamp, until: Timestamp) -> Option<Timestamp> {
        let found = match self.layer(depth) {
            None => match &self.rule.base {
                Base::Simple(rule) => rule.next(&self.calendar.model, after),
                Base::Edges(timetable, edge) => timetable.next_edge(*edge, after),
            },
            Some(&(Layer::Offset(by), _)) => self
                .next(
                    depth - 1,
                    after.saturating_sub(by),
                    until.saturating_sub(by),
                )?
                .checked_add(by),
            Some(&(Layer::EveryNth { n, zero }, _)) => {
                let [after, until] = self.within_reach(depth - 1, zero, [after, until]);
                let passed_over =
                    (-self.ordinal_after(depth - 1, zero, after)).rem_euclid(n.into());
                self.nth(depth - 1, passed_over as u64, after, until)
            }
            Some((Layer::During(timetable), repeat)) => {
                let until = until.min(after.saturating_add(self.span_of(*repeat)));
                let mut found = self.next(depth - 1, after, until)?;
                while !timetable.is_open(found) {
                    found = self.next(depth - 1, timetable.next_opening(found)? - TICK, until)?;
                }
                Some(found)
            }
        };
        found.filter(|&found| found <= until)
    }

    fn last(&mut self, depth: usize, after: Timestamp, until: Timestamp) -> Option<Timestamp> {
        let found = match self.layer(depth) {
            None => match &self.rule.base {
                Base::Simple(rule) => rule.last(&self.calendar.model, after, until),
                Base::Edges(timetable, edge) => timetable.last_edge(*edge, until),
            },
            Some(&(Layer::Offset(by), _)) => self
                .last(
                    depth - 1,
                    after.saturating_sub(by),
                    until.saturating_sub(by),
                )?
                .checked_add(by),
            Some(&(Layer::EveryNth { n, zero }, _)) => {
                let [after, until] = self.within_reach(depth - 1, zero, [after, until]);
                let first = self.ordinal_after(depth - 1, zero, after);
                let last = self.ordinal_after(depth - 1, zero, until) - 1;
                let passed_over = last - last.rem_euclid(n.into()) - first;
                self.nth(depth - 1, passed_over.try_into().ok()?, after, until)
            }
            Some((Layer::During(timetable), repeat)) => {
                let after = after.max(until.saturating_sub(self.span_of(*repeat)));
                let mut found = self.last(depth - 1, after, until)?;
                while !timetable.is_open(found) {
                    let closing = timetable.last_edge(Edge::Closing, found)?;
                    found = self.last(depth - 1, after, closing.checked_sub(TICK)?)?;
                }
                Some(found)
            }
        };
        found.filter(|&found| found > after)
    }

    fn count(&mut self, depth: usize, after: Timestamp, until: Timestamp) -> u64 {
        if until <= after {
            return 0;
        }
        match self.layer(depth) {
            None => match &self.rule.base {
                Base::Simple(rule) => rule.count(&self.calendar.model, after, until),
                Base::Edges(timetable, edge) => timetable.count_edges(*edge, after, until),
            },
            Some(&(Layer::Offset(by), _)) => self.count(
                depth - 1,
                after.saturating_sub(by),
                until.saturating_sub(by),
            ),
            Some(&(Layer::EveryNth { n, zero }, _)) => {
                let [first, end] =
                    self.within_reach(depth - 1, zero, [after, until])
                        .map(|moment| {
                            // How many multiples of `n` lie below the ordinal, give or take a
                            // constant.
                            (self.ordinal_after(depth - 1, zero, moment) - 1).div_euclid(n.into())
                        });
                (end - first) as u64
            }
            Some((Layer::During(timetable), repeat)) => {
                timetable.sum_while_open(after, until, *repeat, |after, until| {
                    self.count(depth - 1, after, until)
                })
            }
        }
    }

    /// The ordinal of the first occurrence after `moment`, where the first after `zero` has 0.
    fn ordinal_after(&mut self, depth: usize, zero: Timestamp, moment: Timestamp) -> i128 {
        let distance = |from: Timestamp| from.as_micros().abs_diff(moment.as_micros());
        let nearer = self.ordinals[depth].filter(|known| distance(known.0) < distance(zero));
        let (from, known) = nearer.unwrap_or((zero, 0));
        // One of the two ranges is empty.
        let ordinal = known + i128::from(self.count(depth, from, moment))
            - i128::from(self.count(depth, moment, from));
        self.ordinals[depth] = Some((moment, ordinal));
        ordinal
    }

    /// `range`, cut to where occurrences can be counted from `zero`. That is everywhere, unless
    /// counting takes a step a day through days that do not repeat.
    fn within_reach(&self, depth: usize, zero: Timestamp, range: [Timestamp; 2]) -> [Timestamp; 2] {
        let rule = self.rule;
        let is_walked = |depth: usize| match (self.layer(depth), &rule.base) {
            (Some((layer, _)), _) => matches!(layer, Layer::During(_)),
            (None, Base::Simple(rule)) => rule.is_walked(),
            (None, Base::Edges(..)) => true,
        };
        let cannot_fold = |depth: usize| rule.repeat(depth, self.calendar).days().is_none();
        if (0..=depth).any(|depth| is_walked(depth) && cannot_fold(depth)) {
            let span = self.days(limits::SEARCH_DAYS.into());
            return range
                .map(|moment| moment.clamp(zero.saturating_sub(span), zero.saturating_add(span)));
        }
        range
    }

    /// The occurrence that follows `passed_over` others in the range.
    ///
    /// It finds a span that holds enough by doubling, and then halves it. Each count starts where
    /// the last one that fell short ended, so all of them together cover the way a few times.
    fn nth(
        &mut self,
        depth: usize,
        mut passed_over: u64,
        mut after: Timestamp,
        mut until: Timestamp,
    ) -> Option<Timestamp> {
        let mut stride: u64 = self.calendar.units().micros_per_day();
        while passed_over > 0 {
            let room = until.as_micros().abs_diff(after.as_micros());
            if until <= after || room == 1 {
                return None;
            }
            stride = stride.min(room / 2);
            let end = after + Micros::from_micros(stride as i64);
            match passed_over.checked_sub(self.count(depth, after, end)) {
                Some(still) => {
                    (passed_over, after, stride) = (still, end, stride.saturating_mul(2))
                }
                None => until = end,
            }
        }
        self.next(depth, after, until)
    }

    /// A span within which something with this repeat occurs, if it ever does.
    fn span_of(&self, repeat: Repeat) -> Micros {
        self.days(repeat.search_days())
    }

    fn days(&self, count: i64) -> Micros {
        Micros::from_micros(self.calendar.units().micros_per_day() as i64).saturating_mul(count)
    }
}
