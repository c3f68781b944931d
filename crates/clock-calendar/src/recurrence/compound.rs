//! Rules that are made from a timetable, or from another rule.
//!
//! Such a rule is a chain: some layers round a base.

use alloc::vec::Vec;

use clock_core::{Micros, Timestamp};

use super::ordinals::KnownOrdinals;
use super::simple::Simple;
use crate::calendar::GameCalendar;
use crate::search::period::{Period, Way};
use crate::search::rhythm::Rhythm;
use crate::timetable::bound::BoundTimetable;
use crate::timetable::windows::Edge;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Compound {
    pub(super) base: Base,
    /// From the innermost. There may be up to [`NESTING`](crate::limits::NESTING).
    pub(super) layers: Vec<Layer>,
    /// Of the base, and then of each layer with all that is inside it.
    levels: Vec<Level>,
    pub(super) known: KnownOrdinals,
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

/// How the occurrences of a base with some layers repeat.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Level {
    pub(super) rhythm: Rhythm,
    /// Where they do. An offset moves one end of time inwards.
    pub(super) range: Period,
}

impl Level {
    /// The part of `period` that a search must cover: what one whole repeat lacks never comes.
    #[inline]
    pub(super) fn to_search(&self, period: Period, way: Way, calendar: &GameCalendar) -> Period {
        let period = period.within(self.range);
        match self.repeat_micros(calendar) {
            Some(micros) if !period.is_empty() => period.split(way, micros).0,
            _ => period,
        }
    }

    pub(super) fn repeat_micros(&self, calendar: &GameCalendar) -> Option<u64> {
        let days = self.rhythm.repeat.days()?.unsigned_abs();
        days.checked_mul(calendar.units().micros_per_day())
    }
}

impl Compound {
    #[inline]
    pub(super) fn new(base: Base, calendar: &GameCalendar) -> Self {
        let rhythm = match &base {
            Base::Simple(rule) => rule.rhythm(&calendar.model),
            Base::Edges(timetable, _) => timetable.rhythm().clone(),
        };
        let range = Period::ALL;
        Self {
            base,
            layers: Vec::new(),
            levels: [Level { rhythm, range }].into(),
            known: KnownOrdinals::default(),
        }
    }

    #[inline]
    pub(super) fn wrap(&mut self, layer: Layer, calendar: &GameCalendar) {
        let Level { rhythm, range } = self.top();
        let (rhythm, range) = match &layer {
            Layer::Offset(by) => {
                let day = calendar.units().micros_per_day() as i64;
                let days = by.as_micros().div_euclid(day);
                let rhythm = rhythm.clone().looking_back(days..=days + 1);
                (rhythm, range.later_by(*by))
            }
            Layer::EveryNth { n, .. } => (Rhythm::of(rhythm.repeat.times((*n).into())), *range),
            // Ordinals are counted from one day to the next, so these days are taken in order.
            Layer::During(timetable) if self.has_ordinals() => {
                let repeat = rhythm.repeat.and(timetable.rhythm().repeat);
                (Rhythm::of(repeat), *range)
            }
            Layer::During(timetable) => (rhythm.clone().and(timetable.rhythm()), *range),
        };
        self.layers.push(layer);
        self.levels.push(Level { rhythm, range });
    }

    /// The level of the base with its first `depth` layers.
    pub(super) fn level(&self, depth: usize) -> &Level {
        &self.levels[depth]
    }

    pub(super) fn top(&self) -> &Level {
        self.level(self.layers.len())
    }

    pub(super) fn has_ordinals(&self) -> bool {
        (self.layers.iter()).any(|layer| matches!(layer, Layer::EveryNth { .. }))
    }

    /// What counting one day's occurrences costs, in days looked at.
    #[inline]
    pub(super) fn effort(&self, calendar: &GameCalendar) -> u64 {
        let base = match &self.base {
            Base::Simple(rule) => rule.effort(&calendar.model, 0),
            Base::Edges(timetable, _) => timetable.effort(),
        };
        self.layers.iter().fold(base, |sum, layer| match layer {
            Layer::During(timetable) => sum + timetable.effort(),
            Layer::Offset(_) | Layer::EveryNth { .. } => sum,
        })
    }

    /// Whether counting over so many `days` takes over `most` looks, and more the longer it is.
    #[inline]
    pub(super) fn is_slow_over(&self, days: u64, most: u64) -> bool {
        let is_walked = |depth: usize| match (self.layers[..depth].last(), &self.base) {
            (Some(layer), _) => matches!(layer, Layer::During(_)),
            (None, Base::Simple(rule)) => rule.is_walked(),
            (None, Base::Edges(..)) => true,
        };
        let mut levels = self.levels.iter().enumerate();
        levels.any(|(depth, level)| is_walked(depth) && level.rhythm.is_slow_over(days, most))
    }
}
