use alloc::vec::Vec;

use super::cycle::{Cycle, Year};
use super::shape::Anchor;

/// Values fixed to days that every year has, in the order of the year.
#[derive(Debug, Default)]
pub(crate) struct YearMarks<T>(pub(crate) Vec<(Anchor, T)>);

/// The days from one mark to the next.
pub(crate) struct Stretch<T> {
    pub(crate) from: T,
    pub(crate) to: T,
    pub(crate) days_passed: u32,
    pub(crate) days: u32,
}

impl<T> Stretch<T> {
    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Stretch<U> {
        Stretch {
            from: change(self.from),
            to: change(self.to),
            days_passed: self.days_passed,
            days: self.days,
        }
    }
}

impl<T: Copy> YearMarks<T> {
    pub(crate) fn insert(&mut self, anchor: Anchor, value: T) {
        self.0.insert(
            self.0.partition_point(|(other, _)| *other < anchor),
            (anchor, value),
        );
    }

    pub(crate) fn around(&self, cycle: &Cycle, day: i64) -> Option<Stretch<T>> {
        let on = |year: Year<'_>, &(anchor, value): &(Anchor, T)| {
            (year.day_number(anchor.month, anchor.day), value)
        };
        let year = cycle.year_of(day).0;
        let (passed, coming) = self
            .0
            .split_at(self.0.partition_point(|mark| on(year, mark).0 <= day));
        let (start, from) = match passed.last() {
            Some(mark) => on(year, mark),
            None => on(cycle.year(year.number - 1), self.0.last()?),
        };
        let (end, to) = match coming.first() {
            Some(mark) => on(year, mark),
            None => on(cycle.year(year.number + 1), self.0.first()?),
        };
        Some(Stretch {
            from,
            to,
            days_passed: (day - start) as u32,
            days: (end - start) as u32,
        })
    }
}
