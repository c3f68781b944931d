//! A list of stages, laid out in one calendar's units.
//!
//! A stage's *ordinal* counts the stages before it in a life, round every loop.

use alloc::sync::Arc;
use alloc::vec::Vec;

use clock_calendar::__private::names::same_name;
use clock_calendar::CalendarUnits;
use clock_core::Micros;

use crate::error::Error;
use crate::stages::Stages;
use crate::stages::current::CurrentStage;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct StageTable {
    /// Its name in the settings.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) stages: Stages,
    pub(crate) fingerprint: u64,
    units: CalendarUnits,
    /// The age at which each stage first starts, and last the end of the first pass.
    starts: Vec<Micros>,
}

impl StageTable {
    #[inline]
    pub(super) fn new(
        name: Option<Arc<str>>,
        stages: Stages,
        fingerprint: u64,
        units: CalendarUnits,
    ) -> Result<Self, Error> {
        let starts = (0..=stages.list.len()).map(|index| stages.start(index, units));
        Ok(Self {
            starts: starts.collect::<Result<_, _>>()?,
            name,
            stages,
            fingerprint,
            units,
        })
    }

    /// The stage's index in the list, and how often the list has looped before it.
    pub(crate) fn place_of(&self, ordinal: u64) -> (usize, u64) {
        match self.loop_stages() {
            Some((first, count)) if ordinal >= first + count => {
                let further = ordinal - first;
                ((first + further % count) as usize, further / count)
            }
            _ => (ordinal as usize, 0),
        }
    }

    /// It undoes `place_of`, unless the list has no such stage.
    pub(crate) fn ordinal_of(&self, index: usize, loops: u64) -> Option<u64> {
        self.stages.list.get(index)?;
        match self.loop_stages() {
            Some((first, count)) if index as u64 >= first => {
                loops.checked_mul(count)?.checked_add(index as u64)
            }
            _ => (loops == 0).then_some(index as u64),
        }
    }

    /// The first stage that repeats, and how many do.
    fn loop_stages(&self) -> Option<(u64, u64)> {
        let first = self.stages.loops_to?;
        Some((first as u64, (self.stages.list.len() - first) as u64))
    }

    #[inline]
    pub(crate) fn ordinal_at(&self, age: Micros) -> u64 {
        let count = self.stages.list.len();
        let (starts, total) = (&self.starts[..count], self.starts[count]);
        let (mut age, mut loops) = (age, 0);
        if let Some(first) = self.stages.loops_to.filter(|_| age >= total) {
            let period = total - starts[first];
            loops = (age - starts[first]).as_micros() / period.as_micros();
            age -= period * loops;
        }
        // No age is negative, so it has reached the first start.
        let index = starts
            .partition_point(|&start| start <= age)
            .saturating_sub(1);
        self.ordinal_of(index, loops.unsigned_abs()).unwrap_or(0)
    }

    /// The age at which a stage starts, if there is such a stage and an age reaches it.
    pub(super) fn start_of(&self, ordinal: u64) -> Option<Micros> {
        let (index, loops) = self.place_of(ordinal);
        self.stages.list.get(index)?;
        let Some(first) = self.stages.loops_to.filter(|_| loops > 0) else {
            return Some(self.starts[index]);
        };
        let period = self.starts[self.stages.list.len()] - self.starts[first];
        self.starts[index].checked_add(period.checked_mul(loops.try_into().ok()?)?)
    }

    pub(super) fn name_of(&self, ordinal: u64) -> &Arc<str> {
        &self.stages.list[self.place_of(ordinal).0].name
    }

    /// Describes a stage for something of `age`, which a patch may have left short of it.
    pub(super) fn describe(&self, ordinal: u64, age: Micros) -> CurrentStage<'_> {
        let (index, loops) = self.place_of(ordinal);
        let (stage, started) = (&self.stages.list[index], self.start_of(ordinal));
        let started = started.unwrap_or(Micros::MAX);
        CurrentStage {
            name: &stage.name,
            index,
            loops,
            started,
            elapsed: (age - started).max(Micros::ZERO),
            length: (stage.lasts).map(|_| self.starts[index + 1] - self.starts[index]),
        }
    }

    /// The stage that something of `age` is in, if it was known to be in the one called `name`
    /// after so many `loops` of another list. `None` if this one has no such name.
    #[inline]
    pub(super) fn ordinal_named(&self, name: &str, loops: u64, age: Micros) -> Option<u64> {
        let index = (self.stages.names()).position(|known| same_name(name, known))?;
        let Some((_, count)) = (self.loop_stages()).filter(|&(first, _)| index as u64 >= first)
        else {
            return Some(index as u64);
        };
        // A longer loop has gone round fewer times by this age. Making those up would leave an old
        // bush standing for years, so it goes no further than its age's next turn of that stage.
        let behind = self.ordinal_at(age).saturating_sub(index as u64);
        self.ordinal_of(index, loops.min(behind.div_ceil(count)))
    }
}
