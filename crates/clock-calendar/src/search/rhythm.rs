//! Which days are alike, so that a search or a sum need look at only one of them.
//!
//! A moon of 29.530588853 days all but never repeats. But after some *stride*, such as 1,447 days,
//! it is very nearly where it was. So days that are a stride apart come in long runs that are
//! alike, until the moon has drifted past a mark. Any stride gives the exact answer, and the best
//! one looks at about the square root of the days.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use clock_core::Timestamp;

use super::budget::{Budget, GaveUp};
use super::period::Way;
use super::wheel::Wheel;
use crate::calendar::compiled::Model;
use crate::calendar::repeat::Repeat;
use crate::limits;

/// So few days are simply walked.
const SHORT_WALK: u64 = 64;
/// Trying a stride on so many wheels takes as long as looking at a day.
const TRIES_PER_LOOK: u64 = 16;

/// How something that is worked out for each day repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rhythm {
    /// Of the whole.
    pub(crate) repeat: Repeat,
    /// Of all but the wheels.
    steady: Repeat,
    wheels: Vec<Wheel>,
}

impl Rhythm {
    pub(crate) const fn of(repeat: Repeat) -> Self {
        Self {
            repeat,
            steady: repeat,
            wheels: Vec::new(),
        }
    }

    /// Of `wheel` alone, which comes round exactly with this `repeat`.
    pub(crate) fn of_wheel(wheel: Wheel, repeat: Repeat) -> Self {
        Self {
            repeat,
            steady: Repeat::DAILY,
            wheels: [wheel].into(),
        }
    }

    /// Of a moon, for something that changes only at these `ages`.
    pub(crate) fn of_moon(model: &Model, moon: usize, ages: impl Iterator<Item = i128>) -> Self {
        let (orbit, repeat) = (&model.orbits[moon], Repeat::of_moon(model, moon));
        if orbit.reset_every.is_some() {
            return Self::of(repeat);
        }
        let motion = (orbit.period, orbit.ticks_per_day);
        Self::of_wheel(Wheel::new(motion, orbit.age(&model.cycle, 0), ages), repeat)
    }

    #[inline]
    pub(crate) fn of_seasons(model: &Model) -> Self {
        let repeat = Repeat::of_seasons(model);
        match &model.seasons.round {
            Some(round) => Self::of_wheel(round.wheel(), repeat),
            None => Self::of(repeat),
        }
    }

    /// Of something that depends on both.
    #[inline]
    pub(crate) fn and(mut self, other: &Self) -> Self {
        self.repeat = self.repeat.and(other.repeat);
        self.steady = self.steady.and(other.steady);
        for wheel in &other.wheels {
            if !self.wheels.iter_mut().any(|own| own.merge(wheel)) {
                self.wheels.push(wheel.clone());
            }
        }
        self
    }

    /// Of something that depends on what this was so many `days` ago.
    #[inline]
    pub(crate) fn looking_back(mut self, days: RangeInclusive<i64>) -> Self {
        for wheel in &mut self.wheels {
            wheel.look_back(days.clone());
        }
        self
    }

    /// Whether a sum over so many `days` takes over `most` looks, and more the longer it is.
    #[inline]
    pub(crate) fn is_slow_over(&self, days: u64, most: u64) -> bool {
        self.repeat.days().is_none() && self.best_stride(days, &Budget::of(most)).1 > most
    }

    /// The sum over `days` of `term`, which pays for itself.
    pub(crate) fn sum(
        &self,
        days: Range<i64>,
        budget: &Budget,
        mut term: impl FnMut(i64) -> Result<u64, GaveUp>,
    ) -> Result<u64, GaveUp> {
        let length = u64::try_from(days.end - days.start).unwrap_or(0);
        let (stride, looks) = self.best_stride(length, budget);
        if looks > budget.left() {
            return Err(GaveUp);
        }
        let mut total = 0;
        for first in 0..stride {
            let mut step = first;
            while step < length {
                let day = days.start + step as i64;
                let run = self.run(day, stride as i64, length - step, budget)?;
                total += term(day)? * run;
                step += run * stride;
            }
        }
        Ok(total)
    }

    /// What `look` first finds in `length` days from `start` on, and on which day. It pays for
    /// itself. If the search gives up, the error is the first day that it cannot speak for.
    #[inline]
    pub(crate) fn find<T>(
        &self,
        (mut start, way, length): (i64, Way, u64),
        budget: &Budget,
        mut look: impl FnMut(i64) -> Result<Option<T>, GaveUp>,
    ) -> Result<Option<(i64, T)>, i64> {
        // What one whole repeat lacks never comes.
        let mut left = length.min(self.repeat.days().map_or(u64::MAX, i64::unsigned_abs));
        let mut lap = SHORT_WALK;
        while left > 0 {
            let (mut end, mut found) = (lap.min(left), None);
            // A walk ends at its first find, while strides must go through the whole lap.
            let stride = match self.best_stride(end, budget) {
                (stride, looks) if looks <= end / 4 => stride,
                _ => end,
            };
            let day_at = |step: u64| start + way.sign() * step as i64;
            for first in 0..stride {
                let mut step = first;
                while step < end {
                    let day = day_at(step);
                    if let Some(value) = look(day).map_err(|_| day_at(first))? {
                        (end, found) = (step, Some((day, value)));
                        break;
                    }
                    let run = self.run(day, way.sign() * stride as i64, end - step, budget);
                    step += run.map_err(|_| day_at(first))? * stride;
                }
                if first >= end {
                    break;
                }
            }
            if found.is_some() {
                return Ok(found);
            }
            (start, left, lap) = (day_at(end), left - end, lap.saturating_mul(8));
        }
        Ok(None)
    }

    /// Whether `holds` for any day. It pays for itself.
    pub(crate) fn any_day(
        &self,
        model: &Model,
        budget: &Budget,
        mut holds: impl FnMut(i64) -> Result<bool, GaveUp>,
    ) -> Result<bool, GaveUp> {
        let each_way = model.dial.split(Timestamp::MAX).0.unsigned_abs() + 2;
        let mut search = |way: Way, length: u64| {
            let found = self.find(
                (0, way, length),
                budget,
                |day| Ok(holds(day)?.then_some(())),
            );
            found.map(|found| found.is_some()).map_err(|_| GaveUp)
        };
        match self.repeat.days() {
            Some(days) => search(Way::Forwards, days.unsigned_abs()),
            None => Ok(search(Way::Forwards, each_way)? || search(Way::Backwards, each_way)?),
        }
    }

    /// The stride at which so many `days` take the fewest looks, and about how many that is.
    #[inline]
    fn best_stride(&self, days: u64, budget: &Budget) -> (u64, u64) {
        let mut best = (days, days);
        let Some(steady) = self.steady.days().filter(|_| days > SHORT_WALK) else {
            return best;
        };
        let longest = budget.left().min(limits::SEARCH_DAYS.into());
        let (mut stride, mut tries) = (steady.unsigned_abs(), 0);
        // Working out how long a run is costs a look for each wheel.
        let per_run = 1 + self.wheels.len() as u64;
        while stride * per_run < best.1 && stride <= longest {
            let crossings = self.wheels.iter().map(|it| it.crossings(stride, days));
            let looks = (crossings.fold(stride, u64::saturating_add)).saturating_mul(per_run);
            if looks < best.1 {
                best = (stride, looks);
            }
            stride += steady.unsigned_abs();
            tries += self.wheels.len() as u64;
        }
        // If this empties the budget, the first look finds that out.
        let _ = budget.spend((tries / TRIES_PER_LOOK).min(budget.left()));
        best
    }

    /// How many of the `left` days from `day` on, `stride` apart, are like it.
    #[inline]
    fn run(&self, day: i64, stride: i64, left: u64, budget: &Budget) -> Result<u64, GaveUp> {
        if left <= stride.unsigned_abs() {
            return Ok(1);
        }
        budget.spend(self.wheels.len() as u64)?;
        let runs = self.wheels.iter().map(|wheel| wheel.run(day, stride));
        Ok(runs.fold(left.div_ceil(stride.unsigned_abs()), u64::min))
    }
}
