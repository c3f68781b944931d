//! Seeded randomness. A game is made from its seed alone, so the seed is the whole failing case.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// SplitMix64.
#[derive(Clone, Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    pub(crate) fn fork(&mut self) -> Self {
        Self(self.next())
    }

    pub(crate) fn within(&mut self, range: Range<i64>) -> i64 {
        range.start + (self.next() % range.end.abs_diff(range.start)) as i64
    }

    pub(crate) fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub(crate) fn list<T>(
        &mut self,
        lengths: Range<i64>,
        mut make: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        (0..self.within(lengths)).map(|_| make(self)).collect()
    }
}

/// How often the games have reached each thing that they are meant to.
#[derive(Debug, Default)]
pub(crate) struct Tally(BTreeMap<&'static str, u32>);

impl Tally {
    pub(crate) fn count(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (what, count) in &other.0 {
            *self.0.entry(what).or_default() += count;
        }
    }

    /// `expected` is separated by commas.
    #[track_caller]
    pub(crate) fn assert_reached(&self, expected: &str) {
        for what in expected.split(',').map(str::trim) {
            let count = self.0.get(what).copied().unwrap_or(0);
            assert!(count >= 5, "{what:?} came {count} times: {self:?}");
        }
    }
}

pub(crate) fn for_each_seed(cases: u64, mut test: impl FnMut(&mut Dice)) {
    let seeds = std::env::var("TIMEKEEPER_SEEDS").map_or(0..cases, |range| {
        let (start, end) = range.split_once("..").expect("a range such as 0..100");
        start.parse().unwrap()..end.parse().unwrap()
    });
    // A few failures are gathered, since the shortest is the easiest to read.
    let fails = |seed: &u64| catch_unwind(AssertUnwindSafe(|| test(&mut Dice(*seed)))).is_err();
    let failed: Vec<u64> = seeds.filter(fails).take(8).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
